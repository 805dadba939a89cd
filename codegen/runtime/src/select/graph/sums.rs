//! Other ways to add lanes up: in pairs, or as dot products.

use smallvec::SmallVec;

use super::nodes::{Graph, Id, Mask};
use super::regroup::Candidates;
use crate::{Op, Type};

impl Graph<'_> {
    /// Adds nodes for a sum of all lanes, or of neighbouring ones.
    pub(super) fn summed(&mut self, id: Id, op: Op, found: &mut Candidates) {
        let ty = self.ty(id);
        match (op, self.args(id)) {
            (Op::ReduceAdd, &[lanes]) => {
                for sums in [self.dot_of_bytes(lanes, None), self.in_pairs(lanes)].into_iter().flatten() {
                    found.push(self.apply(op, &[sums], ty));
                }
                found.extend(self.narrow_sum(lanes, ty));
            }
            (Op::Add, &[a, b]) if ty.is_vector() => {
                let whole = self.interleaving(a, b, 2).or_else(|| self.interleaving(b, a, 2));
                found.extend(whole.and_then(|whole| self.in_pairs(whole)));
            }
            _ => {}
        }
    }

    /// Adds nodes with the same total as a sum. One operand is summed in groups, which go to the other's first lanes.
    pub(super) fn added_to_first_lanes(&mut self, sum: Id, found: &mut Candidates) {
        let (&[a, b], ty) = (self.args(sum), self.ty(sum)) else { return };
        for (carried, terms) in [(a, b), (b, a)] {
            if !matches!(self.op(terms), Some(Op::Mul | Op::SMulWide | Op::SExt | Op::ZExt)) {
                continue;
            }
            for group in [4, 2].into_iter().filter(|&group| ty.lanes().is_multiple_of(group) && ty.lanes() > group) {
                let count = ty.lanes() / group;
                let mask = |part: u32| (part * count..(part + 1) * count).map(Some).collect::<Mask>();
                let mut parts: SmallVec<[Id; 4]> =
                    (0..group).map(|part| self.shuffle(carried, carried, &mask(part))).collect();
                let first = match group {
                    4 => self.dot_of_bytes(terms, Some(parts[0])),
                    _ => self.in_pairs(terms).map(|pairs| self.apply(Op::Add, &[parts[0], pairs], self.ty(pairs))),
                };
                if let Some(first) = first {
                    parts[0] = first;
                    found.push(self.apply(Op::Concat, &parts, ty));
                }
            }
        }
    }

    /// The kind of extension that a node is, and its operand.
    fn extension_of(&self, id: Id) -> Option<(Op, Id)> {
        self.op(id).filter(|op| matches!(op, Op::SExt | Op::ZExt)).map(|op| (op, self.args(id)[0]))
    }

    fn apply_if_typed(&mut self, op: Op, args: &[Id], ty: Type) -> Option<Id> {
        let types: SmallVec<[Type; 3]> = args.iter().map(|&arg| self.ty(arg)).collect();
        op.accepts(&types, ty).then(|| self.apply(op, args, ty))
    }

    /// The sums of the neighbouring lanes of a node, if those are extended or are products of narrower numbers.
    fn in_pairs(&mut self, id: Id) -> Option<Id> {
        let ty = self.ty(id);
        let halved = ty.vector(ty.lanes() / 2).filter(|_| ty.lanes().is_multiple_of(2))?;
        match (self.op(id), self.args(id)) {
            (Some(Op::SMulWide), &[a, b]) => return self.apply_if_typed(Op::SDot2, &[a, b], halved),
            (Some(Op::Mul), &[a, b]) => {
                let factors = [self.in_half_width(a)?, self.in_half_width(b)?];
                return self.apply_if_typed(Op::SDot2, &factors, halved);
            }
            _ => {}
        }
        let (extension, narrow) = self.extension_of(id)?;
        let wide = Type::int(2 * self.ty(narrow).element_bits()).filter(|wide| wide.bits() <= ty.element_bits())?;
        let op = if extension == Op::SExt { Op::SAddPairs } else { Op::UAddPairs };
        let pairs = self.apply_if_typed(op, &[narrow], halved.with_element(wide))?;
        Some(self.resize(extension, pairs, halved))
    }

    /// A node in lanes of half its width, if it is known to be the signed extension of those.
    fn in_half_width(&mut self, id: Id) -> Option<Id> {
        let (ty, half) = (self.ty(id), self.ty(id).element_bits() / 2);
        (ty.element_bits() == 32 && self.node(id).known.signs >= half).then_some(())?;
        Some(self.apply(Op::Trunc, &[id], ty.with_element(Type::int(half)?)))
    }

    /// The sums of each four lanes of a node, if those are products of extended bytes, added to any `addend`.
    fn dot_of_bytes(&mut self, id: Id, addend: Option<Id>) -> Option<Id> {
        let (Some(Op::Mul), &[a, b]) = (self.op(id), self.args(id)) else { return None };
        let (op, a, b) = match (self.extension_of(a)?, self.extension_of(b)?) {
            ((Op::SExt, a), (Op::SExt, b)) => (Op::SDot4Add, a, b),
            ((Op::ZExt, a), (Op::ZExt, b)) => (Op::UDot4Add, a, b),
            ((Op::ZExt, a), (_, b)) | ((_, b), (_, a)) => (Op::USDot4Add, a, b),
        };
        let ty = self.ty(id).vector(self.ty(id).lanes() / 4)?;
        let addend = addend.unwrap_or_else(|| self.number(ty, 0));
        self.apply_if_typed(op, &[a, b, addend], ty)
    }

    /// A sum of extended lanes, in lanes that are twice as wide as those, if it cannot overflow there.
    fn narrow_sum(&mut self, id: Id, ty: Type) -> Option<Id> {
        let (extension, narrow) = self.extension_of(id)?;
        let (width, lanes) = (self.ty(narrow).element_bits(), self.ty(narrow).lanes());
        let wide = Type::int(2 * width).filter(|wide| wide.bits() < ty.bits() && width >= 8 && lanes <= 256)?;
        let extended = self.apply(extension, &[narrow], self.ty(narrow).with_element(wide));
        let sum = self.apply(Op::ReduceAdd, &[extended], wide);
        Some(self.apply(extension, &[sum], ty))
    }

    /// The vector whose even lanes are those of one node and whose odd lanes are those of another, if there is one.
    /// It looks through at most `depth` extensions and products.
    fn interleaving(&mut self, even: Id, odd: Id, depth: u32) -> Option<Id> {
        let (op, ty) = (self.op(even).filter(|&op| self.op(odd) == Some(op))?, self.ty(even));
        let whole = ty.vector(2 * ty.lanes()).filter(|_| ty == self.ty(odd))?;
        match (op, self.args(even), self.args(odd)) {
            (Op::Shuffle, &[a, b], others) if others == [a, b] => {
                let takes = |id: Id, first: u32| {
                    let wanted = (first..).step_by(2).map(Some);
                    self.mask(id).is_some_and(|mask| mask.iter().zip(wanted).all(|(&own, wanted)| own == wanted))
                };
                (takes(even, 0) && takes(odd, 1)).then_some(())?;
                Some(self.shuffle(a, b, &(0..whole.lanes()).map(Some).collect::<Mask>()))
            }
            (Op::SExt | Op::ZExt, &[a], &[b]) if depth > 0 => {
                let narrow = self.interleaving(a, b, depth - 1)?;
                Some(self.apply(op, &[narrow], whole))
            }
            (Op::SMulWide, &[a, b], &[c, d]) if depth > 0 => {
                let mut both = |c, d| self.interleaving(a, c, depth - 1).zip(self.interleaving(b, d, depth - 1));
                let (a, b) = both(c, d).or_else(|| both(d, c))?;
                Some(self.apply(op, &[a, b], whole))
            }
            _ => None,
        }
    }
}
