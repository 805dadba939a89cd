//! Finds the cheapest transfers for a constant.
//!
//! It works backwards. A route that can give the constant says which bits its source must have, and those are the next
//! goal. The chain ends at a route with no source: one of immediates alone, or a load.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::routes::{UNIT, register, score};
use crate::isa::transfers::{Fill, Piece, Route, RouteKind, Supply};
use crate::lower::ir::bits::{self, Bits};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;

/// The most routes in a chain. Four fill 64 bits from immediates of 16.
const LONGEST_CHAIN: usize = 4;
/// A load loses a tie, as it also takes room in the pool.
const POOL_SCORE: u32 = UNIT / 2;

/// Routes in the order in which they run, each with its immediate or its bits in memory.
pub(crate) type Chain<'a> = SmallVec<[(&'a Route, Bits); LONGEST_CHAIN]>;

/// Some bits of a register. The others may hold anything, and are zero in `value`.
#[derive(Clone)]
struct Goal {
    value: Bits,
    care: Bits,
}

impl Goal {
    fn any(width: u32) -> Self {
        Self { value: Bits::zero(width), care: Bits::zero(width) }
    }

    fn exactly(value: Bits) -> Self {
        let mut care = Bits::zero(value.width());
        care.fill(0, value.width());
        Self { value, care }
    }

    fn count(&self) -> u32 {
        self.care.words().iter().map(|word| u128::from_le_bytes(*word).count_ones()).sum()
    }

    fn get(&self, at: u32, width: u32) -> (u128, u128) {
        (bits::get(self.value.words(), at, width), bits::get(self.care.words(), at, width))
    }

    /// Asks for more bits, unless they contradict those that it has.
    fn require(&mut self, at: u32, width: u32, (value, care): (u128, u128)) -> Option<()> {
        let (old_value, old_care) = self.get(at, width);
        ((old_value ^ value) & old_care & care == 0).then(|| {
            self.value.set(at, width, old_value | value & care);
            self.care.set(at, width, old_care | care);
        })
    }
}

/// What makes one chain better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Preference {
    Cheapest,
    /// In a whole function, a load waits for nothing, so it is better than several steps of any cost.
    Shortest,
}

/// The routes with which a chain may start, cheapest first.
pub(crate) fn starts(machine: Machine<'_>) -> Vec<Route> {
    let is_start = |route: &&Route| match route.kind {
        RouteKind::Stores(_) => false,
        // No pool is as long as a scalable vector may be.
        RouteKind::Loads(_) => !route.result.1.is_scalable(),
        _ => route.sources[0].is_none(),
    };
    let mut starts: Vec<_> = machine.routes().filter(is_start).copied().collect();
    starts.sort_by_key(score_of_start);
    starts
}

fn score_of_start(route: &Route) -> u32 {
    score(route) + if matches!(route.kind, RouteKind::Loads(_)) { POOL_SCORE } else { 0 }
}

/// The best chain that puts these bytes in a register, from one of the machine's [`starts`].
pub(crate) fn chain<'a>(
    machine: Machine<'a>,
    starts: &'a [Route],
    register: Reg,
    bytes: &[u8],
    preference: Preference,
) -> Option<Chain<'a>> {
    let goal = Goal::exactly(Bits::from_bytes(bytes, register.ty.bits()));
    // Short chains come first, since each that is found rules out most of the longer ones.
    let (mut best, mut bound) = (None, u32::MAX);
    for length in 1..=LONGEST_CHAIN {
        if length > 1 && bound <= length as u32 * UNIT || best.is_some() && preference == Preference::Shortest {
            break;
        }
        if let Some((chain, score)) = cheapest((machine, starts), register, &goal, length, bound) {
            (best, bound) = (Some(chain), score);
        }
    }
    best
}

/// The cheapest chain of at most `length` routes, with its score, if that is below `bound`.
///
/// `starts` are the routes with no source.
fn cheapest<'a>(
    (machine, starts): (Machine<'a>, &'a [Route]),
    to: Reg,
    goal: &Goal,
    length: usize,
    mut bound: u32,
) -> Option<(Chain<'a>, u32)> {
    let gives = |route: &&Route| machine.serves(route.result, to) && !matches!(route.kind, RouteKind::Stores(_));
    let mut best = None;
    for route in starts.iter().take_while(|route| score_of_start(route) < bound).filter(gives) {
        if let Some((data, _)) = demands(machine, route, goal) {
            best = Some(Chain::from_iter([(route, data)]));
            break;
        }
    }
    bound = best.as_ref().map_or(bound, |chain| score_of_start(chain[0].0));
    if length == 1 || bound <= 2 * UNIT {
        return best.map(|chain| (chain, bound));
    }
    for route in machine.routes().filter(gives) {
        let [Some(source), None] = route.sources else { continue };
        // Taking a part of a wider vector, or a copy, only asks for the same again.
        let is_idle = route.cost == 0 || source.1.is_vector() && source.1.bits() > route.result.1.bits();
        if !is_idle
            && score(route) + UNIT < bound
            && let Some((data, inner)) = demands(machine, route, goal)
            && (source.0 != route.result.0 || inner.count() < goal.count() || matches!(route.kind, RouteKind::Adds(_)))
            && let Some((mut chain, rest)) =
                cheapest((machine, starts), register(source), &inner, length - 1, bound - score(route))
        {
            chain.push((route, data));
            (best, bound) = (Some(chain), rest + score(route));
        }
    }
    best.map(|chain| (chain, bound))
}

/// The data with which a route meets a goal, and what its source must then hold.
fn demands(machine: Machine<'_>, route: &Route, goal: &Goal) -> Option<(Bits, Goal)> {
    let data_bits = match route.kind {
        RouteKind::Adds(width) => return addends(width, goal).filter(|_| goal.value.width() == route.result.1.bits()),
        RouteKind::Immediate(width, _) | RouteKind::Loads(width) => width,
        RouteKind::Moves(_) | RouteKind::Stores(_) => 1,
    };
    let mut data = Goal::any(data_bits);
    let (mut source, mut covered) = (Goal::any(route.sources[0].map_or(1, |source| source.1.bits())), 0);
    for &Piece { to, width, fill } in machine.pieces(route) {
        for (offset, width) in bits::chunks(width.min(goal.value.width().saturating_sub(to))) {
            let (value, care) = goal.get(to + offset, width);
            let mut require = |supply, at, width, bits| match supply {
                Supply::Data => data.require(at, width, bits),
                Supply::Source(_) => source.require(at, width, bits),
            };
            match fill {
                _ if care == 0 => {}
                Fill::Zeros => (value == 0).then_some(())?,
                Fill::Ones => (value == care).then_some(())?,
                Fill::Copy(supply, from) => require(supply, from + offset, width, (value, care))?,
                Fill::Inverse(supply, from) => require(supply, from + offset, width, (!value, care))?,
                Fill::Repeat(supply, bit) if value == 0 || value == care => {
                    require(supply, bit, 1, (u128::from(value != 0), 1))?;
                }
                Fill::Repeat(..) => return None,
            }
            covered += care.count_ones();
        }
    }
    (covered == goal.count()).then_some((data.value, source))
}

/// An immediate of `width` bits, and a number without those low bits, whose sum is the goal.
fn addends(width: u32, goal: &Goal) -> Option<(Bits, Goal)> {
    let whole = goal.value.width();
    let value = (whole <= u64::BITS).then(|| goal.get(0, whole).0)?;
    let low = bits::signed(value, width);
    let [mut data, mut rest] = [width, whole].map(Bits::zero);
    data.set(0, width, low as u128);
    rest.set(0, whole, value.wrapping_sub(low as u128));
    (low != 0).then(|| (data, Goal::exactly(rest)))
}
