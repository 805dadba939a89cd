//! Reductions of vectors that no rule takes whole.

use super::soft_convert::Format;
use super::vector::pad;
use crate::lower::ir::key::Key;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::{Op, Type};

fn join(e: &Emitter<'_, '_>, key: &Key, a: &Value, b: &Value) -> Emitted {
    e.apply(key.op.reduces_by().expect("the key is a reduction"), &[a, b], a.ty(), key.assumptions)
}

pub(super) fn unroll(e: &Emitter<'_, '_>, key: &Key, vector: &Value) -> Emitted {
    (1..vector.ty().lanes()).try_fold(e.lane(vector, 0)?, |so_far, lane| join(e, key, &so_far, &e.lane(vector, lane)?))
}

pub(super) fn halves(e: &Emitter<'_, '_>, key: &Key, vector: &Value) -> Emitted {
    let count = vector.ty().lanes() / 2;
    e.apply_key_to(key, &[join(e, key, &e.lanes(vector, 0, count)?, &e.lanes(vector, count, count)?)?], key.result)
}

pub(super) fn widen(e: &Emitter<'_, '_>, key: &Key, vector: &Value, lanes: u32) -> Emitted {
    let neutral = match key.op {
        Op::ReduceAdd => e.zero(key.result)?,
        Op::ReduceUMin => e.ones(key.result, 0, key.result.bits())?,
        _ => {
            let Format { fraction, exponent, .. } = Format::of(key.result);
            e.ones(key.result, fraction, exponent)?
        }
    };
    e.apply_key_to(key, &[pad(e, vector, lanes, &neutral)?], key.result)
}

pub(super) fn promote(e: &Emitter<'_, '_>, key: &Key, vector: &Value, lane: Type) -> Emitted {
    let wide = if key.op == Op::ReduceAdd { e.any_extend(vector, lane) } else { e.convert(Op::ZExt, vector, lane) };
    e.convert(Op::Trunc, &e.apply_key_to(key, &[wide?], lane)?, key.result)
}
