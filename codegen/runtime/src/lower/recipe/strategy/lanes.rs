//! Splats, and lane operations whose index is in a register.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::smallvec;

use crate::lower::ir::bits::Bits;
use crate::lower::ir::value::{Piece, Value};
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::placement;
use crate::{Assumptions, Op, Type};

/// Fills one register, and uses it for every part.
pub(super) fn splat_one_part(e: &Emitter<'_, '_>, scalar: &Value, result: Type) -> Emitted {
    let layout = e.layout(result)?;
    let lane = placement::low_bits(e, scalar, layout.register.ty.element())?;
    let part = e.in_own_registers(&e.apply(Op::Splat, &[&lane], layout.register.ty, Assumptions::NONE)?)?;
    Ok(Value::new(layout, smallvec![part.parts[0]; layout.count() as usize]))
}

pub(super) fn splat_by_shuffle(e: &Emitter<'_, '_>, scalar: &Value, result: Type) -> Emitted {
    let first = e.gather(result, [Piece::lanes(scalar, 0, 0, 1)])?;
    e.shuffle(&first, &first, &vec![0; result.lanes() as usize])
}

/// An index that is not a constant is compared with that of every lane.
pub(super) fn by_selects(e: &Emitter<'_, '_>, op: Op, args: &[Value]) -> Emitted {
    let (vector, index) = (&args[0], &args[args.len() - 1]);
    let (ty, count) = (vector.ty(), vector.ty().lanes());
    let is = |lane| e.binary_with_number(Op::ICmpEq, index, lane);
    let nameable = count.min(1 << index.ty().element_bits().min(31));
    match op {
        Op::ExtractLane => {
            (1..count).try_fold(e.lane(vector, 0)?, |rest, lane| e.select(&is(lane)?, &e.lane(vector, lane)?, &rest))
        }
        Op::InsertLane if e.layout(ty)?.register.ty.is_vector() && ty.element_bits() > count.ilog2() => {
            let splat = |scalar: &Value| e.apply(Op::Splat, &[scalar], ty.with_element(scalar.ty()), Assumptions::NONE);
            let indices = e.literal(ty.as_int(), Bits::from_lanes(ty, u128::from))?;
            let here = e.binary(Op::ICmpEq, &splat(&e.resize(Op::ZExt, index, ty.as_int())?)?, &indices)?;
            e.select(&here, &splat(&args[1])?, vector)
        }
        Op::InsertLane => {
            let lane = |lane| e.select(&is(lane)?, &args[1], &e.lane(vector, lane)?);
            e.join(&(0..count).map(lane).collect::<Emitted<Vec<_>>>()?)
        }
        _ => (0..nameable).try_fold(e.zero(ty)?, |rest, lane| {
            e.select(&is(lane)?, &e.shuffle(vector, vector, &vec![lane as u16; count as usize])?, &rest)
        }),
    }
}

/// Looks each half of the indices up in each half of the table. An index that is for the other half gives zero.
pub(super) fn swizzle_halves(e: &Emitter<'_, '_>, table: &Value, indices: &Value) -> Emitted {
    let (count, table_bits) = (table.ty().lanes() / 2, e.bitcast(table, indices.ty())?);
    let (low, high) = (e.lanes(&table_bits, 0, count)?, e.lanes(&table_bits, count, count)?);
    let half = |first: u32| {
        let wanted = e.lanes(indices, first, count)?;
        let from_high = e.binary(Op::Swizzle, &high, &e.binary_with_number(Op::Xor, &wanted, count)?)?;
        e.binary(Op::Or, &e.binary(Op::Swizzle, &low, &wanted)?, &from_high)
    };
    e.bitcast(&e.join(&[half(0)?, half(count)?])?, table.ty())
}
