//! The patterns for a value that one feature set has. Each width of each operation is sifted on its first use.

use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::isa::Isa;
use crate::Op;
use crate::select::tables::{Gives, Pattern};

#[derive(Default)]
pub(in crate::select) struct Usable<'a> {
    ranges: HashMap<(Op, u32), Range<usize>, FxBuildHasher>,
    /// Each with the heads that it needs, so that a search reads nothing else.
    patterns: Vec<(u64, &'a Pattern)>,
}

impl<'a> Usable<'a> {
    /// The positions of the patterns whose root is this operation, at this width.
    #[inline]
    pub(in crate::select) fn of(&mut self, isa: &Isa<'a>, op: Op, bits: u32) -> Range<usize> {
        self.ranges.get(&(op, bits)).cloned().unwrap_or_else(|| self.sift(isa, op, bits))
    }

    /// Takes positions up to that of the next pattern which these heads allow.
    #[inline]
    pub(in crate::select) fn next(&self, positions: &mut Range<usize>, below: u64) -> Option<&'a Pattern> {
        let passed = self.patterns[positions.clone()].iter().position(|(needed, _)| needed & !below == 0)?;
        Some(self.patterns[positions.nth(passed)?].1)
    }

    #[cold]
    fn sift(&mut self, isa: &Isa<'a>, op: Op, bits: u32) -> Range<usize> {
        let (start, truths) = (self.patterns.len(), isa.lowerer.machine.truths);
        let usable =
            isa.tables.patterns.of_width(op, bits).filter(|it| it.gives == Gives::Value && truths.hold(it.when));
        self.patterns.extend(usable.map(|pattern| (pattern.below, pattern)));
        self.ranges.insert((op, bits), start..self.patterns.len());
        start..self.patterns.len()
    }
}
