//! Warns of an operand or a result that has no register to be in, wherever its instruction exists.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Diagnostic, Sources};
use tdgen_runtime::Type;
use tdgen_runtime::legalize::{Declared, Preference};

use super::space::{FeatureSpace, plain_witness};
use super::unused::MOST_WARNINGS;
use crate::lowering::{Instruction, OperandKind, Slot};
use crate::{Formula, Target};

pub(super) fn warn(sources: &Sources, target: &Target, space: &mut FeatureSpace<'_>, found: &mut Vec<Diagnostic>) {
    let (mut formulas, mut answers, mut warned) = (FxHashMap::default(), FxHashMap::default(), FxHashSet::default());
    let own = target.lowerings.instructions.iter().filter(|it| !sources.is_bundled(it.origin.span()));
    for instruction in own.filter(|it| !it.needs.is_any_length) {
        let mut lacks_register = |ty: Type| {
            *answers.entry((ty, instruction.when)).or_insert_with(|| {
                let has_register = &*formulas.entry(ty).or_insert_with(|| has_register(target, ty));
                plain_witness(target, &[target.conditions.get(instruction.when), has_register]).is_none() && {
                    let [when, has_register] = [space.condition(instruction.when), space.formula(has_register)];
                    // An instruction that no feature set has gets a warning of its own.
                    !space.meet(&[when, has_register]) && space.meet(&[when])
                }
            })
        };
        let (results, operands) = target.lowerings.slots(instruction);
        let mut placed_by_type = (operands.iter().chain(&results))
            .filter(|slot| slot.kind == OperandKind::Value && !slot.is_in_memory && slot.class.is_none());
        if let Some(slot) = placed_by_type.find(|slot| lacks_register(slot.ty))
            && warned.insert(instruction.origin.span())
        {
            found.push(warning(target, instruction, slot));
        }
        if warned.len() == MOST_WARNINGS {
            break;
        }
    }
}

fn warning(target: &Target, instruction: &Instruction, slot: &Slot<'_>) -> Diagnostic {
    let (name, operand, ty) = (&instruction.name, slot.name, slot.ty);
    let is_legal_elsewhere = target.types.legal.iter().any(|legal| legal.ty == ty);
    let place = if is_legal_elsewhere { " where the instruction's `When` holds" } else { "" };
    let message = format!("`${operand}` of `{name}` is {ty}, which no `Legal` puts in a register class{place}");
    let help = if slot.is_result && ty.is_vector() && ty.element() == Type::I1 {
        "if each lane of the result is 0 or -1, give it wider lanes and put `sext` around the comparison".to_owned()
    } else {
        format!("add `def : Legal<CLASS, [{ty}]>`, or name the class with `let Regs = (ins CLASS:${operand})`")
    };
    let note = "it is now given the register of some other type, or the instruction is never used";
    instruction.origin.warning(message).with_note(note).with_help(help)
}

/// Where a type is legal, is a shorter or narrower form of a legal one, or is put in another's register on purpose.
fn has_register(target: &Target, ty: Type) -> Formula {
    let types = &target.types;
    let held = || any_guard(target, types.holders(ty).filter(|legal| legal.ty.is_int() == ty.is_int()));
    if types.legal.iter().any(|legal| legal.ty == ty) {
        return any_guard(target, types.holders(ty));
    }
    let is_scalarized = ty.is_vector() && ty.lanes() == 1 && !ty.is_scalable();
    let scalarized = || if is_scalarized { has_register(target, ty.element()) } else { Formula::Any(Vec::new()) };
    // Wider lanes come before more lanes, and an instruction can take promoted lanes only in a scalable vector.
    let promoted_or_widened = || match any_guard(target, types.with_wider_lanes(ty)) {
        promoted if ty.is_scalable() => Formula::Any(vec![promoted, held()]),
        promoted => Formula::All(vec![not(promoted), held()]),
    };
    let by_default = || match ty.is_vector() {
        true if is_scalarized => scalarized(),
        true if ty.lanes().is_power_of_two() => promoted_or_widened(),
        _ => held(),
    };
    let under = |preference| match preference {
        _ if !ty.is_vector() && ty.is_int() => held(),
        _ if !ty.is_vector() => Formula::All(Vec::new()),
        Preference::Soften => Formula::All(Vec::new()),
        Preference::Promote if !is_scalarized => promoted_or_widened(),
        Preference::Promote | Preference::Widen => Formula::Any(vec![held(), scalarized()]),
        Preference::Split | Preference::Scalarize if !ty.lanes().is_power_of_two() => held(),
        Preference::Split | Preference::Scalarize => scalarized(),
        Preference::SoftPromote | Preference::SoftPromoteInFloatRegister => by_default(),
    };
    let actions = || types.preferences.iter().filter(|action| action.ty == ty);
    let by_action = actions().map(|action| Formula::All(vec![any_guard(target, [action]), under(action.value)]));
    Formula::Any(by_action.chain([Formula::All(vec![not(any_guard(target, actions())), by_default()])]).collect())
}

fn any_guard<'t, T: 't>(target: &Target, entries: impl IntoIterator<Item = &'t Declared<T>>) -> Formula {
    let mut guards: Vec<_> = entries.into_iter().map(|entry| target.types.guards[usize::from(entry.guard)]).collect();
    guards.sort_unstable();
    guards.dedup();
    Formula::Any(guards.into_iter().map(|guard| target.conditions.get(guard).clone()).collect())
}

fn not(formula: Formula) -> Formula {
    Formula::Not(Box::new(formula))
}
