//! The origins of a value's bytes, read as lanes.

use smallvec::SmallVec;

use super::moves::Origin;
use super::nodes::Id;

/// Where one lane comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Poison,
    Constant(u64),
    /// This lane of this node, in lanes of the same width.
    Lane(Id, u32),
}

impl Piece {
    pub(super) fn source(&self) -> Option<Id> {
        if let Self::Lane(source, _) = *self { Some(source) } else { None }
    }
}

pub(super) type Pieces = SmallVec<[Piece; 32]>;

/// The lanes of `size` bytes, unless some lane's bytes are not one whole lane of a source, or a constant.
pub(super) fn pieces(origins: &[Origin], size: u32) -> Option<Pieces> {
    let add = |so_far: Piece, (within, origin): (u32, &Origin)| match (so_far, *origin) {
        (_, Origin::Poison) => Some(so_far),
        (Piece::Poison, Origin::Constant(byte)) => Some(Piece::Constant(u64::from(byte) << (8 * within))),
        (Piece::Constant(bits), Origin::Constant(byte)) => {
            Some(Piece::Constant(bits | u64::from(byte) << (8 * within)))
        }
        (_, Origin::Byte(source, at)) if at % size == within => {
            Some(Piece::Lane(source, at / size)).filter(|&piece| so_far == Piece::Poison || so_far == piece)
        }
        _ => None,
    };
    origins.len().is_multiple_of(size as usize).then_some(())?;
    origins.chunks(size as usize).map(|lane| (0..).zip(lane).try_fold(Piece::Poison, add)).collect()
}

/// Each of some items once, in the order in which they first come.
pub(super) fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> SmallVec<[T; 4]> {
    let mut all = SmallVec::new();
    for item in items {
        if !all.contains(&item) {
            all.push(item);
        }
    }
    all
}
