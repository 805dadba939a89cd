//! The columns of the table of operations, and the macro that makes enums of its rows.

use super::typing::Typing;

/// What the bits above an integer must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fill {
    Any,
    Sign,
    Zeros,
}

/// How to compute an integer operation in wider lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Widening<Op> {
    /// The same operation, on operands that are widened in this way.
    By(Fill),
    /// The same, but the count is filled with zeros.
    Shift(Fill),
    /// This exact operation, whose result is then brought into range.
    Clamped(Fill, Op),
    HighProduct(Fill),
    Rotation,
    Reversal,
    LeadingZeros,
    TrailingZeros,
    Never,
}

/// The second operand with which an operation gives its first. For floats, the extremes are the infinities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Neutral {
    Zero,
    One,
    Ones,
    Least,
    Greatest,
    Lacking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    Ordered,
    /// Its two operands may change places.
    Commutes,
    /// Some second operand is undefined behaviour.
    Traps,
}

pub(crate) struct Row<Op> {
    pub name: &'static str,
    pub typing: Typing,
    pub widening: Widening<Op>,
    pub neutral: Neutral,
    pub nature: Nature,
}

/// No column has a default, so a row that leaves one out does not compile.
macro_rules! operations {
    (
        integer { $($(#[doc = $id:literal])* $integer:ident = $in:literal: $it:ident, $iw:expr, $ie:ident, $ic:ident;)* }
        built_in { $($(#[doc = $bd:literal])* $built:ident = $bn:literal: $bt:ident, $bw:expr, $be:ident, $bc:ident;)* }
        reductions { $($(#[doc = $rd:literal])* $reduction:ident = $rn:literal: $rt:ident, $join:ident;)* }
        derived { $($(#[doc = $dd:literal])* $derived:ident = $dn:literal: $dt:ident, $dw:expr, $de:ident, $dc:ident;)* }
    ) => {
        operations! {
            $($(#[doc = $id])* $integer = $in: $it, $iw, $ie, $ic;)*
            $($(#[doc = $bd])* $built = $bn: $bt, $bw, $be, $bc;)*
            $($(#[doc = $rd])* $reduction = $rn: $rt, Never, Lacking, Ordered;)*
            $($(#[doc = $dd])* $derived = $dn: $dt, $dw, $de, $dc;)*
        }

        /// An operation on one integer lane. Code that computes these matches on this enum, so it cannot miss one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs)]
        pub enum IntegerOp {
            $($integer,)*
        }

        impl IntegerOp {
            /// In the order of their discriminants.
            pub const ALL: &[Self] = &[$(Self::$integer,)*];
        }

        impl From<IntegerOp> for Op {
            fn from(op: IntegerOp) -> Self {
                Self::ALL[op as usize]
            }
        }

        #[doc(hidden)]
        impl Op {
            /// The operations that the prelude defines by others. They end [`ALL`](Self::ALL).
            pub const DERIVED: &[Self] = &[$(Self::$derived,)*];

            #[inline]
            pub const fn integer(self) -> Option<IntegerOp> {
                match self {
                    $(Self::$integer => Some(IntegerOp::$integer),)*
                    _ => None,
                }
            }

            /// The operation with which a reduction joins two lanes.
            pub const fn reduces_by(self) -> Option<Self> {
                match self {
                    $(Self::$reduction => Some(Self::$join),)*
                    _ => None,
                }
            }
        }
    };
    ($($(#[doc = $doc:literal])* $op:ident = $name:literal: $typing:ident, $widening:expr, $neutral:ident, $nature:ident;)*) => {
        /// An operation. On vectors it works lane by lane, unless it says otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Op {
            $($(#[doc = $doc])* $op,)*
            /// An operation that the target's description declares.
            Intrinsic(IntrinsicId),
        }

        static ROWS: [Row<Op>; Op::ALL.len() + 1] = [
            $(Row { name: $name, typing: $typing, widening: $widening, neutral: $neutral, nature: $nature },)*
            Row { name: "intrinsic", typing: typing::INTRINSIC, widening: Never, neutral: Lacking, nature: Ordered },
        ];

        impl Op {
            /// Every operation of the prelude.
            pub const ALL: &[Self] = &[$(Self::$op,)*];

            /// The prelude's operation of this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$op),)*
                    _ => None,
                }
            }

            /// Its position in [`ALL`](Self::ALL), or the next for any intrinsic. This compiles to a read of the tag.
            #[inline(always)]
            pub(crate) const fn position(self) -> usize {
                enum Position {
                    $($op,)*
                    Intrinsic,
                }
                match self {
                    $(Self::$op => Position::$op as usize,)*
                    Self::Intrinsic(_) => Position::Intrinsic as usize,
                }
            }

            /// Its position in [`ALL`](Self::ALL). Intrinsics follow those.
            #[inline]
            pub(crate) const fn code(self) -> u32 {
                self.position() as u32 + if let Self::Intrinsic(id) = self { id.0 as u32 } else { 0 }
            }

            #[inline]
            pub(crate) const fn row(self) -> &'static Row<Self> {
                &ROWS[self.position()]
            }

            #[doc(hidden)]
            pub const fn description(self) -> &'static str {
                match self {
                    $(Self::$op => concat!($($doc),*).trim_ascii(),)*
                    Self::Intrinsic(_) => "",
                }
            }
        }
    };
}
pub(super) use operations;
