//! The other forms of a node that no table holds. The cheapest is chosen, so each need only have the same value.

use super::nodes::{Graph, Id};
use super::regroup::Candidates;
use crate::{Op, Type};

impl Graph<'_> {
    /// Adds nodes that have the value of one whose operation is `op`, and which may take one simple step as it is.
    #[inline]
    pub(in crate::select) fn add_other_forms(&mut self, id: Id, op: Op, is_one_step: bool, found: &mut Candidates) {
        self.regrouped(id, is_one_step, found);
        self.reordered(id, found);
        match op {
            Op::Add | Op::ReduceAdd if self.ty(id) != Type::I1 => self.summed(id, op, found),
            Op::Freeze if self.node(id).keeps_only_total => self.added_to_first_lanes(self.args(id)[0], found),
            Op::Mul if self.ty(id).element_bits() == 64 => self.narrow_products(id, found),
            Op::Fma => found.extend(self.with_negation_outside(id)),
            Op::Shl | Op::LShr | Op::AShr => found.extend(self.shift_by_scalar(id, op)),
            Op::SExt | Op::ZExt if self.op(self.args(id)[0]) == Some(Op::ExtractLane) => {
                found.extend(self.extended_lane(id, op));
            }
            Op::SiToFp | Op::UiToFp => found.extend(self.truths_as_floats(id, op)),
            Op::Bitcast | Op::SExt | Op::ZExt | Op::Select | Op::BitMask => self.with_other_truths(id, op, found),
            _ if self.ty(id) == Type::I1 => self.with_other_truths(id, op, found),
            _ => found.extend(self.bounded_by_constant(id, op)),
        }
    }

    /// A shift by a splat, as a shift by the scalar. That takes the count modulo the width, where this gives poison.
    fn shift_by_scalar(&mut self, id: Id, op: Op) -> Option<Id> {
        let (&[value, counts], ty) = (self.args(id), self.ty(id)) else { return None };
        (self.op(counts) == Some(Op::Splat) && matches!(ty.element_bits(), 8 | 16 | 32 | 64)).then_some(())?;
        let count = self.resize(Op::ZExt, self.args(counts)[0], Type::I32);
        let op = match op {
            Op::Shl => Op::ShlScalar,
            Op::LShr => Op::LShrScalar,
            _ => Op::AShrScalar,
        };
        Some(self.apply(op, &[value, count], ty))
    }

    /// An extension of a narrow lane, as the operation that takes the lane out and extends it at once.
    fn extended_lane(&mut self, id: Id, extension: Op) -> Option<Id> {
        let (&[vector, index], ty) = (self.args(self.args(id)[0]), self.ty(id)) else { return None };
        let op = if extension == Op::SExt { Op::SExtLane } else { Op::ZExtLane };
        let is_narrow = matches!(self.ty(vector).element_bits(), 8 | 16) && self.splat(index).is_some();
        (is_narrow && op.accepts(&[self.ty(vector), self.ty(index)], Type::I32)).then_some(())?;
        let word = self.apply(op, &[vector, index], Type::I32);
        Some(self.resize(extension, word, ty))
    }
}
