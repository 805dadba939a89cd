//! The legal types of one feature set, and searches for a type's nearest legal neighbours.

use super::tables::{Declared, Guards};
use crate::{ClassId, Type};

/// A set of types.
///
/// Nearly every legal type is *regular*: a common element, alone or in a power of two of lanes. Each of those is one
/// bit, so that a search is a bit scan. Any other, such as `i24` or `v3f32`, is found in the list of declarations.
#[derive(Clone, Debug)]
pub(super) struct LegalSet<'a> {
    /// For each common element, a [`shape_bit`] for each legal shape.
    regular: [u32; Type::ROWS.len()],
    /// The declarations, or nothing if all that are in force are regular.
    irregular: &'a [Declared<ClassId>],
    widest_integer: Option<Type>,
    pub(super) guards: Guards,
}

const FIXED: u32 = 1;
const SCALABLE: u32 = 16;
/// One bit for each power of two up to `Type::MAX_LANES`.
const LANE_COUNTS: u32 = 2 * Type::MAX_LANES - 1;

fn first_bit(vector: Type) -> u32 {
    if vector.is_scalable() { SCALABLE } else { FIXED }
}

/// The bit that stands for a type's shape, or zero if the shape is not regular.
fn shape_bit(ty: Type) -> u32 {
    match (ty.is_vector(), ty.lanes()) {
        (false, _) => 1,
        (true, lanes) if lanes & (lanes - 1) == 0 => lanes << first_bit(ty),
        (true, _) => 0,
    }
}

impl<'a> LegalSet<'a> {
    pub(super) fn new(declared: &'a [Declared<ClassId>], guards: Guards) -> Self {
        let mut set = Self { regular: [0; Type::ROWS.len()], irregular: &[], widest_integer: None, guards };
        for &Declared { ty, guard, .. } in declared {
            if !set.guards.hold(guard) {
                continue;
            }
            match set.regular.get_mut(ty.row()) {
                Some(shapes) if shape_bit(ty) != 0 => *shapes |= shape_bit(ty),
                _ => set.irregular = declared,
            }
            if ty.is_int() && !ty.is_vector() {
                set.widest_integer = set.widest_integer.max(Some(ty));
            }
        }
        set
    }

    pub(super) fn widest_integer(&self) -> Option<Type> {
        self.widest_integer
    }

    #[inline]
    pub(super) fn contains(&self, ty: Type) -> bool {
        self.shapes(ty) & shape_bit(ty) != 0 || !self.irregular.is_empty() && self.least(|other| other == ty).is_some()
    }

    /// The legal type of the same shape whose integer lanes are wider by the least.
    #[inline]
    pub(super) fn with_wider_lanes(&self, ty: Type) -> Option<Type> {
        let wider = |other: Type| other.is_int() && other.element_bits() > ty.element_bits();
        if !self.irregular.is_empty() {
            return self.least(|other| wider(other) && ty.with_element(other) == other);
        }
        let shape = shape_bit(ty);
        let row = (0..Type::INTEGER_ROWS).find(|&row| self.regular[row] & shape != 0 && wider(Type::ROWS[row]))?;
        Some(ty.with_element(Type::ROWS[row]))
    }

    /// The legal vector of the same element that adds the fewest lanes to a power of two of them.
    #[inline]
    pub(super) fn with_more_lanes(&self, ty: Type) -> Option<Type> {
        if !self.irregular.is_empty() {
            let alike = |other: Type| other.element() == ty.element() && other.is_scalable() == ty.is_scalable();
            return self.least(|other| alike(other) && other.lanes() > ty.lanes());
        }
        let more = self.lane_counts(ty) & !(2 * ty.lanes() - 1);
        (more != 0).then(|| ty.shaped(1 << more.trailing_zeros(), ty.is_scalable()))
    }

    /// The first legal vector that halving a fixed vector reaches, or that cutting it into single lanes does if its
    /// lane count is no power of two.
    #[inline]
    pub(super) fn even_piece(&self, ty: Type) -> Option<Type> {
        let most = if ty.lanes().is_power_of_two() { ty.lanes() } else { 1 };
        if !self.irregular.is_empty() {
            return (0..=most.ilog2()).rev().map(|log| ty.shaped(1 << log, false)).find(|&piece| self.contains(piece));
        }
        let fewer = self.lane_counts(ty) & (2 * most - 1);
        fewer.checked_ilog2().map(|log| ty.shaped(1 << log, false))
    }

    fn shapes(&self, ty: Type) -> u32 {
        if ty.row() < self.regular.len() { self.regular[ty.row()] } else { 0 }
    }

    /// The sum of the regular lane counts that are legal for this vector's element and scalability.
    fn lane_counts(&self, vector: Type) -> u32 {
        self.shapes(vector) >> first_bit(vector) & LANE_COUNTS
    }

    /// The first legal type that fits, in order of element width and then of lane count.
    #[cold]
    fn least(&self, fits: impl Fn(Type) -> bool) -> Option<Type> {
        self.irregular.iter().find(|entry| self.guards.hold(entry.guard) && fits(entry.ty)).map(|entry| entry.ty)
    }
}
