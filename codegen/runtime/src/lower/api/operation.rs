//! What a caller asks to have lowered.

use crate::{Assumptions, Op, Type};

/// An operation, with all that there is to say about it besides its type and operands.
///
/// A plain [`Op`] or a generated `Intrinsic` converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation<'a> {
    pub(crate) options: Options,
    pub(crate) mask: Option<&'a [Option<u32>]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Options {
    pub op: Op,
    pub to: Option<Type>,
    pub lane: Option<u32>,
    pub assumptions: Assumptions,
    pub storage_only: bool,
    pub condition: ConditionForm,
}

/// Where a comparison leaves its result, and where `select` finds its condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ConditionForm {
    /// As the description's `Booleans` say.
    Native,
    Lanes,
    Mask,
    Flag,
}

impl<T: Into<Op>> From<T> for Operation<'_> {
    #[inline]
    fn from(op: T) -> Self {
        Self::new(op)
    }
}

impl<'a> Operation<'a> {
    /// The operation with no option set.
    #[inline]
    pub fn new(op: impl Into<Op>) -> Self {
        let (op, assumptions, condition) = (op.into(), Assumptions::NONE, ConditionForm::Native);
        let options = Options { op, to: None, lane: None, assumptions, storage_only: false, condition };
        Self { options, mask: None }
    }

    /// A shuffle by this mask, which counts the lanes of both operands. `None` leaves a lane poison.
    pub fn shuffle(mask: &'a [Option<u32>]) -> Self {
        Self { mask: Some(mask), ..Self::new(Op::Shuffle) }
    }

    /// The type of the result, which a conversion needs. A `concat` without it joins two operands.
    #[must_use]
    pub fn to(mut self, result: Type) -> Self {
        self.options.to = Some(result);
        self
    }

    /// The lane to insert or extract. Without it the index is a last operand, of type `i32`.
    #[must_use]
    pub fn lane(mut self, index: u32) -> Self {
        self.options.lane = Some(index);
        self
    }

    /// Grants these assumptions too.
    #[must_use]
    pub fn assume(mut self, assumptions: Assumptions) -> Self {
        self.options.assumptions = self.options.assumptions | assumptions;
        self
    }

    /// Takes `f16` as C's `__fp16`: operands and results are held as `f32`, and only a conversion to `f16` rounds.
    #[must_use]
    pub fn storage_only(mut self) -> Self {
        self.options.storage_only = true;
        self
    }

    /// Holds a comparison's result, or the condition of `select`, as 0 or -1 in lanes as wide as the operands'.
    #[must_use]
    pub fn in_lanes(mut self) -> Self {
        self.options.condition = ConditionForm::Lanes;
        self
    }

    /// Holds a comparison's result, or the condition of `select`, in mask registers. The target must have those.
    #[must_use]
    pub fn in_mask(mut self) -> Self {
        self.options.condition = ConditionForm::Mask;
        self
    }

    /// What `lower_to_flag` asks for.
    #[doc(hidden)]
    #[must_use]
    pub fn in_flag(mut self) -> Self {
        self.options.condition = ConditionForm::Flag;
        self
    }

    /// The same operation without its mask, and that mask.
    #[doc(hidden)]
    pub fn split_mask(self) -> (Operation<'static>, Option<&'a [Option<u32>]>) {
        (Operation { options: self.options, mask: None }, self.mask)
    }

    #[doc(hidden)]
    pub fn with_mask(self, mask: &[Option<u32>]) -> Operation<'_> {
        Operation { options: self.options, mask: Some(mask) }
    }

    #[doc(hidden)]
    pub fn fixed_lane(self) -> Option<u32> {
        self.options.lane
    }

    #[doc(hidden)]
    pub fn is_in_flag(self) -> bool {
        self.options.condition == ConditionForm::Flag
    }

    /// The operation.
    pub fn op(self) -> Op {
        self.options.op
    }
}
