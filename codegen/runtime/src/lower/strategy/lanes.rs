//! Operations that only put bits in other places.

use alloc::vec;
use alloc::vec::Vec;

use crate::isa::tables::POISON_LANE;
use crate::lower::bits::Bits;
use crate::lower::emitter::{Emitted, Emitter};
use crate::lower::gather::{Piece, Value};
use crate::{Assumptions, Op, OpShape, Type};

/// Whether moves can do it, once any index is a constant.
pub(in crate::lower) fn only_moves_bits(op: Op) -> bool {
    op.shape() == OpShape::Lanes || matches!(op, Op::Bitcast | Op::Trunc)
}

pub(in crate::lower) fn by_moves(e: &Emitter<'_, '_>, op: Op, args: &[Value], result: Type) -> Emitted {
    let (first, count) = (&args[0], args[0].ty().lanes());
    let indices = || e.bits_of(&args[args.len() - 1]).expect("an index that varies is not done by moves");
    let index = |indices: &Bits, lane| {
        indices.lane(args[args.len() - 1].ty(), lane).filter(|&index| index < count.into()).map(|index| index as u32)
    };
    match op {
        Op::Trunc => low_bits(e, first, result),
        Op::Splat => e.gather(result, (0..result.lanes()).map(|lane| Piece::lanes(first, 0, lane, 1))),
        // An index out of range gives poison, for which any lane will do.
        Op::ExtractLane => e.lane(first, index(&indices(), 0).unwrap_or(0)),
        Op::InsertLane => {
            let at = index(&indices(), 0).unwrap_or(0);
            let after = Piece::lanes(first, at + 1, at + 1, count - at - 1);
            e.gather(result, [Piece::lanes(first, 0, 0, at), Piece::lanes(&args[1], 0, at, 1), after])
        }
        Op::Swizzle => {
            let (zero, indices) = (e.zero(result)?, indices());
            let lane = |to| {
                index(&indices, to).map_or(Piece::lanes(&zero, to, to, 1), |from| Piece::lanes(first, from, to, 1))
            };
            e.gather(result, (0..count).map(lane))
        }
        _ => concat(e, args, result),
    }
}

/// The bits of these values, one after another.
pub(in crate::lower) fn concat(e: &Emitter<'_, '_>, values: &[Value], result: Type) -> Emitted {
    let pieces = values.iter().scan(0, |to, source| {
        let piece = Piece { source, from: 0, to: *to, width: source.ty().bits() };
        *to += piece.width;
        Some(piece)
    });
    e.gather(result, pieces)
}

/// The low bits of each lane, in lanes of another width. The other bits of a wider lane may hold anything.
pub(in crate::lower) fn low_bits(e: &Emitter<'_, '_>, source: &Value, result: Type) -> Emitted {
    let (old, new) = (source.ty().element_bits(), result.element_bits());
    let piece = |lane| Piece { source, from: lane * old, to: lane * new, width: old.min(new) };
    e.gather(result, (0..result.lanes()).map(piece))
}

/// A shuffle by moves, of which a poison lane needs none.
pub(in crate::lower) fn pick(e: &Emitter<'_, '_>, args: &[Value], mask: &[u16], result: Type) -> Emitted {
    let count = args[0].ty().lanes();
    let defined = (0..).zip(mask).filter(|&(_, &from)| from != POISON_LANE).map(|(to, &from)| (to, u32::from(from)));
    e.gather(result, defined.map(|(to, from)| Piece::lanes(&args[(from / count) as usize], from % count, to, 1)))
}

/// Fills one register, and uses it for every part.
pub(super) fn splat_one_part(e: &Emitter<'_, '_>, scalar: &Value, result: Type) -> Emitted {
    let layout = e.layout(result)?;
    let lane = low_bits(e, scalar, layout.register.ty.element())?;
    let part = e.in_own_registers(&e.apply(Op::Splat, &[&lane], layout.register.ty, Assumptions::NONE)?)?;
    Ok(Value::new(layout, vec![part.parts[0]; layout.count() as usize]))
}

pub(super) fn splat_by_shuffle(e: &Emitter<'_, '_>, scalar: &Value, result: Type) -> Emitted {
    let first = e.gather(result, [Piece::lanes(scalar, 0, 0, 1)])?;
    e.shuffle(&first, &first, &vec![0; result.lanes() as usize])
}

/// An index that is not a constant is compared with that of every lane.
pub(super) fn by_selects(e: &Emitter<'_, '_>, op: Op, args: &[Value]) -> Emitted {
    let (vector, index) = (&args[0], &args[args.len() - 1]);
    let (ty, count) = (vector.ty(), vector.ty().lanes());
    let is = |lane| e.with(Op::ICmpEq, index, lane);
    let nameable = count.min(1 << index.ty().element_bits().min(31));
    match op {
        Op::ExtractLane => {
            (1..count).try_fold(e.lane(vector, 0)?, |rest, lane| e.select(&is(lane)?, &e.lane(vector, lane)?, &rest))
        }
        Op::InsertLane if e.layout(ty)?.register.ty.is_vector() && ty.element_bits() > count.ilog2() => {
            let splat = |scalar: &Value| e.apply(Op::Splat, &[scalar], ty.with_element(scalar.ty()), Assumptions::NONE);
            let indices = e.constant_bits(ty.as_int(), &Bits::from_lanes(ty, u128::from))?;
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
