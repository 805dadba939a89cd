//! Gives an instruction's operands and results their registers, and writes its assembly and bytes with them.

use std::ops::Deref;

use tdgen_model::lowering::{Instruction, InstructionId, Lowerings, OperandKind, Slot, Transfer};
use tdgen_model::registers::Registers;
use tdgen_model::types::RegisterClass;
use tdgen_runtime::encode::Encoder;
use tdgen_runtime::legalize::ClassKind;
use tdgen_runtime::{Address, ClassId, EncodeError, EncodeErrorKind, InstId, InstInfo, Layout, Operand, RegId, Type};
use tdgen_verify::Value;

use super::lengths::Length;
use super::{Subject, Tools};
use crate::machines::{Case, Register};

/// Something of an instruction that lives in a register: its result, an operand or an output.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place<'a> {
    /// Its name in the assembly.
    pub(super) name: &'a str,
    pub(super) ty: Type,
    /// The class that `Regs` gives it.
    pub(super) class: Option<ClassId>,
    pub(super) is_written: bool,
}

/// Every place of an instruction, its operands first.
pub(super) fn places<'a>(lowerings: &'a Lowerings, instruction: &'a Instruction) -> Vec<Place<'a>> {
    let place = |name: &'a str, ty, is_written| Place { name, ty, class: instruction.class_of(name), is_written };
    let operands = instruction.operands.iter().filter(|operand| operand.kind == OperandKind::Value);
    let outputs = instruction.sets.iter().map(|set| &set.0).chain(&instruction.clobbers);
    let outputs = outputs.map(|&output| &lowerings.outputs[output]).filter(|output| !output.is_flag);
    (operands.map(|operand| place(&operand.name, operand.ty, false)))
        .chain(instruction.result_type().map(|ty| place("dst", ty, true)))
        .chain(outputs.map(|output| place(&output.name, output.ty, true)))
        .collect()
}

/// One of the ways in which an instruction is given its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variant<'a> {
    /// Places share a register only where a tie or their classes say so.
    Apart,
    /// The operand that may be in memory is there.
    InMemory,
    /// This result is in the register of that operand.
    Shared(&'a str, &'a str),
}

/// The variants of an instruction. Only one of several pieces can write a result before it has read every operand.
pub(super) fn variants<'a>(subject: &Subject<'a>, encoder: Encoder<'_, '_>, id: InstructionId) -> Vec<Variant<'a>> {
    let (lowerings, inst) = (&subject.target.lowerings, InstId(id as u16));
    let instruction = &lowerings.instructions[id];
    let must_be_in_memory = matches!(instruction.transfer, Some(Transfer::Load | Transfer::Store));
    let mut variants = Vec::from_iter((!must_be_in_memory).then_some(Variant::Apart));
    variants.extend((must_be_in_memory || encoder.memory_operand(inst).is_some()).then_some(Variant::InMemory));

    let is_early_clobber = instruction.early_clobber.is_some_and(|when| encoder.truths.hold(when));
    if instruction.asm.contains(';') && !is_early_clobber && !must_be_in_memory {
        let (places, tied) =
            (places(lowerings, instruction), instruction.tied.map(|at| &instruction.operands[at].name));
        let is_free = |place: &&Place| tied.is_none_or(|tied| place.name != tied && place.name != "dst");
        let (results, operands): (Vec<&Place>, Vec<_>) = places.iter().filter(is_free).partition(|it| it.is_written);
        for (result, operand) in results.iter().flat_map(|result| operands.iter().map(move |it| (result, it))) {
            let [result_class, operand_class] =
                [result, operand].map(|it| it.class.or(subject.target.types.own_class(it.ty)));
            variants.extend((result_class == operand_class).then_some(Variant::Shared(result.name, operand.name)));
        }
    }
    variants
}

/// Where a place is.
#[derive(Clone, Debug)]
pub(super) struct Held<'a> {
    pub(super) place: Place<'a>,
    /// It has none if it is in memory.
    register: Option<RegId>,
    /// One, or one for each half of a pair.
    pub(super) homes: Vec<Register>,
    /// How many bits of the value each home holds, at most.
    pub(super) home_bits: u32,
    /// The type of the value, at the length of the trial.
    pub(super) ty: Type,
    /// The type of what the register holds. Its lanes are wider if those of the value are spread.
    pub(super) stored: Type,
}

/// The register of each place.
pub(super) struct Binding<'a> {
    pub(super) held: Vec<Held<'a>>,
    /// The instructions that set the machine up.
    set_up: Vec<Case>,
}

impl<'a> Binding<'a> {
    pub(super) fn new(
        subject: &Subject<'a>,
        group: &Tools<'_>,
        (id, length): (InstructionId, &Length),
        variant: Variant,
    ) -> Result<Self, String> {
        let (lowerings, inst) = (&subject.target.lowerings, InstId(id as u16));
        let instruction = &lowerings.instructions[id];
        let operands = lowerings.slots(instruction).1;
        let in_memory = match variant {
            Variant::InMemory => Some(group.encoder.memory_operand(inst).ok_or("it has no encoding for an address")?),
            _ => None,
        };
        let choices = |place: &Place<'a>| match in_memory {
            Some(memory) if operands[memory.position].name == place.name => Ok(vec![Held {
                place: *place,
                register: None,
                homes: vec![subject.machine.memory()],
                home_bits: u32::MAX,
                ty: length.of(place.ty),
                stored: length.of(place.ty),
            }]),
            _ => choices(subject, group, (id, length), *place),
        };
        let mut choices: Vec<Vec<Held>> =
            places(lowerings, instruction).iter().map(choices).collect::<Result<_, _>>()?;
        // Fixed registers are settled first.
        choices.sort_by_key(Vec::len);

        let tie = instruction.tied.map(|tied| ("dst", instruction.operands[tied].name.as_str()));
        let shared = if let Variant::Shared(result, operand) = variant { Some((result, operand)) } else { None };
        let mut held: Vec<Held> = Vec::new();
        for choices in choices {
            let name = choices[0].place.name;
            let is_partner = |other: &&Held| {
                [(name, other.place.name), (other.place.name, name)]
                    .iter()
                    .any(|&pair| [tie, shared].contains(&Some(pair)))
            };
            let is_free =
                |choice: &&Held| held.iter().all(|other| other.homes.iter().all(|it| !choice.homes.contains(it)));
            let chosen = match held.iter().find(is_partner) {
                Some(partner) => choices.iter().find(|choice| choice.homes[0] == partner.homes[0]),
                None if choices.len() == 1 => choices.first(),
                None => choices.iter().find(is_free),
            };
            held.push(chosen.ok_or(format!("the run has no register left for ${name}"))?.clone());
        }
        let set_up = length.set_up.iter().map(|&(inst, count)| setter_case(subject, group, inst, count));
        Ok(Self { held, set_up: set_up.collect::<Result<_, _>>()? })
    }

    /// Where the operand, or else the result or output, with this name is.
    pub(super) fn find(&self, name: &str) -> Option<&Held<'a>> {
        self.held.iter().find(|held| held.place.name == name)
    }

    /// The assembly and the bytes of the instruction, with these lanes for each operand that is an immediate.
    pub(super) fn case(
        &self,
        subject: &Subject,
        group: &Tools<'_>,
        id: InstructionId,
        immediates: &[Option<Vec<i64>>],
    ) -> Result<Case, String> {
        let (lowerings, inst, encoder) = (&subject.target.lowerings, InstId(id as u16), group.encoder);
        let (results, operands) = lowerings.slots(&lowerings.instructions[id]);
        let held = |slot: &Slot| self.find(slot.name).expect("each register has a place");
        let operand = |(position, slot): (usize, &Slot)| match (slot.kind, immediates.get(position)) {
            (OperandKind::Immediate { .. }, Some(Some(lanes))) => Operand::Immediate(lanes[0]),
            (OperandKind::Lanes { .. }, Some(Some(lanes))) => Operand::Lanes(packed(slot.ty, lanes)),
            (OperandKind::Flag(_), _) => Operand::Flag,
            _ => held(slot)
                .register
                .map_or(Operand::Memory, |register| Operand::Register((register, held(slot).homes[0]))),
        };
        let operands: Vec<_> = operands.iter().enumerate().map(operand).collect();
        let results =
            results.iter().map(|slot| (held(slot).register.expect("a result is in a register"), held(slot).homes[0]));
        let results: Vec<_> = results.collect();

        let offset = subject.machine.memory().slot().start as i64;
        let address =
            match subject.machine.facts().memory_base.filter(|_| lowerings.instructions[id].asm.contains(":base")) {
                Some(base) => Address::new(base, 0),
                None => Address::new(subject.machine.record_base(group.mode), offset),
            };
        let address = operands.contains(&Operand::Memory).then_some(address);
        let name =
            |(register, home): (RegId, Register)| subject.machine.name(home, encoder.tables.register(register).name);
        let named_results: Vec<_> = results.iter().copied().map(name).collect();
        let named_operands: Vec<_> = operands.iter().map(|operand| operand.map(name)).collect();
        let assembly = InstInfo::new(encoder.lowering, inst).assembly(&named_results, &named_operands);
        let assembly = assembly.with_registers(encoder.tables);
        let asm = match address {
            Some(address) => assembly.at(address.map(str::to_owned)).to_string(),
            None => assembly.to_string(),
        };

        let register = |name| encoder.tables.register_named(name).expect("the description has the machine's registers");
        let results: Vec<_> = results.iter().map(|&(register, _)| register).collect();
        let operands: Vec<_> = operands.iter().map(|operand| operand.map(|(register, _)| register)).collect();
        let code = encoder.encode(inst, &results, &operands, address.map(|address| address.map(register)).as_ref());
        let all: Vec<_> = self.set_up.iter().cloned().chain([Case { asm, code: bytes_if_any(code)? }]).collect();
        let asm = all.iter().map(|case| case.asm.as_str()).collect::<Vec<_>>().join("; ");
        Ok(Case { asm, code: all.into_iter().map(|case| case.code).collect::<Option<Vec<_>>>().map(|it| it.concat()) })
    }
}

/// An instruction that sets some state, with the machine's scratch register for any result.
fn setter_case(subject: &Subject, group: &Tools<'_>, inst: InstId, count: Option<i64>) -> Result<Case, String> {
    let (encoder, info) = (group.encoder, InstInfo::new(group.encoder.lowering, inst));
    let scratch = |_| encoder.tables.register_named(subject.machine.facts().scratch?);
    let results: Option<Vec<_>> = info.results::<InstId>().map(scratch).collect();
    let results = results.ok_or(format!("the run has no register for `{}` to overwrite", info.name()))?;
    let names: Vec<_> = results.iter().map(|&register| encoder.tables.register(register).name).collect();
    let asm = info.assembly(&names, count.map(Operand::Immediate).as_slice()).to_string();
    let code = encoder.encode(inst, &results, count.map(Operand::Immediate).as_slice(), None);
    Ok(Case { asm, code: bytes_if_any(code)? })
}

fn bytes_if_any(encoded: Result<impl Deref<Target = [u8]>, EncodeError>) -> Result<Option<Vec<u8>>, String> {
    match encoded {
        Ok(code) => Ok(Some(code.to_vec())),
        Err(error) if error.kind() == EncodeErrorKind::NoEncoding => Ok(None),
        Err(error) => Err(error.to_string()),
    }
}

/// Lanes as the bytes of an operand.
pub(crate) fn packed(ty: Type, lanes: &[i64]) -> [u8; 16] {
    let mut bytes = Value::constant(ty, lanes).to_le_bytes();
    bytes.resize(16, 0);
    bytes.try_into().expect("it has just been given that length")
}

/// The registers that a place can be given and that a record holds, best first.
fn choices<'a>(
    subject: &Subject,
    group: &Tools<'_>,
    (id, length): (InstructionId, &Length),
    place: Place<'a>,
) -> Result<Vec<Held<'a>>, String> {
    let (target, encoder) = (subject.target, group.encoder);
    let in_container = length.container.filter(|_| place.ty.is_scalable()).map(|it| it.with_element(place.ty));
    let class = place.class.or(target.types.own_class(in_container.unwrap_or(place.ty)));
    let class = class.or_else(|| Some(Layout::new(group.machine.legalizer, place.ty).ok()?.register().class));
    let class = class.ok_or(format!("{} has no register", place.ty))?;
    let (results, operands) = target.lowerings.slots(&target.lowerings.instructions[id]);
    let slot = results.iter().chain(&operands).position(|slot| slot.name == place.name);
    let reach: Vec<_> = slot.into_iter().flat_map(|slot| encoder.reach(InstId(id as u16), slot)).collect();

    let (registers, RegisterClass { name, bits, kind }) = (&target.registers, target.types.class(class));
    let homes = |register: RegId| subject.machine.homes(name, &registers.get(registers.get(register).start).name);
    let ty = length.of(place.ty);
    let container = Type::int(bits / place.ty.lanes().max(1)).filter(|_| *kind == ClassKind::Spread);
    let stored = container.map_or(ty, |container| ty.with_element(container));
    let held = |register: RegId| {
        let halves: Vec<_> = registers.get(register).parts.iter().flat_map(|&part| homes(part)).collect();
        let held = |homes, home_bits| Held { place, register: Some(register), homes, home_bits, ty, stored };
        match halves.len() {
            _ if registers.bank(register).is_group => {
                let members = members_of(registers, register);
                let member_bits = registers.bank(members[0]).bits * group.scale;
                vec![held(members.into_iter().flat_map(homes).collect(), member_bits)]
            }
            2 => vec![held(halves, bits / 2)],
            _ => homes(register).into_iter().map(|home| held(vec![home], u32::MAX)).collect(),
        }
    };
    let usable = encoder.allocatable(class).filter(|register| reach.is_empty() || reach.contains(register));
    let mut choices: Vec<_> = usable.flat_map(held).collect();
    choices.sort_by_key(|choice| {
        let Register { bank, number } = choice.homes[0];
        bank.free.iter().position(|&free| free == number).unwrap_or(usize::MAX)
    });
    if choices.is_empty() { Err(format!("the run has no register of the class {name}")) } else { Ok(choices) }
}

/// The registers of a group, or else the register itself.
fn members_of(registers: &Registers, register: RegId) -> Vec<RegId> {
    match registers.bank(register).is_group {
        true => registers.get(register).parts.iter().flat_map(|&part| members_of(registers, part)).collect(),
        false => vec![register],
    }
}
