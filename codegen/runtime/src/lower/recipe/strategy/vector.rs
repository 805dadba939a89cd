//! A lane-wise operation on more lanes, on fewer, or on one at a time.

use alloc::vec::Vec;

use crate::lower::ir::compute::Check;
use crate::lower::ir::key::Key;
use crate::lower::ir::value::{Piece, Value};
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::shorthand::vector_of;
use crate::{OpShape, Type};

/// The key's operation on other lanes of its operands.
fn on_lanes(
    e: &Emitter<'_, '_>,
    key: &Key,
    args: &[Value],
    shape: Type,
    pick: impl Fn(usize, &Value) -> Emitted,
) -> Emitted {
    let args: Vec<Value> =
        args.iter().enumerate().map(|(position, arg)| pick(position, arg)).collect::<Emitted<_>>()?;
    e.apply_key_to(key, &args, shape.with_element(key.result))
}

/// Joins results. Those of a comparison may differ in form, as one that was folded has `i1` lanes.
fn join(e: &Emitter<'_, '_>, key: &Key, results: &[Value]) -> Emitted {
    if !key.op.is_comparison() {
        return e.join(&results.iter().map(|result| e.plain(result)).collect::<Emitted<Vec<_>>>()?);
    }
    let (held, extension) = e.result_form(key)?;
    let reform = |result: &Value| e.reform(result, result.ty().with_element(held), extension);
    e.join(&results.iter().map(reform).collect::<Emitted<Vec<_>>>()?)
}

pub(super) fn split(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    let half = |side: u32| {
        on_lanes(e, key, args, vector_of(key.result, key.result.lanes() / 2)?, |_, arg| {
            let count = arg.ty().lanes() / 2;
            if arg.ty().is_vector() { e.lanes(arg, side * count, count) } else { Ok(arg.clone()) }
        })
    };
    join(e, key, &[half(0)?, half(1)?])
}

pub(super) fn unroll(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    if !may_fit_lane_by_lane(e, key, args) {
        return Err(e.over_budget());
    }
    let lane = |index| on_lanes(e, key, args, key.result.element(), |_, arg| e.lane(arg, index));
    join(e, key, &(0..key.result.lanes()).map(lane).collect::<Emitted<Vec<_>>>()?)
}

/// A lane of a vector register costs an operation and two moves, unless its constant makes the operation an identity.
///
/// One test for that spares a test of every lane, which would give each per-lane constant a template of its own.
fn may_fit_lane_by_lane(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> bool {
    let ([a, _], [None, Some(constant)]) = (args, &key.constants[..]) else { return true };
    let (lane_bits, lanes) = (a.ty().element_bits(), a.ty().lanes());
    let needed = lanes.saturating_sub(e.budget().limit().div_ceil(3));
    a.layout.register.ty.lanes() == 1
        || !matches!(key.op.shape(), OpShape::IntBinary | OpShape::IntCompare)
        || constant.is_always_uniform(lane_bits)
        || e.formulas().test(constant, Check::Within { lane_bits, lanes, needed, lo: -1, hi: 1 }).0
}

pub(super) fn widen(e: &Emitter<'_, '_>, key: &Key, args: &[Value], lanes: u32) -> Emitted {
    let may_trap = e.machine.intrinsic(key.op).is_some_and(|row| row.may_trap);
    let wide = on_lanes(e, key, args, vector_of(key.result, lanes)?, |position, arg| {
        let lanes = lanes * arg.ty().lanes() / key.result.lanes();
        if !arg.ty().is_vector() {
            Ok(arg.clone())
        } else if key.op.traps() && position == 1 {
            pad(e, arg, lanes, &e.constant(arg.ty().element(), 1u8)?)
        } else if may_trap || key.constant(position).is_some() {
            // Copies of a real lane are as safe as it is, and keep a constant fit for an immediate.
            pad(e, arg, lanes, arg)
        } else {
            e.lanes(arg, 0, lanes)
        }
    })?;
    e.lanes(&wide, 0, key.result.lanes())
}

/// More lanes, each a copy of the first lane of `filler`.
pub(super) fn pad(e: &Emitter<'_, '_>, vector: &Value, lanes: u32, filler: &Value) -> Emitted {
    let (present, ty) = (vector.ty().lanes(), vector_of(vector.ty(), lanes)?);
    let whole = Piece::lanes(vector, 0, 0, present);
    let padded = match e.constant_of(filler) {
        // As one constant, the padding moves in as few pieces as its place allows.
        Some(constant) => {
            let repeated = e.constant_value(ty, &constant.slice(0, ty.element_bits()).repeated(ty.bits()))?;
            e.gather(ty, [whole, Piece::lanes(&repeated, present, present, lanes - present)])
        }
        None => e.gather(ty, [whole].into_iter().chain((present..lanes).map(|lane| Piece::lanes(filler, 0, lane, 1)))),
    };
    Ok(padded?.extended_by(vector.extension))
}

/// A bitwise operation, to which lanes do not matter.
pub(super) fn recast(e: &Emitter<'_, '_>, key: &Key, args: &[Value], ty: Type) -> Emitted {
    let args: Vec<Value> = args.iter().map(|arg| e.bitcast(arg, ty)).collect::<Emitted<_>>()?;
    e.bitcast(&e.apply_key_to(key, &args, ty)?, key.result)
}
