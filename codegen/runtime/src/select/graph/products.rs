//! Other ways to multiply lanes of 64 bits whose values fit in 32.

use super::nodes::{Graph, Id, Kind, Mask, Stage};
use super::regroup::Candidates;
use crate::{Assumptions, Op, Type};

const LOW_HALF: u64 = u32::MAX as u64;

impl Graph<'_> {
    /// Adds nodes that say of a product's operands what is only known of them, as instructions do.
    pub(super) fn narrow_products(&mut self, id: Id, found: &mut Candidates) {
        let (&[a, b], ty) = (self.args(id), self.ty(id)) else { return };
        let [known_a, known_b] = [a, b].map(|arg| self.node(arg).known);
        let is_unsigned = known_a.zeros & known_b.zeros | LOW_HALF == u64::MAX;
        if !is_unsigned && known_a.signs.min(known_b.signs) < 32 || self.node(id).stage > Stage::Regrouped {
            return;
        }
        // Those that move no lanes come first, since the ways that are tried are limited.
        if self.node(id).stage == Stage::Given && ty.lanes() >= 4 && ty.lanes().is_multiple_of(2) {
            found.push(self.product_in_halves(a, b));
        }
        if ty.is_vector() {
            let start = self.count();
            let in_place = [a, b].map(|arg| self.extended_in_place(arg, is_unsigned));
            found.push(self.as_written(Op::Mul, in_place));
            self.mark(start, Stage::Split);
        }
        let halves = [a, b].map(|arg| self.apply(Op::Trunc, &[arg], ty.with_element(Type::I32)));
        found.push(self.apply(if is_unsigned { Op::UMulWide } else { Op::SMulWide }, &halves, ty));
    }

    /// An operation that is not simplified.
    fn as_written(&mut self, op: Op, args: [Id; 2]) -> Id {
        self.intern(Kind::Apply(op, Assumptions::NONE), self.ty(args[0]), &args).0
    }

    /// A value that is the extension of its low half, with that spelt out.
    fn extended_in_place(&mut self, mut id: Id, is_unsigned: bool) -> Id {
        if !is_unsigned {
            let count = self.number(self.ty(id), 32);
            let is_shift = |id: Id, op: Op| self.op(id) == Some(op) && self.args(id)[1] == count;
            if is_shift(id, Op::AShr) && is_shift(self.args(id)[0], Op::Shl) {
                return id;
            }
            let raised = self.as_written(Op::Shl, [id, count]);
            return self.as_written(Op::AShr, [raised, count]);
        }
        let mask = self.number(self.ty(id), LOW_HALF as i64);
        if self.op(id) == Some(Op::And) && self.args(id)[1] == mask {
            id = self.args(id)[0];
        }
        self.as_written(Op::And, [id, mask])
    }

    /// A product of each half of the lanes. Instructions only match types that fit one register.
    fn product_in_halves(&mut self, a: Id, b: Id) -> Id {
        let (ty, start) = (self.ty(a), self.count());
        let products = [0, ty.lanes() / 2].map(|first| {
            let mask: Mask = (first..first + ty.lanes() / 2).map(Some).collect();
            let halves = [a, b].map(|whole| {
                let half = self.shuffle(whole, whole, &mask);
                self.mask(half).is_some().then(|| self.move_first(half, whole)).flatten().unwrap_or(half)
            });
            self.apply(Op::Mul, &halves, self.ty(halves[0]))
        });
        let whole = self.apply(Op::Concat, &products, ty);
        self.mark(start, Stage::Regrouped);
        whole
    }
}
