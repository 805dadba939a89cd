//! Gives an instruction's operands and results their registers, and writes its assembly with them.

use bumpalo::Bump;
use tdgen_model::lowering::{Instruction, Lowerings, OperandKind};
use tdgen_runtime::isa::{AsmPiece, asm_pieces};
use tdgen_runtime::{ClassId, Layout, Legalizer, Type};

use super::Subject;
use crate::machines::{Class, Mention, Register};

/// Something of an instruction that lives in a register: its result, an operand or an output.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place<'a> {
    /// Its name in the assembly.
    pub(super) name: &'a str,
    pub(super) ty: Type,
    /// The class that `Regs` gives it.
    pub(super) class: Option<ClassId>,
    pub(super) is_written: bool,
}

/// Every place of an instruction, its operands first.
pub(super) fn places<'a>(lowerings: &'a Lowerings, instruction: &'a Instruction) -> Vec<Place<'a>> {
    let place = |name: &'a str, ty, is_written| Place { name, ty, class: instruction.class_of(name), is_written };
    let operands = instruction.operands.iter().filter(|operand| operand.kind == OperandKind::Value);
    let outputs = instruction.sets.iter().map(|set| &set.0).chain(&instruction.clobbers);
    let outputs = outputs.map(|&output| &lowerings.outputs[output]).filter(|output| !output.is_flag);
    (operands.map(|operand| place(&operand.name, operand.ty, false)))
        .chain(instruction.result_type().map(|ty| place("dst", ty, true)))
        .chain(outputs.map(|output| place(&output.name, output.ty, true)))
        .collect()
}

/// The register of each place.
pub(super) struct Binding<'a> {
    pub(super) registers: Vec<(Place<'a>, Register)>,
}

impl<'a> Binding<'a> {
    /// Places share a register only where a tie or their classes say so.
    pub(super) fn new(subject: &Subject<'a>, features: &[u64], instruction: &'a Instruction) -> Result<Self, String> {
        let (target, arena) = (subject.target, Bump::new());
        let tables = target.types.tables(&arena);
        let legalizer = Legalizer::new(&tables, |condition| target.conditions.get(condition).holds(features));
        let class_of = |place: &Place| {
            let class = place.class.or(target.types.own_class(place.ty));
            let class = class.or_else(|| Some(Layout::new(&legalizer, place.ty).ok()?.register().class));
            let class = class.ok_or(format!("{} has no register", place.ty))?;
            let name = &target.types.class(class).name;
            let known = subject.machine.class(name).ok_or(format!("the run does not know the class {name}"))?;
            let fits = place.ty.bits() as usize <= 8 * known.bank.size;
            if fits { Ok(known) } else { Err(format!("{} does not fit in {name}", place.ty)) }
        };

        let places = places(&target.lowerings, instruction);
        let mut classes: Vec<Class> = places.iter().map(class_of).collect::<Result<_, String>>()?;
        let position = |name: &str| places.iter().position(|place| place.name == name);
        let tie = instruction.tied.and_then(|tied| position(&instruction.operands[tied].name).zip(position("dst")));
        if let Some((operand, result)) = tie {
            if classes[operand].bank != classes[result].bank {
                return Err(format!("$dst is tied to ${}, which is in another kind of register", places[operand].name));
            }
            classes[operand].fixed = classes[operand].fixed.or(classes[result].fixed);
        }

        let fixed = |class: &Class| class.fixed.map(|number| Register { bank: class.bank, number });
        let mut taken: Vec<_> = classes.iter().filter_map(fixed).collect();
        let mut registers: Vec<(Place, Register)> = Vec::new();
        for (index, (&place, class)) in places.iter().zip(&classes).enumerate() {
            let tied = tie.filter(|&(_, result)| result == index).map(|(operand, _)| registers[operand].1);
            let mut free = class.bank.free.iter().map(|&number| Register { bank: class.bank, number });
            let register = tied.or(fixed(class)).or_else(|| free.find(|register| !taken.contains(register)));
            let register = register.ok_or("it has more operands than the run has registers")?;
            taken.push(register);
            registers.push((place, register));
        }
        Ok(Self { registers })
    }

    /// The register of the operand, or else of the result or output, with this name.
    pub(super) fn register(&self, name: &str) -> Option<(Place<'a>, Register)> {
        self.registers.iter().find(|(place, _)| place.name == name).copied()
    }

    /// `asm` with each register spelled out, and each other name as `immediate` gives it.
    pub(super) fn write(
        &self,
        subject: &Subject,
        asm: &str,
        immediate: impl Fn(&str) -> Option<String>,
    ) -> Result<String, String> {
        let (mut text, mut pieces) = (String::new(), asm_pieces(asm).peekable());
        while let Some(piece) = pieces.next() {
            let name = match piece {
                AsmPiece::Slot(name) => name,
                AsmPiece::Text(plain) => {
                    text += plain;
                    continue;
                }
            };
            let after = match pieces.next_if(|next| matches!(next, AsmPiece::Text(_))) {
                Some(AsmPiece::Text(after)) => after,
                _ => "",
            };
            let (view, rest) = after.strip_prefix(':').map_or(("", after), split_word);
            let view = Some(view).filter(|view| !view.is_empty());
            let spelled = match self.register(name) {
                Some((Place { ty, .. }, register)) => subject.machine.spell(Mention { register, ty, view, rest }),
                None => immediate(name).filter(|_| view.is_none()),
            };
            text += &spelled.ok_or_else(|| match view {
                Some(view) => format!("${name} has no view `{view}`"),
                None => format!("${name} is no register or immediate of this instruction"),
            })?;
            text += rest;
        }
        Ok(text)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len()))
}
