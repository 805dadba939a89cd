//! Decides each `MachineGuarantee`: under every feature set that it covers, each kind of register has its transfers.

use bumpalo::Bump;
use tdgen_dsl::Diagnostic;
use tdgen_runtime::condition::{ConditionId, Truths};
use tdgen_runtime::isa::transfers::Holder;
use tdgen_runtime::lower::{Lowerer, Machine, ProgramCache};
use tdgen_runtime::{ClassId, Legalizer, Type};

use super::gaps::{MAX_CASES, describe_features};
use super::space::{FeatureSpace, Region};
use crate::Target;
use crate::lowering::{MachineGuarantee, OperandKind};

/// The first gap of a guarantee, if it has one.
pub(super) fn check(target: &Target, guarantee: &MachineGuarantee, space: &mut FeatureSpace<'_>) -> Option<Diagnostic> {
    let arena = Bump::new();
    let (types, lowering) = (target.types.tables(&arena), target.lowerings.tables(&target.types, &arena));
    let within = space.condition(guarantee.when);
    for (holder, exists) in holders(target, space) {
        let mut open = vec![within, exists];
        while let Some(point) = space.minimal_point(&open) {
            if open.len() > MAX_CASES {
                let message =
                    format!("cannot decide this guarantee: it passes the limit of {MAX_CASES} kinds of feature set");
                return Some(guarantee.origin.error(message).with_help("narrow its `When`, or add constraints"));
            }
            let (truths, cache) = (target.conditions.truths(&point.features), ProgramCache::default());
            let legalizer = Legalizer::new(&types, |guard| Truths(&truths).hold(guard));
            let lowerer = Lowerer::searching(Machine::new(&lowering, &legalizer, Truths(&truths)), &cache);
            match lowerer.transfers_for(holder) {
                Ok(used) => {
                    let as_here = |id: ConditionId| {
                        if Truths(&truths).hold(id) { space.condition(id) } else { !space.condition(id) }
                    };
                    let relied_on: Vec<_> = used.into_iter().chain(word_guards(target)).map(as_here).collect();
                    open.push(!space.all(relied_on));
                }
                Err(gap) => {
                    let under = describe_features(target, &point.features);
                    let message =
                        format!("moves and constants are guaranteed instructions, but some have none {under}");
                    return Some(guarantee.origin.error(message).with_note(gap));
                }
            }
        }
    }
    None
}

/// The conditions that decide which integer is the word.
fn word_guards(target: &Target) -> impl Iterator<Item = ConditionId> {
    let words = target.types.legal.iter().filter(|legal| legal.ty.is_int() && !legal.ty.is_vector());
    words.map(|legal| target.types.guards[usize::from(legal.guard)])
}

/// Each class and width in which a sequence can hold a value, and the feature sets under which it can.
fn holders(target: &Target, space: &mut FeatureSpace<'_>) -> Vec<(Holder, Region)> {
    let (types, lowerings) = (&target.types, &target.lowerings);
    let mut all: Vec<(Holder, Vec<Region>)> = Vec::new();
    let size = |ty: Type| (ty.bits(), ty.is_scalable());
    let mut add = |class: ClassId, ty: Type, region| match all
        .iter_mut()
        .find(|(Holder(its_class, its_type), _)| (*its_class, size(*its_type)) == (class, size(ty)))
    {
        Some((_, regions)) => regions.push(region),
        None => all.push((Holder(class, ty), vec![region])),
    };
    for declarations in types.legal.chunk_by(|a, b| a.ty == b.ty) {
        // Of two that name one type, the later gives its class.
        let mut no_later_holds = Vec::new();
        for legal in declarations.iter().rev() {
            let guard = space.condition(types.guards[usize::from(legal.guard)]);
            add(legal.value, legal.ty, space.all([&no_later_holds[..], &[guard]].concat()));
            no_later_holds.push(!guard);
        }
    }
    for instruction in lowerings.instructions.iter().filter(|it| it.transfer.is_none() && !it.classes.is_empty()) {
        let (results, operands) = lowerings.slots(instruction);
        for slot in results.iter().chain(&operands).filter(|slot| slot.kind == OperandKind::Value) {
            let Some(class) = slot.class else { continue };
            // A lowering uses the instruction only where some register of its type can be had.
            let declarations = types.legal.iter().filter(|legal| legal.ty == slot.ty);
            let guards: Vec<_> = declarations.map(|it| space.condition(types.guards[usize::from(it.guard)])).collect();
            let mut needs = vec![space.condition(instruction.when)];
            needs.extend((!guards.is_empty()).then(|| space.any(guards)));
            add(class, slot.ty, space.all(needs));
        }
    }
    all.into_iter().map(|(holder, regions)| (holder, space.any(regions))).collect()
}
