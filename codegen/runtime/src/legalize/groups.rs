//! Which declarations the answers about a type rest on, so that one answer can stand for many feature sets.

use core::ops::{BitOr, BitOrAssign};

use super::Legalizer;
use crate::Type;

/// A set of groups of types. Each common scalar is a group; vectors are grouped by element and width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeGroups(u64);

/// A row for each common element, and one for all others.
const ROWS: usize = Type::ROWS.len() + 1;
const OTHER_ROW: usize = ROWS - 1;

impl TypeGroups {
    const INTEGERS: u64 = ((1 << Type::INTEGER_ROWS) - 1) | 1 << OTHER_ROW;
    const FIXED_VECTORS: u64 = (1 << (5 * ROWS)) - (1 << ROWS);
    const SCALABLE_VECTORS: u64 = 1 << (5 * ROWS);

    /// The group that holds this type.
    pub const fn of(ty: Type) -> Self {
        let row = if ty.row() < OTHER_ROW { ty.row() } else { OTHER_ROW };
        let column = match ty.bits() {
            _ if !ty.is_vector() => 0,
            _ if ty.is_scalable() => return Self(Self::SCALABLE_VECTORS),
            ..=64 => 1,
            65..=128 => 2,
            129..=256 => 3,
            _ => 4,
        };
        Self(1 << (column * ROWS + row))
    }

    /// Whether the two have a group in common.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for TypeGroups {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for TypeGroups {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Legalizer<'_> {
    /// The types whose declarations decide this type's steps, registers and booleans.
    ///
    /// The scalar integers are always among them, since they hold conditions and whatever is softened.
    pub fn grounds(&self, ty: Type) -> TypeGroups {
        let own = TypeGroups::of(ty).0 | TypeGroups::INTEGERS;
        if self.is_legal(ty) {
            return TypeGroups(own);
        }
        let is_half = ty.is_float() && ty.element_bits() == 16;
        let scalar = TypeGroups::of(ty.element()).0 | if is_half { TypeGroups::of(Type::F32).0 } else { 0 };
        TypeGroups(own | scalar | if ty.is_vector() && !ty.is_scalable() { TypeGroups::FIXED_VECTORS } else { 0 })
    }
}
