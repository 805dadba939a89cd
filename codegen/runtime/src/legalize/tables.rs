//! What a description declares about types, for every feature set at once.

use crate::condition::ConditionId;
use crate::{ClassId, Op, Type};

/// The most distinct conditions that a description's type records may have.
pub const MAX_GUARDS: usize = 1024;

/// A target's type records. Each list of declarations is sorted by type, and then in order of declaration.
#[derive(Clone, Copy, Debug, Default)]
pub struct TypeTables<'a> {
    /// The distinct conditions of the records below.
    pub guards: &'a [ConditionId],
    /// The width of each register class.
    pub class_bits: &'a [u32],
    /// How each register class holds vectors.
    pub class_kinds: &'a [ClassKind],
    /// Legal types, with their register classes.
    pub legal: &'a [Declared<ClassId>],
    /// Preferred actions.
    pub preferences: &'a [Declared<Preference>],
    /// How comparisons are held: `Op::SExt` or `Op::ZExt`.
    pub booleans: &'a [Declared<Op>],
    /// The types that are passed as another is.
    pub passed_as: &'a [Declared<Type>],
    /// The most registers of a type that a value takes with no convention. One that needs more is passed by reference.
    pub most_parts: &'a [Declared<u32>],
    /// Calling conventions.
    pub conventions: &'a [Convention<'a>],
}

/// How the registers of a class hold vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassKind {
    /// The lanes lie side by side, from the lowest bit on.
    #[default]
    Plain,
    /// The same, in registers that are as long as the machine makes them. Lanes move within them by slides.
    Sliding,
    /// The lanes of a short scalable vector are spread evenly over the register.
    Spread,
}

/// One fact about one type. Of those whose guards hold, the last counts.
#[derive(Clone, Copy, Debug)]
pub struct Declared<T> {
    /// The type.
    pub ty: Type,
    /// A position in [`TypeTables::guards`].
    pub guard: u16,
    /// The fact.
    pub value: T,
}

/// The action that a description prefers for a type that is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    /// Wider integer lanes, or a half that stays in `f32`.
    Promote,
    /// A half rounded after each operation. An `f16` is passed in the register of `i16`.
    SoftPromote,
    /// The same, passed in the register of `f32`.
    SoftPromoteInFloatRegister,
    /// The integer type of the same shape.
    Soften,
    /// More lanes.
    Widen,
    /// Two halves.
    Split,
    /// One scalar for each lane.
    Scalarize,
}

/// A calling convention.
#[derive(Clone, Copy, Debug)]
pub struct Convention<'a> {
    /// A position in [`TypeTables::guards`].
    pub guard: u16,
    /// The class in which each named type travels, sorted by type.
    pub rules: &'a [(Type, ClassId)],
    /// Whether the rules also decide for the registers that any other type legalizes to.
    pub applies_to_parts: bool,
}

/// Which of [`TypeTables::guards`] hold.
#[derive(Clone, Debug)]
pub(super) struct Guards([u64; MAX_GUARDS / 64]);

impl Guards {
    pub(super) fn new(tables: &TypeTables<'_>, mut holds: impl FnMut(ConditionId) -> bool) -> Self {
        let mut words = [0; MAX_GUARDS / 64];
        for (guard, &condition) in tables.guards.iter().enumerate() {
            words[guard / 64] |= u64::from(holds(condition)) << (guard % 64);
        }
        Self(words)
    }

    pub(super) fn hold(&self, guard: u16) -> bool {
        self.0[usize::from(guard / 64)] >> (guard % 64) & 1 != 0
    }

    /// What the last declaration in force says of this type.
    pub(super) fn find<T: Copy>(&self, declared: &[Declared<T>], ty: Type) -> Option<T> {
        let through = &declared[..declared.partition_point(|entry| entry.ty <= ty)];
        let mut latest_first = through.iter().rev().take_while(|entry| entry.ty == ty);
        latest_first.find(|entry| self.hold(entry.guard)).map(|entry| entry.value)
    }
}
