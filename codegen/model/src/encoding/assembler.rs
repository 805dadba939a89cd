//! Gives each instruction its row: the forms of each piece of its assembly, chained together.

use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::RegId;
use tdgen_runtime::encode::tables::{EncodingRow, Input, MAX_BYTES, MemoryRow, address_input};
use tdgen_runtime::isa::tables::Run;

use super::fitting::Use;
use super::forms::FormWriter;
use super::inputs::Inputs;
use super::matching::Piece;
use super::opcodes::{Access, Opcodes};
use super::tokens::{Token, tokenize};
use super::views::Views;
use crate::conditions::Conditions;
use crate::lowering::{Instruction, Lowerings, OperandKind, Slot};
use crate::pool::Pool;
use crate::types::Types;

pub(super) struct Assembler<'r, 'm> {
    records: &'r Records,
    types: &'r Types,
    lowerings: &'r Lowerings,
    opcodes: Opcodes<'r>,
    conditions: &'m mut Conditions,
    found: &'m mut Vec<Diagnostic>,
    pub views: Views<'r>,
    pub lists: Pool<RegId>,
    pub inputs: Pool<Input>,
    pub mentions: Pool<u8>,
    pub writer: FormWriter<'r>,
}

/// The forms of an instruction's pieces, from some piece to the last.
#[derive(Default)]
struct Chain {
    forms: Run,
    /// The most bytes that they take.
    longest: usize,
    /// Each label among them whose distance from their start is always the same, the last label first.
    labels: Vec<(i64, usize)>,
    /// The input of the operand that is in memory, and how that is reached.
    memory: Option<(u8, Access)>,
    has_own_opcode: bool,
}

impl<'r, 'm> Assembler<'r, 'm> {
    pub(super) fn new(
        records: &'r Records,
        types: &'r Types,
        lowerings: &'r Lowerings,
        views: Views<'r>,
        conditions: &'m mut Conditions,
        found: &'m mut Vec<Diagnostic>,
    ) -> Self {
        let opcodes = Opcodes::new(records, views.registers, conditions, found);
        let (lists, inputs, mentions, writer) = Default::default();
        Self { records, types, lowerings, opcodes, conditions, found, views, lists, inputs, mentions, writer }
    }

    pub(super) fn row(&mut self, instruction: &'r Instruction) -> EncodingRow {
        let (tokens, mentions) = tokenize(&instruction.asm);
        let mut inputs = Inputs::new((self.types, self.lowerings), instruction, &mentions, &mut self.views);
        let is_bundled = self.records.sources().is_bundled(instruction.origin.span());
        let must_be_in_memory = inputs.slots.iter().any(|slot| slot.is_in_memory);
        let is_one_piece = !tokens.contains(&Token::Mark(';'));

        let mut chain_if = |is_possible: bool, takes_address| {
            (is_possible && !inputs.has_overflowed)
                .then(|| self.chain(instruction, &tokens, &mut inputs, takes_address))?
        };
        let (plain, in_memory) =
            (chain_if(!must_be_in_memory, false), chain_if(must_be_in_memory || is_one_piece, true));
        let mut chains = plain.iter().chain(&in_memory);
        let is_left_out = |slot: &&Slot<'_>| {
            !mentions.iter().any(|it| it.name == slot.name) && !slot.is_implied(instruction, self.views.registers)
        };
        let fault = if inputs.has_overflowed {
            Some(format!("it passes the limit of {} results, operands and views of them", address_input::FIRST))
        } else if let Some(slot) = inputs.slots.iter().find(is_left_out) {
            Some(format!("its `Asm` leaves out `${}`, which is neither tied nor in a fixed register", slot.name))
        } else {
            chains.clone().any(|it| it.longest > MAX_BYTES).then(|| format!("it passes the limit of {MAX_BYTES} bytes"))
        };

        // An instruction that was written before its target had opcodes must still compile.
        let is_meant_to_encode = is_bundled || chains.any(|chain| chain.has_own_opcode);
        let name = &instruction.name;
        match &fault {
            Some(fault) if is_meant_to_encode => {
                self.found.push(instruction.origin.error(format!("`{name}` cannot be encoded: {fault}")));
            }
            _ if self.opcodes.has_own && !is_bundled && plain.is_none() && in_memory.is_none() => {
                let warning = instruction.origin.warning(format!("`{name}` has no encoding"));
                let is_register = |name| {
                    inputs.slots.iter().any(|it| it.name == name && it.kind == OperandKind::Value && !it.is_in_memory)
                };
                let mut views = mentions.iter().filter(|it| is_register(it.name)).filter_map(|it| it.view);
                self.found.push(warning.with_note(match views.find(|view| !self.views.is_view(view)) {
                    Some(view) => format!("no `RegisterBank` has the view `{view}`"),
                    None => format!("no `Opcode` takes `{}` on its registers", instruction.asm),
                }));
            }
            _ => {}
        }
        if inputs.has_overflowed {
            return EncodingRow::default();
        }

        let results = inputs.slots.iter().filter(|slot| slot.is_result).count() as u8;
        let memory = in_memory.filter(|_| fault.is_none()).and_then(|chain| {
            let (input, Access { bytes, alignment, .. }) = chain.memory?;
            let slot = &inputs.slots[usize::from(input)];
            let bytes = if slot.is_in_memory { (slot.ty.bits() / 8).try_into().ok()? } else { bytes };
            Some(MemoryRow { position: input - results, bytes, alignment, forms: chain.forms })
        });
        EncodingRow {
            inputs: self.inputs.add(inputs.all),
            mentions: self.mentions.add(inputs.of_mentions),
            forms: plain.filter(|_| fault.is_none()).map_or(Run::default(), |chain| chain.forms),
            memory,
            early_clobber: instruction.early_clobber,
            clobbered: self.clobbered(instruction),
        }
    }

    /// The widest name of each fixed register that holds an output which it only clobbers.
    fn clobbered(&mut self, instruction: &Instruction) -> Run {
        let registers = self.views.registers;
        let classes =
            instruction.clobbers.iter().filter_map(|&id| instruction.class_of(&self.lowerings.outputs[id].name));
        let widest = |class| registers.of_class(class).iter().copied().max_by_key(|&id| registers.bank(id).bits);
        self.lists.add(classes.filter(|&class| registers.is_fixed(class)).filter_map(widest))
    }

    fn chain(
        &mut self,
        instruction: &Instruction,
        tokens: &[Token<'r>],
        inputs: &mut Inputs<'r>,
        takes_address: bool,
    ) -> Option<Chain> {
        let mut chain = Chain::default();
        for piece in tokens.rsplit(|token| *token == Token::Mark(';')) {
            let (label, piece) = match *piece {
                [Token::Number(label), Token::Mark(':'), ref rest @ ..] => (Some(label), rest),
                _ => (None, piece),
            };
            if !piece.is_empty() {
                let is_in_memory = |token: &Token<'_>| {
                    let input = if let &Token::Mention(it) = token { inputs.of_mentions.get(it) } else { None };
                    input.is_some_and(|&input| matches!(inputs.get(input), Input::Memory(_)))
                };
                let has_address = takes_address && (piece.len() == tokens.len() || piece.iter().any(is_in_memory));
                self.prepend(&mut chain, instruction, piece, inputs, has_address)?;
            }
            chain.labels.extend(label.map(|label| (label, 0)));
        }
        Some(chain).filter(|chain| chain.forms.1 > 0)
    }

    /// Puts the forms of one piece before a chain, unless no opcode takes it.
    fn prepend(
        &mut self,
        chain: &mut Chain,
        instruction: &Instruction,
        tokens: &[Token<'r>],
        inputs: &mut Inputs<'r>,
        takes_address: bool,
    ) -> Option<()> {
        let word = tokens.iter().find_map(|token| if let &Token::Word(word) = token { Some(word) } else { None })?;
        let (mut forms, mut lengths) = (Vec::new(), (usize::MAX, 0));
        for opcode in self.opcodes.starting_with(word, self.conditions, self.found).iter() {
            let mut layouts = opcode.layouts.iter().filter(|it| it.takes_address() == takes_address).peekable();
            let mut piece = Piece { tokens, labels: &chain.labels, inputs, views: &self.views };
            let Some(binding) = layouts.peek().and_then(|_| piece.bind(opcode, takes_address)) else { continue };
            if let Some(memory @ (input, _)) = binding.memory
                && !(may_be_in_memory(instruction, inputs, input) && *chain.memory.get_or_insert(memory) == memory)
            {
                continue;
            }
            let (views, conditions) = (&self.views, &mut *self.conditions);
            let mut used = Use { when: opcode.when, binding: &binding, inputs, views, conditions };
            for layout in layouts {
                let Some(form) = self.writer.form(&mut used, layout, chain.forms) else { continue };
                if forms.iter().any(|earlier| self.writer.shadows(earlier, &form)) {
                    continue;
                }
                forms.push(form);
                lengths = (lengths.0.min(layout.lengths().0), lengths.1.max(layout.lengths().1));
                chain.has_own_opcode |= !opcode.is_bundled;
            }
        }
        (!forms.is_empty()).then_some(())?;
        chain.labels.retain(|_| lengths.0 == lengths.1);
        chain.labels.iter_mut().for_each(|(_, distance)| *distance += lengths.1);
        (chain.forms, chain.longest) = (self.writer.forms.add(forms), chain.longest + lengths.1);
        Some(())
    }
}

/// An operand can come from memory in place of a register if it is only read, and only once.
fn may_be_in_memory(instruction: &Instruction, inputs: &Inputs<'_>, input: u8) -> bool {
    let Some(slot) = inputs.slots.get(usize::from(input)) else { return false };
    let is_tied = instruction.tied.is_some_and(|tied| instruction.operands[tied].name == slot.name);
    let is_its_own = |&other: &u8| matches!(inputs.get(other), Input::Register(its_slot, _) if its_slot == input);
    let is_read_once = inputs.of_mentions.iter().filter(|other| is_its_own(other)).count() == 1;
    slot.is_in_memory || !slot.is_result && !is_tied && is_read_once && instruction.transfer.is_none()
}
