//! Reads the machine state that instructions need, and the instructions that set it.

use std::cmp::Reverse;

use tdgen_dsl::{Diagnostic, Record};
use tdgen_runtime::isa::states::{MAX_SETTINGS, Needs, Setter, VectorSetter};
use tdgen_runtime::{InstId, Type};

use super::fault::{Checked, Read, fault, in_field};
use super::reader::Reader;
use super::{Instruction, InstructionId, OperandKind};
use crate::Conditions;
use crate::types::read_type;

const SETTING: &str = "tdgen.Setting";
/// No scalable type has more lanes than this many times one.
const MOST_SCALE: u32 = Type::MAX_LANES;

pub(super) fn is_setter(record: Record<'_>) -> bool {
    record.is_a("tdgen.SetState") || record.is_a("tdgen.SetVectors")
}

impl<'r> Reader<'r> {
    pub(super) fn read_needs(&self, record: Record<'r>) -> Read<Needs> {
        let mut needs = Needs { is_any_length: record.is_a("tdgen.AnyLength"), ..Needs::NONE };
        if record.is_a("tdgen.Needs") {
            let add = |all: u64, setting| Ok(all | self.bit_of(setting)?);
            let all = || record.get::<Vec<Record<'r>>>("Settings")?.into_iter().try_fold(0, add);
            needs.settings = in_field(record, "Settings", all)?;
        }
        if record.is_a("tdgen.OnVectors") {
            let vectors = in_field(record, "Vectors", || match read_type(record.get("Vectors")?)? {
                ty if ty.element_bits() == 1 => fault!("the machine is set up for lanes of data, and not for {ty}"),
                ty => Ok(ty.as_int()),
            })?;
            needs.vectors = Some(vectors);
            (needs.heeds_element, needs.heeds_lanes) = (record.get("HeedsElement")?, record.get("HeedsLanes")?);
        } else if needs.is_any_length {
            let error =
                record.origin().error("an instruction of any length takes that length from the machine's state");
            return Err(Some(error.with_help("add `OnVectors`, which says what the machine must be set up for")));
        }
        Ok(needs)
    }

    /// Adds the row of an instruction that sets some state.
    pub(super) fn add_setter(&mut self, record: Record<'r>, id: InstructionId, instruction: &Instruction) -> Read<()> {
        let (inst, when) = (InstId(id as u16), instruction.when);
        let counts = in_field(record, "Operands", || counts_of(instruction))?;
        if record.is_a("tdgen.SetVectors") {
            let longest = in_field(record, "Longest", || match read_type(record.get("Longest")?)? {
                ty if ty.is_scalable() => Ok(ty.as_int()),
                ty => fault!("it is a scalable type, unlike {ty}"),
            })?;
            self.lowerings.states.vector_setters.push(VectorSetter { inst, when, longest, counts });
            return Ok(());
        }
        let (sets, replaces) = in_field(record, "Gives", || {
            let setting: Record<'r> = record.get("Gives")?;
            let state: Record<'r> = setting.get("Of")?;
            let mut siblings = self.records.derived_from(SETTING).filter(|other| other.get("Of") == Ok(state));
            Ok((self.bit_of(setting)?, siblings.try_fold(0, |all, it| self.bit_of(it).map(|bit| all | bit))?))
        })?;
        self.lowerings.states.setters.push(Setter { inst, when, sets, replaces });
        Ok(())
    }

    /// Reads the known lengths, puts the rows in order, and reports each need that nothing can meet.
    pub(super) fn finish_states(&mut self, conditions: &mut Conditions, errors: &mut Vec<Diagnostic>) {
        let states = &mut self.lowerings.states;
        for record in self.records.derived_from("tdgen.LeastScale") {
            let scale = record.get("Scale").and_then(|scale| match scale {
                1..=MOST_SCALE => Ok((scale, conditions.when(record)?)),
                _ => Err(record.origin().error(format!("a scale is from 1 to {MOST_SCALE}, not {scale}"))),
            });
            scale.map_or_else(|error| errors.push(error), |scale| states.scales.push(scale));
        }
        states.scales.sort_by_key(|&(scale, _)| Reverse(scale));
        states.vector_setters.sort_by_key(|setter| (setter.longest.element_bits(), setter.longest.lanes()));

        let can_be_set = states.setters.iter().fold(0, |all, setter| all | setter.sets);
        let has_setter = |ty: Type| states.vector_setters.iter().any(|it| it.longest.element() == ty.element());
        for Instruction { name, origin, needs, .. } in
            self.lowerings.instructions.iter().filter(|_| self.failed.is_empty())
        {
            if needs.settings & !can_be_set != 0 {
                errors.push(origin.error(format!("`{name}` needs a setting that no `SetState` gives")));
            } else if let Some(ty) = needs.vectors.filter(|&ty| !has_setter(ty)) {
                let lane = ty.element();
                errors.push(origin.error(format!("`{name}` works on lanes of {lane}, which no `SetVectors` sets up")));
            }
        }
    }

    fn bit_of(&self, setting: Record<'r>) -> Checked<u64> {
        match self.records.derived_from(SETTING).take(MAX_SETTINGS).position(|other| other == setting) {
            Some(position) => Ok(1 << position),
            None => fault!("`{}` passes the limit of {MAX_SETTINGS} settings", setting.name()),
        }
    }
}

/// The lane counts that a setter's immediate can give, if it has one.
fn counts_of(setter: &Instruction) -> Checked<Option<(u32, u32)>> {
    if !setter.sets.is_empty() || !setter.clobbers.is_empty() || setter.needs != Needs::NONE {
        fault!("an instruction that sets the machine's state has no output, and needs no state itself");
    }
    match setter.operands.iter().map(|operand| operand.kind).collect::<Vec<_>>()[..] {
        [] => Ok(None),
        [OperandKind::Immediate { lo: lo @ 0.., hi }] => Ok(Some((lo as u32, hi.min(Type::MAX_LANES.into()) as u32))),
        _ => fault!("the only operand of an instruction that sets the machine's state is a count of lanes"),
    }
}
