//! Between the lanes of a vector and the bits of an integer, with no move of single lanes.

use alloc::vec::Vec;

use crate::lower::ir::bits::Bits;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::placement;
use crate::lower::recipe::shorthand::{int, vector_of};
use crate::{Assumptions, Op, Role, Type};

/// The vector in whose lanes registers hold this mask.
fn holder(e: &Emitter<'_, '_>, mask: Type) -> Emitted<Type> {
    Ok(mask.with_element(e.layout(mask)?.register.ty.as_int()))
}

fn bitmask(e: &Emitter<'_, '_>, vector: &Value) -> Emitted {
    e.apply(Op::BitMask, &[vector], Role::BitPerLane.of(vector.ty()).ok_or(Stop::Mismatch)?, Assumptions::NONE)
}

/// In each lane, the bit whose position is that of the lane, modulo the width.
fn weights(e: &Emitter<'_, '_>, ty: Type) -> Emitted {
    e.literal(ty, Bits::from_lanes(ty, |lane| 1 << (lane % ty.element_bits())))
}

pub(super) fn to_integer(e: &Emitter<'_, '_>, mask: &Value, result: Type) -> Emitted {
    let lanes = placement::low_bits(e, mask, holder(e, mask.ty())?)?;
    let signs = e.binary_with_number(Op::Shl, &lanes, lanes.ty().element_bits() - 1)?;
    e.resize(Op::ZExt, &bitmask(e, &signs)?, result)
}

/// Each lane gets the piece of the integer that has its bit, and tests that bit.
pub(super) fn from_integer(e: &Emitter<'_, '_>, integer: &Value, result: Type) -> Emitted {
    let ty = holder(e, result)?;
    let (width, whole) = (ty.element_bits(), ty.element_bits().max(result.lanes()));
    let number = placement::low_bits(e, integer, int(whole)?)?;
    let copies = e.apply(Op::Splat, &[&number], vector_of(number.ty(), ty.bits() / whole)?, Assumptions::NONE)?;
    let (pieces, count) = (e.bitcast(&copies, ty)?, whole / width);
    let nearest: Vec<u16> = (0..ty.lanes()).map(|lane| (lane - lane % count + lane / width) as u16).collect();
    let weights = weights(e, ty)?;
    e.binary(Op::ICmpEq, &e.binary(Op::And, &e.shuffle(&pieces, &pieces, &nearest)?, &weights)?, &weights)
}

/// `bitmask` as the sum of the weights of the negative lanes, where a lane can hold that.
pub(super) fn weigh(e: &Emitter<'_, '_>, vector: &Value, result: Type) -> Emitted {
    let ty = vector.ty();
    let negative = e.convert(Op::SExt, &e.binary_with_number(Op::ICmpSlt, vector, 0)?, ty)?;
    let weighed = e.binary(Op::And, &negative, &weights(e, ty)?)?;
    e.resize(Op::ZExt, &e.apply(Op::ReduceAdd, &[&weighed], ty.element(), Assumptions::NONE)?, result)
}

/// `bitmask`, `any_true` or `all_true`, from the two halves of a vector.
pub(super) fn by_halves(e: &Emitter<'_, '_>, key: &Key, vector: &Value) -> Emitted {
    let count = vector.ty().lanes() / 2;
    let (low, high) = (e.lanes(vector, 0, count)?, e.lanes(vector, count, count)?);
    if key.op != Op::BitMask {
        let join = if key.op == Op::AnyTrue { Op::Or } else { Op::UMin };
        return e.apply_key_to(key, &[e.binary(join, &low, &high)?], key.result);
    }
    let bits = |half| e.resize(Op::ZExt, &bitmask(e, half)?, key.result);
    e.binary(Op::Or, &bits(&low)?, &e.binary_with_number(Op::Shl, &bits(&high)?, count)?)
}

/// `reduce_or` or `reduce_and` of a mask, by comparing its bits as an integer.
pub(super) fn reduce(e: &Emitter<'_, '_>, op: Op, mask: &Value) -> Emitted {
    let bits = e.bitcast(mask, int(mask.ty().lanes())?)?;
    if op == Op::ReduceOr {
        e.binary_with_number(Op::ICmpNe, &bits, 0)
    } else {
        e.binary(Op::ICmpEq, &bits, &e.ones(bits.ty(), 0, bits.ty().bits())?)
    }
}
