//! The layout of a float's bits.

use tdgen_runtime::Type;

/// The lowest `width` bits, for a width from 0 to 128.
pub(crate) const fn ones(width: u32) -> u128 {
    if width >= 128 { u128::MAX } else { (1 << width) - 1 }
}

/// A binary float format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub(crate) width: u32,
    /// The stored fraction bits, without the implicit one.
    pub(crate) fraction: u32,
}

impl Format {
    pub(crate) const F64: Self = Self { width: 64, fraction: 52 };

    /// The format of a float type's lanes.
    pub(crate) fn of(ty: Type) -> Self {
        Self { width: ty.element_bits(), fraction: ty.fraction_bits().expect("a float type") }
    }

    pub(crate) const fn exponent_width(self) -> u32 {
        self.width - self.fraction - 1
    }

    pub(crate) const fn bias(self) -> i32 {
        (1 << (self.width - self.fraction - 2)) - 1
    }

    pub(crate) const fn sign(self) -> u128 {
        1 << (self.width - 1)
    }

    pub(crate) const fn infinity(self) -> u128 {
        (1 << (self.width - 1)) - (1 << self.fraction)
    }

    pub(crate) const fn quiet_bit(self) -> u128 {
        1 << (self.fraction - 1)
    }

    pub(crate) const fn default_nan(self) -> u128 {
        self.infinity() | self.quiet_bit()
    }

    /// Two to this power, which must be in the normal range.
    pub(crate) const fn power_of_two(self, exponent: i32) -> u128 {
        ((exponent + self.bias()) as u128) << self.fraction
    }

    pub(crate) const fn magnitude(self, x: u128) -> u128 {
        x & ((1 << (self.width - 1)) - 1)
    }

    pub(crate) const fn is_negative(self, x: u128) -> bool {
        x >> (self.width - 1) != 0
    }

    pub(crate) const fn is_zero(self, x: u128) -> bool {
        self.magnitude(x) == 0
    }

    pub(crate) const fn is_denormal(self, x: u128) -> bool {
        x & self.infinity() == 0 && !self.is_zero(x)
    }

    pub(crate) const fn is_finite(self, x: u128) -> bool {
        self.magnitude(x) < self.infinity()
    }

    pub(crate) const fn is_nan(self, x: u128) -> bool {
        self.magnitude(x) > self.infinity()
    }

    pub(crate) const fn is_signalling(self, x: u128) -> bool {
        self.is_nan(x) && x & self.quiet_bit() == 0
    }

    /// The NaN with the sign and payload of `choice`; no payload gives a quiet one.
    pub(crate) const fn nan(self, choice: u128) -> u128 {
        let quiet = if choice & ones(self.fraction) == 0 { self.quiet_bit() } else { 0 };
        choice & ones(self.width) | self.infinity() | quiet
    }
}

/// These `width` bits as a signed number.
pub(crate) const fn signed(bits: u128, width: u32) -> i128 {
    (bits << (128 - width)) as i128 >> (128 - width)
}
