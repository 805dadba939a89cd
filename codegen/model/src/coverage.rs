//! Checks that hold or fail over every feature set at once: guarantees, and rules that can never be used.

mod dropped_when;
mod gaps;
mod goals;
mod guarantees;
mod machine;
mod space;
mod unused;

use bumpalo::Bump;
use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::{Operation, Type};

use crate::Target;
use crate::lowering::Guarantee;
use goals::Listed;
use space::FeatureSpace;

/// An error for each operation on which a guarantee fails, and the warnings about conditions.
pub fn check(records: &Records, target: &Target) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    dropped_when::warn(records, target, &mut found);
    let arena = Bump::new();
    let mut space = FeatureSpace::new(target, &[]);
    unused::warn(records.sources(), target, &mut space, &mut found);
    guarantees::check(target, &mut space, &arena, &mut found);
    // tdgen's own tests decide the bundled ones.
    let own = target.lowerings.machine_guarantees.iter().filter(|it| !records.sources().is_bundled(it.origin.span()));
    found.extend(own.filter_map(|guarantee| machine::check(target, guarantee, &mut space)));
    found
}

/// An error for each `MachineGuarantee` that fails, the bundled ones included.
pub fn check_machine(target: &Target) -> Vec<Diagnostic> {
    let mut space = FeatureSpace::new(target, &[]);
    target.lowerings.machine_guarantees.iter().filter_map(|it| machine::check(target, it, &mut space)).collect()
}

/// Each operation and type that a guarantee promises. A shuffle has no mask yet, and an intrinsic may not suit its
/// type.
pub fn promised(guarantee: &Guarantee) -> Vec<(Operation<'static>, Type)> {
    let listed = Listed::new(&guarantee.types);
    let goals = guarantee.operations.iter().flat_map(|&op| listed.goals(op));
    goals.map(|goal| (goal.to.map_or(goal.op.into(), |to| Operation::new(goal.op).to(to)), goal.ty)).collect()
}
