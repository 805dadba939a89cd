//! Operations that only put bits in other places, done by moves.

use super::emitter::{Emitted, Emitter};
use crate::isa::tables::POISON_LANE;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::{Piece, Value};
use crate::{Op, OpShape, Type};

/// Whether moves can do it, once any index is a constant.
pub(crate) fn only_moves_bits(op: Op) -> bool {
    op.shape() == OpShape::Lanes || matches!(op, Op::Bitcast | Op::Trunc)
}

pub(crate) fn by_moves(e: &Emitter<'_, '_>, op: Op, args: &[Value], result: Type) -> Emitted {
    let (first, count) = (&args[0], args[0].ty().lanes());
    let last = &args[args.len() - 1];
    let indices = || e.pin(&e.constant_of(last).expect("an index in a register is not done by moves"), last.ty());
    let index = |indices: &Bits, lane| {
        indices.lane(last.ty(), lane).filter(|&index| index < count.into()).map(|index| index as u32)
    };
    match op {
        Op::Concat if result.is_scalable() => e.scalable_join(args, result),
        Op::Trunc => low_bits(e, first, result),
        Op::Splat => e.gather(result, (0..result.lanes()).map(|lane| Piece::lanes(first, 0, lane, 1))),
        // An index out of range gives poison, for which any lane will do.
        Op::ExtractLane => e.lane(first, index(&indices()?, 0).unwrap_or(0)),
        Op::InsertLane => {
            let at = index(&indices()?, 0).unwrap_or(0);
            let after = Piece::lanes(first, at + 1, at + 1, count - at - 1);
            e.gather(result, [Piece::lanes(first, 0, 0, at), Piece::lanes(&args[1], 0, at, 1), after])
        }
        Op::Swizzle => {
            let (zero, indices) = (e.zero(result)?, indices()?);
            let lane = |to| {
                index(&indices, to).map_or(Piece::lanes(&zero, to, to, 1), |from| Piece::lanes(first, from, to, 1))
            };
            e.gather(result, (0..count).map(lane))
        }
        _ => concat(e, args, result),
    }
}

/// The bits of these values, one after another.
pub(crate) fn concat(e: &Emitter<'_, '_>, values: &[Value], result: Type) -> Emitted {
    let pieces = values.iter().scan(0, |to, source| {
        let piece = Piece { source, from: 0, to: *to, width: source.ty().bits() };
        *to += piece.width;
        Some(piece)
    });
    e.gather(result, pieces)
}

/// The low bits of each lane, in lanes of another width. The other bits of a wider lane may hold anything.
pub(crate) fn low_bits(e: &Emitter<'_, '_>, source: &Value, result: Type) -> Emitted {
    let (old, new) = (source.ty().element_bits(), result.element_bits());
    if result.is_scalable() && source.layout.stride != e.layout(result)?.stride && e.constant_of(source).is_none() {
        return Err(Stop::Scalable);
    }
    let piece = |lane| Piece { source, from: lane * old, to: lane * new, width: old.min(new) };
    e.gather(result, (0..result.lanes()).map(piece))
}

/// A shuffle by moves, of which a poison lane needs none.
pub(crate) fn pick(e: &Emitter<'_, '_>, args: &[Value], mask: &[u16], result: Type) -> Emitted {
    let count = args[0].ty().lanes();
    let defined = (0..).zip(mask).filter(|&(_, &from)| from != POISON_LANE).map(|(to, &from)| (to, u32::from(from)));
    e.gather(result, defined.map(|(to, from)| Piece::lanes(&args[(from / count) as usize], from % count, to, 1)))
}
