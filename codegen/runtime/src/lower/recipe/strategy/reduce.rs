//! Reductions of vectors that no rule takes whole.

use super::promote;
use super::vector::pad;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::op::facts::{Neutral, Widening};
use crate::{Assumptions, Op, Type};

fn joiner(key: &Key) -> Op {
    key.op.reduces_by().expect("the key is a reduction")
}

fn join(e: &Emitter<'_, '_>, key: &Key, a: &Value, b: &Value) -> Emitted {
    // A promise of the lanes and of their sum says nothing of the sums on the way.
    let kept = if key.op == Op::ReduceFAdd { Assumptions::NONE } else { key.assumptions };
    e.apply(joiner(key), &[a, b], a.ty(), kept)
}

pub(super) fn unroll(e: &Emitter<'_, '_>, key: &Key, vector: &Value) -> Emitted {
    (1..vector.ty().lanes()).try_fold(e.lane(vector, 0)?, |so_far, lane| join(e, key, &so_far, &e.lane(vector, lane)?))
}

pub(super) fn halves(e: &Emitter<'_, '_>, key: &Key, vector: &Value) -> Emitted {
    let count = vector.ty().lanes() / 2;
    e.apply_key_to(key, &[join(e, key, &e.lanes(vector, 0, count)?, &e.lanes(vector, count, count)?)?], key.result)
}

pub(super) fn widen(e: &Emitter<'_, '_>, key: &Key, vector: &Value, lanes: u32) -> Emitted {
    let (ty, width) = (key.result, key.result.bits());
    let neutral = match (joiner(key).row().neutral, ty.fraction_bits()) {
        (Neutral::Lacking, _) => Err(Stop::Mismatch),
        (Neutral::Zero, _) => e.zero(ty),
        (Neutral::One, _) => e.constant(ty, 1u8),
        (Neutral::Ones, _) => e.ones(ty, 0, width),
        (Neutral::Least, None) => e.ones(ty, width - 1, 1),
        (Neutral::Greatest, None) => e.ones(ty, 0, width - 1),
        (Neutral::Least, Some(fraction)) => e.ones(ty, fraction, width - fraction),
        (Neutral::Greatest, Some(fraction)) => e.ones(ty, fraction, width - 1 - fraction),
    };
    e.apply_key_to(key, &[pad(e, vector, lanes, &neutral?)?], ty)
}

pub(super) fn promote(e: &Emitter<'_, '_>, key: &Key, vector: &Value, lane: Type) -> Emitted {
    let Widening::By(fill) = joiner(key).row().widening else { return Err(Stop::Mismatch) };
    e.convert(Op::Trunc, &e.apply_key_to(key, &[promote::widen(e, vector, fill, lane)?], lane)?, key.result)
}
