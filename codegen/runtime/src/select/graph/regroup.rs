//! Other ways to make a value that is only moves of bytes: as one shuffle, a splat, or a few inserts.

use smallvec::SmallVec;

use super::moves::Origin;
use super::nodes::{Graph, Id, Mask, Stage};
use super::pieces::{Piece, distinct, pieces};
use crate::select::terms::lane_mask;
use crate::{Op, Type};

/// How many moves back each attempt looks. Fewer can be better, where more would bring in further sources.
const DEPTHS: [u32; 6] = [1, 2, 3, 5, 8, 20];
/// The most vectors that one value is shuffled together from.
const MOST_SOURCES: usize = 4;
/// The most lanes that are inserted one by one.
const MOST_INSERTS: usize = 2;

pub(in crate::select) type Candidates = SmallVec<[Id; 8]>;

impl Graph<'_> {
    /// Adds nodes that have the same bytes as one that only moves them.
    pub(super) fn regrouped(&mut self, id: Id, is_one_step: bool, found: &mut Candidates) {
        if self.node(id).stage > Stage::Given
            || !self.moves_bytes(id)
            || self.op(id) == Some(Op::Bitcast) && self.ty(self.args(id)[0]).is_vector() == self.ty(id).is_vector()
        {
            return;
        }
        let (ty, has_earlier_move) = (self.ty(id), self.args(id).iter().any(|&arg| self.moves_bytes(arg)));
        if is_one_step && !has_earlier_move {
            return;
        }
        let has_constant = matches!(self.op(id), Some(Op::Shuffle | Op::InsertLane))
            && self.args(id)[..2].iter().any(|&arg| self.bytes(arg).is_some());
        let is_nearly_whole = self.mask(id).is_some_and(|mask| {
            let strays = |first: u32| (first..).zip(mask).filter(|&(at, lane)| lane.is_some_and(|it| it != at)).count();
            strays(0).min(strays(ty.lanes())) == 1
        });
        let is_narrowing = matches!(self.op(id), Some(Op::Shuffle | Op::Trunc))
            && ty.is_vector()
            && ty.bits() < self.ty(self.args(id)[0]).bits();
        if !has_earlier_move && !has_constant && !is_nearly_whole && !is_narrowing {
            return;
        }
        let (mut previous, first_node, first_found) = (None, self.count(), found.len());
        for depth in DEPTHS.into_iter().take(if has_earlier_move { DEPTHS.len() } else { 1 }) {
            let Some(origins) = self.origins(id, depth) else { continue };
            if previous.as_ref() == Some(&origins) {
                break;
            }
            let start = found.len();
            self.build(&origins, ty, found);
            for candidate in &mut found[start..] {
                *candidate = self.cast(*candidate, ty);
            }
            previous = Some(origins);
        }
        self.mark(first_node, Stage::Regrouped);
        // Those that look furthest back are most often best, and the ways that are tried are limited.
        found[first_found..].reverse();
    }

    /// Adds nodes, of any types, that have these bytes.
    fn build(&mut self, origins: &[Origin], ty: Type, found: &mut Candidates) {
        let divides_sources = |size: u32| {
            let divides = |source: Id| self.ty(source).bits().is_multiple_of(8 * size);
            origins.iter().all(|origin| !matches!(*origin, Origin::Byte(source, _) if !divides(source)))
        };
        let widest = [8, 4, 2, 1].into_iter().filter(|&size| divides_sources(size));
        let Some((size, lanes)) = widest.into_iter().find_map(|size| Some((size, pieces(origins, size)?))) else {
            return;
        };
        let own = ty.element_bits() == 8 * size;
        let element = if own { ty.element() } else { Type::int(8 * size).expect("a lane has at most 64 bits") };
        let Some(vector) = element.vector(lanes.len() as u32) else { return };

        let given = distinct(lanes.iter().filter(|&&lane| lane != Piece::Poison));
        let is_scalar = |source: Id| !self.ty(source).is_vector();
        let sources = distinct(lanes.iter().filter_map(Piece::source));
        let (has_scalar, has_vector) =
            (sources.iter().any(|&it| is_scalar(it)), sources.iter().any(|&it| !is_scalar(it)));
        if sources.is_empty() {
            return found.push(self.constant_of(&lanes, vector));
        }
        if !ty.is_vector() && !has_vector {
            return found.extend(self.of_one_scalar(origins, ty));
        }
        if let [&only] = given[..] {
            let scalar = self.scalar(only, element);
            found.push(if lanes.len() == 1 && !ty.is_vector() {
                scalar
            } else {
                self.apply(Op::Splat, &[scalar], vector)
            });
        }
        if !has_vector {
            let filled = lanes.iter().map(|lane| *if *lane == Piece::Poison { given[0] } else { lane });
            let scalars: SmallVec<[Id; 16]> = filled.map(|lane| self.scalar(lane, element)).collect();
            found.push(self.apply(Op::BuildVector, &scalars, vector));
        }
        found.extend(self.extension(origins));
        if lanes.len() > 1 && sources.len() <= MOST_SOURCES {
            found.extend(self.inserts(&lanes, vector));
            found.extend(self.shuffles(&lanes, vector, vector.lanes()));
            let other_length = self.ty(sources[0]).bits() / element.bits();
            if !has_scalar && other_length != vector.lanes() {
                found.extend(self.shuffles(&lanes, vector, other_length));
            }
            found.extend(self.looked_up(origins));
            found.extend(self.masked(&lanes, vector));
            found.extend(self.moved_within_lanes(origins));
        }
    }

    /// A scalar that is another, perhaps with its bytes in reverse, then rotated, and with some bytes cleared.
    fn of_one_scalar(&mut self, origins: &[Origin], ty: Type) -> Option<Id> {
        let size = Some(origins.len() as u32).filter(|size| size.is_power_of_two() && *size <= 8)?;
        let taken = || (0..).zip(origins).filter(|&(_, &it)| it != Origin::Constant(0) && it != Origin::Poison);
        let (first, &Origin::Byte(source, first_byte)) = taken().next()? else { return None };
        let (is_reversed, turn) = [false, true].into_iter().find_map(|is_reversed| {
            let turn = (first + if is_reversed { first_byte + 1 } else { size - first_byte % size }) % size;
            let unturned = |at: u32| (at + size - turn) % size;
            let byte = |at: u32| if is_reversed { size - 1 - unturned(at) } else { unturned(at) };
            taken().all(|(at, &it)| it == Origin::Byte(source, byte(at))).then_some((is_reversed, turn))
        })?;
        let whole = self.cast(source, self.ty(source).as_int());
        let mut value = self.resize(Op::ZExt, whole, ty.as_int());
        if is_reversed {
            value = self.apply(Op::BSwap, &[value], ty.as_int());
        }
        let (op, bytes) = match (taken().all(|(at, _)| at >= turn), taken().all(|(at, _)| at < turn)) {
            (true, _) => (Op::Shl, turn),
            (_, true) => (Op::LShr, size - turn),
            _ => (Op::RotL, turn),
        };
        let turned = self.with_number(op, value, (8 * bytes).into());
        Some(self.with_number(Op::And, turned, taken().fold(0, |mask, (at, _)| mask | 0xff << (8 * at))))
    }

    /// A node as a vector of this element.
    fn in_lanes(&mut self, source: Id, element: Type) -> Id {
        self.cast(source, element.vector(self.ty(source).bits() / element.bits()).expect("it has few bytes"))
    }

    fn scalar(&mut self, piece: Piece, element: Type) -> Id {
        match piece {
            Piece::Poison => self.number(element, 0),
            Piece::Constant(bits) => self.number(element, bits as i64),
            Piece::Lane(source, lane) if !self.ty(source).is_vector() => {
                let whole = self.cast(source, self.ty(source).as_int());
                let shifted = self.with_number(Op::LShr, whole, (lane * element.bits()).into());
                let low = self.resize(Op::ZExt, shifted, element.as_int());
                self.cast(low, element)
            }
            Piece::Lane(source, lane) => {
                let vector = self.in_lanes(source, element);
                self.extract(vector, lane)
            }
        }
    }

    /// The constant lanes, with copies of the first in place of the others.
    fn constant_of(&mut self, lanes: &[Piece], vector: Type) -> Id {
        let bits = |lane: &Piece| if let Piece::Constant(bits) = *lane { Some(bits as i64) } else { None };
        let first = lanes.iter().find_map(bits).unwrap_or(0);
        let numbers: SmallVec<[i64; 32]> = lanes.iter().map(|lane| bits(lane).unwrap_or(first)).collect();
        self.numbers(vector, &numbers)
    }

    /// The first lanes of a vector, each extended with zeros.
    fn extension(&mut self, origins: &[Origin]) -> Option<Id> {
        let Origin::Byte(source, 0) = origins[0] else { return None };
        let fits = |&(narrow, wide): &(u32, u32)| {
            let wanted = |at: u32| match at % wide < narrow {
                true => Origin::Byte(source, at / wide * narrow + at % wide),
                false => Origin::Constant(0),
            };
            origins.len() as u32 > wide
                && origins.len().is_multiple_of(wide as usize)
                && self.ty(source).bits().is_multiple_of(8 * narrow)
                && origins.len() as u32 / wide * narrow * 8 <= self.ty(source).bits()
                && (0..).zip(origins).all(|(at, &origin)| origin == Origin::Poison || origin == wanted(at))
        };
        let (narrow, wide) = [(1, 2), (2, 4), (4, 8), (1, 4), (2, 8), (1, 8)].into_iter().find(fits)?;
        let (all, count) = (self.in_lanes(source, Type::int(8 * narrow)?), origins.len() as u32 / wide);
        let low = self.shuffle(all, all, &(0..count).map(Some).collect::<Mask>());
        Some(self.apply(Op::ZExt, &[low], Type::int(8 * wide)?.vector(count)?))
    }

    /// The source that has most lanes in place, with each other lane inserted.
    fn inserts(&mut self, lanes: &[Piece], vector: Type) -> Option<Id> {
        let strays =
            |base: Id| (0..).zip(lanes).filter(move |&(at, &it)| it != Piece::Poison && it != Piece::Lane(base, at));
        let whole = lanes.iter().filter_map(Piece::source).filter(|&it| self.ty(it).bits() == vector.bits());
        let base =
            whole.min_by_key(|&base| strays(base).count()).filter(|&base| strays(base).count() <= MOST_INSERTS)?;
        let start = self.cast(base, vector);
        Some(strays(base).fold(start, |so_far, (at, &lane)| {
            let (scalar, index) = (self.scalar(lane, vector.element()), self.number(Type::I32, at.into()));
            self.apply(Op::InsertLane, &[so_far, scalar, index], vector)
        }))
    }

    /// Shuffles of the sources, once those are cut or padded to `length` lanes.
    fn shuffles(&mut self, lanes: &[Piece], vector: Type, length: u32) -> Option<Id> {
        let (element, has_constant) = (vector.element(), lanes.iter().any(|lane| matches!(lane, Piece::Constant(_))));
        (!has_constant || length == vector.lanes()).then_some(())?;
        let constant = has_constant.then(|| self.constant_of(lanes, vector));
        // The source, the number of the part of it, and the lane within that.
        let place = |(at, lane): (u32, &Piece)| match *lane {
            Piece::Poison => None,
            Piece::Constant(_) => Some(((constant?, 0), at)),
            Piece::Lane(source, lane) => Some(((source, lane / length), lane % length)),
        };
        let places = || (0..).zip(lanes).map(place);
        let mut parts = distinct(places().flatten().map(|(part, _)| part));
        parts.sort_by_key(|&(source, _)| Some(source) == constant);
        (parts.len() <= if length == vector.lanes() { MOST_SOURCES } else { 2 }).then_some(())?;

        let vectors: SmallVec<[Id; 4]> = parts.iter().map(|&part| self.part_of(part, element, length)).collect();
        let position = |part| parts.iter().position(|&it| it == part).expect("every part is listed") as u32;
        let in_pair = |(part, lane)| (position(part) < 2).then(|| position(part) * length + lane);
        let mask: Mask = places().map(|place| in_pair(place?)).collect();
        let mut result = self.shuffle(vectors[0], vectors[1.min(vectors.len() - 1)], &mask);
        for (number, &next) in (0..).zip(&vectors).skip(2) {
            let lane = |(at, place): (u32, Option<(_, u32)>)| match place? {
                (part, lane) if position(part) == number => Some(length + lane),
                (part, _) => (position(part) < number).then_some(at),
            };
            result = self.shuffle(result, next, &(0..).zip(places()).map(lane).collect::<Mask>());
        }
        Some(result)
    }

    /// The part of a source with this number, as `length` lanes.
    fn part_of(&mut self, (source, number): (Id, u32), element: Type, length: u32) -> Id {
        let all = self.in_lanes(source, element);
        let count = self.ty(all).lanes();
        let mask: Mask = (number * length..(number + 1) * length).map(|lane| (lane < count).then_some(lane)).collect();
        self.shuffle(all, all, &mask)
    }

    /// A shuffle whose lanes of zeros are then cleared by a mask, or whose lanes of ones are then set by one.
    fn masked(&mut self, lanes: &[Piece], vector: Type) -> Option<Id> {
        let ways = [(Op::And, 0), (Op::Or, lane_mask(vector.element_bits()))];
        let (op, fill) = ways.into_iter().find(|&(_, fill)| lanes.contains(&Piece::Constant(fill)))?;
        let kept = lanes.iter().map(|&lane| if lane == Piece::Constant(fill) { Piece::Poison } else { lane });
        let moved = self.shuffles(&kept.collect::<SmallVec<[_; 32]>>(), vector.as_int(), vector.lanes())?;
        let bits = |&lane: &Piece| if lane == Piece::Constant(fill) { fill } else { !fill } as i64;
        let mask = self.numbers(vector.as_int(), &lanes.iter().map(bits).collect::<SmallVec<[_; 32]>>());
        let frozen = self.apply(Op::Freeze, &[moved], vector.as_int());
        Some(self.apply(op, &[frozen, mask], vector.as_int()))
    }

    /// Bytes of one vector and zeros, as a shift of each of its lanes.
    fn moved_within_lanes(&mut self, origins: &[Origin]) -> Option<Id> {
        let (at, source, from) = (0..).zip(origins).find_map(|(at, &origin)| match origin {
            Origin::Byte(source, from) => Some((at, source, from)),
            _ => None,
        })?;
        let distance = i64::from(from) - at;
        let is_alike = self.ty(source).is_vector() && self.ty(source).bits() as usize == 8 * origins.len();
        (is_alike && distance != 0).then_some(())?;
        let fits = |&size: &i64| {
            let wanted = |at: i64| match (0..size).contains(&(at % size + distance)) {
                true => Origin::Byte(source, (at + distance) as u32),
                false => Origin::Constant(0),
            };
            origins.len().is_multiple_of(size as usize)
                && (0..).zip(origins).all(|(at, &origin)| origin == Origin::Poison || origin == wanted(at))
        };
        let size = [2, 4, 8].into_iter().find(fits)?;
        // A lane that is poison must not spoil its neighbours.
        let frozen = self.apply(Op::Freeze, &[source], self.ty(source));
        let lanes = self.in_lanes(frozen, Type::int(8 * size as u32)?);
        Some(self.with_number(if distance > 0 { Op::LShr } else { Op::Shl }, lanes, 8 * distance.abs()))
    }

    /// Bytes of one vector and zeros, as a lookup in that vector.
    fn looked_up(&mut self, origins: &[Origin]) -> Option<Id> {
        let source =
            origins.iter().find_map(|&it| if let Origin::Byte(source, _) = it { Some(source) } else { None })?;
        let is_alike = self.ty(source).is_vector() && self.ty(source).bits() as usize == 8 * origins.len();
        (is_alike && origins.len() <= 64 && origins.contains(&Origin::Constant(0))).then_some(())?;
        let index = |&origin: &Origin| match origin {
            Origin::Byte(own, at) => (own == source).then_some(at.into()),
            Origin::Constant(0) | Origin::Poison => Some(-1),
            Origin::Constant(_) => None,
        };
        let indices: SmallVec<[i64; 32]> = origins.iter().map(index).collect::<Option<_>>()?;
        let bytes = self.in_lanes(source, Type::I8);
        let indices = self.numbers(self.ty(bytes), &indices);
        Some(self.apply(Op::Swizzle, &[bytes, indices], self.ty(bytes)))
    }
}
