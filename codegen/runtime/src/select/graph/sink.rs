//! Other ways to order a move of lanes and an operation that works lane by lane.

use smallvec::SmallVec;

use super::nodes::{Graph, Id, Kind, Mask};
use super::regroup::Candidates;
use crate::{Assumptions, Op, Type};

type Args = SmallVec<[Id; 3]>;

impl Graph<'_> {
    /// Adds nodes that do an operation on the other side of a move of lanes.
    pub(super) fn reordered(&mut self, id: Id, found: &mut Candidates) {
        let Some((op, &first)) = self.op(id).zip(self.args(id).first()) else { return };
        match op {
            _ if !self.ty(id).is_vector() && op != Op::ExtractLane => {}
            Op::ExtractLane | Op::Shuffle | Op::Concat => found.extend(self.move_first(id, first)),
            Op::InsertLane | Op::BuildVector => found.extend(self.on_all_lanes(id)),
            _ if self
                .args(id)
                .iter()
                .any(|&arg| matches!(self.op(arg), Some(Op::Shuffle | Op::Splat | Op::Concat))) =>
            {
                found.extend(self.move_last(id));
                found.extend(self.on_half(op, id));
            }
            _ => {}
        }
    }

    /// The operation of a node that works lane by lane, and that no lane can make trap.
    fn lanewise(&self, id: Id) -> Option<(Op, Assumptions)> {
        let Kind::Apply(op, assumptions) = self.kind(id) else { return None };
        let is_free = !op.traps() && op != Op::Freeze && op != Op::Bitcast;
        let is_lanewise = self.args(id).iter().all(|&arg| op.is_lanewise(&[self.ty(arg)], self.ty(id)));
        (is_free && is_lanewise).then_some((op, assumptions))
    }

    /// A move of the results of one kind of operation, as that operation on moves of their operands.
    pub(super) fn move_first(&mut self, id: Id, first: Id) -> Option<Id> {
        let (op, assumptions) = self.lanewise(first)?;
        let (ty, own) = (self.ty(id), Args::from_slice(self.args(id)));
        let sources = if self.op(id) == Some(Op::ExtractLane) { &own[..1] } else { &own[..] };
        let types = |source: Id| self.args(source).iter().map(|&arg| self.ty(arg));
        sources.iter().all(|&it| self.kind(it) == self.kind(first) && types(it).eq(types(first))).then_some(())?;
        let mask = self.mask(id).map(Mask::from_slice);
        // With as many lanes, it can only help if a move of an operand vanishes.
        let may_vanish = |&arg: &Id| self.op(arg) == Some(Op::Shuffle) || self.op(arg) == Some(Op::Splat);
        let is_of_masks = self.ty(first).element_bits() != self.ty(self.args(first)[0]).element_bits();
        (mask.is_none() || ty != self.ty(first) || is_of_masks || self.args(first).iter().any(may_vanish))
            .then_some(())?;

        let moved: Args = (0..self.args(first).len())
            .map(|position| {
                let mut args: Args = sources.iter().map(|&source| self.args(source)[position]).collect();
                let moved_type = ty.with_element(self.ty(args[0]));
                args.extend_from_slice(&own[sources.len()..]);
                match (&mask, self.op(id)) {
                    (None, Some(mover)) => self.apply(mover, &args, moved_type),
                    _ => self.shuffle(args[0], args[1], mask.as_deref().unwrap_or_default()),
                }
            })
            .collect();
        Some(self.apply_assuming(op, assumptions, &moved, ty))
    }

    /// A vector whose every lane is the same operation on scalars, as that operation on vectors.
    fn on_all_lanes(&mut self, id: Id) -> Option<Id> {
        let ty = Some(self.ty(id)).filter(|ty| (2..=16).contains(&ty.lanes()))?;
        let (op, assumptions) = self.lanewise(self.args(id)[1])?;
        let lanes: SmallVec<[Id; 16]> = (0..ty.lanes()).map(|lane| self.scalar_in(id, lane)).collect::<Option<_>>()?;
        let types = |lane: Id| self.args(lane).iter().map(|&arg| self.ty(arg));
        let is_alike = |&lane: &Id| self.kind(lane) == Kind::Apply(op, assumptions) && types(lane).eq(types(lanes[0]));
        lanes.iter().all(is_alike).then_some(())?;
        let gathered: Args = (0..self.args(lanes[0]).len())
            .map(|position| {
                let scalars: SmallVec<[Id; 16]> = lanes.iter().map(|&lane| self.args(lane)[position]).collect();
                self.apply(Op::BuildVector, &scalars, ty.with_element(self.ty(scalars[0])))
            })
            .collect();
        Some(self.apply_assuming(op, assumptions, &gathered, ty))
    }

    /// An operation on operands that are all moved alike, as one move of its result.
    fn move_last(&mut self, id: Id) -> Option<Id> {
        let (op, assumptions) = self.lanewise(id)?;
        let (ty, args) = (self.ty(id), Args::from_slice(self.args(id)));
        let model = args.iter().copied().find(|&arg| self.bytes(arg).is_none())?;
        let (mover, shape) = (self.op(model)?, self.ty(*self.args(model).first()?));
        let count = match mover {
            Op::Shuffle if self.args(model)[0] == self.args(model)[1] => 1,
            Op::Splat | Op::Concat => self.args(model).len(),
            _ => return None,
        };
        let is_alike = |&arg: &Id| {
            let own = self.args(arg);
            self.splat(arg).is_some()
                || (self.op(arg), self.mask(arg), own.len()) == (Some(mover), self.mask(model), self.args(model).len())
                    && shape.with_element(self.ty(arg)) == self.ty(own[0])
        };
        args.iter().all(is_alike).then_some(())?;

        let results: Args = (0..count)
            .map(|position| {
                let unmoved = |&arg: &Id| match self.splat(arg) {
                    Some(bits) => self.number(shape.with_element(self.ty(arg)), bits as i64),
                    None => self.args(arg)[position],
                };
                let operands: Args = args.iter().map(unmoved).collect();
                self.apply_assuming(op, assumptions, &operands, shape.with_element(ty))
            })
            .collect();
        Some(match self.mask(model).map(Mask::from_slice) {
            Some(mask) => self.shuffle(results[0], results[0], &mask),
            None => self.apply(mover, &results, ty),
        })
    }

    /// A widening of half of some vectors, as the operation that takes the whole of them.
    fn on_half(&mut self, op: Op, id: Id) -> Option<Id> {
        let (low, high) = match op {
            Op::SExt => (Op::SExtLow, Some(Op::SExtHigh)),
            Op::ZExt => (Op::ZExtLow, Some(Op::ZExtHigh)),
            Op::SMulWide => (Op::SMulLow, Some(Op::SMulHigh)),
            Op::UMulWide => (Op::UMulLow, Some(Op::UMulHigh)),
            Op::SiToFp => (Op::SiToFpLow, None),
            Op::UiToFp => (Op::UiToFpLow, None),
            Op::FpExt => (Op::FpExtLow, None),
            _ => return None,
        };
        let ty = self.ty(id);
        let is_half = |arg: Id, first: u32| {
            self.mask(arg).is_some_and(|mask| (first..).zip(mask).all(|(at, lane)| lane.is_none_or(|it| it == at)))
        };
        let are_halves = |first: u32| self.args(id).iter().all(|&arg| is_half(arg, first));
        let op = if are_halves(0) { low } else { high.filter(|_| are_halves(ty.lanes()))? };
        let wholes: Args = self.args(id).iter().map(|&arg| self.args(arg)[0]).collect();
        let types: SmallVec<[Type; 2]> = wholes.iter().map(|&whole| self.ty(whole)).collect();
        (types[0].lanes() == 2 * ty.lanes() && op.accepts(&types, ty)).then(|| self.apply(op, &wholes, ty))
    }

    /// A fused product of a splat of a negated value, with the negation outside, where an instruction may have it.
    pub(super) fn with_negation_outside(&mut self, id: Id) -> Option<Id> {
        let (Kind::Apply(Op::Fma, assumptions), ty) = (self.kind(id), self.ty(id)) else { return None };
        let mut args = Args::from_slice(self.args(id));
        let is_hidden = |&arg: &Id| self.op(arg) != Some(Op::FNeg) && self.without_negation(arg, 2).is_some();
        let position = args.iter().position(is_hidden)?;
        args[position] = self.without_negation(args[position], 2)?;
        // The other factor takes it, since the one that is moved may be an operand by its lane.
        let negated = if position < 2 { 1 - position } else { position };
        args[negated] = self.apply(Op::FNeg, &[args[negated]], ty);
        Some(self.apply_assuming(Op::Fma, assumptions, &args, ty))
    }

    /// What a node is the negation of, within `depth` moves.
    fn without_negation(&mut self, id: Id, depth: u32) -> Option<Id> {
        let (op, mut args) = (self.op(id)?, Args::from_slice(self.args(id)));
        match op {
            Op::FNeg => Some(args[0]),
            Op::Splat | Op::ExtractLane if depth > 0 => {
                args[0] = self.without_negation(args[0], depth - 1)?;
                Some(self.apply(op, &args, self.ty(id)))
            }
            _ => None,
        }
    }

    /// A sum or a difference with a product in it, as one operation that rounds once.
    pub(in crate::select) fn contracted(&mut self, id: Id, found: &mut Candidates) {
        let (Some(op @ (Op::FAdd | Op::FSub)), ty) = (self.op(id), self.ty(id)) else { return };
        for position in 0..2 {
            let (product, mut addend) = (self.args(id)[position], self.args(id)[1 - position]);
            let (Some(Op::FMul), &[mut a, b]) = (self.op(product), self.args(product)) else { continue };
            if op == Op::FSub {
                let negated = if position == 0 { &mut addend } else { &mut a };
                *negated = self.apply(Op::FNeg, &[*negated], ty);
            }
            found.push(self.apply(Op::Fma, &[a, b, addend], ty));
        }
    }
}
