//! Short forms for the steps that tdgen itself adds to a program.

use tdgen_runtime::{Op, Type};

use super::builder::Builder;
use super::{StepId, StepKind};

impl Builder<'_> {
    /// This number in every lane.
    pub(crate) fn number(&mut self, ty: Type, number: i64) -> StepId {
        self.push(ty, StepKind::Constant(vec![number]), Vec::new())
    }

    /// An operation whose result has the type of its last operand, or is a comparison of that.
    pub(crate) fn apply(&mut self, op: Op, args: &[StepId]) -> StepId {
        let ty = self.ty(args[args.len() - 1]);
        self.operation(op, args.to_vec(), if op.is_comparison() { ty.with_element(Type::I1) } else { ty })
    }

    /// The same, on a value and a number.
    pub(crate) fn apply_with_number(&mut self, op: Op, value: StepId, number: i64) -> StepId {
        let number = self.number(self.ty(value), number);
        self.apply(op, &[value, number])
    }

    /// Integer lanes at another width, widened by `extension` if that is more.
    pub(crate) fn resize(&mut self, extension: Op, value: StepId, element: Type) -> StepId {
        let (from, to) = (self.ty(value), self.ty(value).with_element(element));
        let op = if to.bits() < from.bits() { Op::Trunc } else { extension };
        if from == to { value } else { self.operation(op, vec![value], to) }
    }

    /// For each lane, whether it lies from `lo` to `hi`. It is signed only if `lo` is negative.
    pub(crate) fn is_within(&mut self, value: StepId, lo: i64, hi: i64) -> StepId {
        let room = Type::int(self.ty(value).element_bits().max(u64::BITS)).expect("a lane has such a width");
        let (extension, order) = if lo < 0 { (Op::SExt, Op::ICmpSle) } else { (Op::ZExt, Op::ICmpUle) };
        let wide = self.resize(extension, value, room);
        let [lo, hi] = [lo, hi].map(|limit| self.number(self.ty(wide), limit));
        let bounds = [self.apply(order, &[lo, wide]), self.apply(order, &[wide, hi])];
        self.apply(Op::And, &bounds)
    }

    /// Leaves out the inputs on which a condition fails.
    pub(crate) fn require(&mut self, condition: StepId) {
        self.push(Type::I1, StepKind::Immediate { lo: 1, hi: 1, uniform: true }, vec![condition]);
    }

    /// Whether a condition holds in every lane.
    pub(crate) fn in_all_lanes(&mut self, condition: StepId) -> StepId {
        if self.ty(condition).is_vector() {
            self.operation(Op::ReduceAnd, vec![condition], Type::I1)
        } else {
            condition
        }
    }

    pub(crate) fn poison(&mut self, ty: Type) -> StepId {
        let ones = self.number(ty.as_int(), -1);
        let past_width = self.apply(Op::Shl, &[ones, ones]);
        self.push(ty, StepKind::Operation(Op::Bitcast), vec![past_width])
    }

    /// The value if it is one number of this range in every lane, and else poison.
    pub(super) fn poison_unless_immediate(&mut self, value: StepId, lo: i64, hi: i64) -> StepId {
        let ty = self.ty(value);
        let bits = self.push(ty.as_int(), StepKind::Operation(Op::Bitcast), vec![value]);
        let mut fits = self.is_within(bits, lo, hi);
        if ty.is_vector() {
            let first = self.push(ty.as_int(), StepKind::Shuffle(vec![Some(0); ty.lanes() as usize]), vec![bits; 2]);
            let is_uniform = self.apply(Op::ICmpEq, &[bits, first]);
            let lanes_fit = self.apply(Op::And, &[fits, is_uniform]);
            let all_fit = self.in_all_lanes(lanes_fit);
            fits = self.operation(Op::Splat, vec![all_fit], self.ty(fits));
        }
        let poison = self.poison(ty);
        self.apply(Op::Select, &[fits, value, poison])
    }
}
