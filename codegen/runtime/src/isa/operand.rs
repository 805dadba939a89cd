//! The operands and results of an instruction: as it declares them, and as a builder is given them.

use crate::Type;

/// What an instruction is given for one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operand<Value> {
    /// A register.
    Register(Value),
    /// A constant within the operand's range.
    Immediate(i64),
    /// A constant vector whose lanes may differ, as its bytes from the lowest on.
    Lanes([u8; 16]),
    /// The flag that the operand names, which an earlier instruction has set.
    Flag,
    /// A place in memory. Its address is given beside the operands.
    Memory,
}

impl<Value> Operand<Value> {
    /// The register, if it is one.
    pub fn register(self) -> Option<Value> {
        if let Self::Register(value) = self { Some(value) } else { None }
    }

    /// The same operand, with its register converted.
    #[inline]
    pub fn map<Other>(self, convert: impl FnOnce(Value) -> Other) -> Operand<Other> {
        match self {
            Self::Register(value) => Operand::Register(convert(value)),
            Self::Immediate(number) => Operand::Immediate(number),
            Self::Lanes(bytes) => Operand::Lanes(bytes),
            Self::Flag => Operand::Flag,
            Self::Memory => Operand::Memory,
        }
    }

    /// The constant, if it is one.
    pub fn immediate(self) -> Option<i64> {
        if let Self::Immediate(value) = self { Some(value) } else { None }
    }
}

/// An operand or a result, as its instruction declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slot<'a, Class> {
    /// Its name in the assembly, without the `$`.
    pub name: &'a str,
    /// Its type.
    pub ty: Type,
    /// What stands in it.
    pub kind: SlotKind<'a, Class>,
}

/// What stands in a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SlotKind<'a, Class> {
    /// A register of this class; `None` where the class is whichever holds the type under the features in use.
    Register(Option<Class>),
    /// A constant from the first number to the second.
    Immediate(i64, i64),
    /// A constant vector with each lane from the first number to the second.
    Lanes(i64, i64),
    /// The flag of this name.
    Flag(&'a str),
    /// The place in memory that a load reads, or that a store writes.
    Memory,
}
