//! Value types: integers of any width, floats, and vectors of them.

use core::fmt;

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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type {
    kind: TypeKind,
    scalable: bool,
    element_bits: u16,
    /// Zero for a scalar.
    lanes: u16,
}

macro_rules! scalars {
    ($($name:ident = $kind:ident $bits:literal,)*) => {$(
        #[doc = concat!("The scalar ", stringify!($name), ".")]
        pub const $name: Self = Self { kind: TypeKind::$kind, scalable: false, element_bits: $bits, lanes: 0 };
    )*};
}

impl Type {
    /// The widest integer.
    pub const MAX_BITS: u32 = 8192;
    /// The most lanes in a vector.
    pub const MAX_LANES: u32 = 8192;

    scalars! {
        I1 = Int 1, I8 = Int 8, I16 = Int 16, I32 = Int 32, I64 = Int 64, I128 = Int 128,
        F16 = Float 16, BF16 = BFloat 16, F32 = Float 32, F64 = Float 64, F128 = Float 128,
    }

    /// The integer of this width, from 1 to [`MAX_BITS`](Self::MAX_BITS).
    pub const fn int(bits: u32) -> Option<Self> {
        if bits == 0 || bits > Self::MAX_BITS {
            return None;
        }
        Some(Self { element_bits: bits as u16, ..Self::I1 })
    }

    /// The fixed vector of this type's element, with 1 to [`MAX_LANES`](Self::MAX_LANES) lanes.
    pub const fn vector(self, lanes: u32) -> Option<Self> {
        if lanes == 0 || lanes > Self::MAX_LANES {
            return None;
        }
        Some(Self { lanes: lanes as u16, scalable: false, ..self })
    }

    /// The type of one lane; a scalar is its own element.
    pub const fn element(self) -> Self {
        Self { lanes: 0, scalable: false, ..self }
    }

    /// The same shape, with the element of `element`.
    pub const fn with_element(self, element: Self) -> Self {
        Self { kind: element.kind, element_bits: element.element_bits, ..self }
    }

    /// The same shape, with integer lanes of the same width.
    pub const fn as_int(self) -> Self {
        Self { kind: TypeKind::Int, ..self }
    }

    /// What a lane's bits mean.
    pub const fn kind(self) -> TypeKind {
        self.kind
    }

    /// The width of one lane.
    pub const fn element_bits(self) -> u32 {
        self.element_bits as u32
    }

    /// The number of lanes: 1 for a scalar, and the least number for a scalable vector.
    pub const fn lanes(self) -> u32 {
        if self.lanes == 0 { 1 } else { self.lanes as u32 }
    }

    /// The width of all lanes together.
    pub const fn bits(self) -> u32 {
        self.element_bits() * self.lanes()
    }

    /// Whether it is a vector, even one of a single lane.
    pub const fn is_vector(self) -> bool {
        self.lanes != 0
    }

    /// Whether its lane count is a multiple that only the running machine knows.
    pub const fn is_scalable(self) -> bool {
        self.scalable
    }

    /// Whether its lanes are integers.
    pub const fn is_int(self) -> bool {
        matches!(self.kind, TypeKind::Int)
    }

    /// Whether its lanes are floats, `bf16` included.
    pub const fn is_float(self) -> bool {
        !self.is_int()
    }

    /// The stored fraction bits of a float lane, without the implicit one; `None` for an integer.
    pub const fn fraction_bits(self) -> Option<u32> {
        match (self.kind, self.element_bits) {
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
            write!(f, "{}v{}", if self.scalable { "nx" } else { "" }, self.lanes)?;
        }
        let prefix = match self.kind {
            TypeKind::Int => "i",
            TypeKind::Float => "f",
            TypeKind::BFloat => "bf",
        };
        write!(f, "{prefix}{}", self.element_bits)
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
