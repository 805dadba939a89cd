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

/// The mirror image and the shelf of each operation. Matching asks for them too often to work them out each time.
static FILING: [(Option<Op>, u8); SHELVES] = {
    let (mut all, mut code) = ([(None, SHELVES as u8 - 1); SHELVES], 0);
    while code < Op::ALL.len() {
        let mirror = mirror_of(Op::ALL[code]);
        let shelf = match mirror {
            Some(mirror) if (mirror.code() as usize) < code => mirror.code() as usize,
            _ => code,
        };
        all[code] = (mirror, shelf as u8);
        code += 1;
    }
    assert!(SHELVES <= u8::MAX as usize);
    all
};

/// Where an operation is filed. It shares a shelf with its mirror image, and all intrinsics share one.
#[inline]
pub fn shelf(op: Op) -> usize {
    FILING[op.position()].1.into()
}

/// The operation that gives the same once its first two operands have changed places.
#[inline]
pub fn mirrored(op: Op) -> Option<Op> {
    FILING[op.position()].0
}

const fn mirror_of(op: Op) -> Option<Op> {
    macro_rules! pairs {
        ($($less:ident $greater:ident),*) => {
            match op {
                $(Op::$less => Some(Op::$greater), Op::$greater => Some(Op::$less),)*
                // These may give either operand's NaN, in either order.
                Op::FAdd | Op::FMul | Op::Fma => Some(op),
                Op::FCmpOeq | Op::FCmpUne | Op::FCmpOne | Op::FCmpUeq | Op::FCmpOrd | Op::FCmpUno => Some(op),
                _ if op.commutes() => Some(op),
                _ => None,
            }
        };
    }
    pairs!(ICmpSlt ICmpSgt, ICmpSle ICmpSge, ICmpUlt ICmpUgt, ICmpUle ICmpUge,
           FCmpOlt FCmpOgt, FCmpOle FCmpOge, FCmpUlt FCmpUgt, FCmpUle FCmpUge)
}

/// A bit for each kind of operand that a root can have. One test of these rules out most patterns.
pub mod head {
    use super::{Fact, Number, Term, TermKind, shelf};
    use crate::Op;

    pub const CONSTANT: u64 = 1 << 63;
    pub const LOAD: u64 = 1 << 62;
    pub const FLAG: u64 = 1 << 61;
    /// A constant with this number in every lane.
    pub const ZERO: u64 = 1 << 60;
    pub const ONE: u64 = 1 << 59;
    pub const MINUS_ONE: u64 = 1 << 58;
    /// Two operands are one value.
    pub const REPEATED: u64 = 1 << 57;
    /// An operand is also an operand of another.
    pub const REPEATED_BELOW: u64 = 1 << 56;
    /// An operand has an operand that is a constant, or that is -1.
    pub const CONSTANT_BELOW: u64 = 1 << 55;
    pub const MINUS_ONE_BELOW: u64 = 1 << 54;
    /// Some bit is known to be zero in an operand that is no constant, or a constant is 0 or -1.
    pub const KNOWN_ZEROS: u64 = 1 << 53;
    /// The other bits are for operations, of which a few share each.
    const OPERATIONS: usize = 53;

    #[inline]
    pub fn of(op: Op) -> u64 {
        // Patterns on integers often have these, so they get bits that no operation on one integer lane has.
        let bit = match op {
            Op::SExt => OPERATIONS - 1,
            Op::ZExt => OPERATIONS - 2,
            Op::Trunc => OPERATIONS - 3,
            Op::Select => OPERATIONS - 4,
            Op::Shuffle => OPERATIONS - 5,
            Op::Bitcast => OPERATIONS - 6,
            Op::AndNot => OPERATIONS - 7,
            _ => shelf(op) % OPERATIONS,
        };
        1 << bit
    }

    /// What an operand's own operands, which have these heads, add to those of a root.
    #[inline]
    pub fn one_further(heads: u64) -> u64 {
        let bit = |own: u64, below: u64| if heads & own == 0 { 0 } else { below };
        bit(CONSTANT, CONSTANT_BELOW) | bit(MINUS_ONE, MINUS_ONE_BELOW)
    }

    /// The heads that a root must have to match the source which ends at `from`.
    pub fn needed_by(terms: &[Term], from: u8) -> u64 {
        let (term, mut heads) = (|at: u8| &terms[usize::from(at)], 0);
        let args = term(from).args();
        for (position, &arg) in args.iter().enumerate() {
            heads |= of_term(term(arg)) | if args[..position].contains(&arg) { REPEATED } else { 0 };
            for &inner in term(arg).args() {
                heads |= one_further(of_term(term(inner))) | if args.contains(&inner) { REPEATED_BELOW } else { 0 };
            }
        }
        // A guard on the zeros of every variable is not worth trying where nothing is known.
        let is_asked = |arg: u8| terms.iter().any(|it| it.0 == TermKind::Fact(Fact::Zeros) && it.args() == [arg]);
        let mut variables = args.iter().copied().filter(|&arg| of_term(term(arg)) & CONSTANT == 0).peekable();
        if variables.peek().is_some() && variables.all(is_asked) { heads | KNOWN_ZEROS } else { heads }
    }

    fn of_term(term: &Term) -> u64 {
        match term.0 {
            TermKind::Value => 0,
            TermKind::Apply(op) => of(op),
            TermKind::Shuffle(_) => of(Op::Shuffle),
            TermKind::Memory => LOAD,
            TermKind::Flag(_) => FLAG,
            TermKind::Number(Number::Bits(0)) => CONSTANT | ZERO,
            TermKind::Number(Number::Bits(1)) => CONSTANT | ONE,
            TermKind::Number(Number::Bits(-1)) => CONSTANT | MINUS_ONE,
            _ => CONSTANT,
        }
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
        let count = match self.2 {
            [NO_TERM, ..] => 0,
            [_, NO_TERM, ..] => 1,
            [_, _, NO_TERM, ..] => 2,
            all => all.iter().position(|&arg| arg == NO_TERM).unwrap_or(MAX_ARGS),
        };
        &self.2[..count]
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
