//! Shuffles from simpler shuffles, and from those of other types.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::smallvec;

use crate::isa::tables::POISON_LANE;
use crate::lower::ir::bits::Bits;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::placement;
use crate::lower::recipe::shorthand::vector_of;
use crate::{Assumptions, Op, Type};

/// Each defined lane of a mask: its position, its operand, and its lane there.
fn defined(mask: &[u16], lanes: u32) -> impl Iterator<Item = (usize, usize, u16)> + Clone {
    let lanes = lanes as u16;
    let defined = mask.iter().enumerate().filter(|(_, from)| **from != POISON_LANE);
    defined.map(move |(to, from)| (to, usize::from(from / lanes), from % lanes))
}

fn has_two_sources(key: &Key) -> bool {
    defined(&key.mask, key.ty().lanes()).any(|(_, side, _)| side == 1)
}

fn is_blend(key: &Key) -> bool {
    defined(&key.mask, key.ty().lanes()).all(|(to, _, from)| to == usize::from(from))
}

/// The same movement of bits in lanes of another width, if whole lanes of that width move.
pub(super) fn recast(e: &Emitter<'_, '_>, key: &Key, args: &[Value], ty: Type) -> Emitted {
    let (old, new) = (key.mask.len(), ty.lanes() as usize);
    if !old.max(new).is_multiple_of(old.min(new)) {
        return Err(Stop::Mismatch);
    }
    let (ratio, mut mask) = (old.max(new) / old.min(new), vec![POISON_LANE; new]);
    for (to, &from) in key.mask.iter().enumerate().filter(|(_, from)| **from != POISON_LANE) {
        let from = usize::from(from);
        if new >= old {
            (0..ratio).for_each(|piece| mask[to * ratio + piece] = (from * ratio + piece) as u16);
        } else if from % ratio == to % ratio && [POISON_LANE, (from / ratio) as u16].contains(&mask[to / ratio]) {
            mask[to / ratio] = (from / ratio) as u16;
        } else {
            return Err(Stop::Mismatch);
        }
    }
    e.bitcast(&e.shuffle(&e.bitcast(&args[0], ty)?, &e.bitcast(&args[1], ty)?, &mask)?, key.result)
}

pub(super) fn by_splat(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    let mut lanes = defined(&key.mask, key.ty().lanes()).map(|(_, side, from)| (side, from));
    let (side, from) = lanes.next().filter(|&first| lanes.all(|other| other == first)).ok_or(Stop::Mismatch)?;
    e.apply(Op::Splat, &[&e.lane(&args[side], from.into())?], key.result, Assumptions::NONE)
}

/// Whether a lane of this type can hold each of its indices, and one that is out of range.
pub(crate) fn can_swizzle(ty: Type) -> bool {
    ty.element_bits() > ty.lanes().ilog2()
}

pub(super) fn by_swizzle(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    let (ty, int) = (key.ty(), key.ty().as_int());
    if !can_swizzle(ty) {
        return Err(Stop::Mismatch);
    }
    let indices = |operand: usize| {
        let mut indices = vec![u128::MAX; key.mask.len()];
        defined(&key.mask, ty.lanes())
            .filter(|lane| lane.1 == operand)
            .for_each(|(to, _, from)| indices[to] = from.into());
        Constant::from(Bits::from_lanes(int, |lane| indices[lane as usize]))
    };
    join_swizzles(e, args, &(0..=usize::from(has_two_sources(key))).map(indices).collect::<Vec<_>>())
}

/// A swizzle of the first source or of both, each of which gives zeros where the other's lanes go.
pub(crate) fn join_swizzles(e: &Emitter<'_, '_>, sources: &[Value], indices: &[Constant]) -> Emitted {
    let (ty, int) = (sources[0].ty(), sources[0].ty().as_int());
    let swizzle = |side: usize| {
        e.apply(Op::Swizzle, &[&sources[side], &e.constant_value(int, &indices[side])?], ty, Assumptions::NONE)
    };
    if indices.len() == 1 {
        return swizzle(0);
    }
    e.bitcast(&e.binary(Op::Or, &e.bitcast(&swizzle(0)?, int)?, &e.bitcast(&swizzle(1)?, int)?)?, ty)
}

pub(super) fn blend_by_select(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    if !is_blend(key) {
        return Err(Stop::Mismatch);
    }
    let ty = key.ty().with_element(Type::I1);
    let from_first = Bits::from_lanes(ty, |lane| (u32::from(key.mask[lane as usize]) == lane).into());
    e.select(&e.literal(ty, from_first)?, &args[0], &args[1])
}

/// Whether a shuffle takes lanes of both operands, and moves some of them.
pub(super) fn needs_permute_and_blend(key: &Key) -> bool {
    has_two_sources(key) && !is_blend(key)
}

pub(super) fn permute_and_blend(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    let count = key.mask.len();
    let (mut permutes, mut blend) = ([vec![POISON_LANE; count], vec![POISON_LANE; count]], vec![POISON_LANE; count]);
    for (to, side, from) in defined(&key.mask, key.ty().lanes()) {
        (permutes[side][to], blend[to]) = (from, (side * count + to) as u16);
    }
    let permuted = |side: usize| e.shuffle(&args[side], &args[side], &permutes[side]);
    e.shuffle(&permuted(0)?, &permuted(1)?, &blend)
}

/// Builds each register of the result from those of the operands, with shuffles on one legal type.
pub(super) fn by_parts(e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
    let (from, to) = (e.layout(key.ty())?, e.layout(key.result)?);
    let (source_lanes, result_lanes) = (from.register.ty.lanes(), to.register.ty.lanes());
    let work = if source_lanes >= result_lanes { from.register.ty } else { to.register.ty };
    let (width, source_layout) = (work.lanes() as usize, e.layout(from.register.ty)?);
    let register = |(side, part): (usize, u32)| {
        let source = Value::new(source_layout, smallvec![args[side].parts[part as usize]]);
        e.lanes(&placement::concat(e, &[source], vector_of(work, source_lanes)?)?, 0, work.lanes())
    };
    let result_part = |wanted: &[u16]| {
        let lanes = defined(wanted, key.ty().lanes())
            .map(|(to, side, lane)| (to, (side, u32::from(lane) / source_lanes), u32::from(lane) % source_lanes));
        let mut sources: Vec<_> = lanes.clone().map(|(_, source, _)| source).collect();
        sources.sort_unstable();
        sources.dedup();
        // The first shuffle takes two sources, and each further one adds a source to the lanes so far.
        let mut so_far = sources.first().map_or_else(|| e.zero(work), |&first| register(first))?;
        let mut mask = vec![POISON_LANE; width];
        for (round, &source) in sources.iter().enumerate() {
            let side = if round == 0 { 0 } else { width as u32 };
            lanes.clone().filter(|lane| lane.1 == source).for_each(|(to, _, lane)| mask[to] = (side + lane) as u16);
            if round > 0 || sources.len() == 1 {
                so_far = e.shuffle(&so_far, &register(source)?, &mask)?;
                (0..).zip(&mut mask).filter(|(_, lane)| **lane != POISON_LANE).for_each(|(to, lane)| *lane = to);
            }
        }
        Ok(placement::concat(e, &[e.lanes(&so_far, 0, result_lanes)?], to.register.ty)?.parts[0])
    };
    Ok(Value::new(to, key.mask.chunks(result_lanes as usize).map(result_part).collect::<Emitted<_>>()?))
}
