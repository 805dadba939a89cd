//! The instructions of any length that serve sliding registers: their constants, loads and stores.

use super::routes::register;
use crate::isa::transfers::{Holder, LaneRole, LaneTransfer, Route, RouteKind};
use crate::lower::ir::bits::{self, Bits};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;
use crate::{InstId, Register, Type};

/// The widths of lanes that hold whole bytes.
pub(super) const LANE_WIDTHS: [u32; 4] = [8, 16, 32, 64];

/// How a sliding register gets a constant.
pub(crate) enum LaneConstant {
    /// By an instruction on these vectors, from an immediate.
    Number(InstId, Type, i64),
    /// By an instruction on these vectors, from a word that holds this number.
    Splat(InstId, Type, i64),
    /// By a load of these bytes.
    Load(InstId),
}

impl<'a> Machine<'a> {
    pub(super) fn lane_transfers(self, lane_bits: u32) -> impl Iterator<Item = &'a LaneTransfer> {
        self.tables.transfers.lanes.iter().filter(move |it| it.lane_bits == lane_bits && self.truths.hold(it.when))
    }

    fn with_role(self, lane_bits: u32, role: LaneRole) -> Option<InstId> {
        self.lane_transfers(lane_bits).find(|it| it.role == role).map(|it| it.inst)
    }

    /// The legal vector with lanes of this width that covers the bits of `ty`.
    pub(super) fn in_lanes_of(self, lane_bits: u32, ty: Type) -> Option<Reg> {
        let ty = ty.with_element(Type::int(lane_bits)?).with_lanes(ty.bits().div_ceil(lane_bits))?;
        Some(Register { ty, class: self.legalizer.class_of(ty)? })
    }

    /// The route that copies as much of one sliding register as another has room for.
    pub(super) fn copy_between(self, to: Reg, from: Reg) -> Option<&'a Route> {
        let is_scalable = |holder: Holder| register(holder).ty.is_scalable();
        self.routes().find(|route| {
            matches!((route.kind, route.sources), (RouteKind::Moves(None), [Some(source), None])
                if is_scalable(source) && self.serves(source, from) && self.serves(route.result, to))
        })
    }

    /// The best way to put these bytes in a sliding register. Its own lanes come first, as they need no other state.
    pub(crate) fn lane_constant(self, ty: Type, bytes: &[u8]) -> Option<LaneConstant> {
        let (value, word_bits) = (Bits::from_bytes(bytes, ty.bits()), self.word()?.ty.bits());
        let as_splat = |width: u32| {
            let is_whole = ty.bits().is_multiple_of(width) && bits::repeats(value.words(), width, ty.bits());
            let is_one_lane = !ty.is_scalable() && ty.bits() < width && width == LANE_WIDTHS[0];
            let vectors = self.in_lanes_of(width, ty).filter(|_| is_whole || is_one_lane)?.ty;
            let lane = bits::get(value.words(), 0, width.min(ty.bits()));
            // The lanes of a mask are 0 and 1, and the machine is set up for as many bytes.
            Some(match width {
                1 => (width, vectors.with_element(Type::I8), lane as i64),
                _ => (width, vectors, bits::signed(lane, width) as i64),
            })
        };
        let splats = || [ty.element_bits()].into_iter().chain(LANE_WIDTHS).filter(|&it| it <= 64).filter_map(as_splat);
        let by_number = |(width, vectors, number)| {
            let takes_it =
                |it: &&LaneTransfer| matches!(it.role, LaneRole::Number(lo, hi) if (lo..=hi).contains(&number));
            Some(LaneConstant::Number(self.lane_transfers(width).find(takes_it)?.inst, vectors, number))
        };
        let by_word = |(width, vectors, number)| {
            let splat = self.with_role(width, LaneRole::Splat).filter(|_| width <= word_bits)?;
            Some(LaneConstant::Splat(splat, vectors, number))
        };
        let by_load = || Some(LaneConstant::Load(self.lane_access(ty, 8 * bytes.len() as u32, u32::MAX, false)?.0));
        splats().find_map(|splat| by_number(splat).or_else(|| by_word(splat))).or_else(by_load)
    }

    /// The instruction that loads or stores the low `bits` of a sliding register, and the vectors that it then works on.
    ///
    /// Its lanes are those of `ty`, unless the address is not known to be aligned for them.
    pub fn lane_access(self, ty: Type, bits: u32, alignment: u32, is_store: bool) -> Option<(InstId, Type)> {
        let width = ty.element_bits().min(alignment.saturating_mul(8)).max(LANE_WIDTHS[0]);
        let vectors = Type::int(width)?.vector(bits / width).filter(|it| it.bits() == bits && !ty.is_scalable())?;
        let inst = self.with_role(width, if is_store { LaneRole::Store } else { LaneRole::Load })?;
        self.vector_setter(vectors).map(|_| (inst, vectors))
    }
}
