//! Expressions with their instructions, intrinsics and derived operations written out, which is all that evaluation and
//! proof see.

mod builder;
mod shorthand;

use tdgen_runtime::{Assumptions, IntrinsicId, Op, Type};

pub(crate) use builder::Builder;

/// A position in a [`Program`].
pub(crate) type StepId = usize;

/// Steps in an order that can be evaluated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Program {
    pub(crate) steps: Vec<Step>,
    pub(crate) results: Vec<StepId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub(crate) ty: Type,
    pub(crate) kind: StepKind,
    pub(crate) args: Vec<StepId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum StepKind {
    Operand(usize),
    Constant(Vec<i64>),
    /// Never an intrinsic or a derived operation.
    Operation(Op),
    /// An intrinsic that has no semantics.
    Opaque(IntrinsicId),
    Shuffle(Vec<Option<u32>>),
    /// These runs of the arguments' bits, one after another. No argument has poison.
    Gather(Vec<BitRun>),
    /// The argument, with poison where it breaks a promise, and with any zero or NaN where that is allowed.
    Assume(Assumptions),
    /// The argument. Inputs on which it has a lane outside this range are of no concern.
    Immediate {
        lo: i64,
        hi: i64,
        /// Nor are those on which its lanes differ.
        uniform: bool,
    },
}

/// Consecutive bits of a value, counted as if its lanes were packed together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BitRun {
    pub(crate) from: u32,
    pub(crate) width: u32,
}

impl Program {
    pub(crate) fn is_operand(&self, step: StepId) -> bool {
        matches!(self.steps[step].kind, StepKind::Operand(_))
    }

    /// The operands of a product whose result `step` promises not to be denormal. Machines that flush denormals do so
    /// before they round, so that promise is also broken by one that rounds up to the least normal float.
    pub(crate) fn promised_product(&self, step: &Step) -> Option<&[StepId]> {
        let is_promise = matches!(step.kind, StepKind::Assume(assumes) if assumes.contains(Assumptions::NO_DENORMALS));
        let inner = &self.steps[*step.args.first().filter(|_| is_promise)?];
        matches!(inner.kind, StepKind::Operation(Op::FMul | Op::Fma)).then_some(&inner.args)
    }

    /// The step whose lanes `step` only restricts or frees, with the assumptions between the two.
    pub(crate) fn beneath_assumptions(&self, mut step: StepId) -> (StepId, Assumptions) {
        let mut all = Assumptions::NONE;
        while let StepKind::Assume(assumes) = self.steps[step].kind {
            (step, all) = (self.steps[step].args[0], all | assumes);
        }
        (step, all)
    }
}
