//! What a description declares about patterns, control and frames, for every feature set at once.
#![allow(missing_docs)]

use crate::condition::ConditionId;
pub use crate::pool::Run;
use crate::{Assumptions, ClassId, ConventionId, InstId, Op, RegId, Type};

/// The most terms in a pattern's source.
pub const MAX_SOURCE_TERMS: usize = 32;
/// The most arguments of an operation in a source.
pub const MAX_SOURCE_ARGS: usize = 3;
/// The most arguments of any term.
pub const MAX_ARGS: usize = 6;
/// Stands for no term, so a pattern has fewer terms than this.
pub const NO_TERM: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub struct SelectionTables<'a> {
    /// Simplifications that are always made.
    pub rewrites: Index<'a>,
    /// Simplifications that are made where they cost less.
    pub alternatives: Index<'a>,
    /// The semantics of instructions, and the sources of rules.
    pub patterns: Index<'a>,
    pub terms: &'a [Term],
    pub numbers: &'a [i64],
    /// For each instruction, the one operation that it is, if it is one.
    pub meanings: &'a [Option<Meaning>],
    /// For each register class, the first whose registers start at the same places.
    pub files: &'a [ClassId],
    /// The flags that some transfer changes.
    pub flags_of_transfers: u64,
    pub controls: &'a [ControlRow],
    pub frames: &'a [FrameRow<'a>],
}

/// Patterns by the operation at their root, and then by width.
#[derive(Clone, Copy, Debug, Default)]
pub struct Index<'a> {
    /// Where each [`shelf`] starts, and where the last ends. It is empty if there are no patterns.
    pub starts: &'a [u32],
    pub patterns: &'a [Pattern],
}

impl<'a> Index<'a> {
    #[inline]
    pub fn of(self, op: Op) -> &'a [Pattern] {
        match self.starts.get(shelf(op)..) {
            Some(&[start, end, ..]) => &self.patterns[start as usize..end as usize],
            _ => &[],
        }
    }

    #[inline]
    pub fn of_width(self, op: Op, bits: u32) -> impl Iterator<Item = &'a Pattern> {
        let all = self.of(op);
        all[all.partition_point(|it| it.bits < bits)..].iter().take_while(move |it| it.bits == bits)
    }
}

/// How many values [`shelf`] has.
pub const SHELVES: usize = Op::ALL.len() + 1;

/// Where an operation is filed. It shares a shelf with its mirror image, and all intrinsics share one.
#[inline]
pub fn shelf(op: Op) -> usize {
    (op.code().min(mirrored(op).unwrap_or(op).code()) as usize).min(SHELVES - 1)
}

/// The operation that gives the same once its first two operands have changed places.
#[inline]
pub fn mirrored(op: Op) -> Option<Op> {
    macro_rules! pairs {
        ($($less:ident $greater:ident),*) => {
            match op {
                $(Op::$less => Some(Op::$greater), Op::$greater => Some(Op::$less),)*
                // These may give either operand's NaN, in either order.
                Op::FAdd | Op::FMul | Op::Fma => Some(op),
                Op::FCmpOeq | Op::FCmpUne | Op::FCmpOne | Op::FCmpUeq | Op::FCmpOrd | Op::FCmpUno => Some(op),
                _ => op.commutes().then_some(op),
            }
        };
    }
    pairs!(ICmpSlt ICmpSgt, ICmpSle ICmpSge, ICmpUlt ICmpUgt, ICmpUle ICmpUge,
           FCmpOlt FCmpOgt, FCmpOle FCmpOge, FCmpUlt FCmpUgt, FCmpUle FCmpUge)
}

/// A bit for each kind of operand that a root can have. A few operations share each.
pub mod head {
    use crate::Op;

    pub const CONSTANT: u64 = 1 << 63;
    pub const LOAD: u64 = 1 << 62;
    pub const FLAG: u64 = 1 << 61;

    #[inline]
    pub fn of(op: Op) -> u64 {
        1 << (super::shelf(op) % 61)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The [`head`]s that the root's operands must have.
    pub below: u64,
    /// The width of the root, or of its operands if it compares. A simplification has the widest lane that it takes.
    pub bits: u32,
    pub terms: Run,
    /// The last term of the source, which is its root.
    pub from: u8,
    pub to: u8,
    /// A term of constants that must be true in every lane, or [`NO_TERM`].
    pub guard: u8,
    pub gives: Gives,
    pub when: ConditionId,
    pub assumes: Assumptions,
    /// Whether a simplification's result is poison wherever its source is.
    pub is_exact: bool,
    /// Whether it is chosen where it costs the same as the plain lowering.
    pub wins_ties: bool,
}

/// Where a pattern leaves its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gives {
    Value,
    Flag(u8),
    /// It branches if the result is true.
    Branch,
}

/// A step of a pattern. Its arguments are earlier terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(pub TermKind, pub TermType, pub [u8; MAX_ARGS]);

impl Term {
    #[inline]
    pub fn args(&self) -> &[u8] {
        &self.2[..self.2.iter().position(|&arg| arg == NO_TERM).unwrap_or(MAX_ARGS)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TermKind {
    /// Any value.
    Value,
    /// Any constant.
    Constant,
    /// One constant in every lane, within the two numbers of the run.
    Immediate(Run),
    /// A value that is loaded.
    Memory,
    /// This flag, in a source. Elsewhere, this flag of the instruction that is the argument.
    Flag(u8),
    Number(Number),
    /// A number for each lane.
    Lanes(Run),
    Apply(Op),
    /// A shuffle by this mask among the numbers, where a negative lane is poison.
    Shuffle(Run),
    /// A constant that says what is known of the argument.
    Fact(Fact),
    Instruction(InstId),
    /// The register at this position among the results of the instruction that is the argument.
    Result(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TermType {
    /// That of the value which it matches, or that which follows from its operands.
    Free,
    Is(Type),
    /// That of another term.
    Like(u8),
}

/// The bits of every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Bits(i64),
    Width,
    /// The position of the highest bit.
    Top,
    Least,
    Greatest,
    /// The width of a lane of another term.
    WidthOf(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// A mask of bits that are zero.
    Zeros,
    /// How many bits below the sign are copies of it, at least.
    Signs,
}

/// An instruction as one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    pub op: Op,
    pub result: Type,
    /// The type of the operation's first operand.
    pub operand: Type,
    pub args: [Source; MAX_SOURCE_ARGS],
    /// The next in a ring of instructions that do the same, and overwrite different operands.
    pub sibling: InstId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    None,
    Operand(u8),
    Number(i8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ControlRow(pub InstId, pub Control);

/// What an instruction does for a whole function. Any distance is its last operand, and counts from its first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Jump,
    Branch,
    /// A call of a symbol, with the type of its ELF relocation, where that lies in it, and its addend.
    CallSymbol(u32, u8, i8),
    CallRegister,
    Return,
    /// It adds an immediate, which is a multiple of this.
    AddOffset(u32),
    AddRegisters,
    CodeAddress,
    /// It loads its result from a distance.
    NearLoad,
    /// It comes before each call and return of a function that has values of over this many bits, unless it passes one.
    Leave(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct FrameRow<'a> {
    pub conventions: &'a [ConventionId],
    pub stack_pointer: RegId,
    /// Where a call leaves the return address. Without one, it pushes it.
    pub link: Option<RegId>,
    pub scratch: Option<RegId>,
    /// A base of addresses that stands for the end of the instruction.
    pub program_counter: Option<RegId>,
    pub unused: &'a [RegId],
    /// It is 0 if the platform's objects are not ELF.
    pub elf_machine: u16,
    pub elf_flags: u32,
    pub directives: &'a str,
}
