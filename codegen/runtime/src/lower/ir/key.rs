//! One question to the search: an operation, its types, and what is known of its operands.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::constant::Constant;
use crate::{Assumptions, Op, Type};

/// A position among the keys of one search.
pub(crate) type KeyId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub op: Op,
    /// Conditions have `i1` lanes here, however registers hold them.
    pub operands: SmallVec<[Type; 3]>,
    pub result: Type,
    pub assumptions: Assumptions,
    /// One entry for each operand, or none if no operand is constant.
    pub constants: Vec<Option<Constant>>,
    /// A shuffle's mask.
    pub mask: Vec<u16>,
    /// How many rewrites have led to these constants or this mask. Each can make new ones, so the search stops at a
    /// depth, where a plain key would stop on meeting itself.
    pub nesting: u8,
    /// For a comparison of vectors, whether it must give lanes of 0 or -1 where the target's own form is another.
    pub in_lanes: bool,
}

impl Key {
    /// The key with no constant, mask or assumption.
    pub(crate) fn new(op: Op, operands: SmallVec<[Type; 3]>, result: Type) -> Self {
        let (constants, mask) = (Vec::new(), Vec::new());
        Self { op, operands, result, assumptions: Assumptions::NONE, constants, mask, nesting: 0, in_lanes: false }
    }

    /// Whether only types decide its answer. A target has few such keys, so a subtarget can remember them all.
    pub(crate) fn is_plain(&self) -> bool {
        self.constants.is_empty() && self.mask.is_empty()
    }

    pub(crate) fn constant(&self, operand: usize) -> Option<&Constant> {
        self.constants.get(operand)?.as_ref()
    }

    /// The type whose lane count a rule for any count is to take.
    pub(crate) fn shape(&self) -> Type {
        if self.result.is_vector() { self.result } else { self.ty() }
    }

    /// Whether it works on scalable vectors.
    pub(crate) fn is_scalable(&self) -> bool {
        self.shape().is_scalable()
    }

    /// The type of the value operands.
    pub(crate) fn ty(&self) -> Type {
        if self.op == Op::Select { self.result } else { *self.operands.first().unwrap_or(&self.result) }
    }
}
