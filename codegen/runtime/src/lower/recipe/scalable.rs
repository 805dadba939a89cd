//! Takes scalable vectors apart into halves, and joins halves again.
//!
//! Whole registers need no step. Halves within one register are an operation for the description's rules, on the
//! integer lanes of that register: a shuffle that takes one half, or a `concat`.

use alloc::vec::Vec;

use smallvec::smallvec;

use super::emitter::{Emitted, Emitter};
use super::placement;
use super::shorthand::vector_of;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::{Piece, Value};
use crate::{Op, Type};

impl Emitter<'_, '_> {
    /// Whether the lanes of two vectors lie alike, so that each register of one can be a register of the other.
    pub(super) fn have_same_registers(&self, a: Type, b: Type) -> Emitted<bool> {
        Ok(self.layout(a)?.register == self.layout(b)?.register)
    }

    /// The low or the high half of a vector that is in one register.
    pub(super) fn scalable_half(&self, vector: &Value, first: u32, count: u32) -> Emitted {
        let (ty, half) = (vector.ty(), vector_of(vector.ty(), count)?);
        if self.constant_of(vector).is_some() {
            return self.gather(half, [Piece::lanes(vector, 0, 0, count)]);
        }
        if ty.lanes() != 2 * count || !first.is_multiple_of(count) || vector.parts.len() != 1 {
            return Err(Stop::Scalable);
        }
        let whole = ty.with_element(self.layout(ty)?.register.ty.as_int());
        let source = placement::low_bits(self, vector, whole)?;
        let mask = (first..first + count).map(|lane| lane as u16).collect();
        let key = Key { mask, ..Key::new(Op::Shuffle, smallvec![whole; 2], half.with_element(whole)) };
        placement::low_bits(self, &self.ask(key, &[source.clone(), source])?, half)
    }

    /// The lanes of these vectors, one after another.
    pub(super) fn scalable_join(&self, values: &[Value], result: Type) -> Emitted {
        let fill_registers = values.iter().all(|value| value.ty().lanes() >= value.layout.register.ty.lanes());
        if fill_registers && self.have_same_registers(values[0].ty(), result)? {
            return placement::concat(self, values, result);
        }
        let (layout, [_, _]) = (self.layout(result)?, values) else { return Err(Stop::Scalable) };
        let (lane, half) = (layout.register.ty.as_int().element(), values[0].ty());
        let halves = values.iter().map(|value| placement::low_bits(self, value, half.with_element(lane)));
        let key = Key::new(Op::Concat, smallvec![half.with_element(lane); 2], result.with_element(lane));
        placement::low_bits(self, &self.ask(key, &halves.collect::<Emitted<Vec<_>>>()?)?, result)
    }
}
