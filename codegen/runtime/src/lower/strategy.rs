//! The engine's own ways to do an operation, which work on any type and compete with the description's rules.

mod convert;
mod expand;
mod float;
pub(super) mod lanes;
mod offers;
mod promote;
mod reduce;
mod shuffle;
mod soft_convert;
mod vector;

use alloc::vec::Vec;
use core::fmt;

pub(super) use offers::{Role, may_load_constants, offers};

use super::emitter::{Emitted, Emitter};
use super::gather::Value;
use super::key::Key;
use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// The rule at this position in the tables.
    Rule(usize),
    LoadConstants,
    Moves,

    Split,
    /// To this many lanes.
    Widen(u32),
    Unroll,
    /// The same bits as this vector type.
    Recast(Type),

    /// To lanes of this integer.
    Promote(Type),
    Expand,
    LongDivision,
    Soften,
    /// Computed in lanes of this wider float.
    InWiderFloat(Type),

    /// Two conversions, by way of lanes of this type.
    Through(Type),
    ExtendInPlace,
    /// A change of the lanes' width as a shuffle of their pieces.
    Interleave,
    RoundToOdd,
    BySigned,
    ByIntegers,

    /// Each register on its own.
    ByParts,
    BySelects,
    ByShuffle,
    BySplat,
    BySwizzle,
    PermuteAndBlend,
    ReduceHalves,
}

impl Strategy {
    pub(super) fn apply(self, e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
        let is_reduction = key.op.reduces_by().is_some();
        let is_shuffle = !key.mask.is_empty();
        match self {
            Self::Rule(_) => unreachable!("a rule is bound first, and its binding applied"),
            Self::LoadConstants => {
                let nesting = if is_shuffle { key.nesting } else { 0 };
                e.ask(Key { constants: Vec::new(), nesting, ..key.clone() }, args)
            }
            Self::Moves if is_shuffle => lanes::pick(e, args, &key.mask, key.result),
            Self::Moves => lanes::by_moves(e, key.op, args, key.result),
            Self::Split => vector::split(e, key, args),
            Self::Widen(lanes) if is_reduction => reduce::widen(e, key, &args[0], lanes),
            Self::Widen(lanes) => vector::widen(e, key, args, lanes),
            Self::Unroll if is_reduction => reduce::unroll(e, key, &args[0]),
            Self::Unroll => vector::unroll(e, key, args),
            Self::Recast(ty) if is_shuffle => shuffle::recast(e, key, args, ty),
            Self::Recast(ty) => vector::recast(e, key, args, ty),
            Self::Promote(wide) if is_reduction => reduce::promote(e, key, &args[0], wide),
            Self::Promote(wide) => promote::promote(e, key, args, wide),
            Self::Expand => expand::expand(e, key, args),
            Self::LongDivision => expand::divide(e, key.op, &args[0], &args[1]),
            Self::Soften => float::soften_select(e, args),
            Self::InWiderFloat(wide) => float::in_wider(e, key, args, wide),
            Self::Through(middle) => convert::through(e, key, &args[0], middle),
            Self::ExtendInPlace => convert::extend_in_place(e, key, &args[0]),
            Self::Interleave => convert::interleave(e, key, &args[0]),
            Self::RoundToOdd => float::truncate_by_odd(e, &args[0], key.result),
            Self::BySigned => convert::to_unsigned_by_signed(e, &args[0], key.result),
            Self::ByIntegers => soft_convert::convert(e, key.op, &args[0], key.result),
            Self::ByParts if is_shuffle => shuffle::by_parts(e, key, args),
            Self::ByParts => lanes::splat_one_part(e, &args[0], key.result),
            Self::BySelects if is_shuffle => shuffle::blend_by_select(e, key, args),
            Self::BySelects => lanes::by_selects(e, key.op, args),
            Self::ByShuffle => lanes::splat_by_shuffle(e, &args[0], key.result),
            Self::BySplat => shuffle::by_splat(e, key, args),
            Self::BySwizzle => shuffle::by_swizzle(e, key, args),
            Self::PermuteAndBlend => shuffle::permute_and_blend(e, key, args),
            Self::ReduceHalves => reduce::halves(e, key, &args[0]),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Widen(lanes) => return write!(f, "widen to {lanes} lanes"),
            Self::Recast(ty) => return write!(f, "take the bits as {ty}"),
            Self::Promote(ty) => return write!(f, "promote to {ty}"),
            Self::InWiderFloat(ty) => return write!(f, "compute in {ty}"),
            Self::Through(ty) => return write!(f, "convert by way of {ty}"),
            Self::Rule(_) => "rule",
            Self::LoadConstants => "load the constants into registers",
            Self::Moves => "move the lanes",
            Self::Split => "split",
            Self::Unroll => "unroll",
            Self::Expand => "expand",
            Self::LongDivision => "divide bit by bit",
            Self::Soften => "soften",
            Self::ExtendInPlace => "extend by masks or shifts",
            Self::Interleave => "shuffle the pieces of the lanes",
            Self::RoundToOdd => "round to odd in f32 first",
            Self::BySigned => "convert as signed",
            Self::ByIntegers => "convert by integer operations",
            Self::ByParts => "take each register on its own",
            Self::BySelects => "select",
            Self::ByShuffle => "shuffle from lane 0",
            Self::BySplat => "splat one lane",
            Self::BySwizzle => "swizzle",
            Self::PermuteAndBlend => "permute each operand, then blend",
            Self::ReduceHalves => "join the halves first",
        })
    }
}
