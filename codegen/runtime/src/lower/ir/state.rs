//! Finds the instructions that set the machine up for another.

use core::iter;

use super::machine::Machine;
use super::step::Reg;
use crate::condition::ConditionId;
use crate::isa::states::{Needs, Setter, VectorSetter};
use crate::legalize::ClassKind;
use crate::lower::api::state::MachineState;
use crate::parts::Layout;
use crate::{ClassId, InstId, Type};

/// An instruction that sets some state.
#[derive(Clone, Copy, Debug)]
pub struct SetUp {
    pub inst: InstId,
    /// Its immediate, if it has one.
    pub count: Option<i64>,
    /// A register that it overwrites, if it does.
    pub scratch: Option<Reg>,
}

impl<'a> Machine<'a> {
    /// How many times their least length scalable vectors are known to have.
    pub fn least_scale(self) -> u32 {
        self.tables.states.scales.iter().find(|&&(_, when)| self.holds(when)).map_or(1, |&(scale, _)| scale)
    }

    /// Whether lanes move by slides in the registers of a class.
    #[inline]
    pub fn slides_in(self, class: ClassId) -> bool {
        let home = self.tables.transfers.classes.get(usize::from(class.0)).map_or(class, |row| row.home);
        self.legalizer.class_kind(home) == ClassKind::Sliding
    }

    /// The instruction that sets the machine up for these vectors, in as little of a register as will hold them.
    pub fn vector_setter(self, vectors: Type) -> Option<&'a VectorSetter> {
        let (all, width, lanes) = (self.tables.states.vector_setters, vectors.element_bits(), vectors.lanes());
        let from_width = &all[all.partition_point(|setter| setter.longest.element_bits() < width)..];
        let scale = if vectors.is_scalable() { 1 } else { self.least_scale() };
        let serves = |setter: &&VectorSetter| match setter.counts {
            Some((least, most)) => {
                !vectors.is_scalable() && (least..=most.min(setter.longest.lanes() * scale)).contains(&lanes)
            }
            None => setter.longest == vectors,
        };
        let of_width = from_width.iter().take_while(|setter| setter.longest.element_bits() == width);
        of_width.filter(serves).find(|setter| self.holds(setter.when))
    }

    fn setter(self, setting: u64) -> Option<&'a Setter> {
        self.tables.states.setters.iter().find(|setter| setter.sets == setting && self.holds(setter.when))
    }

    /// The conditions of the setters that an instruction on these vectors needs, unless one is missing.
    pub(crate) fn setter_conditions(
        self,
        needs: &Needs,
        vectors: Option<Type>,
    ) -> impl Iterator<Item = Option<ConditionId>> {
        let of_vectors = vectors.map(|vectors| self.vector_setter(vectors).map(|setter| setter.when));
        of_vectors.into_iter().chain(bits(needs.settings).map(move |it| self.setter(it).map(|setter| setter.when)))
    }

    /// Visits each instruction that must come before `inst`, and notes in `state` what it sets.
    ///
    /// `vectors` are those that `inst` works on, unless it declares them itself.
    pub fn set_up(self, state: &mut MachineState, inst: InstId, vectors: Option<Type>, mut visit: impl FnMut(SetUp)) {
        let Some(needs) = self.tables.states.needs_of(inst) else { return };
        let mut add = |inst: InstId, count| {
            let result = self.tables.instructions[usize::from(inst.0)].results.of(self.tables.slots).first();
            let scratch = result.and_then(|slot| Layout::new(self.legalizer, slot.ty).ok()).map(Layout::register);
            visit(SetUp { inst, count, scratch });
        };
        for setter in bits(needs.settings & !state.settings).filter_map(|setting| self.setter(setting)) {
            state.settings = state.settings & !setter.replaces | setter.sets;
            add(setter.inst, None);
        }
        if let Some(wanted) = vectors.or(needs.vectors).filter(|&wanted| !serves(state.vectors, needs, wanted))
            && let Some(setter) = self.vector_setter(wanted)
        {
            state.vectors = Some(wanted);
            add(setter.inst, setter.counts.map(|_| wanted.lanes().into()));
        }
    }

    /// The vectors to set up for `inst`. They are those of a `later` instruction, if they will do for both.
    pub(crate) fn shared_vectors(self, inst: InstId, own: Option<Type>, later: Option<Type>) -> Option<Type> {
        let needs = self.tables.states.needs_of(inst)?;
        let wanted = own.or(needs.vectors)?;
        later.filter(|_| serves(later, needs, wanted)).or(Some(wanted))
    }

    /// What the changes of state between these instructions cost. The first set-up is free, since the code around
    /// them will mostly share it.
    pub(crate) fn cost_of_changes(self, instructions: impl Iterator<Item = (InstId, Option<Type>)>) -> u32 {
        let (mut state, mut cost) = (MachineState::UNKNOWN, 0_u32);
        for (inst, vectors) in instructions.take_while(|_| !self.tables.states.needs.is_empty()) {
            let before = state;
            self.set_up(&mut state, inst, vectors, |SetUp { inst, .. }| {
                let setter = self.tables.states.setters.iter().find(|setter| setter.inst == inst);
                if setter.map_or(before.vectors.is_some(), |setter| before.settings & setter.replaces != 0) {
                    cost = cost.saturating_add(self.tables.instructions[usize::from(inst.0)].cost);
                }
            });
        }
        cost
    }
}

/// Whether the machine, as it is set up, does for an instruction that wants these vectors.
fn serves(held: Option<Type>, needs: &Needs, wanted: Type) -> bool {
    held.is_some_and(|held| {
        (!needs.heeds_element || held.element() == wanted.element())
            && (!needs.heeds_lanes || held.with_element(wanted) == wanted)
    })
}

/// Each bit of a set, alone.
fn bits(set: u64) -> impl Iterator<Item = u64> {
    let rests = iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}
