//! Follows each byte of a value back through the operations that only move it.

use smallvec::SmallVec;

use super::nodes::{Graph, Id};
use crate::{Op, Type};

/// The most bytes of a value that is followed.
const MOST_BYTES: u32 = 128;
/// How many moves are followed from an `or` on.
const MOST_FORKS: u32 = 8;

/// Where one byte comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Poison,
    Constant(u8),
    /// This byte of this node.
    Byte(Id, u32),
}

pub(super) type Origins = SmallVec<[Origin; 32]>;

fn has_whole_bytes(ty: Type) -> bool {
    matches!(ty.element_bits(), 8 | 16 | 32 | 64 | 128) && ty.bits() <= 8 * MOST_BYTES
}

impl Graph<'_> {
    /// Whether a node may be no more than a move of bytes.
    #[inline]
    pub(super) fn moves_bytes(&self, id: Id) -> bool {
        let (Some(op), args) = (self.op(id), self.args(id)) else { return false };
        let moves = match op {
            Op::Bitcast | Op::Shuffle | Op::Concat | Op::BuildVector | Op::Splat | Op::ZExt | Op::Trunc => true,
            Op::InsertLane | Op::ExtractLane => self.splat(args[args.len() - 1]).is_some(),
            Op::Shl | Op::LShr | Op::RotL | Op::RotR => self.splat(args[1]).is_some_and(|count| count % 8 == 0),
            Op::And => self.bytes(args[1]).is_some_and(|mask| mask.iter().all(|&byte| byte == 0 || byte == 0xff)),
            Op::BSwap => true,
            Op::Or => args.iter().all(|&arg| self.op(arg) == Some(Op::Or) || self.moves_bytes(arg)),
            _ => false,
        };
        moves && has_whole_bytes(self.ty(id)) && has_whole_bytes(self.ty(args[0]))
    }

    /// The origin of each byte of a node, at most `depth` moves back. There is none if a byte is computed by the node.
    pub(super) fn origins(&self, id: Id, depth: u32) -> Option<Origins> {
        let own = |at| Some(self.origin(id, at, depth)).filter(|&origin| origin != Origin::Byte(id, at));
        (0..self.ty(id).bits() / 8).map(own).collect()
    }

    fn origin(&self, id: Id, at: u32, depth: u32) -> Origin {
        if let Some(bytes) = self.bytes(id) {
            return Origin::Constant(bytes[at as usize]);
        }
        let is_cast = self.op(id) == Some(Op::Bitcast);
        if depth == 0 && !is_cast || !self.moves_bytes(id) {
            return Origin::Byte(id, at);
        }
        let (args, size) = (self.args(id), self.ty(id).element_bits() / 8);
        let (lane, within, first) = (at / size, at % size, self.ty(args[0]));
        let from = |position: u32, at: u32| self.origin(args[position as usize], at, depth - u32::from(!is_cast));
        let number = self.splat(args[args.len() - 1]).unwrap_or(0).min(u32::MAX.into()) as u32;
        let in_lane = |byte: u32| from(0, lane * size + byte);
        match self.op(id) {
            Some(Op::Shuffle) => match self.mask(id).and_then(|mask| mask[lane as usize]) {
                Some(picked) => from(picked / first.lanes(), picked % first.lanes() * size + within),
                None => Origin::Poison,
            },
            Some(Op::Concat | Op::BuildVector) => from(at / (first.bits() / 8), at % (first.bits() / 8)),
            Some(Op::Splat) => from(0, within),
            Some(Op::InsertLane | Op::ExtractLane) if number >= first.lanes() => Origin::Poison,
            Some(Op::InsertLane) if lane == number => from(1, within),
            Some(Op::ExtractLane) => from(0, number * size + within),
            Some(Op::ZExt) if within >= first.element_bits() / 8 => Origin::Constant(0),
            Some(Op::ZExt | Op::Trunc) => from(0, lane * first.element_bits() / 8 + within),
            Some(Op::Shl) => within.checked_sub(number / 8).map_or(Origin::Constant(0), in_lane),
            Some(Op::LShr) if within + number / 8 < size => in_lane(within + number / 8),
            Some(Op::LShr) => Origin::Constant(0),
            Some(op @ (Op::RotL | Op::RotR)) => {
                let count = (self.splat(args[1]).unwrap_or(0) / 8 % u64::from(size)) as u32;
                in_lane((within + if op == Op::RotR { count } else { size - count }) % size)
            }
            Some(Op::BSwap) => in_lane(size - 1 - within),
            Some(Op::And) if from(1, at) == Origin::Constant(0) => Origin::Constant(0),
            // Both sides are followed, so the work doubles with each one of these.
            Some(Op::Or) if depth > MOST_FORKS => self.origin(id, at, MOST_FORKS),
            Some(Op::Or) => match (from(0, at), from(1, at)) {
                (Origin::Constant(0), other) | (other, Origin::Constant(0)) => other,
                (Origin::Poison, _) | (_, Origin::Poison) => Origin::Poison,
                _ => Origin::Byte(id, at),
            },
            _ => from(0, at),
        }
    }
}
