//! The lengths at which a vector instruction is run, and the instructions that set the machine up for them.

use tdgen_model::lowering::{Instruction, InstructionId, Lowerings, OperandKind};
use tdgen_runtime::isa::states::VectorSetter;
use tdgen_runtime::lower::MachineState;
use tdgen_runtime::{InstId, Type};

use super::Tools;

/// An instruction of any length runs on a fixed vector of this many lanes.
const FIXED_LANES: u32 = 4;
/// It also runs on scalable vectors, of which the widest has at least this many bits.
const SCALABLE_BITS: u32 = 128;
/// A setter with an immediate is tried on at most this many lanes.
const MOST_COUNTED_LANES: u32 = 256;

/// What the scalable types of an instruction stand for in one trial.
#[derive(Clone, Debug)]
pub(super) struct Length {
    /// How many times their written lanes they have.
    pub(super) scale: u32,
    /// For an instruction of any length, a scalable type with the registers that it then takes.
    pub(super) container: Option<Type>,
    /// The instructions that run first, each with any immediate.
    pub(super) set_up: Vec<(InstId, Option<i64>)>,
}

impl Length {
    /// The fixed vector that a type is, or the type itself.
    pub(super) fn of(&self, ty: Type) -> Type {
        ty.at_scale(self.scale).expect("the run's vectors are short")
    }
}

/// The instructions to run in order to check `id`, each at a length. A setter is checked through what reads its state.
pub(super) fn runs(lowerings: &Lowerings, tools: &Tools<'_>, id: InstructionId) -> Vec<(InstructionId, Length)> {
    let (states, inst) = (&lowerings.states, InstId(id as u16));
    let usable =
        || (0..lowerings.instructions.len()).filter(|&id| tools.encoder.truths.hold(lowerings.instructions[id].when));
    if let Some(setter) = states.vector_setters.iter().find(|setter| setter.inst == inst) {
        let reader = usable().find(|&id| shows_length(&lowerings.instructions[id], setter.longest));
        return Vec::from_iter(reader.map(|reader| (reader, as_set_by(setter, tools))));
    }
    let reader = match states.setters.iter().find(|setter| setter.inst == inst) {
        Some(setter) => usable().find(|&id| lowerings.instructions[id].needs.settings == setter.sets),
        None => Some(id),
    };
    reader.into_iter().flat_map(|id| lengths(lowerings, tools, id).into_iter().map(move |it| (id, it))).collect()
}

fn lengths(lowerings: &Lowerings, tools: &Tools<'_>, id: InstructionId) -> Vec<Length> {
    let instruction = &lowerings.instructions[id];
    let set_up = |vectors| {
        let mut all = Vec::new();
        tools
            .machine
            .set_up(&mut MachineState::default(), InstId(id as u16), vectors, |it| all.push((it.inst, it.count)));
        all
    };
    let Some(lane) = instruction.needs.vectors.filter(|_| instruction.needs.is_any_length) else {
        return vec![Length { scale: tools.scale, container: None, set_up: set_up(None) }];
    };
    let widest = types_of(instruction).filter(|ty| ty.is_scalable()).fold(lane.element_bits(), |a, b| a.max(b.bits()));
    let scalable = lane.with_lanes(SCALABLE_BITS / widest);
    let at = |vectors: Type| {
        let container = Some(tools.machine.vector_setter(vectors)?.longest);
        let scale = vectors.lanes() * if vectors.is_scalable() { tools.scale } else { 1 };
        Some(Length { scale, container, set_up: set_up(Some(vectors)) })
    };
    [lane.element().vector(FIXED_LANES), scalable].into_iter().flatten().filter_map(at).collect()
}

/// The length of all that a setter's registers hold, or of as much as its immediate can ask for.
fn as_set_by(setter: &VectorSetter, tools: &Tools<'_>) -> Length {
    let room = setter.longest.lanes() * tools.scale;
    let count = setter.counts.map(|(_, most)| 1 << room.min(most).min(MOST_COUNTED_LANES).ilog2());
    let set_up = vec![(setter.inst, count.map(i64::from))];
    Length { scale: count.unwrap_or(room), container: Some(setter.longest), set_up }
}

/// Whether an instruction computes on vectors of this element alone, and needs no other state.
fn shows_length(instruction: &Instruction, vectors: Type) -> bool {
    let needs = instruction.needs;
    needs.is_any_length
        && needs.heeds_element
        && needs.settings == 0
        && instruction.operands.iter().all(|operand| operand.kind == OperandKind::Value)
        && types_of(instruction).all(|ty| ty.is_scalable() && ty.element() == vectors.element())
}

fn types_of(instruction: &Instruction) -> impl Iterator<Item = Type> {
    instruction.operands.iter().map(|operand| operand.ty).chain(instruction.result_type())
}
