//! Places the values of a call, one after another, by the first rule that has room for each.

use alloc::vec::Vec;
use core::ops::Range;

use super::assignment::{AssignError, Assignment, Location, MAX_PLACES, Place};
use super::prototype::{Extension, Parameter, Prototype};
use super::rules::{Abi, Kind, stored_bits};
use super::tables::{Pops, RegisterRule, Role, Rule, Seat, SignatureRules, Way};
use crate::{ConventionId, RegId};

impl Abi<'_> {
    /// Where a call's arguments and result are, with each register converted by `typed`.
    pub fn assign<R: Copy>(
        self,
        convention: ConventionId,
        prototype: Prototype<'_>,
        typed: fn(RegId) -> R,
    ) -> Result<Assignment<R>, AssignError> {
        if !self.legalizer.has_convention(convention) {
            return Err(AssignError::ConventionUnavailable);
        }
        let convention = self.signature_rules(convention).ok_or(AssignError::NoSignatureRules)?;
        let Prototype { parameters, result, named } = prototype;
        if named.is_some_and(|named| named > parameters.len()) {
            return Err(AssignError::TooFewArguments);
        }
        let role =
            |position| named.map_or(Role::Fixed, |named| if position < named { Role::Named } else { Role::Unnamed });
        let (places, stack) = (Vec::with_capacity(parameters.len() + 2), convention.stack_start.into());
        let mut placer = Placer { abi: self, convention, typed, places, taken: 0, stack, counted: 0, taken_apart: 0 };

        let result_role = if named.is_some() { Role::Named } else { Role::Fixed };
        let is_in_memory = result.map_or(Ok(false), |result| placer.result(result, result_role))?;
        let after_result = placer.stack;
        let mut ends = Vec::with_capacity(parameters.len() + 1);
        ends.push(placer.places.len());
        for (position, &parameter) in parameters.iter().enumerate() {
            let is_placed = placer.place(convention.arguments, Piece::whole(parameter, role(position)));
            placer.check_size()?;
            is_placed.then_some(()).ok_or(AssignError::NoRule(parameter.ty))?;
            ends.push(placer.places.len());
        }

        let popped = match convention.pops {
            Pops::Arguments if named.is_none() => placer.stack,
            Pops::ResultAddress => after_result,
            Pops::Arguments | Pops::Nothing => 0,
        };
        Ok(Assignment {
            stack_bytes: placer.stack.try_into().map_err(|_| AssignError::TooLarge)?,
            popped_bytes: popped as u32,
            count: convention.count.filter(|_| named.is_some()).map(|(register, _)| (typed(register), placer.counted)),
            returned_address: convention.returned_address.filter(|_| is_in_memory).map(typed),
            places: placer.places,
            ends,
        })
    }
}

/// What the rules place as one: a whole value, a part of it, or the address of either.
#[derive(Clone)]
struct Piece {
    /// The type that the rules go by.
    carrier: Parameter,
    role: Role,
    /// The bits of the value that it stands for.
    bits: Range<u32>,
    lane_bits: u32,
    lane_stride: u32,
    kind: Kind,
}

impl Piece {
    fn whole(carrier: Parameter, role: Role) -> Self {
        let lane_bits = carrier.ty.element_bits();
        Self { carrier, role, bits: 0..carrier.ty.bits(), lane_bits, lane_stride: lane_bits, kind: Kind::Whole }
    }

    /// A lane that is promoted to a part of its own has nothing certain above it.
    fn extension(&self, rule: &Rule<'_>) -> Extension {
        if self.kind == Kind::Part && self.carrier.ty.is_int() { Extension::None } else { rule.extension(self.carrier) }
    }

    /// How many bits of the carrier it takes up.
    fn used_bits(&self) -> u32 {
        match self.kind {
            Kind::Address => self.carrier.ty.bits(),
            _ if self.carrier.ty.is_vector() => self.bits.len() as u32 / self.lane_bits * self.lane_stride,
            _ => self.bits.len() as u32,
        }
    }

    /// The bits of the value that lie in these bits of the carrier.
    fn within(&self, carried: Range<u32>) -> Range<u32> {
        if self.kind == Kind::Address {
            return self.bits.clone();
        }
        let own = |bit: u32| bit / self.lane_stride * self.lane_bits + (bit % self.lane_stride).min(self.lane_bits);
        let clamped = |bit: u32| (self.bits.start + own(bit)).min(self.bits.end);
        clamped(carried.start)..clamped(carried.end)
    }
}

struct Placer<'a, R> {
    abi: Abi<'a>,
    convention: &'a SignatureRules<'a>,
    typed: fn(RegId) -> R,
    places: Vec<Place<R>>,
    /// The registers that are in use, as a [`Seat`] counts them.
    taken: u128,
    /// The first byte of the stack that is free.
    stack: u64,
    /// How many registers of the convention's counted class are in use.
    counted: u32,
    /// How many values have been placed in parts.
    taken_apart: u32,
}

impl<'a, R: Copy> Placer<'a, R> {
    /// Places the result, and says whether it is in memory. It is if the rules have no room for all of it.
    fn result(&mut self, result: Parameter, role: Role) -> Result<bool, AssignError> {
        let piece = Piece::whole(result, role);
        let is_in_registers = self.place(self.convention.results, piece.clone());
        self.check_size()?;
        (self.taken, self.counted, self.taken_apart) = (0, 0, 0);
        if is_in_registers {
            return Ok(false);
        }
        self.places.clear();
        let is_placed = match self.convention.result_address {
            _ if result.ty.is_scalable() => false,
            None => self.by_reference(piece),
            Some(Seat(register, units)) => {
                self.taken = units;
                let location = Location::Register((self.typed)(register), 0);
                self.add(&Piece { kind: Kind::Address, ..piece }, 0..0, location, Extension::None);
                true
            }
        };
        is_placed.then_some(true).ok_or(AssignError::NoRule(result.ty))
    }

    fn check_size(&self) -> Result<(), AssignError> {
        if self.places.len() > MAX_PLACES { Err(AssignError::TooLarge) } else { Ok(()) }
    }

    /// Whether some rule had room.
    fn place(&mut self, rules: &'a [Rule<'a>], piece: Piece) -> bool {
        for rule in self.abi.applying(rules, piece.carrier.ty, piece.role, piece.kind) {
            match rule.way {
                Way::InRegisters(registers) if self.in_registers(rule, &registers, &piece) => return true,
                Way::OnStack(slot, alignment) => {
                    self.on_stack(rule, &piece, 0..stored_bits(piece.carrier.ty), slot, alignment);
                    return true;
                }
                Way::ByReference => return self.by_reference(piece),
                Way::InParts(most) if self.taken_apart < most => return self.in_parts(rules, &piece),
                Way::InRegisters(_) | Way::InParts(_) => {}
            }
        }
        false
    }

    fn by_reference(&mut self, piece: Piece) -> bool {
        let carrier = Parameter::unsigned(self.convention.address.0);
        self.place(self.convention.arguments, Piece { carrier, kind: Kind::Address, ..piece })
    }

    fn in_parts(&mut self, rules: &'a [Rule<'a>], whole: &Piece) -> bool {
        let ty = whole.carrier.ty;
        let Ok((count, part)) = self.abi.legalizer.passed_as(ty) else { return false };
        self.taken_apart += 1;
        let carrier = Parameter { ty: part, ..whole.carrier };
        let (lane_bits, parts_per_lane) = (ty.element_bits(), (count / ty.lanes()).max(1));
        let first_bit = |index: u32| {
            let lane = index / parts_per_lane * part.lanes();
            (lane * lane_bits + (index % parts_per_lane * part.bits()).min(lane_bits)).min(ty.bits())
        };
        let lane_stride = part.element_bits().max(lane_bits);
        let (start, is_big_endian) = (self.places.len(), self.abi.linkage.is_big_endian);
        let is_placed = (0..count).all(|index| {
            let (first, end) = (first_bit(index), first_bit(index + 1));
            let bits = if is_big_endian { ty.bits() - end..ty.bits() - first } else { first..end };
            let part = Piece { carrier, bits, lane_stride, kind: Kind::Part, ..whole.clone() };
            self.check_size().is_ok() && self.place(rules, part)
        });
        self.places[start..].sort_by_key(|place| place.bits.start);
        is_placed
    }

    fn in_registers(&mut self, rule: &Rule<'_>, registers: &RegisterRule<'_>, piece: &Piece) -> bool {
        let RegisterRule { class, bits, seats, step, may_split, closes, shadows, copies } = *registers;
        let size = stored_bits(piece.carrier.ty);
        let (wanted, taken) = (size.div_ceil(bits) as usize, self.taken);
        let is_free = |seat: &Seat| seat.1 & taken == 0;
        let may_split = may_split && self.stack == u64::from(self.convention.stack_start);
        let run = |first: usize| first..(first + wanted).min(seats.len());
        let fits = |&first: &usize| (run(first).len() == wanted || may_split) && seats[run(first)].iter().all(is_free);
        let Some(first) = (0..seats.len()).step_by(step as usize).find(fits) else {
            self.taken |= if closes { units(seats.iter()) } else { 0 };
            return false;
        };

        // A register that is passed over stays empty, unless a part of it is in use.
        self.taken |= units(seats[..run(first).end].iter().filter(|seat| is_free(seat)));
        let extension = piece.extension(rule);
        let offset = if rule.at_high_end { bits.saturating_sub(piece.used_bits()) } else { 0 };
        let is_big_endian = self.abi.linkage.is_big_endian;
        let share = |from: u32, to: u32| {
            let (from, to) = ((from * bits).min(size), (to * bits).min(size));
            if is_big_endian { size - to..size - from } else { from..to }
        };
        let start = self.places.len();
        for (index, position) in (0..).zip(run(first)) {
            let shadow = shadows.get(position);
            self.taken |= units(shadow.into_iter());
            for &Seat(register, _) in [&seats[position]].into_iter().chain(shadow.filter(|_| copies)) {
                self.add(piece, share(index, index + 1), Location::Register((self.typed)(register), offset), extension);
            }
        }
        if self.convention.count.is_some_and(|(_, counted)| counted == class) {
            self.counted += run(first).len() as u32;
        }
        if run(first).len() < wanted {
            let slot = bits.div_ceil(8);
            self.on_stack(rule, piece, share(run(first).len() as u32, wanted as u32), slot, slot);
        }
        self.places[start..].sort_by_key(|place| place.bits.start);
        true
    }

    fn on_stack(&mut self, rule: &Rule<'_>, piece: &Piece, carried: Range<u32>, slot: u32, alignment: u32) {
        let (ty, extension) = (piece.carrier.ty, piece.extension(rule));
        let bytes = (carried.len() as u32).max(extension.bits()).div_ceil(8);
        let start = self.stack.next_multiple_of(bytes.next_power_of_two().min(alignment).max(slot).into());
        let room = bytes.next_multiple_of(slot);
        self.stack = start + u64::from(room);
        // The padding of a vector follows its lanes in memory, whatever the byte order.
        let is_at_end = self.abi.linkage.is_big_endian && !rule.at_high_end;
        let used = if ty.is_vector() { bytes } else { bytes.min(piece.used_bits().max(extension.bits()).div_ceil(8)) };
        let offset = start + u64::from(if is_at_end { room - used } else { 0 });
        self.add(piece, carried, Location::Stack(offset as u32), extension);
    }

    /// Notes where these bits of the carrier are, unless they are only padding.
    fn add(&mut self, piece: &Piece, carried: Range<u32>, location: Location<R>, extension: Extension) {
        let (bits, by_reference) = (piece.within(carried), piece.kind == Kind::Address);
        if !bits.is_empty() {
            self.places.push(Place { location, bits, lane_stride: piece.lane_stride, extension, by_reference });
        }
    }
}

fn units<'s>(seats: impl Iterator<Item = &'s Seat>) -> u128 {
    seats.fold(0, |units, seat| units | seat.1)
}
