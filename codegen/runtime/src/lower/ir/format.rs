//! The flat form of programs, which is the same in a static table and in a subtarget's cache.
//!
//! A *number* is in LEB128. An *offset* is a number that points into the code. A *record* is a step, a formula, a test
//! or a matcher. Equal records are stored once, and a list names each in two bytes.
//!
//! | Piece | Layout |
//! |---|---|
//! | Plain entry | The operand count, each operand's register count, and a program |
//! | Program | Its cost, its cell count, a list of steps, and the count and cells of its outputs |
//! | Program of one short step | Its cost, 0, and that step |
//! | Constant entry | Where its templates are, the operand count, and each operand's register count, or 0 and its shape |
//! | Templates | The words of scratch that they need, their count, and each template after its length |
//! | Template | Its rank, a list of formulas and tests, a list of further formulas, and the offset of its program |
//! | Mask entry | The register, the offsets of matchers for one source and for two, and that of any verdicts plus 1 |
//! | Verdicts | For each mask of four lanes, in half a byte, the form of stages that does it best |
//! | Matchers | The offset of their sieve, their count, and the position of each record in four bytes |
//! | Sieve | For each of the first lanes and each source that it can have, a bit for each matcher that can give it that |

use super::compute::Check;
use super::step::Reg;
use crate::{ClassId, Register, Type};

/// Goes up whenever a stored table would be read wrongly, or would hold a sequence that is now known to be wrong.
pub const FORMAT_VERSION: u32 = 4;

/// The unit in which records are stored.
pub(crate) type Block = [u8; 8];
/// A type's code, and then a class.
pub(crate) type PackedRegister = [u8; 10];

/// In a list, this stands before the four bytes of a record that two cannot name.
pub(crate) const FAR_RECORD: u16 = u16::MAX;

/// The first byte of a step. The commonest steps have a short form, of one block with a byte for each field.
pub(crate) mod step_kind {
    /// From 1 to this, the operand count of a short instruction that has only registers.
    pub(crate) const MOST_REGISTERS: u8 = 3;
    /// A short instruction that takes a register, and then a number that a template has worked out.
    pub(crate) const WITH_IMMEDIATE: u8 = 4;
    /// A move of whole bytes.
    pub(crate) const SHORT_MOVE: u8 = 5;
    pub(crate) const SHORT_COMPUTED: u8 = 6;

    pub(crate) const INSTRUCTION: u8 = 7;
    pub(crate) const LITERAL: u8 = 8;
    pub(crate) const COMPUTED: u8 = 9;
    pub(crate) const MOVE: u8 = 10;
    pub(crate) const CALL: u8 = 11;
    /// Some steps over and over, with each move a stride further on in each round: a vector done lane by lane.
    pub(crate) const ROUNDS: u8 = 12;
    /// The flag that is the result.
    pub(crate) const FLAG: u8 = 13;
}

/// The first byte of an instruction's operand.
pub(crate) mod operand_kind {
    pub(crate) const REGISTER: u8 = 0;
    pub(crate) const IMMEDIATE: u8 = 1;
    pub(crate) const COMPUTED_IMMEDIATE: u8 = 2;
    pub(crate) const LANES: u8 = 3;
    pub(crate) const COMPUTED_LANES: u8 = 4;
    pub(crate) const FLAG: u8 = 5;
}

/// The first byte of a formula or a test.
pub(crate) mod formula_kind {
    pub(crate) const ASSEMBLED: u8 = 0;
    pub(crate) const COMPUTED: u8 = 1;
    /// A test of one lane of at most 64 bits, in three blocks.
    pub(crate) const NUMBER_WITHIN: u8 = 2;
    pub(crate) const LANES_WITHIN: u8 = 3;
    pub(crate) const REPEATS: u8 = 4;
    pub(crate) const DISTINCT: u8 = 5;
    /// An operation on numbers of at most 64 bits, in one block.
    pub(crate) const NUMBER: u8 = 6;
    /// Such a number in every lane, in one block.
    pub(crate) const SPLAT: u8 = 7;
}

/// The first byte of a matcher.
pub(crate) mod matcher_kind {
    pub(crate) const FIXED: u8 = 0;
    pub(crate) const FAMILY: u8 = 1;
    pub(crate) const ANY: u8 = 2;
}

/// How many lanes of a mask of this many a sieve looks at. For a long mask it would take more space than it saves time.
#[inline]
pub(crate) fn sieved_lanes(count: usize) -> usize {
    if count <= 16 { count.min(8) } else { 0 }
}

/// A cost, and then a count of constants and moves, as one number. The lesser is the better, and ranks add up.
pub(crate) type Rank = u64;

#[inline]
pub(crate) const fn rank(cost: u32, loads: u32) -> Rank {
    (cost as Rank) << 32 | loads as Rank
}

/// All that programs refer to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pools<'a> {
    pub code: &'a [u8],
    pub records: &'a [Block],
    pub registers: &'a [PackedRegister],
}

impl<'a> Pools<'a> {
    #[inline]
    pub(crate) fn code_at(&self, offset: u32) -> Reader<'a> {
        Reader(&self.code[offset as usize..])
    }

    #[inline]
    pub(crate) fn record(&self, position: usize) -> Reader<'a> {
        Reader(self.records[position..].as_flattened())
    }

    #[inline]
    pub(crate) fn register(&self, position: u32) -> Reg {
        let mut packed = Reader(&self.registers[position as usize]);
        Register { ty: packed.ty(), class: ClassId(u16::from_le_bytes(packed.array())) }
    }
}

/// A place in the code or in a record. Only the encoder writes those, so a read past the end is a bug.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn bytes(&mut self, count: usize) -> &'a [u8] {
        let bytes;
        (bytes, self.0) = self.0.split_at(count);
        bytes
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> [u8; N] {
        let array;
        (array, self.0) = self.0.split_first_chunk().expect("a program is whole");
        *array
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> u8 {
        self.array::<1>()[0]
    }

    #[inline]
    pub(crate) fn number(&mut self) -> u32 {
        let mut byte = self.byte();
        let (mut number, mut shift) = (u32::from(byte), 7);
        while byte >= 0x80 {
            byte = self.byte();
            // The subtraction clears the bit that said that this byte follows.
            number = number.wrapping_add(u32::from(byte).wrapping_sub(1) << shift);
            shift += 7;
        }
        number
    }

    #[inline]
    pub(crate) fn index(&mut self) -> usize {
        self.number() as usize
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        u32::from_le_bytes(self.array())
    }

    #[inline]
    pub(crate) fn signed(&mut self) -> i64 {
        i64::from_le_bytes(self.array())
    }

    #[inline]
    pub(crate) fn ty(&mut self) -> Type {
        Type::from_code(u64::from_le_bytes(self.array()))
    }

    /// The question of a test of this kind, which is not one in the short form.
    #[inline]
    pub(crate) fn check(&mut self, kind: u8) -> Check {
        match kind {
            formula_kind::LANES_WITHIN => {
                let (lane_bits, lanes, needed) = (self.number(), self.number(), self.number());
                Check::Within { lane_bits, lanes, needed, lo: self.signed(), hi: self.signed() }
            }
            formula_kind::REPEATS => Check::Repeats { period: self.number(), width: self.number() },
            _ => Check::Distinct { lane_bits: self.number(), lanes: self.number() },
        }
    }

    /// The next item of a list of records.
    #[inline]
    pub(crate) fn record(&mut self) -> usize {
        match u16::from_le_bytes(self.array()) {
            FAR_RECORD => self.word() as usize,
            near => near.into(),
        }
    }

    /// Splits off a piece that follows its length.
    #[inline]
    pub(crate) fn piece(&mut self) -> Self {
        let length = self.index();
        Self(self.bytes(length))
    }
}
