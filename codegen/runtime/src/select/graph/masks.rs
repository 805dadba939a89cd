//! Other ways to use a vector of truths: in the lanes of the values that were compared, or as the bits of an integer.

use smallvec::SmallVec;

use super::nodes::{Graph, Id, Mask};
use super::regroup::Candidates;
use crate::{Op, Type};

/// How many operations back a comparison is looked for.
const MOST_DEPTH: u32 = 4;

fn is_bitwise(op: Op) -> bool {
    matches!(op, Op::And | Op::Or | Op::Xor | Op::AndNot)
}

impl Graph<'_> {
    /// Adds nodes that use truths in another form.
    pub(super) fn with_other_truths(&mut self, id: Id, op: Op, found: &mut Candidates) {
        let (ty, Some(&first)) = (self.ty(id), self.args(id).first()) else { return };
        match op {
            Op::Bitcast => {
                found.extend(self.bitwise_after_cast(first, ty));
                found.extend(self.packed_truths(id).map(|bits| self.resize(Op::ZExt, bits, ty)));
            }
            Op::SExt | Op::ZExt if ty.is_vector() => {
                let wide = self.widened_truths(first).map(|wide| self.resize(Op::SExt, wide, ty));
                found.extend(wide.map(|wide| if op == Op::ZExt { self.with_number(Op::And, wide, 1) } else { wide }));
            }
            Op::SExt | Op::ZExt | Op::Select if !ty.is_vector() => {
                if let Some(test) = self.test_of_bits(first) {
                    let mut args = SmallVec::<[Id; 3]>::from_slice(self.args(id));
                    args[0] = test;
                    found.push(self.apply(op, &args, ty));
                } else if op == Op::ZExt {
                    found.extend(self.packed_truths(first).map(|bits| self.resize(Op::ZExt, bits, ty)));
                }
            }
            Op::BitMask => found.extend(self.signs(first, self.ty(first), 0).map(|it| self.apply(op, &[it], ty))),
            _ => found.extend(self.test_of_bits(id)),
        }
    }

    /// Truths that are converted to floats, as a mask of the one number that is not zero.
    pub(super) fn truths_as_floats(&mut self, id: Id, op: Op) -> Option<Id> {
        let (truths, ty) = (self.args(id)[0], self.ty(id));
        (ty.is_vector() && self.ty(truths).element_bits() == 1).then_some(())?;
        let all_true = self.number(self.ty(truths), -1);
        let (number, mask) = (self.fold(op, &[all_true], ty)?, self.apply(Op::SExt, &[truths], ty.as_int()));
        let bits = self.cast(number, ty.as_int());
        let masked = self.apply(Op::And, &[mask, bits], ty.as_int());
        Some(self.cast(masked, ty))
    }

    /// The integer lanes in which some truths were computed.
    fn compared_lane(&self, id: Id, depth: u32) -> Option<Type> {
        let (op, args) = (self.op(id).filter(|_| self.ty(id).element_bits() == 1)?, self.args(id));
        if op.is_comparison() || op == Op::Trunc {
            return Some(self.ty(args[0]).element().as_int()).filter(|lane| matches!(lane.bits(), 8 | 16 | 32 | 64));
        }
        let passes_on = depth < MOST_DEPTH && (is_bitwise(op) || op == Op::Shuffle);
        args.iter().filter(|_| passes_on).find_map(|&arg| self.compared_lane(arg, depth + 1))
    }

    /// Truths that are shuffled or combined, with that done on their extensions to the lanes that were compared.
    fn widened_truths(&mut self, id: Id) -> Option<Id> {
        let (lane, op) = (self.compared_lane(id, 0)?, self.op(id).filter(|&op| is_bitwise(op) || op == Op::Shuffle)?);
        let [a, b] = [0, 1].map(|position| {
            let arg = self.args(id)[position];
            self.apply(Op::SExt, &[arg], self.ty(arg).with_element(lane))
        });
        Some(match self.mask(id).map(Mask::from_slice) {
            Some(mask) => self.shuffle(a, b, &mask),
            None => self.apply(op, &[a, b], self.ty(a)),
        })
    }

    /// A simpler value of type `ty` whose lanes have the same signs as those of a node.
    fn signs(&mut self, id: Id, ty: Type, depth: u32) -> Option<Id> {
        let (op, args) = (self.op(id)?, SmallVec::<[Id; 3]>::from_slice(self.args(id)));
        let is_alike = self.ty(*args.first()?) == ty;
        match op {
            Op::AShr if is_alike => Some(args[0]),
            Op::ICmpSlt if is_alike && self.splat(args[1]) == Some(0) => Some(args[0]),
            Op::Trunc if is_alike && self.ty(id).element_bits() == 1 => {
                Some(self.with_number(Op::Shl, args[0], (ty.element_bits() - 1).into()))
            }
            Op::SExt => self.signs(args[0], ty, depth),
            _ if is_bitwise(op) && depth < MOST_DEPTH => {
                let simpler = [0, 1].map(|position| self.signs(args[position], ty, depth + 1));
                (simpler != [None; 2]).then_some(())?;
                let own = [0, 1].map(|at| simpler[at].unwrap_or_else(|| self.resize(Op::SExt, args[at], ty)));
                Some(self.apply(op, &own, ty))
            }
            _ => None,
        }
    }

    /// Truths that are cast to an integer, as the signs of wider lanes. The result has 32 or 64 bits.
    fn packed_truths(&mut self, cast: Id) -> Option<Id> {
        let (Op::Bitcast, &[truths]) = (self.op(cast)?, self.args(cast)) else { return None };
        let (ty, lane) = (self.ty(truths), self.compared_lane(truths, 0)?);
        (ty.is_vector() && ty.lanes() <= 64 && self.ty(cast).is_int() && !self.ty(cast).is_vector()).then_some(())?;
        let wide = self.apply(Op::SExt, &[truths], ty.with_element(lane));
        let signs = self.signs(wide, self.ty(wide), 0).unwrap_or(wide);
        Some(self.apply(Op::BitMask, &[signs], word_for(ty.lanes())))
    }

    /// A reduction of truths, or a test of their bits, as a comparison of a whole word.
    fn test_of_bits(&mut self, id: Id) -> Option<Id> {
        let (op, &first) = (self.op(id).filter(|_| self.ty(id) == Type::I1)?, self.args(id).first()?);
        let truths =
            if self.op(first) == Some(Op::Bitcast) && op.is_comparison() { self.args(first)[0] } else { first };
        let ty = Some(self.ty(truths)).filter(|ty| ty.is_vector() && ty.element_bits() == 1 && ty.lanes() <= 64)?;
        let all = u64::MAX >> (64 - ty.lanes());
        let (test, number) = match op {
            Op::ReduceAnd | Op::ReduceUMin | Op::ReduceSMax | Op::ReduceMul => (Op::ICmpEq, all),
            Op::ReduceOr | Op::ReduceUMax | Op::ReduceSMin | Op::ReduceXor | Op::ReduceAdd => (Op::ICmpNe, 0),
            Op::ICmpEq | Op::ICmpNe if truths != first && ty.lanes() < 32 && !self.ty(first).is_vector() => {
                (op, self.splat(self.args(id)[1])?)
            }
            _ => return None,
        };
        let bits = self.cast(truths, Type::int(ty.lanes())?);
        let mut word = self.resize(Op::ZExt, bits, word_for(ty.lanes()));
        if matches!(op, Op::ReduceXor | Op::ReduceAdd) {
            let count = self.apply(Op::Ctpop, &[word], self.ty(word));
            word = self.with_number(Op::And, count, 1);
        }
        // The wrapper keeps the test from being simplified back to the narrow bits.
        let word = self.opaque(word);
        Some(self.with_number(test, word, number as i64))
    }

    /// A comparison of integers that are wider than a word and were cast from vectors, as a test of those vectors.
    pub(super) fn test_of_vectors(&mut self, op: Op, [a, b]: [Id; 2]) -> Option<Id> {
        let (ty, source) = (self.ty(a), self.ty(self.args(a)[0]));
        let is_wide = !ty.is_vector() && matches!(ty.bits(), 128 | 256 | 512) && source.is_vector();
        (is_wide && source.element_bits() >= 8 && (self.bytes(b).is_some() || self.op(b) == Some(Op::Bitcast)))
            .then_some(())?;
        let vector = Type::I32.vector(ty.bits() / 32)?;
        let both = [a, b].map(|whole| self.cast(whole, vector));
        let difference = self.apply(Op::Xor, &both, vector);
        let differs = self.apply(Op::AnyTrue, &[difference], Type::I32);
        Some(self.with_number(op, differs, 0))
    }

    /// Truths that are padded with constants and then cast to an integer, as an extension of their own bits.
    pub(super) fn padded_truths(&mut self, shuffle: Id, ty: Type) -> Option<Id> {
        let (mask, &[truths, padding]) = (self.mask(shuffle)?, self.args(shuffle)) else { return None };
        let count = self.ty(truths).lanes();
        let is_word = ty.is_int() && !ty.is_vector() && ty.bits() <= 64 && ty.bits() > count;
        (is_word && self.ty(truths).element_bits() == 1).then_some(())?;
        let mut constant = 0;
        for (at, &lane) in (0..).zip(mask) {
            match lane? {
                lane if at < count => (lane == at).then_some(())?,
                lane => constant |= self.lane(padding, lane.checked_sub(count)?)? << at,
            }
        }
        let bits = self.cast(truths, Type::int(count)?);
        let wide = self.resize(Op::ZExt, bits, ty);
        Some(self.with_number(Op::Or, wide, constant as i64))
    }

    /// A cast of a bitwise operation, as that operation on casts, if some of those undo others.
    fn bitwise_after_cast(&mut self, id: Id, ty: Type) -> Option<Id> {
        let op = self.op(id).filter(|&op| is_bitwise(op) && ty.is_int())?;
        let undoes = |&arg: &Id| self.op(arg) == Some(Op::Bitcast) && self.ty(self.args(arg)[0]) == ty;
        let leads_to_one = |&arg: &Id| undoes(&arg) || self.op(arg).is_some() && self.args(arg).iter().any(undoes);
        let is_needless = self.ty(id).is_vector() && ty.is_vector() && self.ty(id).element_bits() >= 8;
        (!is_needless && self.args(id).iter().any(leads_to_one)).then_some(())?;
        let args = [0, 1].map(|position| self.cast(self.args(id)[position], ty));
        Some(self.apply(op, &args, ty))
    }
}

fn word_for(lanes: u32) -> Type {
    if lanes <= 32 { Type::I32 } else { Type::I64 }
}
