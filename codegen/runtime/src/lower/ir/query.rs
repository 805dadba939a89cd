//! What a table or a cache files an entry under.

use super::mask;
use crate::lower::api::operation::{ConditionForm, Operation, Options};
use crate::{Assumptions, Legalizer, Op, Type};

/// An operation on a type, and which of its operands are constants. Their values, and any mask, are no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub(crate) options: Options,
    pub ty: Type,
    /// A bit for each operand.
    pub(crate) constants: u8,
    /// Whether each constant has the same bits in all of its lanes.
    pub(crate) are_splats: bool,
}

impl Query {
    /// The width of a key in a table.
    pub(crate) const KEY_BITS: u32 = OP_BITS + 2 * SLOT_BITS + VARIANT_BITS;

    /// The query for operands in registers.
    #[inline]
    pub fn plain(operation: Operation<'_>, ty: Type) -> Self {
        Self { options: operation.options, ty, constants: 0, are_splats: false }
    }

    /// The query for the matchers that do any shuffle of two registers of this type, if it has such.
    #[inline]
    pub(crate) fn masks(legalizer: &Legalizer<'_>, ty: Type) -> Option<Self> {
        let suits = ty.is_vector() && !ty.is_scalable() && ty.lanes() as usize <= mask::MAX_LANES;
        (suits && legalizer.is_legal(ty)).then(|| Self::plain(Operation::new(Op::Shuffle), ty))
    }

    /// Its operation, with no mask.
    pub fn operation(self) -> Operation<'static> {
        Operation { options: self.options, mask: None }
    }

    /// Whether each of its constants is given as one lane.
    pub fn has_splats(self) -> bool {
        self.are_splats
    }

    /// Whether this operand is a constant.
    pub fn is_constant(self, operand: usize) -> bool {
        operand < u8::BITS as usize && self.constants >> operand & 1 != 0
    }

    /// Its key, which is never zero, unless no table has such a query.
    #[inline(always)]
    pub fn table_key(&self) -> Option<u64> {
        let Options { op, to, lane, assumptions, storage_only, condition } = self.options;
        let may_have_floats = || self.ty.is_float() || to.is_some_and(Type::is_float) || matches!(op, Op::Intrinsic(_));
        if (assumptions != Assumptions::NONE || storage_only) && may_have_floats() {
            return None;
        }
        let slot = |ty: Type| (ty.slot() < Type::SLOTS).then_some(ty.slot() as u64);
        let constants = u32::from(self.constants) << 1 | u32::from(self.are_splats);
        let variant = match lane {
            None if condition == ConditionForm::Native => constants,
            // A comparison has two operands, which leaves the bits of later ones free.
            None => (op.is_comparison() && self.constants < 4).then_some(constants | (condition as u32) << 7)?,
            Some(_) if condition != ConditionForm::Native => return None,
            Some(lane) => (lane < FIRST_LANE && self.constants == 0).then(|| FIRST_LANE + lane)?,
        };
        let types = slot(self.ty)? << SLOT_BITS | to.map_or(Some(Type::SLOTS as u64), slot)?;
        let op = Some(u64::from(op.code()) + 1).filter(|&code| code < 1 << OP_BITS)?;
        Some((op << (2 * SLOT_BITS) | types) << VARIANT_BITS | u64::from(variant))
    }
}

const OP_BITS: u32 = 12;
const SLOT_BITS: u32 = 9;
/// These hold the constants, or from `FIRST_LANE` on a lane.
const VARIANT_BITS: u32 = 10;
const FIRST_LANE: u32 = 1 << (VARIANT_BITS - 1);
