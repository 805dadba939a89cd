//! What a description declares about platforms and whole signatures, for every feature set at once.
#![allow(missing_docs)]

use crate::condition::ConditionId;
use crate::{ClassId, ConventionId, RegId, Type};

/// The most registers that one convention may pass values in, not counting those that hold others.
pub const MAX_UNITS: usize = 128;

#[derive(Clone, Copy, Debug, Default)]
pub struct AbiTables<'a> {
    /// For each calling convention, its rules for whole signatures if it has any.
    pub conventions: &'a [Option<SignatureRules<'a>>],
    pub platforms: &'a [PlatformRow<'a>],
}

#[derive(Clone, Copy, Debug)]
pub struct PlatformRow<'a> {
    /// The first that the features allow is the C convention.
    pub conventions: &'a [ConventionId],
    /// Sorted by position.
    pub calls: &'a [PlatformCall<'a>],
}

/// What a platform has in place of a library call.
#[derive(Clone, Copy, Debug)]
pub struct PlatformCall<'a> {
    /// A position among the calls of the lowering tables.
    pub position: u16,
    pub symbol: &'a str,
    pub convention: Option<ConventionId>,
    /// The type of each parameter, where it is not the operand's.
    pub takes: Option<Type>,
    pub gives: Option<Type>,
}

#[derive(Clone, Copy, Debug)]
pub struct SignatureRules<'a> {
    pub arguments: &'a [Rule<'a>],
    pub results: &'a [Rule<'a>],
    /// The type and the class of an address.
    pub address: (Type, ClassId),
    /// Where the address for a result in memory goes, unless that is a first argument.
    pub result_address: Option<Seat>,
    /// Where the callee gives that address back.
    pub returned_address: Option<RegId>,
    /// The register in which a variadic call says how many registers of a class it uses.
    pub count: Option<(RegId, ClassId)>,
    pub preserved: &'a [RegId],
    /// The bytes below the first argument on the stack.
    pub stack_start: u32,
    pub stack_alignment: u32,
    pub pops: Pops,
}

/// What the callee takes off the stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pops {
    Nothing,
    ResultAddress,
    /// All arguments, unless it is variadic.
    Arguments,
}

#[derive(Clone, Copy, Debug)]
pub struct Rule<'a> {
    pub when: ConditionId,
    /// A bit for each [`Role`] that it applies to.
    pub roles: u8,
    /// Whether it is only for the parts that [`Way::InParts`] makes.
    pub only_parts: bool,
    pub types: &'a [Types],
    /// An integer of fewer bits is extended to this many.
    pub extend_to: u32,
    pub fill: Fill,
    /// Whether a narrow value is at the high end of its register, or of its slot on a big-endian stack.
    pub at_high_end: bool,
    pub way: Way<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An argument or the result of a function that is not variadic.
    Fixed = 1,
    /// A named argument or the result of a variadic function.
    Named = 2,
    /// An argument in the place of `...`.
    Unnamed = 4,
}

/// Some types. A range counts the bits that a value takes in memory.
#[derive(Clone, Copy, Debug)]
pub enum Types {
    Just(Type),
    Integers(u32, u32),
    Floats(u32, u32),
    Vectors(u32, u32),
    /// Those whose lane count is no power of two.
    OddVectors(u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fill {
    BySignedness,
    Sign,
    Ones,
}

#[derive(Clone, Copy, Debug)]
pub enum Way<'a> {
    InRegisters(RegisterRule<'a>),
    /// The size of a slot, and the most that a value is aligned to.
    OnStack(u32, u32),
    ByReference,
    /// As the registers that carry it with no convention, each of which is then placed on its own. This many
    /// arguments of a call may be.
    InParts(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct RegisterRule<'a> {
    pub class: ClassId,
    /// The bits of a value that one register takes.
    pub bits: u32,
    pub seats: &'a [Seat],
    /// The position of a value's first register is a multiple of this.
    pub step: u32,
    /// Whether a value may start in the last registers and go on in an empty stack.
    pub may_split: bool,
    /// Whether a value that does not fit leaves none of these registers to later ones.
    pub closes: bool,
    /// Taking a seat takes the one at its position here too.
    pub shadows: &'a [Seat],
    /// Whether the value goes in that one as well.
    pub copies: bool,
}

/// A register, and a bit for each of the convention's narrowest registers that it covers.
#[derive(Clone, Copy, Debug)]
pub struct Seat(pub RegId, pub u128);
