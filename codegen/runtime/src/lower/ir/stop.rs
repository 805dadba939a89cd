//! Why a candidate gives no plan.

use super::key::KeyId;
use crate::TypeError;

/// The most steps that a sequence, or a candidate for one, may have.
pub(crate) const MAX_STEPS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// It needs a key that has no plan.
    Missing(KeyId),
    NeedsFeatures,
    NeedsAssumptions,
    /// The constants or the mask are not those that it is for.
    Mismatch,
    /// No one register holds an operand or result of one of its instructions.
    NoRegister,
    /// It would take a scalable vector apart lane by lane.
    Scalable,
    /// Its instructions overwrite flags that others still need, in any order.
    FlagsClash,
    /// The caller wants a flag, and no comparison leaves one.
    NoFlag,
    /// It passes [`MAX_STEPS`], or needs a type past the limit on types.
    TooLarge,
    OverBudget,
    Type(TypeError),
}

impl Stop {
    /// Whether it says only that the candidate is for other cases, and so explains no gap.
    pub(crate) fn is_routine(self) -> bool {
        matches!(self, Self::NeedsFeatures | Self::NeedsAssumptions | Self::Mismatch | Self::OverBudget)
    }
}

impl From<TypeError> for Stop {
    fn from(error: TypeError) -> Self {
        Self::Type(error)
    }
}
