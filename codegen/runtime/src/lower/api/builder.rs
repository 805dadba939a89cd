//! The interface through which a lowered sequence reaches the user's compiler.

use alloc::vec::Vec;
use core::{fmt, ops, slice};

use super::state::MachineState;
use crate::{Extension, Instruction, Operand, Prototype, Register, Type};

/// Receives the steps of a lowered operation, in order.
///
/// Each value is written once, by the step that follows its [`new_value`](Self::new_value). A later step may read it
/// as any type of the same width and class. Constants and moves must leave the machine's flags and other state
/// intact, as an instruction may set those for a later instruction to read.
pub trait Builder<I: Instruction> {
    /// A virtual register, or whatever else stands for one.
    type Value: Copy;

    /// A value that the next step will write.
    fn new_value(&mut self, register: Register<I::Class>) -> Self::Value;

    /// An instruction, with one entry for each of `inst.results()` and of `inst.operands()`.
    ///
    /// If the instruction is tied, the builder copies that operand first wherever it is still needed.
    fn instruction(&mut self, inst: I, results: &[Self::Value], operands: &[Operand<Self::Value>]);

    /// Loads a register with these bytes, lowest first. In a scalable register they repeat to its end.
    fn constant(&mut self, result: Self::Value, bytes: &[u8]);

    /// Moves bits between registers or lanes.
    fn move_bits(&mut self, result: Self::Value, bits: Move<Self::Value>);

    /// Calls a library function. `results` are the parts of its result.
    fn call(&mut self, results: &[Self::Value], call: Call<'_, Self::Value, I::Convention>);

    /// The machine's state after the steps so far, for a builder that keeps it from one call to the next.
    ///
    /// Without it, each call sets up all that its instructions need.
    fn machine_state(&mut self) -> Option<&mut MachineState> {
        None
    }

    /// Whether it takes instructions with no state set for them, and with the vectors that each works on.
    #[doc(hidden)]
    fn sets_state_itself(&self) -> bool {
        false
    }
}

/// A copy of consecutive bits from one register to another, of any classes.
///
/// Nearly always it moves one lane or one half: `width` is a power of two, and both offsets are multiples of it. Only
/// types of odd widths give other moves. A move between scalable registers copies the whole vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move<Value> {
    /// The register that the bits come from.
    pub from: Value,
    /// The lowest bit that is read.
    pub from_bit: u32,
    /// The lowest bit that is written.
    pub to_bit: u32,
    /// How many bits move.
    pub width: u32,
    /// The register that gives the result's other bits. Without one they may hold anything.
    pub into: Option<Value>,
}

impl<Value> Move<Value> {
    #[doc(hidden)]
    pub fn new(from: Value, from_bit: u32, to_bit: u32, width: u32, into: Option<Value>) -> Self {
        Self { from, from_bit, to_bit, width, into }
    }

    /// The same move between other values.
    #[inline]
    pub fn map<Other>(self, mut convert: impl FnMut(Value) -> Other) -> Move<Other> {
        let Self { from, from_bit, to_bit, width, into } = self;
        Move { from: convert(from), from_bit, to_bit, width, into: into.map(convert) }
    }
}

/// A call of a library function.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'a, Value, Convention> {
    /// The function's name, as C knows it on the subtarget's platform.
    pub symbol: &'a str,
    /// Its calling convention. Without a triple, `None` stands for the caller's own.
    pub convention: Option<Convention>,
    /// The type of its result.
    pub result: Type,
    #[doc(hidden)]
    pub position: u16,
    /// Each argument's type, and how many of `parts` hold it.
    pub(crate) shape: &'a [(Type, u32)],
    pub(crate) parts: &'a [Value],
    pub(crate) prototype: Prototype<'a>,
    pub(crate) extensions: &'a [Extension],
}

impl<'a, Value, Convention> Call<'a, Value, Convention> {
    /// The same call, on other values for its parts.
    #[doc(hidden)]
    pub fn with_parts<'b, Other>(self, parts: &'b [Other]) -> Call<'b, Other, Convention>
    where
        'a: 'b,
    {
        let Self { symbol, convention, result, position, shape, prototype, extensions, .. } = self;
        Call { symbol, convention, result, position, shape, parts, prototype, extensions }
    }

    /// The types that the function declares, for a calling convention to place.
    ///
    /// They are those of the arguments and the result, unless the platform's function takes a wider integer, a wider
    /// float, or the bits of a float.
    pub fn prototype(&self) -> Prototype<'a> {
        self.prototype
    }

    /// How the caller must extend each argument.
    pub fn extensions(&self) -> &'a [Extension] {
        self.extensions
    }

    /// Each argument's type, and the parts that hold its bits.
    pub fn arguments(&self) -> impl ExactSizeIterator<Item = (Type, &'a [Value])> + use<'a, Value, Convention> {
        let mut rest = self.parts;
        self.shape.iter().map(move |&(ty, count)| {
            let parts;
            (parts, rest) = rest.split_at(count as usize);
            (ty, parts)
        })
    }
}

/// An operand of the operation to lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arg<'a, Value> {
    /// One register for each part of the operand's type.
    Registers(&'a [Value]),
    /// This bit pattern in every lane, or as the scalar.
    Splat(u128),
    /// The constant with these bytes: its lanes packed together, lowest first.
    Constant(&'a [u8]),
}

impl<'a, Value> Arg<'a, Value> {
    #[inline]
    pub(crate) fn registers(&self) -> Option<&'a [Value]> {
        if let Self::Registers(parts) = self { Some(parts) } else { None }
    }

    /// The same constant, or other registers in place of its own.
    pub(crate) fn with_registers<'b, Other>(&self, convert: impl FnOnce(&'a [Value]) -> &'b [Other]) -> Arg<'b, Other>
    where
        'a: 'b,
    {
        match *self {
            Self::Registers(parts) => Arg::Registers(convert(parts)),
            Self::Splat(number) => Arg::Splat(number),
            Self::Constant(bytes) => Arg::Constant(bytes),
        }
    }
}

impl<'a, Value> From<&'a Values<Value>> for Arg<'a, Value> {
    fn from(values: &'a Values<Value>) -> Self {
        Self::Registers(values)
    }
}

/// The registers that hold a result, one for each part of its type. It dereferences to a slice.
#[derive(Clone)]
pub struct Values<Value>(Storage<Value>);

const INLINE_VALUES: usize = 8;

#[derive(Clone)]
enum Storage<Value> {
    One(Value),
    Inline([Value; INLINE_VALUES], usize),
    Heap(Vec<Value>),
}

impl<Value: Copy> Values<Value> {
    #[inline]
    pub(crate) fn one(value: Value) -> Self {
        Self(Storage::One(value))
    }
}

impl<Value: Copy> FromIterator<Value> for Values<Value> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut values = values.into_iter();
        let Some(first) = values.next() else { return Self(Storage::Heap(Vec::new())) };
        let (mut inline, mut len) = ([first; INLINE_VALUES], 1);
        while let Some(value) = values.next() {
            if len == INLINE_VALUES {
                return Self(Storage::Heap(inline.into_iter().chain([value]).chain(values).collect()));
            }
            inline[len] = value;
            len += 1;
        }
        Self(Storage::Inline(inline, len))
    }
}

impl<Value> ops::Deref for Values<Value> {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        match &self.0 {
            Storage::One(value) => slice::from_ref(value),
            Storage::Inline(values, len) => &values[..*len],
            Storage::Heap(values) => values,
        }
    }
}

impl<Value: fmt::Debug> fmt::Debug for Values<Value> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
