//! Follows the machine's state through a sequence, going only by the instructions that a builder is given.

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{InstId, Type};

use crate::layout::at_scale;

#[derive(Default)]
pub(crate) struct State {
    /// The vectors that the machine is set up for, at their true length.
    vectors: Option<Type>,
    settings: u64,
}

impl State {
    /// Notes what an instruction sets, given any immediate of it. It says whether that is all that it does.
    pub(crate) fn set(&mut self, lowerings: &Lowerings, inst: InstId, count: Option<i64>, scale: u32) -> bool {
        if let Some(setter) = lowerings.states.setters.iter().find(|setter| setter.inst == inst) {
            self.settings = self.settings & !setter.replaces | setter.sets;
        } else if let Some(setter) = lowerings.states.vector_setters.iter().find(|setter| setter.inst == inst) {
            let longest = at_scale(setter.longest, scale);
            self.vectors = count.map_or(Some(longest), |count| longest.vector(longest.lanes().min(count as u32)));
        } else {
            return false;
        }
        true
    }

    /// How many times their written length an instruction's scalable types now have, unless it lacks what it needs.
    pub(crate) fn scale_of(&self, lowerings: &Lowerings, inst: InstId, scale: u32) -> Result<u32, String> {
        let instruction = &lowerings.instructions[usize::from(inst.0)];
        let needs = instruction.needs;
        let suits = |wanted: Type, held: Type| {
            let has_lanes = needs.is_any_length || at_scale(wanted, scale).lanes() == held.lanes();
            (!needs.heeds_element || wanted.element() == held.element()) && (!needs.heeds_lanes || has_lanes)
        };
        let has_vectors = needs.vectors.is_none_or(|wanted| self.vectors.is_some_and(|held| suits(wanted, held)));
        if !has_vectors || needs.settings & !self.settings != 0 {
            return Err(format!("the machine is not set up for `{}`", instruction.name));
        }
        Ok(match self.vectors.filter(|_| needs.is_any_length) {
            Some(held) if needs.heeds_lanes => held.lanes(),
            Some(_) => 1,
            None => scale,
        })
    }
}
