//! What a description declares about registers and encodings, for every feature set at once.
//!
//! To encode an instruction, the encoder first computes its *inputs*: a number for each register and immediate. It then
//! takes the first form whose lookups and tests those numbers pass, places their bits in it, and goes on to that form's
//! `next`.
#![allow(missing_docs)]

use core::num::NonZeroU16;

use crate::RegId;
use crate::condition::ConditionId;
use crate::pool::Run;

/// The most bytes that one instruction may take, with all its parts.
pub const MAX_BYTES: usize = 48;
/// The most inputs of one instruction, those of an address included.
pub const MAX_INPUTS: usize = 16;
/// A register's input is its code, with the number of its bank above this many bits. So one range tests both.
pub const CODE_BITS: u32 = 16;

/// The inputs that an address fills. Its base takes the input of the operand that is in memory.
pub mod address_input {
    pub const FIRST: u8 = 12;
    pub const INDEX: u8 = 12;
    /// 1 if there is an index.
    pub const INDEXED: u8 = 13;
    /// The logarithm of the scale.
    pub const SCALE: u8 = 14;
    pub const OFFSET: u8 = 15;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct EncodingTables<'a> {
    pub registers: &'a [RegisterRow<'a>],
    /// The members of each class, among the lists.
    pub classes: &'a [Run],
    pub addressings: &'a [AddressingRow<'a>],
    /// A row for each instruction, or none at all if there are no registers.
    pub instructions: &'a [EncodingRow],
    pub quick: &'a [QuickRow],

    pub lists: &'a [RegId],
    /// Views, one after another. A view gives, for each register that a caller may pass, the one that is written.
    pub views: &'a [ViewEntry],
    pub inputs: &'a [Input],
    /// For each `$name` in an instruction's assembly, its input.
    pub mentions: &'a [u8],
    pub forms: &'a [Form],
    pub effects: &'a [Effects],
    pub tests: &'a [Test],
    pub placements: &'a [Placement],
}

impl EncodingTables<'_> {
    pub const EMPTY: Self = Self {
        registers: &[],
        classes: &[],
        addressings: &[],
        instructions: &[],
        quick: &[],
        lists: &[],
        views: &[],
        inputs: &[],
        mentions: &[],
        forms: &[],
        effects: &[],
        tests: &[],
        placements: &[],
    };
}

#[derive(Clone, Copy, Debug)]
pub struct RegisterRow<'a> {
    pub name: &'a str,
    /// What assembly writes before the name.
    pub prefix: &'a str,
    pub aliases: &'a [&'a str],
    pub number: u16,
    pub bits: u32,
    /// Its bank and its code.
    pub input: u32,
    pub when: ConditionId,
    pub parts: Run,
    /// Among the lists, every register that it lies within.
    pub containers: Run,
    /// The narrowest register that starts where it does.
    pub start: RegId,
    pub is_reserved: bool,
    /// Whether it is several registers that are also allocated one by one.
    pub is_group: bool,
}

/// Where a view starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewId(pub u32);

/// The register that a view writes for a given one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ViewEntry {
    /// Its bank and its code. It is [`ViewEntry::NO_INPUT`] if the view does not take the given register.
    pub input: u32,
    /// Where the view takes the register, and the features have both.
    pub when: ConditionId,
    /// The start of the given register.
    pub start: RegId,
}

impl ViewEntry {
    pub const NO_INPUT: u32 = u32::MAX;
}

#[derive(Clone, Copy, Debug)]
pub struct AddressingRow<'a> {
    pub when: ConditionId,
    pub bases: ViewId,
    pub indices: ViewId,
    /// The assembly of an address with no index, with one, and with one that is scaled.
    pub syntax: [&'a str; 3],
    /// What `$size` stands for at 1, 2, 4 and more bytes.
    pub sizes: &'a [&'a str],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct EncodingRow {
    /// One for each result, one for each operand, and then any that are derived from those.
    pub inputs: Run,
    pub mentions: Run,
    /// The forms for operands in registers. There are none if it has no such encoding.
    pub forms: Run,
    pub memory: Option<MemoryRow>,
    /// Where it writes a result before it has read every operand.
    pub early_clobber: Option<ConditionId>,
    /// Among the lists, the fixed registers that it overwrites, other than its results.
    pub clobbered: Run,
}

/// All that it takes to compute the inputs of a usual instruction, in one cache line.
///
/// Such an instruction has at most one result and one immediate, no derived input, and no early clobber.
#[derive(Clone, Copy, Debug)]
pub struct QuickRow {
    pub when: ConditionId,
    /// The result's view, or `NO_RESULT`. Any other instruction has `UNUSUAL` here.
    pub result: u32,
    /// How many operands it has.
    pub count: u8,
    /// For each operand, its view, `FLAG` or `IMMEDIATE`. One that is always in memory has `UNUSUAL`.
    pub operands: [u32; Self::MOST_OPERANDS],
    /// The position of the tied operand, and of the one that may be in memory. Either may be past the last.
    pub tied: u8,
    pub memory: u8,
    /// The range of its immediate.
    pub range: (i64, i64),
    pub forms: Run,
    pub memory_forms: Run,
}

impl QuickRow {
    pub const MOST_OPERANDS: usize = 5;
    pub const FLAG: u32 = u32::MAX - 3;
    pub const IMMEDIATE: u32 = u32::MAX - 2;
    pub const NO_RESULT: u32 = u32::MAX - 1;
    pub const UNUSUAL: u32 = u32::MAX;
}

/// The one operand of an instruction that may be in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryRow {
    pub position: u8,
    pub bytes: u16,
    pub alignment: u16,
    pub forms: Run,
}

/// How a number for the forms is computed. A slot counts the results, and then the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The register in this slot, as this view writes it.
    Register(u8, ViewId),
    /// The immediate in this slot, which lies in this range.
    Immediate(u8, i64, i64),
    /// The low or the high 64 bits of the lanes in this slot.
    Lanes(u8, bool),
    Flag(u8),
    /// An operand that is always in memory.
    Memory(u8),
    /// An earlier input, times a factor and plus an offset.
    Linear(u8, i64, i64),
    /// One earlier input less another.
    Difference(u8, u8),
}

impl Input {
    /// The slot that the input at a position comes from, or else the input of an address.
    pub fn origin(inputs: &[Self], mut position: u8) -> u8 {
        while let Some(&(Self::Linear(earlier, ..) | Self::Difference(earlier, _))) = inputs.get(usize::from(position))
        {
            position = earlier;
        }
        match inputs.get(usize::from(position)) {
            Some(&(Self::Register(slot, _) | Self::Lanes(slot, _))) => slot,
            _ => position,
        }
    }
}

/// Up to [`Form::MAX_BYTES`] bytes of an encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    /// The bytes in memory order, as they are when every input is zero.
    pub bits: u64,
    pub length: u8,
    pub when: ConditionId,
    pub guard: Guard,
    /// Those that it has come first. Any further register has tests and placements.
    pub lookups: [Option<Lookup>; 4],
    pub tests: Run,
    pub placements: Run,
    /// The forms for the bytes that follow, if any do.
    pub next: Run,
}

impl Form {
    /// The last byte of a word is left for [`MISFIT`].
    pub const MAX_BYTES: usize = 7;
}

/// A form's first test, if that is only a short range. Most forms that do not fit fail here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Guard {
    pub input: u8,
    pub lo: i32,
    /// The number of values. With 0 it passes any.
    pub count: u32,
}

impl Guard {
    pub const NONE: Self = Self { input: 0, lo: 0, count: 0 };

    #[inline(always)]
    pub fn passes(self, value: i64) -> bool {
        value.wrapping_sub(self.lo.into()) as u64 <= u64::from(self.count).wrapping_sub(1)
    }
}

/// For each code of a register, or each value of a small number, the bits that it flips, or [`MISFIT`].
pub type Effects = [u64; 64];
/// The effect of a register that a form does not take.
pub const MISFIT: u64 = 1 << 63;

/// All of a form's tests and placements of one input, as one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    pub input: u8,
    /// A position among the effects. The first is never used.
    pub effects: NonZeroU16,
}

impl Lookup {
    pub const fn new(input: u8, effects: u16) -> Option<Self> {
        if let Some(effects) = NonZeroU16::new(effects) { Some(Self { input, effects }) } else { None }
    }

    #[inline(always)]
    pub fn effect(self, effects: &[Effects], value: i64) -> u64 {
        effects[usize::from(self.effects.get())][value as usize % 64]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub input: u8,
    /// The input lies from `lo` to `lo + span`, which may wrap around.
    pub lo: i64,
    pub span: u64,
    /// The bits that it must not have.
    pub zeros: u64,
    /// A bit for each value that its lowest six bits must not have.
    pub exceptions: u64,
}

impl Test {
    #[inline]
    pub fn passes(&self, value: i64) -> bool {
        let is_excepted = self.exceptions.wrapping_shr(value as u32) & 1;
        value.wrapping_sub(self.lo) as u64 <= self.span && (value as u64 & self.zeros) | is_excepted == 0
    }
}

/// Flips those bits under `mask` that are set in an input, once that is rotated to the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub input: u8,
    pub rotation: u8,
    pub mask: u64,
}
