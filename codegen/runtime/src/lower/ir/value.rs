//! Values in registers, as recipes see them.

use smallvec::SmallVec;

use super::step::NodeId;
use crate::parts::Layout;
use crate::{Op, Type};

/// The nodes of a value's registers, lowest bits first.
pub(crate) type Parts = SmallVec<[NodeId; 4]>;

/// A value in the registers of its layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub layout: Layout,
    pub parts: Parts,
    /// Set for a condition in wider lanes: they hold 0 and -1 under `SExt`, and 0 and 1 under `ZExt`.
    pub extension: Option<Op>,
}

impl Value {
    pub(crate) fn new(layout: Layout, parts: Parts) -> Self {
        Self { layout, parts, extension: None }
    }

    /// The type of its bits.
    pub(crate) fn ty(&self) -> Type {
        self.layout.ty
    }

    /// The type that operations see.
    pub(crate) fn operand_type(&self) -> Type {
        if self.extension.is_some() { self.ty().with_element(Type::I1) } else { self.ty() }
    }

    pub(crate) fn extended_by(self, extension: Option<Op>) -> Self {
        Self { extension, ..self }
    }
}

/// Consecutive bits that go from one value to another, counted as if lanes were packed together.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'v> {
    pub source: &'v Value,
    pub from: u32,
    pub to: u32,
    pub width: u32,
}

impl<'v> Piece<'v> {
    /// `count` lanes of `source`, for a value of the same element.
    pub(crate) fn lanes(source: &'v Value, from: u32, to: u32, count: u32) -> Self {
        let width = source.ty().element_bits();
        Self { source, from: from * width, to: to * width, width: count * width }
    }
}
