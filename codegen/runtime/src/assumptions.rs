//! What a caller promises or accepts in return for a cheaper sequence.

use core::{fmt, ops};

/// A set of promises about floating-point values. Combine them with `|`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Assumptions(u8);

impl Assumptions {
    /// No promise: the operation keeps its full meaning.
    pub const NONE: Self = Self(0);
    /// No operand and no result is a NaN.
    pub const NO_NANS: Self = Self(1);
    /// A zero result may have either sign.
    pub const NO_SIGNED_ZEROS: Self = Self(2);
    /// No operand and no result is denormal, nor that of `fmul` or `fma` before rounding.
    pub const NO_DENORMALS: Self = Self(4);
    /// A NaN from a minimum or maximum may be any NaN, not only one of the inputs.
    pub const ANY_NAN: Self = Self(8);
    /// Such a NaN may even have a payload that neither the machine nor an operand has given.
    #[doc(hidden)]
    pub const MADE_UP_NAN: Self = Self(16);

    /// Each assumption, with its name in descriptions.
    pub const NAMED: &[(&str, Self)] = &[
        ("NoNaNs", Self::NO_NANS),
        ("NoSignedZeros", Self::NO_SIGNED_ZEROS),
        ("NoDenormals", Self::NO_DENORMALS),
        ("AnyNaN", Self::ANY_NAN),
    ];

    /// The assumption that a description calls `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, one)| one)
    }

    /// Whether every assumption of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Those in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those in both sets.
    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// Those in this set and not in `other`.
    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// These, and all that follows from them when a caller grants them.
    #[doc(hidden)]
    pub const fn with_consequences(self) -> Self {
        // With no NaN in the result, it does not matter which one a rule would give.
        let frees_nans = self.contains(Self::NO_NANS) || self.contains(Self::ANY_NAN);
        if frees_nans { self.union(Self::ANY_NAN).union(Self::MADE_UP_NAN) } else { self }
    }

    #[doc(hidden)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    #[doc(hidden)]
    pub const fn bits(self) -> u8 {
        self.0
    }
}

impl ops::BitOr for Assumptions {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl fmt::Display for Assumptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Self::NAMED.iter().filter(|(_, one)| self.contains(*one)).map(|(name, _)| name);
        f.write_str(names.next().unwrap_or(&"none"))?;
        names.try_for_each(|name| write!(f, ", {name}"))
    }
}

impl fmt::Debug for Assumptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Assumptions({self})")
    }
}
