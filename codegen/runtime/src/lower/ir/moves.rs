//! Fills one register from stretches of others, with the fewest moves of whole lanes.

/// Consecutive bits that go from one register to another.
#[derive(Clone, Copy)]
pub(crate) struct Segment<Source> {
    pub source: Source,
    /// The width of the source's register.
    pub source_bits: u32,
    pub from: u32,
    pub to: u32,
    pub width: u32,
}

/// The source with the most segments in place, among those that `can_be_base`. The first wins a tie.
#[inline]
pub(crate) fn base<S: Copy + Eq>(segments: &[Segment<S>], can_be_base: impl Fn(S) -> bool) -> Option<S> {
    let in_place = || segments.iter().filter(|segment| segment.from == segment.to).map(|segment| segment.source);
    let (mut best, mut most, mut previous) = (None, 0, None);
    for source in in_place().filter(|&source| previous.replace(source) != Some(source) && can_be_base(source)) {
        let count = if best == Some(source) { most } else { in_place().filter(|&other| other == source).count() };
        if count > most {
            (best, most) = (Some(source), count);
        }
    }
    best
}

/// Visits each move that lays `segments`, which are in rising order, over `base` in a register of `bits`.
#[inline]
pub(crate) fn cover<S: Copy + Eq>(segments: &[Segment<S>], base: Option<S>, bits: u32, visit: impl FnMut(Segment<S>)) {
    Cover { base, bits, visit }.block(segments, 0, bits.next_power_of_two());
}

struct Cover<S, Visit> {
    base: Option<S>,
    bits: u32,
    visit: Visit,
}

impl<S: Copy + Eq, Visit: FnMut(Segment<S>)> Cover<S, Visit> {
    /// Fills an aligned block with one move if it can, and else each of its halves. So moves are those of lanes.
    fn block(&mut self, segments: &[Segment<S>], start: u32, size: u32) {
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return };
        let (end, middle) = (start + size, start + size / 2);
        let (lowest, highest) = (first.to.max(start), (last.to + last.width).min(end));
        let shift = |segment: &Segment<S>| i64::from(segment.from) - i64::from(segment.to);

        let one_source =
            segments.iter().all(|segment| segment.source == first.source && shift(segment) == shift(first));
        if one_source && shift(first) == 0 && self.base == Some(first.source) {
            return;
        }
        let spans_halves = size == 1 || (lowest < middle && middle < highest);
        let block_from = u32::try_from(i64::from(start) + shift(first)).ok().filter(|from| from & (size - 1) == 0);
        if let Some(from) = block_from.filter(|_| one_source && spans_halves) {
            let width = size.min(first.source_bits - from).min(self.bits - start);
            return (self.visit)(Segment { from, to: start, width, ..*first });
        }
        if segments.len() == 1 && spans_halves && shift(first) % 8 != 0 {
            let from = first.from + lowest - first.to;
            return (self.visit)(Segment { from, to: lowest, width: highest - lowest, ..*first });
        }
        let lower = segments.partition_point(|segment| segment.to < middle);
        let straddles = lower > 0 && segments[lower - 1].to + segments[lower - 1].width > middle;
        self.block(&segments[..lower], start, size / 2);
        self.block(&segments[lower - usize::from(straddles)..], middle, size / 2);
    }
}
