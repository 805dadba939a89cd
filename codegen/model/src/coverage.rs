//! Checks that hold or fail over every feature set at once: guarantees, and rules that can never be used.

mod assembly;
mod choices;
mod dropped_when;
mod gaps;
mod goals;
mod guarantees;
mod machine;
mod placement;
mod rivals;
mod space;
mod subject;
mod type_actions;
mod unused;

use bumpalo::Bump;
use tdgen_dsl::{Diagnostic, Origin, Records};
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
    assembly::warn(records, target, &mut found);
    placement::warn(records.sources(), target, &mut space, &mut found);
    unused::warn(records.sources(), target, &mut space, &mut found);
    type_actions::warn(records, target, &mut space, &mut found);
    // The slow kinds of guarantee are left to tdgen's own tests where they are bundled.
    let is_own = |origin: &Origin| !records.sources().is_bundled(origin.span());
    let decided: Vec<_> = target.lowerings.guarantees.iter().filter(|it| is_own(&it.origin) || !is_slow(it)).collect();
    guarantees::check(target, &decided, &mut space, &arena, &mut found);
    let own = target.lowerings.machine_guarantees.iter().filter(|it| is_own(&it.origin));
    found.extend(own.filter_map(|guarantee| machine::check(target, guarantee, &mut space)));
    found
}

/// An error for each `MachineGuarantee` and each guarantee on scalable vectors that fails, the bundled ones included.
pub fn check_slow_guarantees(target: &Target) -> Vec<Diagnostic> {
    let (arena, mut space, mut found) = (Bump::new(), FeatureSpace::new(target, &[]), Vec::new());
    let slow: Vec<_> = target.lowerings.guarantees.iter().filter(|it| is_slow(it)).collect();
    guarantees::check(target, &slow, &mut space, &arena, &mut found);
    found.extend(target.lowerings.machine_guarantees.iter().filter_map(|it| machine::check(target, it, &mut space)));
    found
}

/// A scalable vector cannot be unrolled, so nothing about it follows from its scalars, and each goal takes a search.
fn is_slow(guarantee: &Guarantee) -> bool {
    guarantee.types.iter().any(|ty| ty.is_scalable())
}

/// Each operation and type that a guarantee promises. A shuffle has no mask yet, and an intrinsic may not suit its
/// type.
pub fn promised(guarantee: &Guarantee) -> Vec<(Operation<'static>, Type)> {
    let listed = Listed::new(&guarantee.types);
    let goals = guarantee.operations.iter().flat_map(|&op| listed.goals(op));
    goals.map(|goal| (goal.to.map_or(goal.op.into(), |to| Operation::new(goal.op).to(to)), goal.ty)).collect()
}
