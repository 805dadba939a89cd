//! Operations that need no step: integer arithmetic on constants, and identities.
//!
//! A shift count or a mask must still be a constant after a rule has computed with it, or no immediate could take it.

use alloc::vec::Vec;

use super::bits::{Bits, signed};
use super::emitter::{Emitted, Emitter};
use super::gather::Value;
use super::strategy::lanes;
use crate::{Op, OpShape, Type};

/// Whether its operands may change places, which puts a constant second.
pub(super) fn commutes(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Add | Mul | SMulH | UMulH | And | Or | Xor | SMin | SMax | UMin | UMax | SAddSat | UAddSat | ICmpEq | ICmpNe
    )
}

pub(super) fn simplify(
    e: &Emitter<'_, '_>,
    op: Op,
    args: &[Value],
    constants: &[Option<Bits>],
    result: Type,
) -> Emitted<Option<Value>> {
    let known: Option<Vec<&Bits>> = constants.iter().map(Option::as_ref).collect();
    if let Some(known) = &known {
        let operands: Vec<_> = args.iter().map(Value::ty).zip(known.iter().copied()).collect();
        if let Some(bits) = evaluate(op, &operands, result) {
            return e.constant_bits(result, &bits).map(Some);
        }
    }
    if (known.is_some() && lanes::only_moves_bits(op)) || keeps_registers(e, op, args, result)? {
        return lanes::by_moves(e, op, args, result).map(Some);
    }
    identity(e, op, args, constants, result)
}

/// Whether the result of a bitcast or truncation is already in the operand's registers.
fn keeps_registers(e: &Emitter<'_, '_>, op: Op, args: &[Value], result: Type) -> Emitted<bool> {
    if !matches!(op, Op::Bitcast | Op::Trunc) {
        return Ok(false);
    }
    let (from, to) = (args[0].layout, e.layout(result)?);
    let fills = |layout: crate::parts::Layout| layout.ty.element_bits().is_multiple_of(layout.stride);
    let alike = e.graph().can_stand_for(args[0].parts[0], to.register);
    let same_lanes = from.register.ty.as_int() == to.register.ty.as_int() && from.ty.lanes() == to.ty.lanes();
    Ok(alike && (same_lanes || (op == Op::Bitcast && fills(from) && fills(to))))
}

fn identity(
    e: &Emitter<'_, '_>,
    op: Op,
    args: &[Value],
    constants: &[Option<Bits>],
    result: Type,
) -> Emitted<Option<Value>> {
    use Op::*;
    let is_zero = |operand: usize| constants[operand].as_ref().is_some_and(Bits::is_zero);
    let is_one = |operand: usize| constants[operand].as_ref().is_some_and(|bits| bits.splat(result) == Some(1));
    let is_all_ones = |operand: usize| {
        let ty = args[operand].ty();
        constants[operand].as_ref().is_some_and(|bits| *bits == Bits::ones(ty, 0, ty.element_bits()))
    };
    let kept = match op {
        Add | Sub | Or | Xor | Shl | LShr | AShr | RotL | RotR if is_zero(1) => 0,
        Shl | LShr | AShr if is_zero(0) => 0,
        And | Mul | UMulH | SMulH if is_zero(1) => 1,
        And if is_all_ones(1) => 0,
        Or if is_all_ones(1) => 1,
        Mul if is_one(1) => 0,
        Select if is_zero(0) || args[1] == args[2] => 2,
        Select if constants[0].as_ref().is_some_and(|bits| bits.splat(args[0].ty()).is_some()) => 1,
        ICmpUlt if is_zero(1) => return e.zero(result).map(Some),
        _ => return Ok(None),
    };
    Ok(Some(args[kept].clone()))
}

/// An integer operation on constants, lane by lane. `None` if it is not one of those that are folded.
pub(super) fn evaluate(op: Op, operands: &[(Type, &Bits)], result: Type) -> Option<Bits> {
    let &(ty, first) = operands.first()?;
    match op.shape() {
        OpShape::Conversion if matches!(op, Op::SExt | Op::ZExt | Op::Trunc) => Some(resize(op, ty, first, result)),
        OpShape::IntBinary | OpShape::IntCompare if ty.element_bits() <= 128 => {
            let lane = |index| binary(op, first.lane(ty, index)?, operands[1].1.lane(ty, index)?, ty.element_bits());
            let lanes: Vec<u128> = (0..ty.lanes()).map(lane).collect::<Option<_>>()?;
            Some(Bits::from_lanes(result, |index| lanes[index as usize]))
        }
        OpShape::Select => {
            let (mut bits, width) = (Bits::zero(result.bits()), result.element_bits());
            for index in 0..result.lanes() {
                let taken = operands[2 - first.get(index * ty.element_bits(), 1) as usize].1;
                bits.copy(index * width, taken, index * width, width);
            }
            Some(bits)
        }
        _ => None,
    }
}

fn resize(op: Op, from: Type, source: &Bits, to: Type) -> Bits {
    let (mut bits, old, new) = (Bits::zero(to.bits()), from.element_bits(), to.element_bits());
    for index in 0..to.lanes() {
        bits.copy(index * new, source, index * old, old.min(new));
        if op == Op::SExt && source.get((index + 1) * old - 1, 1) == 1 {
            bits.fill(index * new + old, new - old);
        }
    }
    bits
}

fn binary(op: Op, a: u128, b: u128, width: u32) -> Option<u128> {
    let (signed_a, signed_b, greatest) = (signed(a, width), signed(b, width), u128::MAX >> (128 - width));
    // A greater count gives poison, for which any bits will do.
    let count = b.min(u128::from(width) - 1);
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::UDiv => a.checked_div(b)?,
        Op::URem => a.checked_rem(b)?,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Shl => a << count,
        Op::LShr => a >> count,
        Op::AShr => (signed_a >> count) as u128,
        Op::UMin => a.min(b),
        Op::UMax => a.max(b),
        Op::SMin => signed_a.min(signed_b) as u128,
        Op::SMax => signed_a.max(signed_b) as u128,
        Op::UAddSat => a.saturating_add(b).min(greatest),
        Op::USubSat => a.saturating_sub(b),
        Op::ICmpEq => (a == b).into(),
        Op::ICmpNe => (a != b).into(),
        Op::ICmpUlt => (a < b).into(),
        Op::ICmpUle => (a <= b).into(),
        Op::ICmpUgt => (a > b).into(),
        Op::ICmpUge => (a >= b).into(),
        Op::ICmpSlt => (signed_a < signed_b).into(),
        Op::ICmpSle => (signed_a <= signed_b).into(),
        Op::ICmpSgt => (signed_a > signed_b).into(),
        Op::ICmpSge => (signed_a >= signed_b).into(),
        _ => return None,
    })
}

/// The lanes of an integer operation on constant lanes, for the model to trace a shuffle's immediate with.
pub fn fold_lanes(op: Op, operands: &[(Type, &[u128])], result: Type) -> Option<Vec<u128>> {
    let bits: Vec<_> =
        operands.iter().map(|&(ty, lanes)| (ty, Bits::from_lanes(ty, |at| lanes[at as usize]))).collect();
    let folded = evaluate(op, &bits.iter().map(|(ty, bits)| (*ty, bits)).collect::<Vec<_>>(), result)?;
    (0..result.lanes()).map(|index| folded.lane(result, index)).collect()
}
