//! Reads opcodes: the syntax of one piece of assembly, what its operands may be, and its layouts.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use tdgen_dsl::{Dag, Diagnostic, Record, Records, Value};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::encode::tables::CODE_BITS;

use super::formats::{Formats, Layout};
use super::tokens::{Token, first_word, tokenize};
use crate::conditions::Conditions;
use crate::registers::{BankId, Registers};

pub(super) struct Opcode<'r> {
    pub is_bundled: bool,
    pub when: ConditionId,
    /// A mention here is a position among the operands.
    pub tokens: Vec<Token<'r>>,
    pub operands: Vec<(&'r str, Kind)>,
    pub layouts: Vec<Rc<Layout<'r>>>,
}

/// What an operand of an opcode may be.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A number that is not written.
    Constant(i64),
    /// A register whose input lies in this range.
    Register(i64, i64),
    Immediate(i64, i64),
    Lanes,
    /// The operand at this position, times a factor and plus an offset.
    Linear(usize, i64, i64),
    Memory(Access),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Access {
    pub bytes: u16,
    pub alignment: u16,
    /// The inputs of the registers that it may stand in for.
    pub or_register: Option<(i64, i64)>,
}

/// Opcodes by the first word of their syntax. Bundled ones are read when an instruction asks for that word.
pub(super) struct Opcodes<'r> {
    records: &'r Records,
    registers: &'r Registers,
    formats: Formats<'r>,
    unread: FxHashMap<&'r str, Vec<Record<'r>>>,
    read: FxHashMap<&'r str, Rc<[Opcode<'r>]>>,
    /// Whether the description has opcodes of its own.
    pub has_own: bool,
}

impl<'r> Opcodes<'r> {
    pub(super) fn new(
        records: &'r Records,
        registers: &'r Registers,
        conditions: &mut Conditions,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut unread, mut own) = (FxHashMap::<_, Vec<_>>::default(), Vec::new());
        for record in records.derived_from("tdgen.Opcode") {
            match record.get("Syntax").map(first_word) {
                Ok(word) => {
                    unread.entry(word).or_default().push(record);
                    own.extend((!records.is_bundled(record)).then_some(word));
                }
                Err(error) => errors.push(error),
            }
        }
        let (formats, read, has_own) = (Formats::default(), FxHashMap::default(), !own.is_empty());
        let mut opcodes = Self { records, registers, formats, unread, read, has_own };
        own.into_iter().for_each(|word| drop(opcodes.starting_with(word, conditions, errors)));
        opcodes
    }

    pub(super) fn starting_with(
        &mut self,
        word: &'r str,
        conditions: &mut Conditions,
        errors: &mut Vec<Diagnostic>,
    ) -> Rc<[Opcode<'r>]> {
        if let Some(records) = self.unread.remove(word) {
            let read = records.into_iter().filter_map(|record| match self.opcode(record, conditions) {
                Ok(opcode) => Some(opcode),
                // Opcodes that share a faulty format would all report it.
                Err(error) if errors.contains(&error) => None,
                Err(error) => {
                    errors.push(error);
                    None
                }
            });
            let read = read.collect();
            self.read.insert(word, read);
        }
        self.read.get(word).cloned().unwrap_or_default()
    }

    fn opcode(&mut self, record: Record<'r>, conditions: &mut Conditions) -> Result<Opcode<'r>, Diagnostic> {
        let in_field = |field: &str, message: String| record.origin().error(format!("in `{field}`: {message}"));
        let operands = self.operands(record.get("Operands")?).map_err(|message| in_field("Operands", message))?;
        let (mut tokens, mentions) = tokenize(record.get("Syntax")?);
        let mut is_written = vec![false; operands.len()];
        for token in &mut tokens {
            let Token::Mention(mention) = token else { continue };
            let name = mentions[*mention].name;
            let position = operands.iter().position(|&(it, kind)| it == name && !matches!(kind, Kind::Constant(_)));
            let missing = || in_field("Syntax", format!("`Operands` has no register or immediate `${name}`"));
            *mention = position.ok_or_else(missing)?;
            is_written[*mention] = true;
        }
        let is_needed = |kind: &Kind| !matches!(kind, Kind::Constant(_) | Kind::Linear(..));
        if let Some(((name, _), _)) = operands.iter().zip(is_written).find(|(it, written)| is_needed(&it.1) && !written)
        {
            return Err(in_field("Syntax", format!("it leaves out `${name}`")));
        }

        let layouts = self.formats.layouts(record, conditions)?;
        let opcode = Opcode {
            is_bundled: self.records.is_bundled(record),
            when: conditions.when(record)?,
            tokens,
            operands,
            layouts,
        };
        for (position, (name, _)) in opcode.operands.iter().enumerate() {
            if opcode.layouts.iter().any(|layout| opcode.leaves_out(layout, position)) {
                let error = record.origin().error(format!("this encoding leaves out `${name}`"));
                return Err(
                    error.with_help(format!("each form needs a field `{name}`, with some of its bits in `Inst`"))
                );
            }
        }
        Ok(opcode)
    }

    fn operands(&self, list: Dag<'r>) -> Result<Vec<(&'r str, Kind)>, String> {
        let mut operands: Vec<(&str, Kind)> = Vec::new();
        for (value, name) in list.args() {
            let name = name.ok_or_else(|| format!("`{value}` has no name"))?;
            let kind = self.kind(value, &operands).ok_or_else(|| {
                format!(
                    "`${name}` is `{value}`, and no number, bank, register, `Imm`, `InMemory`, `Between` or `Linear`"
                )
            })?;
            // A multiclass may add a default after a table's own number, or the reverse.
            match operands.iter_mut().find(|(earlier, _)| *earlier == name) {
                Some((_, earlier @ Kind::Constant(_))) => *earlier = kind,
                Some(_) => return Err(format!("`${name}` is given twice")),
                None => operands.push((name, kind)),
            }
        }
        Ok(operands)
    }

    fn kind(&self, value: Value<'r>, earlier: &[(&str, Kind)]) -> Option<Kind> {
        let registers = self.registers;
        match value {
            Value::Record(record) if let Some(bank) = registers.bank_of_record(record) => {
                let (lo, hi) = inputs(bank, 0, u16::MAX);
                Some(Kind::Register(lo, hi))
            }
            Value::Record(record) if let Some(id) = registers.of_record(record) => {
                let input = registers.get(id).input().into();
                Some(Kind::Register(input, input))
            }
            Value::Record(record) if record.is_a("Imm") => match record.get("PerLane").ok()? {
                true => Some(Kind::Lanes),
                false => Some(Kind::Immediate(record.get("Lo").ok()?, record.get("Hi").ok()?)),
            },
            Value::Record(record) if record.is_a("tdgen.InMemory") => {
                let bank = record.get::<Option<Record<'r>>>("Bank").ok()?.and_then(|it| registers.bank_of_record(it));
                let (bytes, alignment) = (record.get("Bytes").ok()?, record.get("Alignment").ok()?);
                let or_register = bank.map(|bank| inputs(bank, 0, u16::MAX));
                (bytes > 0 && bytes <= 1 << 15).then_some(Kind::Memory(Access { bytes, alignment, or_register }))
            }
            Value::Dag(dag) => {
                let [(first, name), (a, _), (b, _)] = dag.args().collect::<Vec<_>>()[..] else { return None };
                let (a, b) = (a.as_int()?, b.as_int()?);
                match dag.operator().as_record()?.written_name() {
                    "Between" => {
                        let bank = registers.bank_of_record(first.as_record()?)?;
                        let (lo, hi) = inputs(bank, a.try_into().ok()?, b.try_into().ok()?);
                        Some(Kind::Register(lo, hi))
                    }
                    "Linear" => {
                        let position = earlier.iter().position(|&(it, _)| Some(it) == name)?;
                        let suits =
                            matches!((earlier[position].1, a), (Kind::Immediate(..), _) | (Kind::Register(..), 1));
                        suits.then_some(Kind::Linear(position, a, b))
                    }
                    _ => None,
                }
            }
            number => number.as_int().map(Kind::Constant),
        }
    }
}

fn inputs(bank: BankId, lo: u16, hi: u16) -> (i64, i64) {
    let first = (bank as i64) << CODE_BITS;
    (first + i64::from(lo), first + i64::from(hi))
}

impl Opcode<'_> {
    /// Whether a layout says nothing of an operand that can have more than one value.
    fn leaves_out(&self, layout: &Layout<'_>, position: usize) -> bool {
        let is_placed = |name: &str| {
            let stretches = layout.choice.iter().flat_map(|(choice, last)| choice.alternatives.iter().chain([last]));
            [&layout.first].into_iter().chain(stretches).any(|it| it.runs.iter().any(|run| run.field == name))
        };
        let follows_and_is_placed = |&(name, kind): &(&str, Kind)| {
            matches!(kind, Kind::Linear(of, factor, _) if of == position && factor != 0) && is_placed(name)
        };
        match self.operands[position] {
            (_, Kind::Constant(_) | Kind::Linear(..)) => false,
            (_, Kind::Register(lo, hi) | Kind::Immediate(lo, hi)) if lo == hi => false,
            // A stack machine finds the base of an address on its stack.
            (_, Kind::Memory(_)) if layout.takes_address() => false,
            (name, _) => !is_placed(name) && !self.operands.iter().any(follows_and_is_placed),
        }
    }
}
