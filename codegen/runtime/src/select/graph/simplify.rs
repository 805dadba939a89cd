//! Adds operations to a graph, each in its simplest form.

use smallvec::SmallVec;

use super::nodes::{Graph, Id, Kind, Mask};
use super::subject::Matching;
use crate::select::matcher::{Bindings, constant_fits};
use crate::select::tables::{Fact, Pattern, Term, TermKind, mirrored};
use crate::select::terms::{Writer, lane_mask, write};
use crate::{Assumptions, Op, Type};

/// Simplifications may lead to each other, so only this many are made one within another.
const MOST_NESTED: u32 = 12;

impl<'a> Graph<'a> {
    /// An operation other than a shuffle, on operands that suit it.
    #[inline]
    pub fn apply(&mut self, op: Op, args: &[Id], ty: Type) -> Id {
        self.apply_assuming(op, Assumptions::NONE, args, ty)
    }

    /// The same, with what the caller grants.
    pub fn apply_assuming(&mut self, mut op: Op, assumptions: Assumptions, args: &[Id], ty: Type) -> Id {
        let is_constant = |id: &Id| matches!(self.kind(*id), Kind::Constant(_));
        let mut args = SmallVec::<[Id; 4]>::from_slice(args);
        if args.iter().all(is_constant) {
            if let Some(folded) = self.fold(op, &args, ty) {
                return folded;
            }
        } else if is_constant(&args[0])
            && let Some(mirror) = mirrored(op)
        {
            op = mirror;
            args.swap(0, 1);
        } else if op.commutes() && args[0] > args[1] && !is_constant(&args[1]) {
            // In one order, equal values are one node.
            args.swap(0, 1);
        }
        if let Some(simpler) = self.simpler(op, &args, ty) {
            return simpler;
        }
        let (id, is_new) = self.intern(Kind::Apply(op, assumptions), ty, &args);
        if is_new && ty.element_bits() <= 64 && self.node(id).known.zeros == lane_mask(ty.element_bits()) {
            self.has_refined = true;
            self.nodes[id as usize].replacement = self.number(ty, 0);
        } else if is_new && assumptions == Assumptions::NONE && self.depth < MOST_NESTED {
            let (below, mut patterns) = (self.below(id), self.tables.rewrites.of(op).iter());
            if let Some(simpler) = patterns.find_map(|pattern| self.rewritten(id, below, pattern)) {
                self.nodes[id as usize].replacement = simpler;
            }
        }
        self.node(id).replacement
    }

    /// What a simplification makes of a node whose operands have the heads `below`, if it applies.
    #[inline]
    pub(in crate::select) fn rewritten(&mut self, id: Id, below: u64, pattern: &'a Pattern) -> Option<Id> {
        if pattern.below & !below == 0 && self.may_match(id, pattern) {
            self.match_and_write(id, pattern)
        } else {
            None
        }
    }

    /// A quick test of the width and of a number at the root, where most simplifications with the right heads fail.
    #[inline]
    fn may_match(&self, id: Id, pattern: &Pattern) -> bool {
        let terms = pattern.terms.of(self.tables.terms);
        let has_number = match terms.get(usize::from(terms[usize::from(pattern.from)].2[1])) {
            Some(&Term(number @ TermKind::Number(_), ..)) => {
                let mut args = self.args(id).iter().map(|&arg| self.node(arg));
                args.any(|arg| constant_fits(number, &[], arg.ty, arg.splat, |_| 0))
            }
            _ => true,
        };
        has_number && self.ty(id).element_bits() <= pattern.bits
    }

    fn match_and_write(&mut self, id: Id, pattern: &'a Pattern) -> Option<Id> {
        let bindings = Matching { graph: self, pattern, epoch: 0, granted: Assumptions::NONE }.find(id)?;
        let terms = pattern.terms.of(self.tables.terms);
        self.depth += 1;
        let written = write(&mut Rewriter { graph: self, bindings }, terms, pattern.to);
        self.depth -= 1;
        let (result, _) = written.filter(|&(_, ty)| ty == self.ty(id))?;
        self.has_refined |= !pattern.is_exact;
        Some(result)
    }

    /// The same bits as another type.
    pub(in crate::select) fn cast(&mut self, id: Id, ty: Type) -> Id {
        self.apply(Op::Bitcast, &[id], ty)
    }

    /// An integer in lanes of another width, extended by `extension` if those are wider.
    pub(in crate::select) fn resize(&mut self, extension: Op, id: Id, ty: Type) -> Id {
        match self.ty(id).element_bits() {
            _ if self.ty(id) == ty => id,
            width if width < ty.element_bits() => self.apply(extension, &[id], ty),
            _ => self.apply(Op::Trunc, &[id], ty),
        }
    }

    /// An operation on a value and a number of its type.
    pub(in crate::select) fn with_number(&mut self, op: Op, id: Id, number: i64) -> Id {
        let ty = self.ty(id);
        let number = self.number(ty, number);
        self.apply(op, &[id, number], if op.is_comparison() { ty.with_element(Type::I1) } else { ty })
    }

    /// A shuffle of two vectors of one type.
    pub fn shuffle(&mut self, a: Id, b: Id, mask: &[Option<u32>]) -> Id {
        let lanes = self.ty(a).lanes();
        let ty = self.ty(a).vector(mask.len() as u32).expect("a mask has as many lanes as some vector");
        let uses = |second: bool| mask.iter().flatten().any(|&lane| (lane >= lanes) == second);
        let only = if a == b || !uses(true) { Some(a) } else { Some(b).filter(|_| !uses(false)) };
        let mask: Mask =
            mask.iter().map(|lane| lane.map(|lane| if only.is_some() { lane % lanes } else { lane })).collect();
        let args = only.map_or([a, b], |only| [only; 2]);
        if ty == self.ty(a) && (0..).zip(&mask).all(|(at, lane)| lane.is_none_or(|lane| lane == at)) {
            self.has_refined |= mask.contains(&None);
            return args[0];
        }
        self.fold_shuffle(args, &mask, ty).unwrap_or_else(|| self.intern_shuffle(ty, args, &mask))
    }

    /// A simpler node for an operation, by the ways that a table of patterns cannot say.
    #[inline]
    fn simpler(&mut self, op: Op, args: &[Id], ty: Type) -> Option<Id> {
        let first = *args.first()?;
        match op {
            Op::Bitcast if self.ty(first) == ty => Some(first),
            Op::Bitcast if self.op(first) == Some(Op::Shuffle) => {
                self.padded_truths(first, ty).or_else(|| self.part_in_own_lanes(first, ty))
            }
            Op::Freeze if self.node(first).is_defined => Some(first),
            Op::ICmpEq | Op::ICmpNe if self.op(first) == Some(Op::Bitcast) => {
                self.test_of_vectors(op, [first, args[1]])
            }
            Op::ICmpEq | Op::ICmpNe => self.multiple_test(op, [first, args[1]]),
            Op::UDiv | Op::URem => self.by_shifted_power(op, [first, args[1]]),
            Op::FMul | Op::FDiv | Op::FCopySign | Op::FCmpOrd | Op::FCmpUno => {
                self.simpler_float(op, [first, args[1]], ty)
            }
            Op::Bitcast if self.op(first) == Some(Op::Bitcast) => {
                // Poison spreads within the widest lanes on the way.
                self.has_refined |= self.ty(first).element_bits() > ty.element_bits();
                Some(self.cast(self.args(first)[0], ty))
            }
            Op::BuildVector if args.iter().all(|&arg| arg == first) => Some(self.apply(Op::Splat, &[first], ty)),
            Op::Concat if args.iter().any(|&arg| self.ty(arg) != self.ty(first)) => Some(self.join_unlike(args, ty)),
            Op::Select if ty.is_vector() && self.bytes(first).is_some() => {
                let lane = |at: u32| Some(if self.lane(first, at) == Some(1) { at } else { ty.lanes() + at });
                let mask: Mask = (0..ty.lanes()).map(lane).collect();
                Some(self.shuffle(args[1], args[2], &mask))
            }
            Op::ExtractLane => self.scalar_in(first, self.splat(args[1])?.try_into().ok()?),
            _ => None,
        }
    }

    /// A part of a vector that is taken in wider lanes and cast back to `ty`, as that part of its own lanes.
    fn part_in_own_lanes(&mut self, shuffle: Id, ty: Type) -> Option<Id> {
        let (mask, &[wide, other]) = (self.mask(shuffle)?, self.args(shuffle)) else { return None };
        let source = *self.args(wide).first().filter(|_| wide == other && self.op(wide) == Some(Op::Bitcast))?;
        let (&[Some(part)], true) = (mask, ty.is_vector() && self.ty(source).element() == ty.element()) else {
            return None;
        };
        self.has_refined = true;
        Some(self.shuffle(source, source, &(part * ty.lanes()..(part + 1) * ty.lanes()).map(Some).collect::<Mask>()))
    }

    /// Joins parts of different types, which lowering does not take, as one integer.
    fn join_unlike(&mut self, parts: &[Id], ty: Type) -> Id {
        if ty.is_vector() {
            let places = parts.iter().flat_map(|&part| (0..self.ty(part).lanes()).map(move |lane| (part, lane)));
            let places: SmallVec<[_; 16]> = places.collect();
            let lanes: SmallVec<[_; 16]> = places.into_iter().map(|(part, lane)| self.extract(part, lane)).collect();
            return self.apply(Op::BuildVector, &lanes, ty);
        }
        let (mut joined, mut at) = (self.number(ty, 0), 0);
        for &part in parts {
            let wide = self.resize(Op::ZExt, part, ty);
            let placed = self.with_number(Op::Shl, wide, at);
            joined = if at == 0 { wide } else { self.apply(Op::Or, &[joined, placed], ty) };
            at += i64::from(self.ty(part).bits());
        }
        joined
    }

    /// One lane of a vector.
    pub(super) fn extract(&mut self, vector: Id, lane: u32) -> Id {
        let index = self.number(Type::I32, lane.into());
        self.apply(Op::ExtractLane, &[vector, index], self.ty(vector).element())
    }

    /// The scalar that was put in a lane, if that is near at hand.
    pub(super) fn scalar_in(&mut self, mut vector: Id, mut lane: u32) -> Option<Id> {
        for _ in 0..2 * MOST_NESTED {
            let (args, lanes) = (self.args(vector), self.ty(vector).lanes());
            (lane < lanes).then_some(())?;
            match self.op(vector)? {
                Op::Splat => return Some(args[0]),
                Op::BuildVector => return Some(args[lane as usize]),
                Op::InsertLane if self.splat(args[2])? == lane.into() => return Some(args[1]),
                Op::InsertLane => vector = args[0],
                Op::Shuffle => {
                    let (picked, count) = (self.mask(vector)?[lane as usize]?, self.ty(args[0]).lanes());
                    (vector, lane) = (args[(picked / count) as usize], picked % count);
                }
                _ => return None,
            }
            if self.bytes(vector).is_some() {
                return Some(self.extract(vector, lane));
            }
        }
        None
    }
}

/// Writes the result of a simplification into the graph.
struct Rewriter<'g, 'a> {
    graph: &'g mut Graph<'a>,
    bindings: Bindings<Id>,
}

impl Writer for Rewriter<'_, '_> {
    type Value = Id;

    fn known(&self, term: u8) -> Option<(Id, Type)> {
        self.bindings.get(term).map(|id| (id, self.graph.ty(id)))
    }

    fn number(&mut self, ty: Type, number: i64) -> Option<Id> {
        Some(self.graph.number(ty, number))
    }

    fn apply(&mut self, op: Op, args: &[Id], _: Type, result: Type) -> Option<Id> {
        Some(self.graph.apply(op, args, result))
    }

    fn fact(&mut self, fact: Fact, term: u8) -> Option<Id> {
        let (id, ty) = self.known(term)?;
        Some(self.graph.number(ty, self.graph.fact(fact, id)? as i64))
    }
}
