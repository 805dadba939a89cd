//! The state of the machine around one call, which the driver loads before it and stores after it.

use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::{Assignment, Extension, Location, Parameter, Place, RegId, Type};

use crate::drivers::Driver;
use crate::signatures::{Signature, is_widened};

pub(crate) const MOST_ARGUMENTS: usize = 14;
pub(crate) const VALUE_BYTES: usize = 128;
pub(crate) const REGISTER_BYTES: usize = 64;

/// The record's address. It starts with the arguments on the stack, so this is the stack pointer too.
pub(crate) const ADDRESS: usize = 0x1001_0000;
/// The function's position, in 32 bits.
pub(crate) const INDEX: usize = 3072;
/// The low 32 bits of the stack pointer after the call.
pub(crate) const STACK_POINTER: usize = INDEX + 8;
pub(crate) const REGISTERS: usize = INDEX + VALUE_BYTES;
/// Where the function stores its arguments.
pub(crate) const SEEN: usize = REGISTERS + 24 * REGISTER_BYTES;
/// What it returns.
pub(crate) const ANSWER: usize = SEEN + MOST_ARGUMENTS * VALUE_BYTES;
/// The values that are passed by reference, the result first.
const REFERENTS: usize = ANSWER + VALUE_BYTES;
pub(crate) const SIZE: usize = REFERENTS + (MOST_ARGUMENTS + 1) * VALUE_BYTES;

/// Where each byte of each register is in a record.
pub(crate) struct Layout<'a> {
    target: &'a Target,
    registers: Vec<RegId>,
    address_bytes: usize,
    is_big_endian: bool,
}

impl<'a> Layout<'a> {
    pub(crate) fn new(target: &'a Target, driver: &Driver, is_big_endian: bool) -> Self {
        let registers = driver.registers.iter().map(|name| target.registers.named(name).unwrap()).collect();
        Self { target, registers, address_bytes: driver.address_bytes, is_big_endian }
    }

    fn bytes_of(&self, register: RegId) -> usize {
        self.target.registers.bank(register).bits as usize / 8
    }

    /// The byte of `outer` at which `inner` starts.
    fn offset_within(&self, outer: RegId, inner: RegId) -> Option<usize> {
        let mut parts = self.target.registers.get(outer).parts.iter().enumerate();
        let in_part = |(at, &part): (usize, &RegId)| Some(at * self.bytes_of(part) + self.offset_within(part, inner)?);
        if outer == inner { Some(0) } else { parts.find_map(in_part) }
    }

    /// The offsets of this many bytes in memory, from the lowest byte of a number on.
    fn in_memory(&self, start: usize, count: usize) -> Vec<usize> {
        if self.is_big_endian { (start..start + count).rev().collect() } else { (start..start + count).collect() }
    }

    /// The same for a location.
    fn at(&self, location: Location<RegId>, count: usize) -> Vec<usize> {
        match location {
            Location::Stack(offset) => self.in_memory(offset as usize, count),
            Location::Register(register, bit) => {
                let find = |(slot, &outer): (usize, &RegId)| Some((slot, outer, self.offset_within(outer, register)?));
                let found = self.registers.iter().enumerate().find_map(find);
                let (slot, outer, offset) =
                    found.unwrap_or_else(|| panic!("the driver lacks {}", self.target.registers.get(register).name));
                self.in_memory(REGISTERS + slot * REGISTER_BYTES, self.bytes_of(outer))[offset + bit as usize / 8..]
                    [..count]
                    .to_vec()
            }
            _ => unreachable!("there are two kinds of location"),
        }
    }

    /// The offset and the value of each byte that a place must hold. `referent` is where a copy would be.
    fn image(&self, place: &Place<RegId>, ty: Type, value: &[u8], referent: usize) -> Vec<(usize, u8)> {
        let bytes = &value[place.bits.start as usize / 8..place.bits.end.div_ceil(8) as usize];
        if place.by_reference {
            let offsets = self.in_memory(referent + place.bits.start as usize / 8, bytes.len());
            return offsets.into_iter().zip(bytes.iter().copied()).collect();
        }
        let (lane, stride) = (ty.element_bits().div_ceil(8) as usize, place.lane_stride.div_ceil(8) as usize);
        let bytes = match place.location {
            Location::Register(register, _) if self.target.registers.get(register).name.starts_with("st") => {
                as_double(bytes)
            }
            _ => extended(bytes, place.extension),
        };
        let is_spread = ty.is_vector() && stride > lane;
        let position = |byte: usize| if is_spread { byte / lane * stride + byte % lane } else { byte };
        let offsets = self.at(place.location, position(bytes.len() - 1) + 1);
        bytes.iter().enumerate().map(|(at, &byte)| (offsets[position(at)], byte)).collect()
    }

    /// The bytes of the address of a place that is passed by reference.
    fn address(&self, place: &Place<RegId>, referent: usize) -> Vec<(usize, u8)> {
        let address = (ADDRESS + referent + place.bits.start as usize / 8) as u64;
        self.at(place.location, self.address_bytes).into_iter().zip(address.to_le_bytes()).collect()
    }

    fn number(&self, start: usize, bytes: &[u8]) -> Vec<(usize, u8)> {
        self.in_memory(start, bytes.len()).into_iter().zip(bytes.iter().copied()).collect()
    }
}

fn extended(bytes: &[u8], extension: Extension) -> Vec<u8> {
    let is_negative = bytes.last().is_some_and(|&top| top >= 0x80);
    let is_ones = matches!(extension, Extension::Ones(_)) || is_negative && matches!(extension, Extension::Sign(_));
    let mut extended = bytes.to_vec();
    extended.resize(bytes.len().max(extension.bits() as usize / 8), if is_ones { 0xff } else { 0 });
    extended
}

/// The driver stores a register of x87 as an `f64`.
fn as_double(bytes: &[u8]) -> Vec<u8> {
    bytes
        .try_into()
        .map_or_else(|_| bytes.to_vec(), |single| f64::from(f32::from_le_bytes(single)).to_le_bytes().to_vec())
}

pub(crate) struct Record {
    pub bytes: Vec<u8>,
    /// The value of the result and of each argument, lowest byte first.
    values: Vec<Vec<u8>>,
}

impl Record {
    /// Noise, with random arguments in their places.
    pub(crate) fn of_call(
        layout: &Layout<'_>,
        index: usize,
        signature: &Signature,
        assignment: &Assignment<RegId>,
        rng: &mut Rng,
    ) -> Self {
        // No float of such bytes is a NaN, which a machine may change as it moves it.
        let mut value = |ty: Type| match ty {
            Type::I1 => vec![rng.u8(..2)],
            _ => (0..ty.bits() / 8).map(|_| rng.u8(0x10..0x70) | rng.u8(..) & 0x80).collect(),
        };
        let types = [signature.result.map_or(Type::I8, |it| it.ty)]
            .into_iter()
            .chain(signature.parameters.iter().map(|it| it.ty));
        let values: Vec<Vec<u8>> = types.map(&mut value).collect();

        let mut written =
            [layout.number(INDEX, &(index as u32).to_le_bytes()), layout.number(ANSWER, &values[0])].concat();
        written.extend(
            assignment.result().iter().filter(|place| place.by_reference).flat_map(|it| layout.address(it, REFERENTS)),
        );
        for (position, places) in assignment.arguments().enumerate() {
            let (ty, referent) = (signature.parameters[position].ty, REFERENTS + (position + 1) * VALUE_BYTES);
            for place in places {
                let image = layout.image(place, ty, &values[position + 1], referent);
                let address = if place.by_reference { layout.address(place, referent) } else { Vec::new() };
                let on_stack = image.iter().chain(&address).map(|it| it.0).filter(|&offset| offset < INDEX);
                assert!(on_stack.max().is_none_or(|last| last < assignment.stack_bytes as usize), "{signature}");
                written.extend(image.into_iter().chain(address));
            }
        }
        if let Some((register, count)) = assignment.count {
            written.push((layout.at(Location::Register(register, 0), 1)[0], count as u8));
        }
        let mut bytes = vec![0; SIZE];
        rng.fill(&mut bytes);
        written.into_iter().for_each(|(offset, byte)| bytes[offset] = byte);
        Self { bytes, values }
    }

    /// The first way in which the record after the call is not what the assignment says.
    pub(crate) fn fault(
        &self,
        after: &[u8],
        layout: &Layout<'_>,
        signature: &Signature,
        assignment: &Assignment<RegId>,
    ) -> Option<String> {
        let holds = |bytes: Vec<(usize, u8)>| bytes.into_iter().all(|(offset, byte)| after[offset] == byte);
        for (position, &Parameter { ty, is_signed, .. }) in signature.parameters.iter().enumerate() {
            let widening = if is_signed { Extension::Sign(64) } else { Extension::Zero(64) };
            let stored = extended(&self.values[position + 1], if is_widened(ty) { widening } else { Extension::None });
            if !holds(layout.number(SEEN + position * VALUE_BYTES, &stored)) {
                return Some(format!("argument {position} is elsewhere"));
            }
        }
        if let Some(Parameter { ty, .. }) = signature.result {
            let places = assignment.result();
            let is_whole = places.iter().map(|place| place.bits.len()).sum::<usize>() == ty.bits() as usize;
            if !is_whole || !places.iter().all(|place| holds(layout.image(place, ty, &self.values[0], REFERENTS))) {
                return Some("the result is elsewhere".to_owned());
            }
        }
        if let Some(register) = assignment.returned_address {
            let offsets = layout.at(Location::Register(register, 0), layout.address_bytes);
            if !holds(offsets.into_iter().zip(((ADDRESS + REFERENTS) as u64).to_le_bytes()).collect()) {
                return Some("the result's address is not given back".to_owned());
            }
        }
        let stack_pointer = ADDRESS as u32 + assignment.popped_bytes;
        (!holds(layout.number(STACK_POINTER, &stack_pointer.to_le_bytes())))
            .then(|| "the callee pops otherwise".to_owned())
    }
}
