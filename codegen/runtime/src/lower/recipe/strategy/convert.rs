//! Conversions by way of other conversions, shifts and shuffles.

use alloc::vec::Vec;

use crate::isa::tables::POISON_LANE;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::placement;
use crate::lower::recipe::shorthand::{int, vector_of};
use crate::{Assumptions, Op, Type};

pub(super) fn through(e: &Emitter<'_, '_>, key: &Key, value: &Value, middle: Type) -> Emitted {
    use Op::*;
    // With a bit to spare, an unsigned integer is also a signed one.
    let (first, second) = match (key.op, middle.is_int()) {
        (SiToFp, true) => (SExt, SiToFp),
        (UiToFp, true) => (ZExt, SiToFp),
        (SiToFp | UiToFp, false) => (key.op, FpTrunc),
        (FpToSi | FpToUi, true) => (FpToSi, Trunc),
        (FpToSi | FpToUi, false) => (FpExt, key.op),
        (FpToSiSat, true) => (FpToSiSat, TruncSSat),
        (FpToUiSat, true) => (FpToUiSat, TruncUSat),
        (FpToSiSat | FpToUiSat, false) => (FpExt, key.op),
        (TruncSSatU, _) => (TruncSSat, TruncSSatU),
        (op, _) => (op, op),
    };
    let kept = key.assumptions.intersection(Assumptions::NO_NANS);
    let halfway = e.apply(first, &[value], value.ty().with_element(middle), kept)?;
    e.apply(second, &[&halfway], key.result, kept)
}

pub(super) fn extend_in_place(e: &Emitter<'_, '_>, key: &Key, value: &Value) -> Emitted {
    fill_upper_bits(e, key, &placement::low_bits(e, value, key.result)?)
}

fn fill_upper_bits(e: &Emitter<'_, '_>, key: &Key, wide: &Value) -> Emitted {
    let (width, spare) = (key.ty().element_bits(), key.result.element_bits() - key.ty().element_bits());
    if key.op == Op::ZExt {
        e.binary(Op::And, wide, &e.ones(key.result, 0, width)?)
    } else {
        e.binary_with_number(Op::AShr, &e.binary_with_number(Op::Shl, wide, spare)?, spare)
    }
}

/// Spreads or packs lanes with one shuffle, whose lanes are those of the narrower side's registers.
pub(super) fn interleave(e: &Emitter<'_, '_>, key: &Key, value: &Value) -> Emitted {
    let (from, to) = (e.layout(value.ty())?.stride, e.layout(key.result)?.stride);
    let (narrow, ratio, count) = (from.min(to), from.max(to) / from.min(to), key.result.lanes());
    if narrow < 8 || ratio < 2 || !from.max(to).is_multiple_of(narrow) {
        return Err(Stop::Mismatch);
    }
    let (pieces, wide) = (vector_of(int(narrow)?, count * ratio)?, vector_of(int(from.max(to))?, count)?);
    let source = placement::low_bits(e, value, value.ty().with_element(int(from)?))?;
    if from > to {
        let source = e.bitcast(&source, pieces)?;
        let mask: Vec<u16> = (0..count).map(|lane| (lane * ratio) as u16).collect();
        let packed = placement::low_bits(e, &e.shuffle(&source, &source, &mask)?, key.result)?;
        return if key.op == Op::Trunc { Ok(packed) } else { fill_upper_bits(e, key, &packed) };
    }
    let takes_zeros = key.op == Op::ZExt && key.ty().element_bits() == narrow;
    let (other, between) =
        if takes_zeros { (e.zero(source.ty())?, count as u16) } else { (source.clone(), POISON_LANE) };
    let piece = |at: u32| match at % ratio {
        0 => (at / ratio) as u16,
        _ => between.saturating_add((at / ratio) as u16),
    };
    let spread = e.bitcast(&e.shuffle(&source, &other, &(0..count * ratio).map(piece).collect::<Vec<_>>())?, wide)?;
    let spread = placement::low_bits(e, &spread, key.result)?;
    if takes_zeros || key.op == Op::Trunc { Ok(spread) } else { fill_upper_bits(e, key, &spread) }
}

/// What a signed conversion cannot reach is first lowered by half of the range, which is exact.
pub(super) fn to_unsigned_by_signed(e: &Emitter<'_, '_>, value: &Value, result: Type) -> Emitted {
    let (format, top) = (super::soft_convert::Format::of(value.ty()), result.element_bits() - 1);
    let half_range = e.constant(value.ty(), u128::from(format.bias + top) << format.fraction)?;
    let large = e.convert(Op::FpToSi, &e.binary(Op::FSub, value, &half_range)?, result)?;
    let large = e.binary(Op::Xor, &large, &e.ones(result, top, 1)?)?;
    e.select(&e.binary(Op::FCmpOlt, value, &half_range)?, &e.convert(Op::FpToSi, value, result)?, &large)
}
