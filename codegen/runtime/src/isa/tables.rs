//! What a description declares about lowering, for every feature set at once.
#![allow(missing_docs)]

use super::states::StateTables;
use super::transfers::TransferTables;
use crate::condition::ConditionId;
pub use crate::pool::Run;
use crate::{Assumptions, ClassId, ConventionId, InstId, Op, Type};

/// The most flags and other outputs that a target may declare: sets of them are words.
pub const MAX_OUTPUTS: usize = 64;
/// Ties go to the higher priority. The engine's own strategies sit here: above the prelude, and below an author.
pub const BUILT_IN_PRIORITY: u32 = 1 << 30;

#[derive(Clone, Copy, Debug, Default)]
pub struct LoweringTables<'a> {
    pub instructions: &'a [InstructionRow<'a>],
    pub intrinsics: &'a [IntrinsicRow<'a>],
    /// Sorted by operation, then by subject.
    pub rules: &'a [RuleRow],
    pub calls: &'a [CallRow<'a>],
    /// The terms of each derived operation's definition.
    pub definitions: &'a [&'a [Term]],
    /// The width of each vector that an instruction gives, with that instruction's condition; widest first. An
    /// instruction of any length counts as giving the widest of all.
    pub vector_results: &'a [(u32, ConditionId)],
    pub outputs: &'a [&'a str],
    pub class_names: &'a [&'a str],
    /// What the target grants to every caller.
    pub assumes: Assumptions,
    pub transfers: TransferTables<'a>,
    pub states: StateTables<'a>,

    pub slots: &'a [SlotRow<'a>],
    pub patterns: &'a [Pattern],
    pub nodes: &'a [RuleNode],
    pub types: &'a [Type],
    /// The arguments of nodes, as positions in their rule.
    pub links: &'a [u16],
    /// Constants and encodings.
    pub numbers: &'a [i64],
    /// Shuffle masks, with [`POISON_LANE`].
    pub lanes: &'a [u16],
    pub conditions: &'a [ConditionId],
}

impl<'a> LoweringTables<'a> {
    /// The rules that are filed under an operation and a [`subject`], with their positions.
    pub fn rules_for(&self, op: Op, subject: Type) -> impl Iterator<Item = (usize, &'a RuleRow)> + Clone + use<'a> {
        let first = self.rules.partition_point(|rule| (rule.op, rule.subject) < (op, subject));
        (first..).zip(&self.rules[first..]).take_while(move |(_, rule)| (rule.op, rule.subject) == (op, subject))
    }
}

/// The entry of a mask for a lane that may hold anything.
pub const POISON_LANE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub struct InstructionRow<'a> {
    pub name: &'a str,
    pub asm: &'a str,
    pub when: ConditionId,
    pub cost: u32,
    pub operands: Run,
    /// The registers that it writes: `$dst` if it has one, then its other outputs.
    pub results: Run,
    pub tied: Option<u16>,
    /// The flags that it sets, a bit for each output.
    pub sets: u64,
    pub clobbers: u64,
    pub encoding: Run,
    pub flag_use: FlagUse,
}

/// Whether an instruction only turns a flag into a number. A caller who wants the flag itself needs no such step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagUse {
    Other,
    /// Its one operand is a flag, which it extends.
    Extends,
    /// It gives the operand at the first position if a flag is set, and else that at the second.
    Selects(u16, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlotRow<'a> {
    pub name: &'a str,
    pub ty: Type,
    pub kind: SlotKindRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotKindRow {
    /// A register of the class that `Regs` names.
    Named(ClassId),
    /// A register of the one class in which the type is ever legal.
    Own(ClassId),
    /// A register of the class in which the type is legal, which depends on the features.
    WhereLegal,
    /// Whichever single register holds a type that is never legal.
    Legalized,
    Immediate(i64, i64),
    Lanes(i64, i64),
    Flag(u8),
    Memory,
}

#[derive(Clone, Copy, Debug)]
pub struct IntrinsicRow<'a> {
    pub name: &'a str,
    pub operands: Run,
    pub result: Type,
    pub any_lanes: bool,
    /// Whether some input is undefined behaviour, so that padding lanes need safe values.
    pub may_trap: bool,
    /// The next intrinsic of this name, in a ring.
    pub next_overload: u16,
    /// Among the links, the intrinsics that are its further results.
    pub further: Run,
}

#[derive(Clone, Copy, Debug)]
pub struct CallRow<'a> {
    pub symbol: &'a str,
    pub cost: u32,
    pub convention: Option<ConventionId>,
    /// Whether the function's integers are signed.
    pub is_signed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct RuleRow {
    pub op: Op,
    /// See [`subject`].
    pub subject: Type,
    /// Its position among the model's rules.
    pub source: u32,
    pub priority: u32,
    /// Its own condition and those of its instructions.
    pub when: Run,
    pub assumes: Assumptions,
    pub lengths: Lengths,
    pub operands: Run,
    /// The operation's result. For a comparison it has `i1` lanes, however the body gives them.
    pub result: Type,
    /// For a comparison whose body gives wider lanes, how those hold the truth.
    pub extension: Option<Op>,
    pub mask: MaskPattern,
    /// The steps of the body; the last is its result.
    pub body: Run,
    /// The type of each step. Kept apart, so that rules which differ only in their types share their steps.
    pub types: Run,
}

impl RuleRow {
    /// The priority of the rule that an intrinsic's semantics makes.
    pub const SEMANTICS_PRIORITY: u32 = 0;

    /// One of its types, for an operation whose vectors have the lane count of `shape`.
    pub fn scaled(&self, ty: Type, shape: Type) -> Type {
        match self.lengths {
            Lengths::AnyLanes => shape.with_element(ty),
            Lengths::AnyVectors if ty.is_scalable() => shape.with_element(ty),
            Lengths::AnyVectors | Lengths::AsWritten => ty,
        }
    }
}

/// Which lane counts the types of a rule stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lengths {
    AsWritten,
    /// Its types are scalars, which stand for themselves and for vectors of any lane count.
    AnyLanes,
    /// Its scalable types stand for legal vectors of any one power of two of lanes.
    AnyVectors,
}

/// A constant that follows from the lane count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LaneCount {
    /// In each lane, its own number.
    Numbers,
    /// In every lane, the number of the last one, or else the greatest number that a lane can hold.
    Last,
}

impl LaneCount {
    /// What one lane of this vector holds.
    pub fn in_lane(self, ty: Type, lane: u32) -> u32 {
        let greatest = u32::MAX >> u32::BITS.saturating_sub(ty.element_bits());
        match self {
            Self::Numbers => lane & greatest,
            Self::Last => (ty.lanes() - 1).min(greatest),
        }
    }
}

/// The element type under which the rules for an operation are filed.
pub fn subject(op: Op, operands: &[Type], result: Type) -> Type {
    if op == Op::Select { result } else { *operands.first().unwrap_or(&result) }.element()
}

/// What a rule asks of one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// Any value of this type, as this variable.
    Variable(Type, u16),
    /// One constant in every lane, within the two numbers of the run, as this variable.
    Immediate(Type, u16, Run),
    /// These very lanes, or this one in every lane.
    Constant(Type, Run),
}

/// What a rule asks of a shuffle's mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaskPattern {
    /// The operation has no mask.
    None,
    /// Any mask that this one refines.
    Fixed(Run),
    /// Any mask, as this variable of this type.
    Any(u16, Type),
    /// One mask after another, for each value of an immediate from `first` on, which becomes this variable.
    ByImmediate { masks: Run, variable: u16, ty: Type, first: i32 },
}

/// A step of a rule's body: what it does, and its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleNode(pub RuleStep, pub Run);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RuleStep {
    Variable(u16),
    /// A number for each lane, or one for all.
    Constant(Run),
    LaneCount(LaneCount),
    /// An operation, with those of the caller's assumptions that stay true of it.
    Operation(Op, Assumptions),
    Shuffle(Run),
    Instruction(InstId),
    /// The register at this position among the results of the instruction that is the argument.
    Result(u16),
    /// A flag of the instruction that is the argument.
    Flag,
    /// The function at this position among the calls.
    Call(u16),
}

/// A step of a derived operation's definition, which holds for any types. Its arguments are earlier terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Operand(u8),
    /// A constant of the same type as this term, or else of the result's type.
    Constant(Number, Option<u8>),
    /// An operation, with the lanes of its result if it is a conversion. It ignores arguments that it has no use for.
    Apply(Op, Option<Lanes>, [u8; 3]),
    Pick(Half, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Bits(i64),
    /// The width of a lane of the first operand.
    Width,
    /// The least signed integer. As a float, the least that fits in a signed lane of the result.
    Least,
    /// The greatest signed integer. As a float, the least that is too great for a signed lane of the result.
    Greatest,
    /// The least float that is too great for an unsigned lane of the result.
    UnsignedBound,
}

/// The lanes that a conversion in a definition gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lanes {
    /// Those of the first operand.
    Operand,
    Result,
    /// Integers twice as wide as the first operand's lanes.
    Wide,
    /// One integer of all the bits.
    Integer,
}

/// Half of a vector's lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Low,
    High,
    Even,
    Odd,
}
