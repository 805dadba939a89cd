//! A function as its author builds it. It knows no target, and its types are checked when it is compiled.

use std::ops::Range;
use std::panic::Location;
use std::sync::atomic::{AtomicU32, Ordering};

use tdgen_runtime::{Operation, Parameter, Prototype, Type};

use crate::error::CompileError;

/// Tells the values and blocks of one function from those of another.
static NEXT_FUNCTION: AtomicU32 = AtomicU32::new(0);

/// A value of a [`Function`]. It may be used wherever the step that gives it has certainly run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    statement: u32,
    function: u32,
}

/// A block of a [`Function`]: steps that run in order, and then a jump, a branch or a return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block {
    number: u32,
    function: u32,
}

/// What a call goes to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Callee<'a> {
    /// The function of this name, as C knows it.
    Symbol(&'a str),
    /// The function at this address.
    Address(Value),
}

/// A C function that is being built. Each method adds a step to the current block, which at first is the entry.
///
/// No method fails. The first mistake is kept, and is the error of compiling.
#[derive(Clone, Debug)]
pub struct Function {
    identity: u32,
    pub(crate) signature: Signature,
    pub(crate) statements: Vec<Statement>,
    pub(crate) blocks: Vec<BlockData>,
    links: Vec<u32>,
    pub(crate) bytes: Vec<u8>,
    pub(crate) masks: Vec<Option<u32>>,
    /// The symbol and the signature of each call. Without a symbol, its last operand is the address.
    pub(crate) calls: Vec<(Option<String>, Signature)>,
    pub(crate) may_contract: bool,
    /// The block that has begun, and has not ended.
    current: Option<u32>,
    /// The number of the current run of steps, which a call or the end of a block ends.
    segment: u32,
    pub(crate) mistake: Option<CompileError>,
}

/// An owned [`Prototype`].
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub parameters: Vec<Parameter>,
    pub result: Option<Parameter>,
    pub named: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct BlockData {
    /// The statements that are its parameters.
    pub parameters: Range<u32>,
    /// Its steps, among which the parameters of other blocks may lie. It is empty until the block has ended.
    pub statements: Range<u32>,
    pub location: &'static Location<'static>,
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub kind: Kind,
    args: Range<u32>,
    pub block: u32,
    segment: u32,
    /// Whether its value is used after its run of steps.
    pub escapes: bool,
    pub location: &'static Location<'static>,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Parameter(Type),
    Constant(Type, Range<u32>),
    Splat(Type, [u8; 16]),
    Apply(Operation<'static>, Option<Range<u32>>),
    /// Its type, and the alignment of its address.
    Load(Type, u32),
    Store(u32),
    /// Its size and its alignment.
    StackSlot(u32, u32),
    Call(u32),
    Jump(u32),
    /// The two blocks, and how many operands after the condition go to the first.
    Branch([u32; 2], u32),
    Return,
}

impl Signature {
    fn new(prototype: Prototype<'_>) -> Self {
        Self { parameters: prototype.parameters.to_vec(), result: prototype.result, named: prototype.named }
    }

    pub(crate) fn prototype(&self) -> Prototype<'_> {
        let mut prototype = Prototype::new(&self.parameters);
        (prototype.result, prototype.named) = (self.result, self.named);
        prototype
    }
}

impl Function {
    /// A function with these parameters and this result, and no steps yet. An address is the integer of its width.
    #[track_caller]
    pub fn new(prototype: Prototype<'_>) -> Self {
        let mut function = Self {
            identity: NEXT_FUNCTION.fetch_add(1, Ordering::Relaxed),
            signature: Signature::new(prototype),
            statements: Vec::with_capacity(32),
            blocks: Vec::new(),
            links: Vec::with_capacity(64),
            bytes: Vec::new(),
            masks: Vec::new(),
            calls: Vec::new(),
            may_contract: false,
            current: Some(0),
            segment: 0,
            mistake: None,
        };
        function.add_block(prototype.parameters.iter().map(|parameter| parameter.ty));
        function
    }

    /// Lets a float product and a sum of it become an `fma`, which rounds once.
    pub fn allow_contraction(&mut self) {
        self.may_contract = true;
    }

    /// The function's parameter at this position.
    #[track_caller]
    pub fn parameter(&mut self, position: usize) -> Value {
        self.block_parameter(Block { number: 0, function: self.identity }, position)
    }

    /// A new block with parameters of these types. It gets its steps after [`begin`](Self::begin).
    #[track_caller]
    pub fn block(&mut self, parameters: &[Type]) -> Block {
        self.add_block(parameters.iter().copied())
    }

    /// A block's parameter at this position.
    #[track_caller]
    pub fn block_parameter(&mut self, block: Block, position: usize) -> Value {
        let number = self.number(block);
        let statement = self.blocks[number as usize].parameters.clone().nth(position);
        if statement.is_none() {
            self.fail(format_args!("block {number} has no parameter {position}"));
        }
        Value { statement: statement.unwrap_or(0), function: self.identity }
    }

    /// Makes a block the current one. The one before must have ended.
    #[track_caller]
    pub fn begin(&mut self, block: Block) {
        let (number, start) = (self.number(block), self.statements.len() as u32);
        if let Some(open) = self.current {
            self.fail(format_args!("block {number} begins before block {open} has ended"));
        } else if !self.blocks[number as usize].statements.is_empty() {
            self.fail(format_args!("block {number} begins twice"));
        }
        (self.current, self.blocks[number as usize].statements) = (Some(number), start..start);
    }

    /// The constant with these bytes: its lanes packed together, lowest first.
    #[track_caller]
    pub fn constant(&mut self, ty: Type, bytes: &[u8]) -> Value {
        let bytes = append(&mut self.bytes, bytes);
        self.add(Kind::Constant(ty, bytes), &[])
    }

    /// This bit pattern in every lane, or as the scalar.
    #[track_caller]
    pub fn splat(&mut self, ty: Type, bits: u128) -> Value {
        self.add(Kind::Splat(ty, bits.to_le_bytes()), &[])
    }

    /// An operation, on the types of its operands. A comparison gives `i1` lanes, and `select` takes them.
    ///
    /// A conversion and a `splat` need [`Operation::to`].
    #[track_caller]
    pub fn apply<'m>(&mut self, operation: impl Into<Operation<'m>>, args: &[Value]) -> Value {
        let (operation, mask) = operation.into().split_mask();
        let mask = mask.map(|mask| append(&mut self.masks, mask));
        self.add(Kind::Apply(operation, mask), args)
    }

    /// The value at an address. Lane 0 comes first, and so does its lowest byte.
    #[track_caller]
    pub fn load(&mut self, ty: Type, address: Value) -> Value {
        self.load_aligned(ty, address, 1)
    }

    /// The same, where the address is a multiple of `alignment`. Some instructions can read only such an operand.
    #[track_caller]
    pub fn load_aligned(&mut self, ty: Type, address: Value, alignment: u32) -> Value {
        self.add(Kind::Load(ty, alignment), &[address])
    }

    /// Writes a value at an address.
    #[track_caller]
    pub fn store(&mut self, address: Value, value: Value) {
        self.store_aligned(address, value, 1);
    }

    /// The same, where the address is a multiple of `alignment`. RISC-V stores any other vector as bytes.
    #[track_caller]
    pub fn store_aligned(&mut self, address: Value, value: Value, alignment: u32) {
        self.add(Kind::Store(alignment), &[address, value]);
    }

    /// The address of some bytes in the function's frame. It is the same each time that this step runs.
    #[track_caller]
    pub fn stack_slot(&mut self, bytes: u32, alignment: u32) -> Value {
        self.end_segment(Kind::StackSlot(bytes, alignment), &[])
    }

    /// Calls a C function, and gives its result if the prototype has one.
    #[track_caller]
    pub fn call(&mut self, callee: Callee<'_>, prototype: Prototype<'_>, args: &[Value]) -> Option<Value> {
        let (symbol, args) = match callee {
            Callee::Symbol(symbol) => (Some(symbol.to_owned()), args.to_vec()),
            Callee::Address(address) => (None, [args, &[address]].concat()),
        };
        self.calls.push((symbol, Signature::new(prototype)));
        let result = self.end_segment(Kind::Call(self.calls.len() as u32 - 1), &args);
        prototype.result.map(|_| result)
    }

    /// Ends the block, and goes to another with a value for each of its parameters.
    #[track_caller]
    pub fn jump(&mut self, to: Block, args: &[Value]) {
        let to = self.number(to);
        self.end_block(Kind::Jump(to), args);
    }

    /// Ends the block, and goes to one of two others by a condition of type `i1`.
    #[track_caller]
    pub fn branch(&mut self, condition: Value, if_true: (Block, &[Value]), if_false: (Block, &[Value])) {
        let blocks = [self.number(if_true.0), self.number(if_false.0)];
        self.end_block(Kind::Branch(blocks, if_true.1.len() as u32), &[&[condition], if_true.1, if_false.1].concat());
    }

    /// Ends the block, and returns from the function.
    #[track_caller]
    pub fn ret(&mut self, result: impl Into<Option<Value>>) {
        self.end_block(Kind::Return, result.into().as_slice());
    }

    /// The statements that a statement uses.
    #[inline]
    pub(crate) fn args(&self, statement: &Statement) -> &[u32] {
        &self.links[statement.args.start as usize..statement.args.end as usize]
    }

    #[track_caller]
    fn add_block(&mut self, parameters: impl Iterator<Item = Type>) -> Block {
        let (block, first, location) = (self.blocks.len() as u32, self.statements.len() as u32, Location::caller());
        let parameter =
            |ty| Statement { kind: Kind::Parameter(ty), args: 0..0, block, segment: u32::MAX, escapes: true, location };
        self.statements.extend(parameters.map(parameter));
        let end = self.statements.len() as u32;
        self.blocks.push(BlockData { parameters: first..end, statements: end..end, location });
        Block { number: block, function: self.identity }
    }

    #[track_caller]
    fn number(&mut self, block: Block) -> u32 {
        let is_own = block.function == self.identity && (block.number as usize) < self.blocks.len();
        if !is_own {
            self.fail(format_args!("a block is of another function"));
        }
        if is_own { block.number } else { 0 }
    }

    #[track_caller]
    #[inline]
    fn add(&mut self, kind: Kind, args: &[Value]) -> Value {
        if self.current.is_none() {
            self.fail(format_args!("a step follows the end of its block"));
        }
        let first = self.links.len() as u32;
        for arg in args {
            match self.statements.get_mut(arg.statement as usize).filter(|_| arg.function == self.identity) {
                Some(used) => used.escapes |= used.segment != self.segment,
                None => self.fail(format_args!("a value is of another function")),
            }
            self.links.push(arg.statement);
        }
        let (args, block, location) = (first..self.links.len() as u32, self.current.unwrap_or(0), Location::caller());
        self.statements.push(Statement { kind, args, block, segment: self.segment, escapes: false, location });
        Value { statement: self.statements.len() as u32 - 1, function: self.identity }
    }

    #[track_caller]
    fn end_segment(&mut self, kind: Kind, args: &[Value]) -> Value {
        let value = self.add(kind, args);
        self.segment += 1;
        value
    }

    #[track_caller]
    fn end_block(&mut self, kind: Kind, args: &[Value]) {
        self.end_segment(kind, args);
        if let Some(block) = self.current.take() {
            self.blocks[block as usize].statements.end = self.statements.len() as u32;
        }
    }

    #[track_caller]
    #[cold]
    fn fail(&mut self, cause: std::fmt::Arguments<'_>) {
        let block = self.current.or(self.statements.last().map(|last| last.block)).unwrap_or(0);
        let error = CompileError::of_function(cause).at(block, Location::caller());
        self.mistake.get_or_insert(error);
    }
}

fn append<T: Copy>(pool: &mut Vec<T>, items: &[T]) -> Range<u32> {
    pool.extend_from_slice(items);
    (pool.len() - items.len()) as u32..pool.len() as u32
}
