//! Lays bits of values over new registers, with the fewest moves.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::graph::Graph;
use crate::lower::api::builder::Move;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::moves::{self, Segment};
use crate::lower::ir::step::{NodeId, Reg, Step};
use crate::lower::ir::value::{Parts, Piece, Value};
use crate::parts::Layout;

impl Graph {
    pub(super) fn constant_value(&mut self, layout: Layout, constant: &Constant) -> Value {
        let mut parts = vec![Constant::zero(layout.register.ty.bits()); layout.count() as usize];
        layout.for_each_run(|part, offset, bit, width| parts[part].copy(offset, constant, bit, width));
        Value::new(layout, parts.into_iter().map(|part| self.constant(layout.register, part)).collect())
    }

    pub(super) fn is_constant(&self, value: &Value) -> bool {
        value.parts.iter().all(|&part| self.constant_of(part).is_some())
    }

    pub(super) fn constant_of_value(&self, value: &Value) -> Option<Constant> {
        let parts: SmallVec<[_; 4]> = value.parts.iter().map(|&part| self.constant_of(part)).collect::<Option<_>>()?;
        let mut whole = Constant::zero(value.ty().bits());
        value.layout.for_each_run(|part, offset, bit, width| whole.copy(bit, parts[part], offset, width));
        Some(whole)
    }

    /// A value made of these pieces, which come in rising order. Bits that no piece gives may hold anything.
    pub(super) fn gather<'v>(&mut self, layout: Layout, pieces: impl IntoIterator<Item = Piece<'v>>) -> Value {
        let (mut parts, mut segments) = (Parts::new(), Vec::new());
        for piece in pieces {
            let mut done = 0;
            while done < piece.width {
                let (source_part, from, source_run) = piece.source.layout.locate(piece.from + done);
                let (part, to, run) = layout.locate(piece.to + done);
                while parts.len() < part {
                    parts.push(self.assemble(layout.register, &mut segments));
                    segments.clear();
                }
                let (source, width) = (piece.source.parts[source_part], (piece.width - done).min(source_run).min(run));
                segments.push(Segment { source, source_bits: self.register(source).ty.bits(), from, to, width });
                done += width;
            }
        }
        while parts.len() < layout.count() as usize {
            parts.push(self.assemble(layout.register, &mut segments));
            segments.clear();
        }
        Value::new(layout, parts)
    }

    /// Whether a gathered value is right however long scalable vectors are. Its bits were placed for the least length,
    /// so it may only have whole registers, and constants whose lanes are alike.
    pub(super) fn holds_at_any_length(&self, value: &Value) -> bool {
        value.parts.iter().all(|&part| match &self.nodes()[part as usize].step {
            Step::Constant(constant) => constant.is_always_uniform(value.layout.stride),
            Step::Move(bits) => {
                let (from, to) = (self.register(bits.from).ty, self.register(part).ty);
                from.is_scalable() && from.as_int() == to.as_int() && bits.width == to.bits()
            }
            _ => true,
        })
    }

    fn assemble(&mut self, register: Reg, segments: &mut [Segment<NodeId>]) -> NodeId {
        if segments.is_empty() || segments.iter().any(|segment| self.constant_of(segment.source).is_some()) {
            let constant = self.merge_constants(register, segments);
            if segments.iter().all(|segment| segment.source == constant) {
                return constant;
            }
        }
        let base = moves::base(segments, |source| self.can_stand_for(source, register));
        let mut so_far = base;
        moves::cover(segments, base, register.ty.bits(), |Segment { source, from, to, width, .. }| {
            let bits = Move { from: source, from_bit: from, to_bit: to, width, into: so_far };
            so_far = Some(self.move_bits(register, bits));
        });
        so_far.expect("a segment is either in the base or moved")
    }

    /// Makes one constant of all constant segments, each in its place.
    fn merge_constants(&mut self, register: Reg, segments: &mut [Segment<NodeId>]) -> NodeId {
        let mut whole = Constant::zero(register.ty.bits());
        for segment in segments.iter() {
            if let Some(source) = self.constant_of(segment.source) {
                whole.copy(segment.to, source, segment.from, segment.width);
            }
        }
        let merged = self.constant(register, whole);
        for segment in segments.iter_mut().filter(|segment| self.constant_of(segment.source).is_some()) {
            *segment = Segment { source: merged, source_bits: register.ty.bits(), from: segment.to, ..*segment };
        }
        merged
    }
}
