//! What the instructions for moves, constants, loads and stores do with bits, as their semantics says.
#![allow(missing_docs)]

use crate::condition::ConditionId;
use crate::pool::Run;
use crate::{ClassId, InstId, Type};

#[derive(Clone, Copy, Debug, Default)]
pub struct TransferTables<'a> {
    pub routes: &'a [Route],
    pub pieces: &'a [Piece],
    /// A row for each register class, or none at all if there are no routes.
    pub classes: &'a [ClassRow],
    pub lanes: &'a [LaneTransfer],
    pub is_big_endian: bool,
}

/// An instruction of any length that serves moves and constants, on lanes of this width.
#[derive(Clone, Copy, Debug)]
pub struct LaneTransfer {
    pub inst: InstId,
    pub when: ConditionId,
    pub lane_bits: u32,
    pub role: LaneRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneRole {
    /// It puts an immediate of this range in every lane.
    Number(i64, i64),
    /// It puts a scalar in every lane.
    Splat,
    /// It moves lanes down by an immediate of at most this, or else by a word.
    SlideDown(Option<u32>),
    /// It moves the lanes of its second operand up in the same way, over those of its first.
    SlideUp(Option<u32>),
    Load,
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassRow {
    /// The class whose transfers serve this one. For a fixed register, it is the class that it is taken from.
    pub home: ClassId,
    /// Whether a value can be read only at the width at which it was written.
    pub is_by_width: bool,
}

/// A register that a transfer reads or writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder(pub ClassId, pub Type);

/// One transfer, with one value of its immediate if that picks a lane or a shift.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub inst: InstId,
    pub when: ConditionId,
    pub cost: u32,
    pub kind: RouteKind,
    /// For a store, the register that is stored.
    pub result: Holder,
    /// The registers that it reads, in the order of its operands.
    pub sources: [Option<Holder>; 2],
    /// The bits of the result that are known, lowest first.
    pub pieces: Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteKind {
    /// It has no immediate, or one with this value.
    Moves(Option<i64>),
    /// Its immediate supplies bits: this many, and whether the highest is a sign.
    Immediate(u32, bool),
    /// It adds a signed immediate of this many bits to its source. It has no pieces.
    Adds(u32),
    /// It reads this many bits of memory.
    Loads(u32),
    /// It writes this many bits of memory, and its pieces are those.
    Stores(u32),
}

/// Consecutive bits of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub to: u32,
    pub width: u32,
    pub fill: Fill,
}

/// What a piece holds. Each number is the lowest bit that is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fill {
    Zeros,
    Ones,
    Copy(Supply, u32),
    Inverse(Supply, u32),
    /// One bit, over and over.
    Repeat(Supply, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Supply {
    /// The register at this position among the sources.
    Source(u8),
    /// The immediate, or the bits in memory.
    Data,
}
