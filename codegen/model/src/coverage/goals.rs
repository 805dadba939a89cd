//! What a guarantee promises, one operation and type at a time.

use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::legalize::Preference;
use tdgen_runtime::{Op, OpShape, Role, Type};

use crate::Target;
use crate::lowering::Part;

/// One operation on one type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Goal {
    pub(super) op: Op,
    pub(super) ty: Type,
    /// The result of a conversion.
    pub(super) to: Option<Type>,
}

impl Goal {
    fn new(op: Op, ty: Type) -> Self {
        Self { op, ty, to: None }
    }

    fn of_part(Part { op, operands, result }: Part) -> Self {
        let ty = op.operand_roles().iter().position(|&role| role == Role::Same).map_or(result, |at| operands[at]);
        Self { op, ty, to: (op.shape() == OpShape::Conversion).then_some(result) }
    }

    /// The same, on scalars.
    pub(super) fn on_elements(self) -> Self {
        Self { op: self.op, ty: self.ty.element(), to: self.to.map(Type::element) }
    }

    /// How many times its scalar goals are done, where it is done one lane at a time.
    pub(super) fn unrolled_count(self) -> u64 {
        let lanes = u64::from(self.ty.lanes().max(self.to.map_or(1, Type::lanes)));
        if self.op == Op::Swizzle { lanes * lanes } else { lanes }
    }

    pub(super) fn is_on_vectors(self) -> bool {
        self.ty.is_vector() || self.to.is_some_and(Type::is_vector)
    }
}

/// A guarantee's types, arranged so that pairing them for a conversion takes no time for pairs that cannot suit.
pub(super) struct Listed {
    by_lanes: Vec<Type>,
    by_bits: Vec<Type>,
}

impl Listed {
    pub(super) fn new(types: &[Type]) -> Self {
        let mut by_lanes = types.to_vec();
        by_lanes.sort_by_key(|&ty| (ty.is_scalable(), ty.is_vector(), ty.lanes(), ty));
        by_lanes.dedup();
        let mut by_bits = by_lanes.clone();
        by_bits.sort_by_key(|ty| ty.bits());
        Self { by_lanes, by_bits }
    }

    /// The goals for one operation, simplest first. Whether an intrinsic suits a type is left to the search.
    pub(super) fn goals(&self, op: Op) -> Vec<Goal> {
        if op.shape() != OpShape::Conversion {
            return self.by_lanes.iter().filter(|&&ty| self.suits(op, ty)).map(|&ty| Goal::new(op, ty)).collect();
        }
        let groups: Vec<&[Type]> = match op {
            Op::Bitcast => self.by_bits.chunk_by(|a, b| a.bits() == b.bits()).collect(),
            _ => self.by_lanes.chunk_by(|a, b| a.with_element(*b) == *b).collect(),
        };
        let mut goals = Vec::new();
        for group in groups {
            for &ty in group {
                let results = group.iter().filter(|&&to| to != ty && op.accepts(&[ty], to));
                goals.extend(results.map(|&to| Goal { op, ty, to: Some(to) }));
            }
        }
        goals
    }

    /// Like a conversion, a derived operation is promised only between listed types. On a scalable vector, nothing is
    /// promised that moves lanes.
    fn suits(&self, op: Op, ty: Type) -> bool {
        let is_listed = |role: &Role| {
            matches!(role, Role::Condition | Role::Index) || role.of(ty).is_some_and(|ty| self.by_lanes.contains(&ty))
        };
        let mut roles = op.operand_roles().iter().copied().chain([op.result_role()]);
        let needs_no_count = || match op.shape() {
            OpShape::Lanes | OpShape::Across => op == Op::Splat,
            OpShape::Groups => op.result_role().of(ty).is_some_and(|result| result.lanes() == ty.lanes()),
            _ => true,
        };
        op.suits(ty)
            && (!ty.is_scalable() || needs_no_count())
            && (op.derived_position().is_none() || roles.all(|role| is_listed(&role)))
    }
}

/// Finds the scalar goals that are enough for a vector goal, by the fallbacks that the engine has on every vector:
/// moving lanes, and doing one lane at a time.
pub(super) struct Premises<'a> {
    target: &'a Target,
    /// What it takes to turn a condition from one form into another.
    conditions: Vec<Goal>,
    /// Halves that some feature set holds as `f32`. A lane of a legal vector is then unlike a scalar.
    promoted: Vec<Type>,
}

impl<'a> Premises<'a> {
    pub(super) fn new(target: &'a Target) -> Self {
        let types = &target.types;
        let mut widths: Vec<Type> = types.booleans.iter().map(|entry| entry.ty.element().as_int()).collect();
        // A scalar condition fills an integer register, of which none is wider than the first that is always there.
        let widest = types.booleans.iter().filter(|entry| !entry.ty.is_vector()).map(|entry| entry.ty.bits()).max();
        for entry in types.legal.iter().filter(|entry| widest.is_some() && entry.ty.is_int() && !entry.ty.is_vector()) {
            widths.push(entry.ty);
            if Some(entry.ty.bits()) >= widest && types.guards[usize::from(entry.guard)] == ConditionId::ALWAYS {
                break;
            }
        }
        widths.sort_unstable();
        widths.dedup();
        let conditions =
            widths.iter().flat_map(|&ty| [Op::And, Op::Sub, Op::Shl, Op::AShr].map(|op| Goal::new(op, ty)));
        let promoted = types.preferences.iter().filter(|it| it.value == Preference::Promote && it.ty.is_float());
        Self { target, conditions: conditions.collect(), promoted: promoted.map(|entry| entry.ty).collect() }
    }

    /// The parts of a derived operation that does not work lane by lane. Wherever all of them lower, so does it.
    pub(super) fn parts(&self, Goal { op, ty, .. }: Goal) -> Option<Vec<Goal>> {
        let operands: Vec<Type> = op.operand_roles().iter().map(|role| role.of(ty)).collect::<Option<_>>()?;
        let result = op.result_role().of(ty).filter(|&result| !op.is_lanewise(&operands, result))?;
        Some(self.target.lowerings.parts(op, &operands, result)?.into_iter().map(Goal::of_part).collect())
    }

    /// Whether [`of`](Self::of) speaks for this goal.
    pub(super) fn apply_to(&self, goal: Goal) -> bool {
        let unrolls = |ty: Type| !self.promoted.contains(&ty.element());
        goal.is_on_vectors()
            && !goal.ty.is_scalable()
            && unrolls(goal.ty)
            && (goal.op.derived_position().is_none() || goal.op.suits(goal.ty.element()))
            && goal.to.is_none_or(unrolls)
            && self.target.lowerings.intrinsic(goal.op).is_none_or(|intrinsic| intrinsic.any_lanes)
    }

    /// Wherever all of these lower, so does each vector goal with the operation and elements of `scalar`.
    ///
    /// Each lane takes all goals of the first list, and at most two of the second.
    pub(super) fn of(&self, scalar: Goal) -> [Vec<Goal>; 2] {
        let Goal { op, ty, to } = scalar;
        // Freezing does nothing, so it lowers exactly where registers hold its type.
        let held = |ty| Goal::new(Op::Freeze, ty);
        let with_conditions = |goals: &[Goal]| [goals.to_vec(), self.conditions.clone()];
        let (select, compare_indices) = (Goal::new(Op::Select, ty), Goal::new(Op::ICmpEq, Type::I32));
        let compare_lanes = Goal::new(Op::ICmpEq, ty.as_int());
        match op {
            Op::Splat | Op::BuildVector | Op::Concat | Op::Shuffle => [vec![held(ty)], Vec::new()],
            Op::Bitcast => [[ty].into_iter().chain(to).map(held).collect(), Vec::new()],
            Op::ExtractLane => with_conditions(&[select, compare_indices]),
            Op::InsertLane => {
                with_conditions(&[select, compare_indices, compare_lanes, Goal::new(Op::And, ty.as_int())])
            }
            Op::Swizzle => with_conditions(&[select, compare_lanes]),
            _ if op == Op::Select || op.is_comparison() => with_conditions(&[scalar]),
            _ => [vec![Goal { op: op.reduces_by().unwrap_or(op), ..scalar }], Vec::new()],
        }
    }
}
