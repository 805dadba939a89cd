//! The obligations of a matcher for masks.

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::lower::inspect::{Matcher, Template};
use tdgen_runtime::lower::{Form, Machine};
use tdgen_runtime::{Op, Type};

use super::recording::Recording;
use super::registers::{Malformed, Registers};
use super::scratch::Scratch;
use super::wires::{Draft, Wires};
use crate::layout::parts_of;
use crate::obligation::{Domain, Obligation};
use crate::program::{Builder, Program, StepId, StepKind};

/// The positions of the unknowns that stand for any mask. The two sources come before them.
const INDICES: StepId = 2;
const POISON_LANES: StepId = 3;

/// The shuffles of one legal type, from one source or from two.
pub(super) struct Shuffles<'s, 'a> {
    pub lowerings: &'a Lowerings,
    pub machine: Machine<'s>,
    pub ty: Type,
    pub has_two_sources: bool,
}

impl Shuffles<'_, '_> {
    /// One obligation, or for a family one for each member.
    pub(super) fn obligations(&self, matcher: &Matcher<'_>) -> Result<Vec<Obligation>, Malformed> {
        let (Matcher::Fixed(_, template) | Matcher::Family { template, .. } | Matcher::Any { template, .. }) = matcher;
        let sources = [[parts_of(self.machine, self.ty), parts_of(self.machine, self.ty)].concat()];
        let recording = Recording::of_template(self.machine, self.ty, template, &sources);
        let by_mask = |mask: &[Option<u32>], number: i64, width: u32| {
            let mut draft = Draft::new(self.lowerings, vec![(self.ty.as_int(), Domain::Bits); 2]);
            let mut source = draft.builder.clone();
            let result = source.push(self.ty.as_int(), StepKind::Shuffle(mask.to_vec()), self.sources().to_vec());
            let mut scratch = Scratch::new([draft.literal(&i128::from(number).to_le_bytes(), width)]);
            scratch.run(&mut draft, &template.work);
            self.obligation(draft, source.finish(vec![result]), &recording, &scratch)
        };
        match *matcher {
            Matcher::Fixed(ref mask, _) => Ok(vec![by_mask(mask, 0, 0)?]),
            Matcher::Family { ref members, width, .. } => {
                members.iter().map(|(number, mask)| by_mask(mask, *number, width)).collect()
            }
            Matcher::Any { form, lanes, lane_bits, .. } => {
                Ok(vec![self.any(form, lanes, lane_bits, template, &recording)?])
            }
        }
    }

    fn sources(&self) -> [StepId; 2] {
        [0, self.has_two_sources.into()]
    }

    fn any(
        &self,
        form: Form,
        lanes: u32,
        lane_bits: u32,
        template: &Template<'_>,
        recording: &Recording,
    ) -> Result<Obligation, Malformed> {
        let vector = |bits| Type::int(bits).and_then(|lane| lane.vector(lanes)).expect("a matcher works on a type");
        let view = vector(self.ty.bits() / lanes);
        let choice = match form {
            Form::Choices => (vector(1), Domain::Bits),
            _ => (vector(8), Domain::Mask(lanes << u32::from(self.has_two_sources))),
        };
        let unknowns = vec![(view, Domain::Bits), (view, Domain::Bits), choice, (vector(1), Domain::Bits)];
        let mut draft = Draft::new(self.lowerings, unknowns);

        let ([a, b], mut source) = (self.sources(), draft.builder.clone());
        let mut result = match form {
            Form::Choices => source.apply(Op::Select, &[INDICES, a, b]),
            _ => source.operation(Op::Shuffle, vec![a, b, INDICES], view),
        };
        // Only these forms write a poison lane as something that no other mask has.
        if let Form::Swizzle | Form::TwoSwizzles = form {
            let poison = source.poison(view);
            result = source.apply(Op::Select, &[POISON_LANES, poison, result]);
        }

        let constants = constants(&mut draft.builder, form, lanes);
        let widened = |constant| draft.builder.resize(Op::SExt, constant, vector(lane_bits));
        let constants: Vec<StepId> = constants.into_iter().map(widened).collect();
        let mut scratch =
            Scratch::new(constants.into_iter().map(|constant| draft.wires(constant)).collect::<Vec<Wires>>());
        let guard = scratch.run(&mut draft, &template.work);
        draft.builder.require(guard);
        self.obligation(draft, source.finish(vec![result]), recording, &scratch)
    }

    fn obligation(
        &self,
        mut draft: Draft<'_>,
        source: Program,
        recording: &Recording,
        scratch: &Scratch,
    ) -> Result<Obligation, Malformed> {
        let inputs = self.sources().map(|source| draft.value(&draft.wires(source), self.ty));
        let mut registers = Registers::run(draft, self.lowerings, self.machine, recording, &inputs, scratch)?;
        let result = registers.read_parts(&recording.results, self.ty)?;
        let result = registers.draft.value(&registers.draft.wires(result), source.steps[source.results[0]].ty);
        Ok(registers.draft.obligation(source, result))
    }
}

/// The constants in which a form gives the mask.
fn constants(builder: &mut Builder<'_>, form: Form, lanes: u32) -> Vec<StepId> {
    let sides = match form {
        Form::Indices | Form::Choices => return vec![INDICES],
        Form::Swizzle => 0..1,
        Form::TwoSwizzles => 0..2,
    };
    let from_side = |side: u32| {
        let own = builder.apply_with_number(Op::Sub, INDICES, (side * lanes).into());
        let is_foreign = builder.apply_with_number(Op::ICmpUge, own, lanes.into());
        let (is_unused, ones) =
            (builder.apply(Op::Or, &[is_foreign, POISON_LANES]), builder.number(builder.ty(own), -1));
        builder.apply(Op::Select, &[is_unused, ones, own])
    };
    sides.map(from_side).collect()
}
