//! A number and a noun, for messages.

use core::fmt;

/// `1 operand`, or `2 operands`.
#[doc(hidden)]
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == N::from(1) { "" } else { "s" }))
}
