//! Lays bits of values over new registers, with the fewest moves.

use alloc::vec;
use alloc::vec::Vec;

use super::bits::Bits;
use super::graph::{Graph, NodeId};
use super::{Move, Reg};
use crate::parts::Layout;
use crate::{Op, Type};

/// A value in the registers of its layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Value {
    pub layout: Layout,
    pub parts: Vec<NodeId>,
    /// Set for a condition in wider lanes: they hold 0 and -1 under `SExt`, and 0 and 1 under `ZExt`.
    pub extension: Option<Op>,
}

impl Value {
    pub(super) fn new(layout: Layout, parts: Vec<NodeId>) -> Self {
        Self { layout, parts, extension: None }
    }

    /// The type of its bits.
    pub(super) fn ty(&self) -> Type {
        self.layout.ty
    }

    /// The type that operations see.
    pub(super) fn operand_type(&self) -> Type {
        if self.extension.is_some() { self.ty().with_element(Type::I1) } else { self.ty() }
    }

    pub(super) fn extended_by(self, extension: Option<Op>) -> Self {
        Self { extension, ..self }
    }
}

/// Consecutive bits that go from one value to another, counted as if lanes were packed together.
#[derive(Clone, Copy)]
pub(super) struct Piece<'v> {
    pub source: &'v Value,
    pub from: u32,
    pub to: u32,
    pub width: u32,
}

impl<'v> Piece<'v> {
    /// `count` lanes of `source`, for a value of the same element.
    pub(super) fn lanes(source: &'v Value, from: u32, to: u32, count: u32) -> Self {
        let width = source.ty().element_bits();
        Self { source, from: from * width, to: to * width, width: count * width }
    }
}

/// Consecutive bits that go from one register to another.
#[derive(Clone, Copy)]
struct Segment {
    source: NodeId,
    from: u32,
    to: u32,
    width: u32,
}

impl Layout {
    /// Whether nothing lies between its lanes.
    pub(super) fn is_packed(self) -> bool {
        self.stride == self.ty.element_bits() || self.ty.lanes() == 1
    }

    /// The part and offset of one bit of the value, and how many bits follow it there without a gap.
    fn locate(self, bit: u32) -> (usize, u32, u32) {
        let (width, lanes_per_part) = (self.ty.element_bits(), self.register.ty.lanes());
        let (lane, within) = (bit / width, bit % width);
        let part = lane / lanes_per_part * self.parts_per_lane() + within / self.stride;
        let offset = lane % lanes_per_part * self.stride + within % self.stride;
        let run = if width == self.stride {
            self.register.ty.bits() - offset
        } else {
            (width - within).min(self.stride - within % self.stride)
        };
        (part as usize, offset, run)
    }

    /// Visits each stretch of the value that lies together: its part, its offset there, its first bit, and its width.
    fn for_each_run(self, mut visit: impl FnMut(usize, u32, u32, u32)) {
        let mut bit = 0;
        while bit < self.ty.bits() {
            let (part, offset, run) = self.locate(bit);
            let width = run.min(self.ty.bits() - bit);
            visit(part, offset, bit, width);
            bit += width;
        }
    }
}

impl Graph {
    pub(super) fn constant_value(&mut self, layout: Layout, bits: &Bits) -> Value {
        let mut parts = vec![Bits::zero(layout.register.ty.bits()); layout.count() as usize];
        layout.for_each_run(|part, offset, bit, width| parts[part].copy(offset, bits, bit, width));
        Value::new(layout, parts.into_iter().map(|part| self.constant(layout.register, part)).collect())
    }

    pub(super) fn bits_of(&self, value: &Value) -> Option<Bits> {
        self.constant_of(value.parts[0])?;
        let parts: Vec<&Bits> = value.parts.iter().map(|&part| self.constant_of(part)).collect::<Option<_>>()?;
        let mut bits = Bits::zero(value.ty().bits());
        value.layout.for_each_run(|part, offset, bit, width| bits.copy(bit, parts[part], offset, width));
        Some(bits)
    }

    /// A value made of these pieces, which come in rising order. Bits that no piece gives may hold anything.
    pub(super) fn gather<'v>(&mut self, layout: Layout, pieces: impl IntoIterator<Item = Piece<'v>>) -> Value {
        let mut segments = vec![Vec::new(); layout.count() as usize];
        for piece in pieces {
            let mut done = 0;
            while done < piece.width {
                let (source_part, from, source_run) = piece.source.layout.locate(piece.from + done);
                let (part, to, run) = layout.locate(piece.to + done);
                let width = (piece.width - done).min(source_run).min(run);
                segments[part].push(Segment { source: piece.source.parts[source_part], from, to, width });
                done += width;
            }
        }
        Value::new(layout, segments.into_iter().map(|segments| self.assemble(layout.register, segments)).collect())
    }

    fn assemble(&mut self, register: Reg, mut segments: Vec<Segment>) -> NodeId {
        if segments.is_empty() || segments.iter().any(|segment| self.constant_of(segment.source).is_some()) {
            let constant = self.merge_constants(register, &mut segments);
            if segments.iter().all(|segment| segment.source == constant) {
                return constant;
            }
        }
        let in_place: Vec<NodeId> = segments
            .iter()
            .filter(|segment| segment.from == segment.to && self.can_stand_for(segment.source, register))
            .map(|segment| segment.source)
            .collect();
        if in_place.len() == segments.len() && in_place.iter().all(|&source| source == in_place[0]) {
            return in_place[0];
        }
        let count = |source: &NodeId| in_place.iter().filter(|other| *other == source).count();
        let base = in_place.iter().rev().copied().max_by_key(count);
        let mut assembly = Assembly { graph: self, register, base, so_far: base };
        assembly.cover(&segments, 0, register.ty.bits().next_power_of_two());
        assembly.so_far.expect("a segment is either in the base or moved")
    }

    /// Makes one constant of all constant segments, each in its place.
    fn merge_constants(&mut self, register: Reg, segments: &mut [Segment]) -> NodeId {
        let mut bits = Bits::zero(register.ty.bits());
        for segment in segments.iter() {
            if let Some(source) = self.constant_of(segment.source) {
                bits.copy(segment.to, source, segment.from, segment.width);
            }
        }
        let merged = self.constant(register, bits);
        for segment in segments.iter_mut().filter(|segment| self.constant_of(segment.source).is_some()) {
            (segment.source, segment.from) = (merged, segment.to);
        }
        merged
    }
}

/// One register, as moves fill it.
struct Assembly<'g> {
    graph: &'g mut Graph,
    register: Reg,
    /// The register whose bits need no move where they are in place.
    base: Option<NodeId>,
    so_far: Option<NodeId>,
}

impl Assembly<'_> {
    /// Fills an aligned block with one move if it can, and else each of its halves. So moves are those of lanes.
    fn cover(&mut self, segments: &[Segment], start: u32, size: u32) {
        let (end, middle) = (start + size, start + size / 2);
        let segments = &segments[segments.partition_point(|segment| segment.to + segment.width <= start)..];
        let segments = &segments[..segments.partition_point(|segment| segment.to < end)];
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return };
        let (lowest, highest) = (first.to.max(start), (last.to + last.width).min(end));
        let shift = |segment: &Segment| i64::from(segment.from) - i64::from(segment.to);

        let one_source =
            segments.iter().all(|segment| segment.source == first.source && shift(segment) == shift(first));
        if one_source && shift(first) == 0 && self.base == Some(first.source) {
            return;
        }
        let spans_halves = size == 1 || (lowest < middle && middle < highest);
        if one_source && spans_halves && shift(first) % i64::from(size) == 0 {
            let from_bit = (i64::from(start) + shift(first)) as u32;
            let available = self.graph.register(first.source).ty.bits() - from_bit;
            return self.move_in(
                first.source,
                from_bit,
                start,
                size.min(available).min(self.register.ty.bits() - start),
            );
        }
        if segments.len() == 1 && spans_halves && shift(first) % 8 != 0 {
            return self.move_in(first.source, first.from + lowest - first.to, lowest, highest - lowest);
        }
        self.cover(segments, start, size / 2);
        self.cover(segments, middle, size / 2);
    }

    fn move_in(&mut self, from: NodeId, from_bit: u32, to_bit: u32, width: u32) {
        let bits = Move { from, from_bit, to_bit, width, into: self.so_far };
        self.so_far = Some(self.graph.move_bits(self.register, bits));
    }
}
