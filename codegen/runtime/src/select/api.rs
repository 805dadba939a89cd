//! What a user selects instructions through.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::marker::PhantomData;

use smallvec::SmallVec;

use super::cover::Cover;
use super::emit::{Emitter, Given, SelectionBuilder};
use super::graph::{Access, Id, Kind};
use super::steps::{Isa, Value, Work};
use crate::{Instruction, Layout, LowerError, LowerErrorKind, Op, Operation, Type, counted};

/// A value within a [`Selection`], until that is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    id: Id,
    /// Which of the selection's blocks it belongs to.
    block: u32,
}

/// The operations of one straight block, for which instructions are chosen together.
///
/// `I` is the target's `Inst`, and `V` is a builder's value. Once it is finished, it is ready for another block.
pub struct Selection<'a, I, V> {
    block: Block<'a>,
    inputs: Vec<V>,
    given: Vec<Given<V>>,
    results: Vec<V>,
    instructions: PhantomData<I>,
}

/// The part of a selection that is the same for every builder.
struct Block<'a> {
    cover: Cover<'a>,
    number: u32,
    /// How many stores it has.
    epoch: u32,
    outputs: Vec<Value>,
    /// The type of an address.
    word: Option<Type>,
}

impl<'a, I: Instruction, V: Copy> Selection<'a, I, V> {
    #[doc(hidden)]
    pub fn new(isa: Isa<'a>) -> Self {
        let word = isa.lowerer.machine.word().map(|word| word.ty);
        let block = Block { cover: Cover::new(isa), number: 0, epoch: 0, outputs: Vec::new(), word };
        Self { block, inputs: Vec::new(), given: Vec::new(), results: Vec::new(), instructions: PhantomData }
    }

    /// Whether a float product and a sum of it may become an `fma`, which rounds once. At first they may not.
    pub fn allow_contraction(&mut self, is_allowed: bool) {
        self.block.cover.may_contract = is_allowed;
    }

    /// A value from before the block, with one register for each part of its type.
    pub fn input(&mut self, ty: Type, parts: &[V]) -> Result<Node, LowerError> {
        self.input_avoiding(ty, parts, false)
    }

    /// The same, and whether it is in a register where no result is wanted.
    #[doc(hidden)]
    pub fn input_avoiding(&mut self, ty: Type, parts: &[V], is_avoided: bool) -> Result<Node, LowerError> {
        let node = self.block.input(ty, self.inputs.len(), parts.len(), is_avoided)?;
        self.inputs.extend_from_slice(parts);
        Ok(node)
    }

    /// The constant with these bytes: its lanes packed together, lowest first.
    pub fn constant(&mut self, ty: Type, bytes: &[u8]) -> Result<Node, LowerError> {
        self.block.constant(ty, bytes)
    }

    /// This bit pattern in every lane, or as the scalar.
    pub fn splat(&mut self, ty: Type, bits: u128) -> Result<Node, LowerError> {
        self.block.layout("a constant", ty)?;
        let id = self.block.cover.graph.repeated(ty, &bits.to_le_bytes(), 0);
        Ok(self.block.node(id))
    }

    /// An operation, on the types of its operands. A comparison gives `i1` lanes, and `select` takes them.
    ///
    /// A conversion and a `splat` need [`Operation::to`].
    pub fn apply<'m>(&mut self, operation: impl Into<Operation<'m>>, args: &[Node]) -> Result<Node, LowerError> {
        self.block.apply(operation.into(), args)
    }

    /// Some vector whose lanes have the same total as those of `sum`.
    #[doc(hidden)]
    pub fn with_same_total(&mut self, sum: Node) -> Result<Node, LowerError> {
        let sum = self.block.id(sum)?;
        let id = self.block.cover.graph.with_same_total(sum);
        Ok(self.block.node(id))
    }

    /// The value at an address, which is a multiple of `alignment`. Lane 0 comes first, and so does its lowest byte.
    pub fn load(&mut self, ty: Type, address: Node, alignment: u32) -> Result<Node, LowerError> {
        let (address, access) = self.block.access("a load", ty, address, alignment)?;
        self.block.load(ty, address, access).map(|id| self.block.node(id))
    }

    /// Writes a value at an address, which is a multiple of `alignment`.
    pub fn store(&mut self, address: Node, value: Node, alignment: u32) -> Result<(), LowerError> {
        let value = self.block.id(value)?;
        let (address, access) = self.block.access("a store", self.block.cover.graph.ty(value), address, alignment)?;
        self.block.store(address, value, access)
    }

    /// The type of a node of this block.
    pub fn ty(&self, node: Node) -> Option<Type> {
        (node.block == self.block.number).then(|| self.block.cover.graph.ty(node.id))
    }

    /// Hands `builder` the instructions for the stores and for `outputs`, and then a branch that is taken if
    /// `condition` is true. It gives the parts of each output, one after another.
    ///
    /// After an error, the builder may have some of the instructions.
    pub fn finish<B: SelectionBuilder<I, Value = V>>(
        &mut self,
        outputs: &[Node],
        condition: Option<Node>,
        builder: &mut B,
    ) -> Result<&[V], LowerError> {
        self.results.clear();
        let emitted = self.block.cover(outputs, condition).and_then(|branch| {
            let emitter = Emitter::new(&mut self.block.cover.steps, builder, &mut self.given);
            emitter.run(&self.inputs, (&self.block.outputs, branch), &mut self.results)
        });
        self.clear();
        emitted.map(|()| &self.results[..])
    }

    /// Drops the block, and every node of it.
    pub fn clear(&mut self) {
        self.inputs.clear();
        self.block.cover.clear();
        self.block.outputs.clear();
        (self.block.number, self.block.epoch) = (self.block.number.wrapping_add(1), 0);
    }
}

impl Block<'_> {
    fn node(&self, id: Id) -> Node {
        Node { id, block: self.number }
    }

    #[inline]
    fn id(&self, node: Node) -> Result<Id, LowerError> {
        let is_own = node.block == self.number && node.id < self.cover.graph.count();
        is_own.then_some(node.id).ok_or_else(|| LowerError::of_block("a node is not one of this block"))
    }

    #[inline]
    fn layout(&self, what: &str, ty: Type) -> Result<Layout, LowerError> {
        let machine = self.cover.steps.isa.lowerer.machine;
        if ty.is_scalable() {
            return Err(LowerError::new(LowerErrorKind::Unsuited, what, ty, "a selection takes no scalable vectors"));
        }
        Layout::held(machine.legalizer, ty)
            .map_err(|error| LowerError::new(LowerErrorKind::NoRegister, what, ty, error))
    }

    fn input(&mut self, ty: Type, first: usize, count: usize, is_avoided: bool) -> Result<Node, LowerError> {
        let layout = self.layout("an input", ty)?;
        if count != layout.count() as usize {
            return Err(wrong(
                "an input",
                ty,
                format!("it takes {}, not {count}", counted(layout.count(), "register")),
            ));
        }
        let (steps, mut values) = (&mut self.cover.steps, SmallVec::<[Value; 4]>::new());
        for position in first..first + count {
            values.push(steps.fresh(layout.register()));
            steps.push(Work::Input(position as u32, is_avoided), &values[values.len() - 1..], &[]);
        }
        let id = self.cover.graph.input(ty);
        self.cover.bind(id, &values);
        Ok(self.node(id))
    }

    fn constant(&mut self, ty: Type, bytes: &[u8]) -> Result<Node, LowerError> {
        let (_, length) = (self.layout("a constant", ty)?, ty.bits().div_ceil(8) as usize);
        if bytes.len() != length {
            return Err(wrong("a constant", ty, format!("it has {}, not {}", counted(length, "byte"), bytes.len())));
        }
        let id = if ty.bits().is_multiple_of(8) {
            self.cover.graph.constant(ty, bytes)
        } else {
            let mut bytes = SmallVec::<[u8; 64]>::from_slice(bytes);
            bytes[length - 1] &= 0xff >> (8 * length as u32 - ty.bits());
            self.cover.graph.constant(ty, &bytes)
        };
        Ok(self.node(id))
    }

    fn apply(&mut self, operation: Operation<'_>, nodes: &[Node]) -> Result<Node, LowerError> {
        let (mut args, mut types) = (SmallVec::<[Id; 4]>::new(), SmallVec::<[Type; 4]>::new());
        for &node in nodes {
            args.push(self.id(node)?);
            types.push(self.cover.graph.ty(node.id));
        }
        let (machine, graph) = (self.cover.steps.isa.lowerer.machine, &mut self.cover.graph);
        if let Some(lane) = operation.fixed_lane() {
            args.push(graph.number(Type::I32, lane.into()));
            types.push(Type::I32);
        }
        let (op, ty) = machine.result_type(operation, &types)?;
        if let Some(index) = op.index_operand().filter(|&index| types[index] != Type::I32) {
            args[index] = graph.resize(Op::ZExt, args[index], Type::I32);
        }
        let id = match operation.mask {
            Some(mask) if op == Op::Shuffle => graph.shuffle_or_splat(args[0], args[1], mask),
            _ => graph.apply_assuming(op, operation.options.assumptions, &args, ty),
        };
        Ok(self.node(id))
    }

    fn access(&self, what: &str, ty: Type, address: Node, alignment: u32) -> Result<(Id, Access), LowerError> {
        let (_, address) = (self.layout(what, ty)?, self.id(address)?);
        match (self.cover.graph.ty(address), self.word) {
            (own, Some(word)) if own != word => Err(wrong(what, ty, format!("an address is an {word}, not {own}"))),
            _ if !alignment.is_power_of_two() => {
                Err(wrong(what, ty, format!("an alignment is a power of two, unlike {alignment}")))
            }
            _ => Ok((address, Access { epoch: self.epoch, alignment })),
        }
    }

    /// A type that no instruction loads is made of integers that some do.
    fn load(&mut self, ty: Type, address: Id, access: Access) -> Result<Id, LowerError> {
        if self.cover.plan(ty, access, false).is_some() {
            return Ok(self.cover.graph.intern(Kind::Load(access), ty, &[address]).0);
        }
        let (whole, pieces) = pieces("a load", ty)?;
        let mut loaded = SmallVec::<[Id; 2]>::new();
        for (offset, piece) in pieces {
            let address = self.cover.graph.with_number(Op::Add, address, offset.into());
            loaded.push(self.load(piece, address, Access { alignment: 1, ..access })?);
        }
        let graph = &mut self.cover.graph;
        let joined = if let [only] = loaded[..] { only } else { graph.apply(Op::Concat, &loaded, whole) };
        let bits = graph.resize(Op::ZExt, joined, integer("a load", ty, ty.bits())?);
        Ok(graph.apply(Op::Bitcast, &[bits], ty))
    }

    fn store(&mut self, address: Id, value: Id, access: Access) -> Result<(), LowerError> {
        let ty = self.cover.graph.ty(value);
        if self.cover.plan(ty, access, true).is_some() {
            self.cover.graph.intern(Kind::Store(Access { epoch: self.epoch, ..access }), ty, &[address, value]);
            self.epoch += 1;
            return Ok(());
        }
        let (whole, pieces) = pieces("a store", ty)?;
        let bits = self.cover.graph.apply(Op::Bitcast, &[value], integer("a store", ty, ty.bits())?);
        let padded = self.cover.graph.resize(Op::ZExt, bits, whole);
        for (offset, piece) in pieces {
            let graph = &mut self.cover.graph;
            let shifted = if offset == 0 { padded } else { graph.with_number(Op::LShr, padded, (8 * offset).into()) };
            let (part, address) =
                (graph.resize(Op::ZExt, shifted, piece), graph.with_number(Op::Add, address, offset.into()));
            self.store(address, part, Access { alignment: 1, ..access })?;
        }
        Ok(())
    }

    /// Chooses the steps, and gives any branch among them.
    fn cover(&mut self, outputs: &[Node], condition: Option<Node>) -> Result<Option<u32>, LowerError> {
        if self.cover.steps.isa.lowerer.machine.loads_big_endian() {
            return Err(LowerError::of_block("the target is big-endian"));
        }
        let outputs: SmallVec<[Id; 8]> = outputs.iter().map(|&node| self.id(node)).collect::<Result<_, _>>()?;
        let condition = condition.map(|node| self.id(node)).transpose()?;
        if let Some(ty) = condition.map(|id| self.cover.graph.ty(id)).filter(|&ty| ty != Type::I1) {
            return Err(wrong("a branch", ty, "its condition is an i1".to_string()));
        }
        let branch = self.cover.run(&outputs, condition, &mut self.outputs)?;
        self.cover.steps.fuse();
        Ok(branch)
    }
}

#[cold]
fn wrong(what: &str, ty: Type, reason: String) -> LowerError {
    LowerError::new(LowerErrorKind::Arguments, what, ty, reason)
}

fn integer(what: &str, ty: Type, bits: u32) -> Result<Type, LowerError> {
    Type::int(bits)
        .ok_or_else(|| LowerError::new(LowerErrorKind::Limit, what, ty, "it is too large to go through integers"))
}

/// The offset and the type of each part of a value in memory.
type Pieces = SmallVec<[(u32, Type); 2]>;

/// The integer that a type takes in memory, and the offset and the type of each piece that this is reached by.
fn pieces(what: &str, ty: Type) -> Result<(Type, Pieces), LowerError> {
    let bytes = ty.bits().div_ceil(8);
    let (whole, low) = (integer(what, ty, 8 * bytes)?, bytes.next_power_of_two() / 2);
    match low {
        _ if whole != ty => Ok((whole, SmallVec::from_slice(&[(0, whole)]))),
        0 => Err(LowerError::new(LowerErrorKind::NoLowering, what, ty, "no transfer of the description takes a byte")),
        _ => Ok((whole, [(0, integer(what, ty, 8 * low)?), (low, integer(what, ty, 8 * (bytes - low))?)].into())),
    }
}
