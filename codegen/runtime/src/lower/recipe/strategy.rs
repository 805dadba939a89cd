//! The engine's own ways to do an operation, which work on any type and compete with the description's rules.

mod by_constant;
mod convert;
mod expand;
mod float;
mod kinds;
mod lanes;
mod masks;
mod offers;
mod promote;
mod reduce;
mod shuffle;
mod soft_convert;
mod vector;

use alloc::vec::Vec;

pub(crate) use kinds::Strategy;
pub(crate) use offers::{Role, may_load_constants, offers};
pub(crate) use shuffle::{can_swizzle, join_swizzles};

use super::emitter::{Emitted, Emitter};
use super::{derived, placement};
use crate::lower::ir::key::Key;
use crate::lower::ir::value::Value;

impl Strategy {
    pub(crate) fn apply(self, e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
        let result = self.steps(e, key, args);
        #[cfg(feature = "planted-faults")]
        let result = super::faults::spoil(e, self, result?);
        result
    }

    fn steps(self, e: &Emitter<'_, '_>, key: &Key, args: &[Value]) -> Emitted {
        let is_reduction = key.op.reduces_by().is_some();
        let is_shuffle = !key.mask.is_empty();
        match self {
            Self::LoadConstants => {
                let nesting = if is_shuffle { key.nesting } else { 0 };
                e.ask(Key { constants: Vec::new(), nesting, ..key.clone() }, args)
            }
            Self::Moves if is_shuffle => placement::pick(e, args, &key.mask, key.result),
            Self::Moves => placement::by_moves(e, key.op, args, key.result),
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
            Self::Definition => derived::by_definition(e, key.op, args, key.result, key.assumptions),
            Self::NativeForm => e.ask(Key { in_lanes: false, ..key.clone() }, args),
            Self::Multiply(form) => by_constant::multiply(e, form, &args[0], &args[1]),
            Self::Divide(form) => by_constant::divide(e, key.op, form, &args[0], &args[1]),
            Self::Remainder => by_constant::remainder(e, key.op, &args[0], &args[1]),
            Self::SwizzleHalves => lanes::swizzle_halves(e, &args[0], &args[1]),
            Self::MaskToInteger => masks::to_integer(e, &args[0], key.result),
            Self::IntegerToMask => masks::from_integer(e, &args[0], key.result),
            Self::WeighLanes => masks::weigh(e, &args[0], key.result),
            Self::TestHalves => masks::by_halves(e, key, &args[0]),
            Self::ReduceAsInteger => masks::reduce(e, key.op, &args[0]),
            Self::ReduceHalves => reduce::halves(e, key, &args[0]),
        }
    }
}
