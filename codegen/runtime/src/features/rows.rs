//! What a description declares about triples and architecture strings.

use crate::condition::Condition;

/// One architecture of one platform.
#[derive(Clone, Copy, Debug)]
pub struct TripleRow<'a> {
    /// The spellings of the triple's first word.
    pub architectures: &'a [&'a str],
    /// The spellings of what follows the vendor.
    pub systems: &'a [&'a str],
    /// What it turns on, whatever the CPU.
    pub features: &'a [u16],
    /// The CPU of a request that names none, or nothing.
    pub cpu: &'a str,
    /// What such a request gets beside that CPU.
    pub defaults: &'a [u16],
    /// A position among the platforms.
    pub platform: u16,
    /// Whether the highest byte of a value is first in memory.
    pub is_big_endian: bool,
}

/// The parts that a target's architecture strings are made of.
#[derive(Clone, Copy, Debug, Default)]
pub struct MarchTables<'a> {
    /// Whether they are written as `rv64gc_zba`, and not as `armv8.2-a+fp16`.
    pub are_isa_strings: bool,
    /// What a string starts with. With none, a string is the name of a CPU.
    pub bases: &'a [MarchBase<'a>],
    /// In the order in which a string lists them.
    pub extensions: &'a [MarchExtension<'a>],
    /// The features that come on when a condition comes to hold.
    pub implications: &'a [(Condition<'a>, &'a [u16])],
}

/// The start of an architecture string.
#[derive(Clone, Copy, Debug)]
pub struct MarchBase<'a> {
    /// Its spellings, of which the first is printed.
    pub names: &'a [&'a str],
    /// What it turns on.
    pub features: &'a [u16],
    /// The letters of which one must come next in an ISA string. A profile has none.
    pub first_letters: &'a str,
}

/// What a name in an architecture string stands for. All rows of one name apply.
#[derive(Clone, Copy, Debug)]
pub struct MarchExtension<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its major and minor version, if an ISA string may give one.
    pub version: Option<(u32, u32)>,
    /// Whether an ISA string must give that version.
    pub needs_version: bool,
    /// What must hold before it, for this row to turn anything on.
    pub when: Condition<'a>,
    /// What it turns on.
    pub features: &'a [u16],
    /// What its name turns off after `no`. So does the loss of a feature that its own directly implies.
    pub removes: &'a [u16],
}
