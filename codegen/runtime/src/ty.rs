//! Value types: integers of any width, floats, and vectors of them.

mod names;

use core::fmt;

pub use names::ParseTypeError;

/// What the bits of a scalar, or of a vector's lane, mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// An integer, signed or not as the operation takes it.
    Int,
    /// An IEEE 754 binary float.
    Float,
    /// The upper 16 bits of an `f32`.
    BFloat,
}

/// A scalar or vector type. Two of the same shape are equal.
///
/// It prints and parses as LLVM names it: `i24`, `bf16`, `v3f32`, `nxv4i32`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u64);

// Beside its shape, a type carries its slot in a grid of common types, with a row for each element and a column for
// each lane count. A legalizer keeps its answers in that grid. An uncommon type's slot lies past the end.
const KIND: u64 = 3 << KIND_SHIFT;
const KIND_SHIFT: u32 = 49;
const SCALABLE: u64 = 1 << 48;
const WIDTH: u64 = 0xffff << WIDTH_SHIFT;
const WIDTH_SHIFT: u32 = 32;
/// Zero for a scalar.
const LANES: u64 = 0xffff << LANES_SHIFT;
const LANES_SHIFT: u32 = 16;
const NO_COLUMN: u64 = 1 << 15;
const COLUMN: u64 = NO_COLUMN | (COLUMNS as u64 - 1);
const ROW: u64 = 15 * COLUMNS as u64;
const ELEMENT: u64 = KIND | WIDTH | ROW;

const COLUMNS: usize = 32;
const FIRST_SCALABLE_COLUMN: u32 = 25;

impl Type {
    /// The widest integer.
    pub const MAX_BITS: u32 = 8192;
    /// The most lanes in a vector.
    pub const MAX_LANES: u32 = 8192;

    /// The element of each row of the grid. The integers come first, narrowest first.
    pub(crate) const ROWS: [Self; 11] = [
        Self::I1,
        Self::I8,
        Self::I16,
        Self::I32,
        Self::I64,
        Self::I128,
        Self::F16,
        Self::F32,
        Self::F64,
        Self::F128,
        Self::BF16,
    ];
    pub(crate) const INTEGER_ROWS: usize = 6;
    pub(crate) const SLOTS: usize = Self::ROWS.len() * COLUMNS;

    /// The type in each slot of the grid.
    pub(crate) const COMMON: [Self; Self::SLOTS] = {
        let mut types = [Self::I1; Self::SLOTS];
        let mut slot = 0;
        while slot < Self::SLOTS {
            let element = Self::ROWS[slot / COLUMNS];
            types[slot] = match (slot % COLUMNS) as u32 {
                0 => element,
                lanes @ 1..=16 => element.shaped(lanes, false),
                column @ 17..FIRST_SCALABLE_COLUMN => element.shaped(1 << (column - 12), false),
                column => element.shaped(1 << (column - FIRST_SCALABLE_COLUMN), true),
            };
            assert!(types[slot].slot() == slot);
            slot += 1;
        }
        types
    };

    /// A scalar whose width is known to be valid for its kind.
    #[inline]
    pub(crate) const fn scalar(kind: TypeKind, bits: u32) -> Self {
        let log = bits.trailing_zeros() as u64;
        let row = match kind {
            TypeKind::Int if bits == 1 => 0,
            TypeKind::Int if bits == 1 << log && bits >= 8 && bits <= 128 => log - 2,
            TypeKind::Int => ROW / COLUMNS as u64,
            TypeKind::Float => log + 2,
            TypeKind::BFloat => 10,
        };
        Self((kind as u64) << KIND_SHIFT | (bits as u64) << WIDTH_SHIFT | (row * COLUMNS as u64))
    }

    /// A vector of this type's element, whose lane count is known to be valid.
    #[inline]
    pub(crate) const fn shaped(self, lanes: u32, scalable: bool) -> Self {
        let log = lanes.trailing_zeros();
        let column = match (scalable, lanes == 1 << log) {
            (false, _) if lanes <= 16 => lanes as u64,
            (false, true) if lanes <= 4096 => log as u64 + 12,
            (true, true) if lanes <= 64 => (log + FIRST_SCALABLE_COLUMN) as u64,
            _ => NO_COLUMN,
        };
        Self(self.0 & ELEMENT | if scalable { SCALABLE } else { 0 } | (lanes as u64) << LANES_SHIFT | column)
    }

    /// Its place in the grid, which is [`SLOTS`](Self::SLOTS) or more for an uncommon type.
    #[inline]
    pub(crate) const fn slot(self) -> usize {
        (self.0 & (ROW | COLUMN)) as usize
    }

    /// Its element's place in [`ROWS`](Self::ROWS), which is past the end for an uncommon element.
    #[inline]
    pub(crate) const fn row(self) -> usize {
        (self.0 & ROW) as usize / COLUMNS
    }

    /// Its representation, for generated tables.
    #[doc(hidden)]
    pub const fn code(self) -> u64 {
        self.0
    }

    /// The type that gave this [`code`](Self::code).
    #[doc(hidden)]
    pub const fn from_code(code: u64) -> Self {
        Self(code)
    }

    /// The integer of this width, from 1 to [`MAX_BITS`](Self::MAX_BITS).
    #[inline]
    pub const fn int(bits: u32) -> Option<Self> {
        if bits == 0 || bits > Self::MAX_BITS {
            return None;
        }
        Some(Self::scalar(TypeKind::Int, bits))
    }

    /// The IEEE 754 float of this width: 16, 32, 64 or 128.
    pub const fn float(bits: u32) -> Option<Self> {
        match bits {
            16 | 32 | 64 | 128 => Some(Self::scalar(TypeKind::Float, bits)),
            _ => None,
        }
    }

    /// The fixed vector of this type's element, with 1 to [`MAX_LANES`](Self::MAX_LANES) lanes.
    #[inline]
    pub const fn vector(self, lanes: u32) -> Option<Self> {
        if lanes == 0 || lanes > Self::MAX_LANES {
            return None;
        }
        Some(self.shaped(lanes, false))
    }

    /// The scalable vector of this type's element, with a multiple of 1 to [`MAX_LANES`](Self::MAX_LANES) lanes.
    pub const fn scalable_vector(self, lanes: u32) -> Option<Self> {
        if lanes == 0 || lanes > Self::MAX_LANES {
            return None;
        }
        Some(self.shaped(lanes, true))
    }

    /// A vector of this type's element with this many lanes, which is scalable if this type is.
    #[doc(hidden)]
    #[inline]
    pub const fn with_lanes(self, lanes: u32) -> Option<Self> {
        if self.is_scalable() { self.scalable_vector(lanes) } else { self.vector(lanes) }
    }

    /// The fixed type that it is on a machine whose scalable vectors have `scale` times their least length.
    pub const fn at_scale(self, scale: u32) -> Option<Self> {
        if self.is_scalable() { self.vector(self.lanes().saturating_mul(scale)) } else { Some(self) }
    }

    /// The type of one lane; a scalar is its own element.
    #[inline]
    pub const fn element(self) -> Self {
        Self(self.0 & ELEMENT)
    }

    /// The same shape, with the element of `element`.
    #[inline]
    pub const fn with_element(self, element: Self) -> Self {
        Self(self.0 & !ELEMENT | element.0 & ELEMENT)
    }

    /// The same shape, with integer lanes of the same width.
    #[inline]
    pub const fn as_int(self) -> Self {
        self.with_element(Self::scalar(TypeKind::Int, self.element_bits()))
    }

    /// What a lane's bits mean.
    #[inline]
    pub const fn kind(self) -> TypeKind {
        match self.0 >> KIND_SHIFT {
            0 => TypeKind::Int,
            1 => TypeKind::Float,
            _ => TypeKind::BFloat,
        }
    }

    /// The width of one lane.
    #[inline]
    pub const fn element_bits(self) -> u32 {
        ((self.0 & WIDTH) >> WIDTH_SHIFT) as u32
    }

    /// The number of lanes: 1 for a scalar, and the least number for a scalable vector.
    #[inline]
    pub const fn lanes(self) -> u32 {
        if self.0 & LANES == 0 { 1 } else { ((self.0 & LANES) >> LANES_SHIFT) as u32 }
    }

    /// The width of all lanes together; the least width for a scalable vector.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.element_bits() * self.lanes()
    }

    /// Whether it is a vector, even one of a single lane.
    #[inline]
    pub const fn is_vector(self) -> bool {
        self.0 & LANES != 0
    }

    /// Whether its lane count is a multiple that only the running machine knows.
    #[inline]
    pub const fn is_scalable(self) -> bool {
        self.0 & SCALABLE != 0
    }

    /// Whether its lanes are integers.
    pub const fn is_int(self) -> bool {
        self.0 & KIND == 0
    }

    /// Whether its lanes are floats, `bf16` included.
    pub const fn is_float(self) -> bool {
        !self.is_int()
    }

    /// The stored fraction bits of a float lane, without the implicit one; `None` for an integer.
    pub const fn fraction_bits(self) -> Option<u32> {
        match (self.kind(), self.element_bits()) {
            (TypeKind::Int, _) => None,
            (TypeKind::BFloat, _) => Some(7),
            (TypeKind::Float, 16) => Some(10),
            (TypeKind::Float, 32) => Some(23),
            (TypeKind::Float, 64) => Some(52),
            (TypeKind::Float, _) => Some(112),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_vector() {
            write!(f, "{}v{}", if self.is_scalable() { "nx" } else { "" }, self.lanes())?;
        }
        let prefix = match self.kind() {
            TypeKind::Int => "i",
            TypeKind::Float => "f",
            TypeKind::BFloat => "bf",
        };
        write!(f, "{prefix}{}", self.element_bits())
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
