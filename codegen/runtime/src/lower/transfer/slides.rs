//! Plans the moves of a register whose lanes slide. Other routes reach only its first lane.

use super::lanes::LANE_WIDTHS;
use super::plan::{Action, Link, Plan};
use crate::Type;
use crate::isa::transfers::LaneRole;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::step::Reg;

/// Adds steps on lanes of one width to a plan.
#[derive(Clone, Copy)]
pub(super) struct Slides<'a> {
    machine: Machine<'a>,
    pub lane_bits: u32,
}

impl<'a> Slides<'a> {
    /// Each width of lanes that can slide, narrowest first.
    pub(super) fn all(machine: Machine<'a>) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let slides =
            move |&width: &u32| machine.lane_transfers(width).any(|it| matches!(it.role, LaneRole::SlideUp(_)));
        LANE_WIDTHS.into_iter().filter(slides).map(move |lane_bits| Self { machine, lane_bits })
    }

    /// The narrowest lanes of which one holds all of these bits.
    pub(super) fn around(machine: Machine<'a>, first: u32, width: u32) -> Option<Self> {
        Self::all(machine).find(|it| first % it.lane_bits + width <= it.lane_bits)
    }

    /// The register of one such lane.
    pub(super) fn one_lane(self) -> Option<Reg> {
        self.machine.in_lanes_of(self.lane_bits, Type::int(self.lane_bits)?)
    }

    /// The low bits of a value, in a register of another group.
    pub(super) fn resized(self, plan: &mut Plan, value: Link, from: Reg, to: Reg) -> Option<Link> {
        plan.result = value;
        if self.machine.storage(from) != self.machine.storage(to) {
            plan.push(Action::Route(*self.machine.copy_between(to, from)?, [value; 2]));
        }
        Some(plan.result)
    }

    /// The bits of a value from `first` on, in the low bits of a register like `to`.
    pub(super) fn take(self, plan: &mut Plan, value: Link, from: Reg, first: u32, to: Reg) -> Option<Link> {
        let lowered = if first == 0 { value } else { self.slide(plan, LaneRole::SlideDown, from, [value; 2], first)? };
        self.resized(plan, lowered, from, to)
    }

    /// Puts the low bits of the plan's result, which is in a register like `to`, at these bits. Below `kept`, the other
    /// bits are those of [`Link::Into`].
    pub(super) fn put(self, plan: &mut Plan, to: Reg, (first, end): (u32, u32), kept: u32) -> Option<Link> {
        let mut result = plan.result;
        if first > 0 {
            let below = if kept == 0 { plan.push(Action::Zeros(self.lanes_of(to)?)) } else { Link::Into };
            result = self.slide(plan, LaneRole::SlideUp, to, [below, result], first)?;
        }
        if end < kept {
            let above = self.slide(plan, LaneRole::SlideDown, to, [Link::Into; 2], end)?;
            result = self.slide(plan, LaneRole::SlideUp, to, [result, above], end)?;
        }
        Some(result)
    }

    fn lanes_of(self, register: Reg) -> Option<Reg> {
        self.machine.in_lanes_of(self.lane_bits, register.ty)
    }

    fn slide(
        self,
        plan: &mut Plan,
        direction: fn(Option<u32>) -> LaneRole,
        register: Reg,
        sources: [Link; 2],
        bits: u32,
    ) -> Option<Link> {
        let count = bits / self.lane_bits;
        let reaches = |role: LaneRole| match role {
            LaneRole::SlideDown(most) | LaneRole::SlideUp(most) => {
                role == direction(most) && most.is_none_or(|most| count <= most)
            }
            _ => false,
        };
        let inst = self.machine.lane_transfers(self.lane_bits).find(|it| reaches(it.role))?.inst;
        Some(plan.push(Action::Slide { inst, register: self.lanes_of(register)?, sources, count }))
    }
}
