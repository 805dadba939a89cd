//! The routes that one feature set has, and which registers they serve.

use alloc::vec::Vec;

use crate::isa::transfers::{Fill, Holder, Piece, Route, RouteKind, Supply};
use crate::lower::api::machine::Spill;
use crate::lower::ir::bits::{self, Bits};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;
use crate::{ClassId, InstId, Register};

/// A cost in these units leaves room to break ties.
pub(super) const UNIT: u32 = 16;

/// A route's cost, such that fewer steps win a tie.
pub(super) fn score(route: &Route) -> u32 {
    route.cost.saturating_mul(UNIT) + 1
}

pub(crate) fn register(Holder(class, ty): Holder) -> Reg {
    Register { ty, class }
}

impl<'a> Machine<'a> {
    pub(crate) fn routes(self) -> impl Iterator<Item = &'a Route> + Clone {
        self.tables.transfers.routes.iter().filter(move |route| self.truths.hold(route.when))
    }

    pub(super) fn pieces(self, route: &Route) -> &'a [Piece] {
        route.pieces.of(self.tables.transfers.pieces)
    }

    /// The class whose transfers serve a register, and the register's width if that matters there.
    pub(crate) fn storage(self, register: Reg) -> (ClassId, Option<u32>) {
        match self.tables.transfers.classes.get(usize::from(register.class.0)) {
            Some(row) => (row.home, row.is_by_width.then_some(register.ty.bits())),
            None => (register.class, None),
        }
    }

    /// Whether an instruction that declares `holder` can read or write the register.
    pub fn serves(self, Holder(class, ty): Holder, register: Reg) -> bool {
        let (home, width) = self.storage(register);
        class == home && width.is_none_or(|width| width == ty.bits())
    }

    /// The widest integer register of up to 64 bits. Shifts and masks in it do what no transfer does.
    pub fn word(self) -> Option<Reg> {
        let is_word = |ty: &crate::Type| ty.is_int() && !ty.is_vector() && ty.bits() <= u64::BITS;
        let ty = self.legalizer.legal_types().filter(is_word).max_by_key(|ty| ty.bits())?;
        Some(Register { ty, class: self.legalizer.class_of(ty)? })
    }

    /// The cheapest route that gives all of a register from another of its kind.
    pub(crate) fn copy(self, register: Reg) -> Option<&'a Route> {
        let copies = |route: &&Route| {
            matches!((route.kind, route.sources), (RouteKind::Moves(None), [Some(from), None])
                if self.serves(from, register) && self.fills(route, register))
        };
        self.routes().filter(copies).min_by_key(|route| (route.cost, route.result.1.bits()))
    }

    /// The routes that copy, load and store all of a register. The last two take as few bytes as they can.
    pub(crate) fn spill_routes(self, register: Reg) -> Option<[&'a Route; 3]> {
        let is_sliding = self.slides_in(register.class);
        let whole = |piece: &&Piece| is_sliding || piece.width >= register.ty.bits();
        let with_store = |load: &'a Route| {
            let (RouteKind::Loads(bits), true) = (load.kind, self.serves(load.result, register)) else { return None };
            let &Piece { to: 0, fill: Fill::Copy(_, at), .. } = self.pieces(load).iter().find(whole)? else {
                return None;
            };
            let stores = |store: &&Route| {
                let is_at_same_place = |it: &Piece| (it.to, it.fill) == (at, Fill::Copy(Supply::Source(0), 0));
                store.kind == RouteKind::Stores(bits)
                    && self.serves(store.result, register)
                    && self.pieces(store).iter().filter(whole).any(is_at_same_place)
            };
            Some((bits, load, self.routes().filter(stores).min_by_key(|store| store.cost)?))
        };
        let pairs = self.routes().filter_map(with_store);
        let (_, load, store) = pairs.min_by_key(|&(bits, load, _)| (bits, load.cost))?;
        Some([self.copy(register)?, load, store])
    }

    /// The instructions that a register allocator needs for a register.
    pub fn spill(self, register: Reg) -> Option<Spill<InstId>> {
        let [copy, load, store] = self.spill_routes(register)?;
        let RouteKind::Stores(bits) = store.kind else { unreachable!("the last is a store") };
        let is_scalable = store.result.1.is_scalable();
        Some(Spill { copy: copy.inst, load: load.inst, store: store.inst, bytes: bits as usize / 8, is_scalable })
    }

    /// The cheapest route that loads the low `bits` of a register, or that stores them.
    pub(crate) fn access(self, register: Reg, bits: u32, is_store: bool) -> Option<&'a Route> {
        let (kind, supply) = if is_store {
            (RouteKind::Stores(bits), Supply::Source(0))
        } else {
            (RouteKind::Loads(bits), Supply::Data)
        };
        let is_plain = |route: &&Route| {
            route.kind == kind
                && !route.result.1.is_scalable()
                && self.serves(route.result, register)
                && self.starts_with(route, supply, bits)
        };
        self.routes().filter(is_plain).min_by_key(|route| (route.cost, route.result.1.bits()))
    }

    /// The route of a load, and how many bits it reads. Routes are in the order of their instructions.
    fn load(self, inst: InstId) -> Option<(&'a Route, u32)> {
        let all = self.tables.transfers.routes;
        let route = &all[all.binary_search_by_key(&inst.0, |route| route.inst.0).ok()?];
        if let RouteKind::Loads(bits) = route.kind { Some((route, bits)) } else { None }
    }

    /// Whether a load puts what it reads in the low bits of its result.
    pub fn is_plain_load(self, inst: InstId) -> bool {
        self.load(inst).is_some_and(|(route, bits)| self.starts_with(route, Supply::Data, bits))
    }

    /// The register that a load gives from these bytes.
    pub(crate) fn loaded(self, inst: InstId, bytes: &[u8]) -> Vec<u8> {
        let (route, bits) = self.load(inst).expect("a constant is loaded by a load");
        let (data, mut result) = (Bits::from_bytes(bytes, bits), Bits::zero(route.result.1.bits()));
        for &Piece { to, width, fill } in self.pieces(route) {
            let bit = |at: u32| bits::get(data.words(), at, 1);
            for offset in 0..width {
                let value = match fill {
                    Fill::Zeros => 0,
                    Fill::Ones => 1,
                    Fill::Copy(_, from) => bit(from + offset),
                    Fill::Inverse(_, from) => bit(from + offset) ^ 1,
                    Fill::Repeat(_, from) => bit(from),
                };
                result.set(to + offset, 1, value);
            }
        }
        result.bytes().to_vec()
    }

    fn starts_with(self, route: &Route, supply: Supply, bits: u32) -> bool {
        self.pieces(route).first().is_some_and(|it| it.to == 0 && it.width >= bits && it.fill == Fill::Copy(supply, 0))
    }

    /// Whether a route gives all of a register from the low bits of its source.
    fn fills(self, route: &Route, register: Reg) -> bool {
        // A sliding register is longer than its least length, and so is a scalable copy of it.
        let is_longer = route.result.1.is_scalable() && self.slides_in(register.class);
        let bits = if is_longer { route.result.1.bits() } else { register.ty.bits() };
        self.serves(route.result, register) && self.starts_with(route, Supply::Source(0), bits)
    }
}
