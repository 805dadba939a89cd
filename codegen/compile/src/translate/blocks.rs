//! Goes through a function's blocks, checks their steps, and has each run of them selected.

use std::ops::Range;

use regalloc2::{Block, Operand, VReg};
use smallvec::SmallVec;
use tdgen_runtime::select::Isa;
use tdgen_runtime::{Assignment, Layout, Location, Node, Op, Place, RegId, Type};

use super::calls::{Destination, Seats};
use super::writer::{Hoisting, Linking, Parts, Selector, Writer};
use crate::error::{CompileError, Result};
use crate::flow::{Flow, successors};
use crate::function::{Function, Kind, Statement};
use crate::program::{BasicBlock, Program, StepKind};
use crate::target::Target;
use crate::totals::running_totals;

/// What one function leaves for the next to use again.
pub(crate) struct Scratch<'a> {
    selector: Selector<'a>,
    spare: Option<Box<Selector<'a>>>,
    flow: Flow,
    bindings: Vec<Binding>,
    parts: Vec<VReg>,
}

impl<'a> Scratch<'a> {
    pub(crate) fn new(isa: Isa<'a>) -> Self {
        Self {
            selector: Selector::new(isa),
            spare: None,
            flow: Flow::default(),
            bindings: Vec::new(),
            parts: Vec::new(),
        }
    }
}

/// What a statement's value has become.
#[derive(Clone, Default)]
struct Binding {
    /// Its node, which may be of an earlier selection.
    node: Option<Node>,
    /// Its type and its registers, once it is outside any selection.
    held: Option<(Type, Range<u32>)>,
    /// Whether it is an argument in a register other than the result's.
    is_avoided: bool,
}

struct Translator<'t, 'a> {
    function: &'t Function,
    writer: Writer<'t, 'a>,
    scratch: &'t mut Scratch<'a>,
    assignment: Assignment<RegId>,
    /// The number in the program of each block in the order.
    numbers: SmallVec<[u32; 8]>,
    /// The position of the current block in the order.
    position: u32,
    /// The values of the current run of steps that are used after it.
    escaping: SmallVec<[u32; 8]>,
    /// Where a result that is passed by reference goes.
    result_address: Option<VReg>,
    /// Which statements are [`running_totals`].
    totals: Vec<bool>,
}

pub(crate) fn translate<'a>(
    function: &Function,
    (target, linking): (&mut Target<'a>, Linking),
    scratch: &mut Scratch<'a>,
    program: &mut Program,
) -> Result {
    function.mistake.clone().map_or(Ok(()), Err)?;
    if let Some((number, block)) = (0..).zip(&function.blocks).find(|(_, block)| block.statements.is_empty()) {
        return Err(
            CompileError::of_function("it does not end in a jump, a branch or a return").at(number, block.location)
        );
    }
    program.clear();
    scratch.flow.analyse(function);
    scratch.selector.clear();
    scratch.selector.allow_contraction(function.may_contract);
    scratch.bindings.clear();
    scratch.bindings.resize(function.statements.len(), Binding::default());
    scratch.parts.clear();

    let (renamed, symbols, spare) = (<_>::default(), <_>::default(), scratch.spare.take());
    let writer =
        Writer { target, program, linking, renamed, hoisting: Hoisting::default(), symbols, spare, error: None };
    let at_entry = |error: CompileError| error.at(0, function.blocks[0].location);
    let assignment = writer.assign(writer.target.convention, function.signature.prototype()).map_err(at_entry)?;
    let ((numbers, escaping, result_address), totals) = (<_>::default(), running_totals(function));
    let mut translator =
        Translator { function, writer, scratch, assignment, numbers, position: 0, escaping, result_address, totals };
    translator.add_blocks()?;
    translator.arguments().map_err(at_entry)?;
    for position in 0..translator.scratch.flow.order.len() as u32 {
        translator.block(position)?;
    }
    translator.finish();
    Ok(())
}

impl Translator<'_, '_> {
    /// Adds each block with its parameters, and after one that branches, a block for each of its edges.
    fn add_blocks(&mut self) -> Result {
        for position in 0..self.scratch.flow.order.len() {
            let (number, mut block) = (self.scratch.flow.order[position], BasicBlock::default());
            let data = &self.function.blocks[number as usize];
            for parameter in data.parameters.clone().filter(|_| number != 0) {
                let Kind::Parameter(ty) = self.function.statements[parameter as usize].kind else {
                    unreachable!("it is one")
                };
                let parts = self.new_parts(ty).map_err(|error| error.at(number, data.location))?;
                self.bind(parameter, ty, &parts);
                block.parameters.extend(parts);
            }
            let blocks = &mut self.writer.program.blocks;
            self.numbers.push(blocks.len() as u32);
            blocks.push(block);
            if successors(self.function, number).len() == 2 {
                blocks
                    .extend([true, false].map(|is_taken| BasicBlock { edge: Some(is_taken), ..BasicBlock::default() }));
            }
        }
        Ok(())
    }

    fn new_parts(&mut self, ty: Type) -> Result<Parts> {
        let layout =
            Layout::held(self.writer.target.isa.lowerer.machine.legalizer, ty).map_err(CompileError::of_target)?;
        let parts = layout.parts(|class| class).map(|part| self.writer.register(part.register())).collect();
        self.writer.check().map(|()| parts)
    }

    fn bind(&mut self, statement: u32, ty: Type, parts: &[VReg]) {
        let Scratch { bindings, parts: all, .. } = &mut *self.scratch;
        all.extend_from_slice(parts);
        bindings[statement as usize].held = Some((ty, (all.len() - parts.len()) as u32..all.len() as u32));
    }

    fn arguments(&mut self) -> Result {
        let (writer, assignment, mut seats) = (&mut self.writer, &self.assignment, Seats::new());
        if self.function.signature.named.is_some() {
            return Err(CompileError::of_function("a function that is compiled cannot be variadic itself"));
        }
        let (word, address_place) = (writer.target.word.ty, writer.result_address(assignment));
        let types = self.function.signature.parameters.iter().map(|parameter| parameter.ty);
        let values = types.zip(assignment.arguments()).chain(address_place.as_ref().map(|place| (word, &place[..])));
        let values: SmallVec<[_; 8]> = values.collect();
        let arrivals = values.iter().map(|&(ty, places)| writer.expect(ty, places, &mut seats));
        let arrivals: SmallVec<[_; 8]> = arrivals.collect::<Result<_>>()?;
        let operands: SmallVec<[_; 8]> =
            seats.iter().map(|&(register, seat)| Operand::reg_fixed_def(register, seat)).collect();
        writer.push(StepKind::Arguments, &operands, None);

        let seat = |places: &[Place<RegId>]| match places.first()?.location {
            Location::Register(name, _) => self.writer.target.files.of_name(name),
            _ => None,
        };
        let result_seat = seat(assignment.result());
        let avoided: SmallVec<[_; 8]> =
            values.iter().map(|it| result_seat.is_some() && seat(it.1) != result_seat).collect();
        let received = values
            .iter()
            .zip(&arrivals)
            .map(|(&(ty, places), arrival)| Ok((ty, self.writer.receive(ty, places, arrival)?)));
        let mut received: SmallVec<[_; 8]> = received.collect::<Result<_>>()?;
        drop(values);
        self.result_address = address_place.and_then(|_| received.pop()).map(|(_, parts)| parts[0]);
        for ((statement, (ty, parts)), is_avoided) in (0..).zip(received).zip(avoided) {
            self.bind(statement, ty, &parts);
            self.scratch.bindings[statement as usize].is_avoided = is_avoided;
        }
        self.writer.check()
    }

    fn block(&mut self, position: u32) -> Result {
        let (function, number) = (self.function, self.scratch.flow.order[position as usize]);
        self.position = position;
        self.writer.hoisting.block =
            self.scratch.flow.before_loop[position as usize].map(|before| self.numbers[before as usize]);
        let first = if position == 0 { 0 } else { self.writer.program.steps.len() as u32 };
        self.writer.program.blocks[self.numbers[position as usize] as usize].steps.start = first;
        for id in function.blocks[number as usize].statements.clone() {
            let statement = &function.statements[id as usize];
            self.statement(id, statement).map_err(|error| error.at(number, statement.location))?;
        }
        Ok(())
    }

    #[inline]
    fn statement(&mut self, id: u32, statement: &Statement) -> Result {
        let (function, args) = (self.function, self.function.args(statement));
        let mut nodes = SmallVec::<[Node; 4]>::new();
        for &arg in args {
            nodes.push(self.node(arg)?);
        }
        let selector = &mut self.scratch.selector;
        let node = match statement.kind {
            Kind::Parameter(_) => return Ok(()),
            Kind::Constant(..) | Kind::Splat(..) => self.constant(id)?.expect("it is one"),
            Kind::Apply(operation, None) if self.totals.get(id as usize) == Some(&true) => {
                let sum = selector.apply(operation, &nodes)?;
                selector.with_same_total(sum)?
            }
            Kind::Apply(operation, None) => selector.apply(operation, &nodes)?,
            Kind::Apply(operation, Some(Range { start, end })) => {
                selector.apply(operation.with_mask(&function.masks[start as usize..end as usize]), &nodes)?
            }
            Kind::Load(ty, alignment) => selector.load(ty, nodes[0], alignment)?,
            Kind::Store(alignment) => return Ok(selector.store(nodes[0], nodes[1], alignment)?),
            Kind::StackSlot(bytes, alignment) => {
                self.flush(&[], None)?;
                let address = self.writer.local(bytes, alignment)?;
                self.bind(id, self.writer.target.word.ty, &[address]);
                return self.writer.check();
            }
            Kind::Call(call) => return self.call(id, call, &nodes),
            Kind::Jump(to) => return self.jump(to, &nodes),
            Kind::Branch(blocks, count) => {
                return self.branch(blocks, nodes[0], nodes[1..].split_at(count as usize).into());
            }
            Kind::Return => return self.ret(&nodes),
        };
        self.scratch.bindings[id as usize].node = Some(node);
        if statement.escapes && !matches!(statement.kind, Kind::Constant(..) | Kind::Splat(..)) {
            self.escaping.push(id);
        }
        Ok(())
    }

    /// The node of a statement that is a constant. It is made again in each run of steps, where it may be an immediate.
    fn constant(&mut self, id: u32) -> Result<Option<Node>> {
        Ok(match self.function.statements[id as usize].kind {
            Kind::Constant(ty, Range { start, end }) => {
                Some(self.scratch.selector.constant(ty, &self.function.bytes[start as usize..end as usize])?)
            }
            Kind::Splat(ty, bits) => Some(self.scratch.selector.splat(ty, u128::from_le_bytes(bits))?),
            _ => None,
        })
    }

    /// The node of a value in the current selection.
    #[inline]
    fn node(&mut self, id: u32) -> Result<Node> {
        match self.scratch.bindings[id as usize].node.filter(|&node| self.scratch.selector.ty(node).is_some()) {
            Some(node) => Ok(node),
            None => self.bring_in(id).inspect(|&node| self.scratch.bindings[id as usize].node = Some(node)),
        }
    }

    fn bring_in(&mut self, id: u32) -> Result<Node> {
        if let Some(constant) = self.constant(id)? {
            return Ok(constant);
        }
        let (Scratch { selector, flow, bindings, parts, .. }, source) =
            (&mut *self.scratch, &self.function.statements[id as usize]);
        let is_certain = flow.positions[source.block as usize].is_some_and(|own| flow.dominates(own, self.position));
        let Binding { held: Some((ty, ref own)), is_avoided, .. } = bindings[id as usize] else {
            return Err(uncertain(source));
        };
        is_certain.then_some(()).ok_or_else(|| uncertain(source))?;
        Ok(selector.input_avoiding(ty, &parts[own.start as usize..own.end as usize], is_avoided)?)
    }

    /// Ends the current selection, and gives the parts of each of `outputs`.
    fn flush(&mut self, outputs: &[Node], condition: Option<Node>) -> Result<SmallVec<[Parts; 2]>> {
        let (escaping, legalizer) =
            (std::mem::take(&mut self.escaping), self.writer.target.isa.lowerer.machine.legalizer);
        let all =
            escaping.iter().filter_map(|&id| self.scratch.bindings[id as usize].node).chain(outputs.iter().copied());
        let all: SmallVec<[Node; 8]> = all.collect();
        let types: SmallVec<[Type; 8]> = all.iter().filter_map(|&node| self.scratch.selector.ty(node)).collect();
        let registers = SmallVec::<[VReg; 8]>::from_slice(self.scratch.selector.finish(
            &all,
            condition,
            &mut self.writer.builder(),
        )?);
        self.writer.check()?;

        let (mut rest, mut given) = (&registers[..], SmallVec::new());
        for (position, ty) in types.into_iter().enumerate() {
            let count = Layout::held(legalizer, ty).map_err(CompileError::of_target)?.parts(drop).len();
            let parts: Parts =
                rest.split_off(..count).unwrap_or_default().iter().map(|&it| self.writer.resolved(it)).collect();
            match escaping.get(position) {
                Some(&id) => self.bind(id, ty, &parts),
                None => given.push(parts),
            }
        }
        Ok(given)
    }

    /// Refuses values that do not have the types which something takes.
    fn check_types(
        &self,
        what: std::fmt::Arguments<'_>,
        wanted: impl Iterator<Item = Type> + Clone,
        nodes: &[Node],
    ) -> Result {
        let given = nodes.iter().filter_map(|&node| self.scratch.selector.ty(node));
        if wanted.clone().eq(given.clone()) {
            return Ok(());
        }
        let [wanted, given] = [wanted.collect::<Vec<_>>(), given.collect()]
            .map(|all| all.iter().map(Type::to_string).collect::<Vec<_>>().join(", "));
        Err(CompileError::of_function(format_args!("{what} takes ({wanted}), not ({given})")))
    }

    fn check_arguments(&self, block: u32, nodes: &[Node]) -> Result {
        let ty = |id: u32| {
            if let Kind::Parameter(ty) = self.function.statements[id as usize].kind { Some(ty) } else { None }
        };
        self.check_types(
            format_args!("block {block}"),
            self.function.blocks[block as usize].parameters.clone().filter_map(ty),
            nodes,
        )
    }

    fn call(&mut self, id: u32, call: u32, nodes: &[Node]) -> Result {
        let ((symbol, signature), word) = (&self.function.calls[call as usize], self.writer.target.word.ty);
        let types = signature.parameters.iter().map(|parameter| parameter.ty).chain(symbol.is_none().then_some(word));
        self.check_types(
            format_args!("the call{}", if symbol.is_none() { ", with its address," } else { "" }),
            types,
            nodes,
        )?;
        let args = self.flush(nodes, None)?;
        let to = symbol.as_deref().map_or_else(|| Destination::Register(args[args.len() - 1][0]), Destination::Symbol);
        let parts = self.writer.call(to, (self.writer.target.convention, signature.prototype()), &args)?;
        signature.result.into_iter().for_each(|result| self.bind(id, result.ty, &parts));
        self.writer.check()
    }

    fn jump(&mut self, to: u32, nodes: &[Node]) -> Result {
        self.check_arguments(to, nodes)?;
        let args = self.flush(nodes, None)?;
        self.end_with_jump(self.numbers[self.position as usize], to, &args);
        Ok(())
    }

    fn branch(&mut self, mut blocks: [u32; 2], mut condition: Node, mut args: [&[Node]; 2]) -> Result {
        self.check_types(format_args!("a branch"), [Type::I1].into_iter(), &[condition])?;
        blocks.iter().zip(args).try_for_each(|(&block, nodes)| self.check_arguments(block, nodes))?;
        // It is taken back to the start of a loop, or else away from the block that comes next.
        let [if_true, if_false] = blocks.map(|block| self.scratch.flow.positions[block as usize].unwrap_or(0));
        if if_true > self.position && (if_false <= self.position || if_true == self.position + 1) {
            let truth = self.scratch.selector.splat(Type::I1, 1)?;
            condition = self.scratch.selector.apply(Op::Xor, &[condition, truth])?;
            blocks.reverse();
            args.reverse();
        }
        let (parts, own) = (self.flush(&args.concat(), Some(condition))?, self.numbers[self.position as usize]);
        self.end(own, &[own + 1, own + 2]);
        let (taken, other) = parts.split_at(args[0].len());
        for (edge, to, parts) in [(own + 1, blocks[0], taken), (own + 2, blocks[1], other)] {
            self.writer.program.blocks[edge as usize].steps.start = self.writer.program.steps.len() as u32;
            self.end_with_jump(edge, to, parts);
        }
        Ok(())
    }

    fn ret(&mut self, nodes: &[Node]) -> Result {
        let (result, mut seats) = (self.function.signature.result.map(|result| result.ty), Seats::new());
        self.check_types(format_args!("a return"), result.into_iter(), nodes)?;
        let parts = self.flush(nodes, None)?;
        match (result, self.result_address) {
            (Some(ty), Some(address)) => {
                self.writer.store_at(address, (ty, &parts[0]))?;
                seats.extend(
                    self.assignment
                        .returned_address
                        .map(|name| self.writer.seat(name))
                        .transpose()?
                        .map(|seat| (address, seat)),
                );
            }
            (Some(ty), None) => self.writer.send((ty, &parts[0]), self.assignment.result(), &mut seats)?,
            (None, _) => {}
        }
        if let [(register, seat)] = &mut seats[..] {
            *register = self.writer.for_return(self.writer.resolved(*register), *seat)?;
        }
        let operands: SmallVec<[_; 4]> = seats
            .iter()
            .map(|&(register, seat)| Operand::reg_fixed_use(self.writer.resolved(register), seat))
            .collect();
        self.writer.push(
            StepKind::Return { passed_bits: Writer::passed_bits(self.assignment.result()) },
            &operands,
            None,
        );
        self.end(self.numbers[self.position as usize], &[]);
        self.writer.check()
    }

    fn end_with_jump(&mut self, own: u32, to: u32, args: &[Parts]) {
        self.writer.push(StepKind::Jump, &[], None);
        self.writer.program.blocks[own as usize].arguments = args.iter().flatten().copied().collect();
        self.end(own, &[self.numbers[self.scratch.flow.positions[to as usize].unwrap_or(0) as usize]]);
    }

    /// Ends a block of the program, which goes on to these.
    fn end(&mut self, own: u32, successors: &[u32]) {
        let Program { blocks, steps, .. } = &mut *self.writer.program;
        blocks[own as usize].steps.end = steps.len() as u32;
        blocks[own as usize].successors = successors.iter().copied().map(Block).collect();
        successors.iter().for_each(|&next| blocks[next as usize].predecessors.push(Block(own)));
    }

    /// Puts the steps in order. Those that are done for a later loop come first in their block, where no flag is live.
    fn finish(mut self) {
        self.writer.settle_clobbers();
        let (Program { blocks, order, .. }, mut hoisted) =
            (&mut *self.writer.program, self.writer.hoisting.steps.iter().peekable());
        for (number, block) in blocks.iter_mut().enumerate() {
            let (start, mut own) =
                (order.len() as u32, block.steps.clone().filter(|step| hoisted.next_if_eq(&step).is_none()));
            order.extend(own.by_ref().take(usize::from(number == 0)));
            order.extend(block.hoisted.iter().copied().chain(own));
            block.instructions = start..order.len() as u32;
        }
        self.scratch.spare = self.writer.spare;
    }
}

fn uncertain(source: &Statement) -> CompileError {
    let Statement { block, location, .. } = source;
    CompileError::of_function(format_args!(
        "it uses a value of block {block}, built at {location}, which may not have run"
    ))
}
