//! Constants that may stand for others.
//!
//! A template is found by searching with one value of the caller's constant, while noting which bits of each derived
//! constant came from it, and by what formula.

use alloc::vec::Vec;

use super::bits::{self, Bits};

/// A position among the formulas of one search.
pub(crate) type FormulaId = u32;

/// The bits of a constant in the search at hand, and where those come from that differ from call to call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constant {
    bits: Bits,
    /// In rising order, with no two that could be one. So equal constants have equal lists.
    varying: Vec<Stretch>,
}

/// Bits that are those of a formula from `phase` on. The formula's bits repeat, so that a splat is one stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stretch {
    pub at: u32,
    pub width: u32,
    pub formula: FormulaId,
    /// The formula's width.
    pub period: u32,
    pub phase: u32,
}

impl Stretch {
    fn end(self) -> u32 {
        self.at + self.width
    }

    /// The part of it from bit `start` to `end`, if there is one.
    fn clipped(self, start: u32, end: u32) -> Option<Self> {
        let (at, end) = (self.at.max(start), self.end().min(end));
        (at < end).then(|| Self { at, width: end - at, phase: (self.phase + at - self.at) % self.period, ..self })
    }

    fn continues(self, earlier: Self) -> bool {
        self.formula == earlier.formula
            && self.at == earlier.end()
            && self.phase == (earlier.phase + earlier.width) % self.period
    }
}

impl From<Bits> for Constant {
    /// A literal, which is the same in every call.
    fn from(bits: Bits) -> Self {
        Self { bits, varying: Vec::new() }
    }
}

impl Constant {
    pub(crate) fn zero(width: u32) -> Self {
        Bits::zero(width).into()
    }

    /// These bits, which a formula of `period` bits gives once or repeated.
    pub(crate) fn from_formula(bits: Bits, formula: FormulaId, period: u32) -> Self {
        Self { varying: alloc::vec![Stretch { at: 0, width: bits.width(), formula, period, phase: 0 }], bits }
    }

    pub(crate) fn width(&self) -> u32 {
        self.bits.width()
    }

    /// Its bits, if they are the same in every call.
    pub(crate) fn literal(&self) -> Option<&Bits> {
        self.varying.is_empty().then_some(&self.bits)
    }

    /// Its bits in the search at hand. No choice may rest on them without a test that says so.
    pub(crate) fn sample(&self) -> &Bits {
        &self.bits
    }

    pub(crate) fn stretches(&self) -> &[Stretch] {
        &self.varying
    }

    /// The bits that do not vary, with zeros for the others.
    pub(crate) fn background(&self) -> Bits {
        let mut bits = self.bits.clone();
        self.varying.iter().for_each(|stretch| bits.clear(stretch.at, stretch.width));
        bits
    }

    pub(crate) fn slice(&self, from: u32, width: u32) -> Self {
        let mut slice = Self::zero(width);
        slice.copy(0, self, from, width);
        slice
    }

    /// Its bits again and again, up to this width.
    pub(crate) fn repeated(&self, width: u32) -> Self {
        let mut whole = Self::zero(width);
        (0..width).step_by(self.width() as usize).for_each(|at| whole.copy(at, self, 0, self.width()));
        whole
    }

    /// Whether its lanes of this width are equal in every call.
    pub(crate) fn is_always_uniform(&self, lane_bits: u32) -> bool {
        let rest = self.width() - lane_bits;
        rest == 0
            || bits::repeats(self.bits.words(), lane_bits, self.width())
                && (self.varying.is_empty() || self.slice(0, rest).varying == self.slice(lane_bits, rest).varying)
    }

    pub(crate) fn copy(&mut self, at: u32, source: &Self, from: u32, width: u32) {
        bits::copy(self.bits.words_mut(), at, source.bits.words(), from, width);
        if self.varying.is_empty() && source.varying.is_empty() {
            return;
        }
        let overwritten = self.varying.split_off(self.varying.partition_point(|stretch| stretch.end() <= at));
        let before = overwritten.first().and_then(|stretch| stretch.clipped(0, at));
        let after = overwritten.iter().filter_map(|stretch| stretch.clipped(at + width, u32::MAX));
        let copied = source.varying[source.varying.partition_point(|stretch| stretch.end() <= from)..].iter();
        let copied = copied.map_while(|stretch| stretch.clipped(from, from + width));
        let copied = copied.map(|stretch| Stretch { at: stretch.at - from + at, ..stretch });
        for stretch in before.into_iter().chain(copied).chain(after) {
            match self.varying.last_mut() {
                Some(last) if stretch.continues(*last) => last.width += stretch.width,
                _ => self.varying.push(stretch),
            }
        }
    }
}
