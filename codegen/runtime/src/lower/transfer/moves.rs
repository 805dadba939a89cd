//! Finds the cheapest transfers for a move of bits.
//!
//! Bits that need nothing around them take the shortest path through the routes of one source. Bits that go into a
//! register take a route of two sources, whose second is first built in the same way. Whatever is left is done in a
//! word by shifts and masks, or in two halves. In a sliding register, bits first slide to or from its first lane.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::plan::{Action, Link, Plan};
use super::routes::{UNIT, register, score};
use super::slides::Slides;
use crate::Op;
use crate::isa::transfers::{Fill, Route, RouteKind, Supply};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;

/// A place in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot(pub Reg, pub u32);

/// A move of `width` bits, without its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trip {
    pub from: Spot,
    pub to: Spot,
    pub width: u32,
    /// Below this bit, the rest of the result comes from another register. It is 0 if the rest may hold anything.
    pub kept: u32,
}

impl Trip {
    fn alone(from: Spot, to: Spot, width: u32) -> Self {
        Self { from, to, width, kept: 0 }
    }
}

/// The plan for a move. Its last step is a transfer, so that it can write a register of the class that was asked for.
pub(crate) fn plan(machine: Machine<'_>, trip: Trip) -> Option<Plan> {
    let moves = machine.routes().filter(|route| matches!(route.kind, RouteKind::Moves(_)));
    let (of_one_source, of_two_sources) = moves.partition(|route| route.sources[1].is_none());
    let mut planner =
        Planner { machine, word: machine.word(), of_one_source, of_two_sources, known: HashMap::default() };
    let mut plan = planner.plan(trip)?;
    if !matches!(plan.steps.last(), Some(Action::Route(..) | Action::Slide { .. })) {
        plan.push(Action::Route(*machine.copy(trip.to.0)?, [plan.result; 2]));
    }
    Some(plan)
}

struct Planner<'a> {
    machine: Machine<'a>,
    word: Option<Reg>,
    /// The routes that move bits. A plan goes through them many times.
    of_one_source: Vec<&'a Route>,
    of_two_sources: Vec<&'a Route>,
    /// A trip that is being planned has no plan here, which ends circles.
    known: HashMap<Trip, Option<Plan>, FxBuildHasher>,
}

/// A route of two sources, as a way to replace one stretch of a register.
struct Insertion<'a> {
    route: &'a Route,
    /// The position of the source that supplies the stretch.
    position: usize,
    stretch: Range<u32>,
    stretch_source: Spot,
    /// What the other source supplies, perhaps with the stretch in its middle.
    rest: Range<u32>,
    rest_source: Spot,
}

impl<'a> Planner<'a> {
    fn plan(&mut self, mut trip: Trip) -> Option<Plan> {
        if trip.to.1 == 0 && trip.kept == trip.width {
            trip.kept = 0;
        }
        if let Some(known) = self.known.get(&trip) {
            return known.clone();
        }
        self.known.insert(trip, None);
        let direct = self.by_slides(trip).or_else(|| match trip.kept {
            0 => self.path(trip).or_else(|| self.onto_zeros(trip)),
            _ => self.insert(trip),
        });
        let plan = direct.or_else(|| self.in_halves(trip));
        self.known.insert(trip, plan.clone());
        plan
    }

    /// A move to or from a sliding register, unless it concerns only the first lane of that.
    fn by_slides(&mut self, trip: Trip) -> Option<Plan> {
        let Trip { from: Spot(from, from_bit), to: Spot(to, to_bit), width, kept } = trip;
        let slides_in = |register: Reg| self.machine.slides_in(register.class) && !register.ty.is_scalable();
        let (machine, from_slides, to_slides, mut plan) = (self.machine, slides_in(from), slides_in(to), Plan::STAY);
        let end = to_bit + width;

        let edges = from_bit | to_bit | if end < kept { end } else { 0 };
        let mut tiling = Slides::all(machine).filter(|it| from_slides && to_slides && edges % it.lane_bits == 0);
        // The register's own lanes are the likeliest to need no other state.
        let own = tiling.clone().rfind(|it| it.lane_bits <= to.ty.element_bits());
        if let Some(slides) = own.or_else(|| tiling.next()) {
            slides.take(&mut plan, Link::From, from, from_bit, to)?;
            return slides.put(&mut plan, to, (to_bit, end), kept).map(|_| plan);
        }

        if let Some(slides) = Slides::around(machine, from_bit, width).filter(|_| from_slides)
            && from_bit >= slides.lane_bits
        {
            let (lane, within) = (slides.one_lane()?, from_bit % slides.lane_bits);
            let first_lane = slides.take(&mut plan, Link::From, from, from_bit - within, lane)?;
            plan.append(&self.plan(Trip { from: Spot(lane, within), ..trip })?, first_lane, Link::Into);
            return Some(plan);
        }

        let slides = Slides::around(machine, to_bit, width).filter(|_| to_slides)?;
        let (lane, within) = (slides.one_lane()?, to_bit % slides.lane_bits);
        let stretch = to_bit - within..to_bit - within + slides.lane_bits;
        (stretch.start > 0 || kept > stretch.end).then_some(())?;
        plan = match kept {
            0 => self.plan(Trip::alone(trip.from, Spot(lane, within), width))?,
            _ => self.changed_stretch(stretch.clone(), Spot(lane, 0), trip)?,
        };
        let first_lane = plan.result;
        slides.resized(&mut plan, first_lane, lane, to)?;
        slides.put(&mut plan, to, (stretch.start, stretch.end), kept).map(|_| plan)
    }

    /// The shortest path through routes of one source, and through shifts of a word.
    fn path(&self, Trip { from, to, width, .. }: Trip) -> Option<Plan> {
        let place = |Spot(register, bit)| (self.machine.storage(register), bit);
        let mut reached: Vec<(Spot, Option<(usize, Action)>)> = vec![(from, None)];
        let mut queue = BinaryHeap::from([Reverse((0_u32, 0))]);
        let mut least = HashMap::<_, _, FxBuildHasher>::from_iter([(place(from), 0)]);
        while let Some(Reverse((so_far, position))) = queue.pop() {
            let spot = reached[position].0;
            if place(spot) == place(to) {
                let trail = core::iter::successors(reached[position].1, |&(earlier, _)| reached[earlier].1);
                let mut plan = Plan::STAY;
                for (_, action) in trail.collect::<Vec<_>>().into_iter().rev() {
                    plan.append(
                        &Plan { steps: vec![action], result: Link::Step(0), score: 0 },
                        plan.result,
                        Link::Into,
                    );
                }
                return Some(plan);
            }
            if least[&place(spot)] < so_far {
                continue;
            }
            self.for_each_hop(spot, width, to.1, |next, action, added| {
                let total = so_far.saturating_add(added);
                if least.get(&place(next)).is_none_or(|&known| total < known) {
                    least.insert(place(next), total);
                    queue.push(Reverse((total, reached.len())));
                    reached.push((next, Some((position, action))));
                }
            });
        }
        None
    }

    /// Visits each spot that one step takes these bits to, with that step and its score.
    fn for_each_hop(&self, Spot(held, bit): Spot, width: u32, goal: u32, mut visit: impl FnMut(Spot, Action, u32)) {
        let reads_it = |route: &&&Route| route.sources[0].is_some_and(|source| self.machine.serves(source, held));
        for &route in self.of_one_source.iter().filter(reads_it) {
            for piece in self.machine.pieces(route) {
                if let Fill::Copy(_, from) = piece.fill
                    && (from <= bit && bit + width <= from + piece.width)
                {
                    let next = Spot(register(route.result), piece.to + bit - from);
                    visit(next, Action::Route(*route, [Link::From; 2]), score(route));
                }
            }
        }
        let Some(word) = self.word_like(held).filter(|word| bit + width <= word.ty.bits()) else { return };
        // From one of these places, a transfer of a lane can reach the goal.
        let wanted = (goal % 8..word.ty.bits()).step_by(8).chain([0]);
        for next in wanted.filter(|&next| next != bit && next + width <= word.ty.bits()) {
            let op = if next < bit { Op::LShr } else { Op::Shl };
            let shift = Action::WithNumber(op, Link::From, next.abs_diff(bit).into());
            visit(Spot(word, next), shift, Plan::OPERATION_SCORE);
        }
    }

    /// The word, if this register is of its kind.
    fn word_like(&self, register: Reg) -> Option<Reg> {
        self.word.filter(|&word| self.machine.storage(word) == self.machine.storage(register))
    }

    /// Some places are reached only by a route of two sources, whose other source needs some value.
    fn onto_zeros(&mut self, trip: Trip) -> Option<Plan> {
        let kept = Some(trip.to.0.ty.bits()).filter(|&whole| whole > trip.width)?;
        let inserted = self.insert(Trip { kept, ..trip })?;
        let mut plan = Plan::STAY;
        let zeros = plan.push(Action::Zeros(trip.to.0));
        plan.append(&inserted, Link::From, zeros);
        Some(plan)
    }

    fn insert(&mut self, trip: Trip) -> Option<Plan> {
        let both_ways = self.of_two_sources.iter().flat_map(|&route| [(route, 0), (route, 1)]);
        let mut insertions: Vec<_> = both_ways.filter_map(|(route, at)| self.insertion(route, at, trip)).collect();
        insertions.sort_by_key(|insertion| insertion.stretch.len());

        let mut best: Option<Plan> = None;
        let mut consider = |least: u32, make: &mut dyn FnMut() -> Option<Plan>| {
            if best.as_ref().is_none_or(|best| least < best.score) {
                best = best.take().into_iter().chain(make()).min_by_key(|plan| plan.score);
            }
        };
        for insertion in &insertions {
            let inner = if insertion.stretch.len() == trip.width as usize { 0 } else { UNIT };
            consider(score(insertion.route) + inner, &mut || self.by_insertion(insertion, trip));
        }
        consider(2 * UNIT, &mut || self.in_word(trip));
        best
    }

    /// What a route does, if its source at `position` replaces a stretch that holds the trip's bits.
    fn insertion(&self, route: &'a Route, position: usize, trip: Trip) -> Option<Insertion<'a>> {
        let [Some(first), Some(second)] = route.sources else { return None };
        self.machine.serves(route.result, trip.to.0).then_some(())?;
        let (mut stretch, mut rest, mut covered) = (None, None::<(Range<u32>, u32)>, 0);
        for piece in self.machine.pieces(route).iter().take_while(|piece| piece.to < trip.kept) {
            let Fill::Copy(Supply::Source(source), from) = piece.fill else { return None };
            (piece.to == covered).then_some(())?;
            covered = trip.kept.min(piece.to + piece.width);
            match (usize::from(source) == position, &mut stretch, &mut rest) {
                (true, None, _) => stretch = Some((piece.to..covered, from)),
                (false, _, None) => rest = Some((piece.to..covered, from)),
                (false, _, Some((span, start))) if from + span.start == *start + piece.to => span.end = covered,
                _ => return None,
            }
        }
        let ((stretch, stretch_from), (rest, rest_from)) = stretch.zip(rest).filter(|_| covered == trip.kept)?;
        let sources = [first, second].map(register);
        (stretch.start <= trip.to.1 && trip.to.1 + trip.width <= stretch.end).then_some(Insertion {
            route,
            position,
            stretch,
            stretch_source: Spot(sources[position], stretch_from),
            rest,
            rest_source: Spot(sources[1 - position], rest_from),
        })
    }

    fn by_insertion(&mut self, insertion: &Insertion<'_>, trip: Trip) -> Option<Plan> {
        let Insertion { route, position, ref stretch, stretch_source, ref rest, rest_source } = *insertion;
        let mut plan = self.changed_stretch(stretch.clone(), stretch_source, trip)?;
        let mut sources = [plan.result; 2];
        let kept = self.plan(Trip::alone(Spot(trip.to.0, rest.start), rest_source, rest.end - rest.start))?;
        sources[1 - position] = plan.append(&kept, Link::Into, Link::Into);
        plan.push(Action::Route(*route, sources));
        Some(plan)
    }

    /// Puts a stretch of the result at `spot`: the trip's bits, and around them those that are kept.
    fn changed_stretch(&mut self, stretch: Range<u32>, spot: Spot, trip: Trip) -> Option<Plan> {
        let width = stretch.end - stretch.start;
        if width == trip.width {
            return self.plan(Trip::alone(trip.from, spot, width));
        }
        let mut plan = Plan::STAY;
        let old = self.plan(Trip::alone(Spot(trip.to.0, stretch.start), spot, width))?;
        let old = plan.append(&old, Link::Into, Link::Into);
        let to = Spot(spot.0, spot.1 + trip.to.1 - stretch.start);
        plan.append(&self.plan(Trip { to, kept: spot.1 + width, ..trip })?, Link::From, old);
        Some(plan)
    }

    /// Merges the bits by masks, in a register that is a word or that fits in one.
    fn in_word(&mut self, trip: Trip) -> Option<Plan> {
        let word = self.word.filter(|word| trip.kept <= word.ty.bits())?;
        if self.word_like(trip.to.0).is_none() {
            let mut plan = self.changed_stretch(0..trip.kept, Spot(word, 0), trip)?;
            let back = self.plan(Trip::alone(Spot(word, 0), Spot(trip.to.0, 0), trip.kept))?;
            plan.append(&back, plan.result, Link::Into);
            return Some(plan);
        }
        let ones = |width: u32| u64::MAX >> (u64::BITS - width);
        let mask = ones(trip.width) << trip.to.1;
        let mut plan = self.plan(Trip::alone(trip.from, Spot(word, trip.to.1), trip.width))?;
        let new = plan.push(Action::WithNumber(Op::And, plan.result, mask));
        let old = plan.push(Action::WithNumber(Op::And, Link::Into, !mask & ones(word.ty.bits())));
        plan.push(Action::Or(old, new));
        Some(plan)
    }

    /// Parts the bits at the roundest position that they span, in either register.
    fn in_halves(&mut self, trip: Trip) -> Option<Plan> {
        let roundness = |&low: &u32| (trip.from.1 + low).trailing_zeros().max((trip.to.1 + low).trailing_zeros());
        let low = (1..trip.width).max_by_key(roundness)?;
        let mut plan = self.plan(Trip { width: low, ..trip })?;
        let high = self.plan(Trip {
            from: Spot(trip.from.0, trip.from.1 + low),
            to: Spot(trip.to.0, trip.to.1 + low),
            width: trip.width - low,
            kept: if trip.kept == 0 { trip.to.0.ty.bits() } else { trip.kept },
        })?;
        plan.append(&high, Link::From, plan.result);
        Some(plan)
    }
}
