//! Passes arguments and results by a calling convention: those of the function itself, and those of its calls.

use regalloc2::{Operand, OperandConstraint, OperandKind, PReg, PRegSet, VReg};
use smallvec::SmallVec;
use tdgen_runtime::{
    Assignment, Call, ConventionId, Extension, Layout, Location, Node, Op, Parameter, Place, Prototype, RegId, Type,
};

use super::builder::Builder;
use super::places::{Converter, placed_type};
use super::writer::{Linking, Parts, Selector, Writer};
use crate::error::{CompileError, Result};
use crate::program::{Area, StepKind};
use crate::target::Holder;

/// Virtual registers, each with the physical one that it is passed in.
pub(super) type Seats = SmallVec<[(VReg, PReg); 8]>;
type Places<'p> = &'p [Place<RegId>];

/// What a call goes to.
#[derive(Clone, Copy)]
pub(super) enum Destination<'d> {
    Symbol(&'d str),
    Register(VReg),
}

/// A value that is on its way in: the register of each place that is one.
pub(super) struct Arrival(SmallVec<[Option<(VReg, Holder)>; 2]>);

impl<'w, 'a> Writer<'w, 'a> {
    pub(super) fn builder(&mut self) -> Builder<'_, 'w, 'a> {
        Builder { writer: self, library_call: |writer, results, call| writer.library_call(results, call) }
    }

    pub(super) fn assign(&self, convention: ConventionId, prototype: Prototype<'_>) -> Result<Assignment<RegId>> {
        let assignment = self.target.isa.lowerer.machine.abi().assign(convention, prototype, |name| name)?;
        match assignment.popped_bytes {
            0 => Ok(assignment),
            _ => Err(CompileError::of_target(
                "a convention in which the callee takes arguments off the stack is not supported",
            )),
        }
    }

    /// Selects what `build` adds to an empty block, and gives the parts of the nodes that it gives.
    fn select(
        &mut self,
        build: impl FnOnce(&mut Self, &mut Converter<'_, 'a>) -> Result<SmallVec<[Node; 2]>>,
    ) -> Result<Parts> {
        let mut selector = self.spare.take().unwrap_or_else(|| Box::new(Selector::new(self.target.isa)));
        let outputs = build(self, &mut Converter(&mut selector))?;
        let parts = Parts::from_slice(selector.finish(&outputs, None, &mut self.builder())?);
        self.spare = Some(selector);
        Ok(parts)
    }

    /// The register that holds each part of a type, if the places are just those registers.
    fn holder_as_placed(&self, ty: Type, places: Places<'_>) -> Option<Holder> {
        let (files, layout) = (&self.target.files, Layout::held(self.target.isa.lowerer.machine.legalizer, ty).ok()?);
        let mut parts = layout.parts(|class| class);
        let is_same = |place: &Place<RegId>| {
            let (Some(part), Location::Register(name, 0)) = (parts.next(), place.location) else { return false };
            let is_there =
                files.of_name(name).is_some_and(|register| files.class(part.class) == Some(register.class()));
            let has_one_lane = part.bits.len() <= ty.element_bits() as usize;
            is_there
                && !place.by_reference
                && part.bits == place.bits
                && (has_one_lane || part.lane_stride == place.lane_stride)
        };
        (layout.held_type() == ty && places.iter().all(is_same) && parts.next().is_none()).then(|| layout.register())
    }

    pub(super) fn seat(&self, name: RegId) -> Result<PReg> {
        self.target.files.of_name(name).ok_or_else(|| {
            let name = self.target.isa.encoder.tables.register(name).name;
            CompileError::of_target(format_args!(
                "the convention passes a value in `{name}`, which cannot be allocated"
            ))
        })
    }

    /// The register in which a place has its piece of a value, or the address of that.
    fn holder_of(&self, ty: Type, place: &Place<RegId>, (name, start): (RegId, u32)) -> Result<Holder> {
        if place.by_reference {
            return Ok(self.target.word);
        }
        // A float register boxes a narrow value itself, as far as the target's instructions are concerned.
        let is_boxed = matches!(place.extension, Extension::Ones(_));
        let bits = start + placed_type(ty, place)?.bits().max(if is_boxed { 0 } else { place.extension.bits() });
        self.target.holder_in(name, bits)
    }

    /// New registers for the places of a value that comes in, which it adds to `seats`.
    pub(super) fn expect(&mut self, ty: Type, places: Places<'_>, seats: &mut Seats) -> Result<Arrival> {
        let (as_placed, mut arrival) = (self.holder_as_placed(ty, places), Arrival(SmallVec::new()));
        for place in places {
            let Location::Register(name, start) = place.location else {
                arrival.0.push(None);
                continue;
            };
            let holder = as_placed.map_or_else(|| self.holder_of(ty, place, (name, start)), Ok)?;
            let register = self.register(holder);
            seats.push((register, self.seat(name)?));
            arrival.0.push(Some((register, holder)));
        }
        Ok(arrival)
    }

    /// The parts of a value that has come in.
    pub(super) fn receive(&mut self, ty: Type, places: Places<'_>, Arrival(arrival): &Arrival) -> Result<Parts> {
        if self.holder_as_placed(ty, places).is_some() {
            return Ok(arrival.iter().flatten().map(|&(register, _)| register).collect());
        }
        self.select(|writer, converter| {
            let (word, mut pieces) = (writer.target.word.ty, Vec::<(Node, &Place<RegId>)>::new());
            for (place, register) in places.iter().zip(arrival) {
                if pieces.last().is_some_and(|(_, last)| last.bits.end > place.bits.start) {
                    continue;
                }
                let own = placed_type(ty, place)?;
                let held = if place.by_reference { word } else { own };
                let mut piece = match (place.location, *register) {
                    (Location::Register(_, start), Some((register, holder))) => {
                        let whole = converter.0.input(holder.ty, &[register])?;
                        converter.bits(whole, start, Op::ZExt, held)?
                    }
                    (location, _) => {
                        let address = writer.stack_node(converter, Area::Incoming, location)?;
                        converter.0.load(held, address, 1)?
                    }
                };
                if place.by_reference {
                    piece = converter.0.load(own, piece, 1)?;
                }
                pieces.push((piece, place));
            }
            Ok([converter.join(ty, &pieces)?].into_iter().collect())
        })
    }

    fn stack_node(&mut self, converter: &mut Converter<'_, 'a>, area: Area, location: Location<RegId>) -> Result<Node> {
        let Location::Stack(offset) = location else { unreachable!("any other place is a register") };
        let address = self.stack_address(area, offset);
        Ok(converter.0.input(self.target.word.ty, &[address])?)
    }

    /// Puts a value in its places, and adds those that are registers to `seats`.
    pub(super) fn send(&mut self, (ty, parts): (Type, &[VReg]), places: Places<'_>, seats: &mut Seats) -> Result {
        let needs_no_extension = |place: &Place<RegId>| {
            place.extension.bits() <= ty.bits() || matches!(place.extension, Extension::Ones(_)) && self.is_legal(ty)
        };
        let is_as_placed = self.holder_as_placed(ty, places).is_some() && places.iter().all(needs_no_extension);
        let registers = if is_as_placed { Parts::from_slice(parts) } else { self.take_apart((ty, parts), places)? };
        let names = places
            .iter()
            .filter_map(|place| if let Location::Register(name, _) = place.location { Some(name) } else { None });
        for (register, name) in registers.into_iter().zip(names) {
            seats.push((register, self.seat(name)?));
        }
        Ok(())
    }

    fn is_legal(&self, ty: Type) -> bool {
        self.target.isa.lowerer.machine.legalizer.is_legal(ty)
    }

    /// Fills the places of a value that are on the stack, and gives a register for each of the others.
    fn take_apart(&mut self, (ty, parts): (Type, &[VReg]), places: Places<'_>) -> Result<Parts> {
        self.select(|writer, converter| {
            let (value, mut registers) = (converter.0.input(ty, parts)?, SmallVec::new());
            for place in places {
                let mut piece = converter.piece(value, place)?;
                if place.by_reference || matches!(place.location, Location::Stack(_)) {
                    writer.check_alignment(ty)?;
                }
                if place.by_reference {
                    let copy = writer.local(converter.ty(piece).bits().div_ceil(8), writer.target.stack_alignment)?;
                    let address = converter.0.input(writer.target.word.ty, &[copy])?;
                    converter.0.store(address, piece, 1)?;
                    piece = address;
                }
                if let Location::Register(name, start) = place.location {
                    registers.push(converter.in_register(
                        piece,
                        start,
                        writer.holder_of(ty, place, (name, start))?.ty,
                    )?);
                } else {
                    let address = writer.stack_node(converter, Area::Outgoing, place.location)?;
                    converter.0.store(address, piece, 1)?;
                }
            }
            Ok(registers)
        })
    }

    /// A callee may take a vector in memory to be aligned for its widest register, which the stack is not.
    fn check_alignment(&self, ty: Type) -> Result {
        let layout = Layout::held(self.target.isa.lowerer.machine.legalizer, ty);
        // A sliding register is loaded lane by lane.
        let register =
            layout.ok().map(Layout::register).filter(|it| !self.target.isa.lowerer.machine.slides_in(it.class));
        match register.map_or(0, |register| register.ty.bits() / 8) > self.target.stack_alignment {
            true => Err(CompileError::of_target(format_args!(
                "a call cannot pass {ty} in memory, since the stack is not aligned for it"
            ))),
            false => Ok(()),
        }
    }

    /// Writes a value at an address.
    pub(super) fn store_at(&mut self, address: VReg, (ty, parts): (Type, &[VReg])) -> Result {
        let stored = self.select(|writer, converter| {
            let (address, value) =
                (converter.0.input(writer.target.word.ty, &[address])?, converter.0.input(ty, parts)?);
            converter.0.store(address, value, 1)?;
            Ok(SmallVec::new())
        });
        stored.map(drop)
    }

    /// The widest value that these places have in a register.
    pub(super) fn passed_bits<'p>(places: impl IntoIterator<Item = &'p Place<RegId>>) -> u32 {
        let in_registers =
            places.into_iter().filter(|it| matches!(it.location, Location::Register(..)) && !it.by_reference);
        in_registers.map(|place| place.bits.len() as u32).max().unwrap_or(0)
    }

    /// The place of the address of a result that is passed by reference.
    pub(super) fn result_address(&self, assignment: &Assignment<RegId>) -> Option<[Place<RegId>; 1]> {
        let mut place = assignment.result().first().filter(|place| place.by_reference)?.clone();
        let bits = self.target.word.ty.bits();
        (place.by_reference, place.bits, place.lane_stride, place.extension) = (false, 0..bits, bits, Extension::None);
        Some([place])
    }

    /// Adds a call on arguments of the prototype's types, and gives the parts of its result.
    pub(super) fn call(
        &mut self,
        to: Destination<'_>,
        (convention, prototype): (ConventionId, Prototype<'_>),
        args: &[Parts],
    ) -> Result<Parts> {
        let (assignment, word, mut passed) = (self.assign(convention, prototype)?, self.target.word, Seats::new());
        self.program.outgoing_bytes = self.program.outgoing_bytes.max(assignment.stack_bytes);
        self.program.has_calls = true;
        for ((parameter, parts), places) in prototype.parameters.iter().zip(args).zip(assignment.arguments()) {
            self.send((parameter.ty, parts), places, &mut passed)?;
        }
        let (result, mut room) = (prototype.result.map(|result| result.ty), None);
        if let Some((ty, place)) = result.zip(self.result_address(&assignment)) {
            self.check_alignment(ty)?;
            let address =
                *room.insert(self.local(ty.bits().div_ceil(8).next_power_of_two(), self.target.stack_alignment)?);
            self.send((word.ty, &[address]), &place, &mut passed)?;
        }
        if let Some((name, count)) = assignment.count {
            let (lowerer, bytes) = (self.target.isa.lowerer, u64::from(count).to_le_bytes());
            let count =
                lowerer.constant_to_machine(word, &bytes[..word.ty.bits() as usize / 8], &mut self.builder())?;
            passed.push((count, self.seat(name)?));
        }

        let mut given = Seats::new();
        let arrival =
            result.filter(|_| room.is_none()).map(|ty| self.expect(ty, assignment.result(), &mut given)).transpose()?;
        self.add_call(to, convention, (&passed, &given), Self::passed_bits(assignment.arguments().flatten()))?;
        match (result, arrival, room) {
            (Some(ty), Some(arrival), _) => self.receive(ty, assignment.result(), &arrival),
            (Some(ty), _, Some(address)) => self.select(|_, converter| {
                let address = converter.0.input(word.ty, &[address])?;
                Ok([converter.0.load(ty, address, 1)?].into_iter().collect())
            }),
            _ => Ok(Parts::new()),
        }
    }

    fn add_call(
        &mut self,
        to: Destination<'_>,
        convention: ConventionId,
        (passed, given): (&Seats, &Seats),
        passed_bits: u32,
    ) -> Result {
        let (symbol, callee) = match to {
            Destination::Register(callee) => (None, Some(callee)),
            Destination::Symbol(name) if self.linking == Linking::ByDistance => (Some(self.symbol(name).0), None),
            Destination::Symbol(name) => (None, Some(self.address_of(name)?)),
        };
        let uses = passed.iter().map(|&(register, seat)| Operand::reg_fixed_use(self.resolved(register), seat));
        let defs = given.iter().map(|&(register, seat)| Operand::reg_fixed_def(register, seat));
        let operands: Vec<_> =
            uses.chain(defs).chain(callee.map(|callee| Operand::reg_use(self.resolved(callee)))).collect();
        // What it overwrites depends on how wide the function's values are, which is known only at the end.
        self.push(StepKind::Call { symbol, convention, passed_bits }, &operands, Some(PRegSet::empty()));
        Ok(())
    }

    fn symbol(&mut self, name: &str) -> &mut (u32, Option<u32>) {
        self.symbols.entry(name.to_owned()).or_insert_with(|| {
            self.program.symbols.push(name.to_owned());
            (self.program.symbols.len() as u32 - 1, None)
        })
    }

    /// A register with the address of a symbol, from the pool.
    fn address_of(&mut self, name: &str) -> Result<VReg> {
        let (word, (symbol, known)) = (self.target.word, *self.symbol(name));
        let offset = known.unwrap_or_else(|| {
            let offset = self.program.pool.append(&[0; 8][..word.ty.bits() as usize / 8]);
            self.program.pool.addresses.push((offset, symbol));
            offset
        });
        self.symbol(name).1 = Some(offset);
        let (load, address) = (self.target.spill(word)?.load, self.register(word));
        self.add_on_pool(load, (&[address], &[tdgen_runtime::Operand::Memory]), offset);
        Ok(address)
    }

    fn library_call(&mut self, results: &[VReg], call: Call<'_, VReg, ConventionId>) -> Result {
        let (prototype, mut args) = (call.prototype(), Vec::new());
        for ((ty, parts), &declared) in call.arguments().zip(prototype.parameters) {
            args.push(self.adapt((ty, parts), declared)?);
        }
        let convention = call.convention.unwrap_or(self.target.convention);
        let given = self.call(Destination::Symbol(call.symbol), (convention, prototype), &args)?;
        let parts =
            self.adapt((prototype.result.map_or(call.result, |it| it.ty), &given), Parameter::unsigned(call.result))?;
        for (&result, part) in results.iter().zip(parts) {
            self.renamed.insert(result, self.resolved(part));
        }
        Ok(())
    }

    /// A value as the type that a platform's library has in its place: a wider one, or the bits of a float.
    fn adapt(&mut self, (ty, parts): (Type, &[VReg]), to: Parameter) -> Result<Parts> {
        if ty == to.ty {
            return Ok(parts.into());
        }
        self.select(|_, converter| {
            let value = converter.0.input(ty, parts)?;
            let adapted = match (ty.is_float() && to.ty.is_float() && ty.bits() != to.ty.bits(), to.is_signed) {
                (true, _) => {
                    converter.convert(if ty.bits() < to.ty.bits() { Op::FpExt } else { Op::FpTrunc }, value, to.ty)
                }
                (_, is_signed) => converter.bits(value, 0, if is_signed { Op::SExt } else { Op::ZExt }, to.ty),
            };
            Ok([adapted?].into_iter().collect())
        })
    }

    /// Says what each call overwrites. A register of which it keeps too few bits counts.
    pub(super) fn settle_clobbers(&mut self) {
        let (program, files, names) = (&mut *self.program, &self.target.files, self.target.isa.encoder.tables);
        for step in program.steps.iter().filter(|_| program.has_calls) {
            let (StepKind::Call { convention, .. }, Some(position)) = (step.kind, step.clobbers) else { continue };
            let (mut clobbered, mut overwritten) = (files.allocatable, files.allocatable);
            for (name, register) in
                self.target.preserved_by(convention).filter_map(|name| Some((name, files.of_name(name)?)))
            {
                overwritten.remove(register);
                if program.widest[register.class() as usize]
                    .is_none_or(|widest| widest.ty.bits() <= names.register(name).bits)
                {
                    clobbered.remove(register);
                }
            }
            for operand in &program.operands[step.operands.start as usize..step.operands.end as usize] {
                if let (OperandKind::Def, OperandConstraint::FixedReg(register)) =
                    (operand.kind(), operand.constraint())
                {
                    clobbered.remove(register);
                }
            }
            program.clobbers[position as usize] = clobbered;
            program.overwritten.union_from(overwritten);
        }
    }
}
