//! Why an instruction was not encoded.

use crate::counted;
use core::fmt;

/// Why an instruction was not encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EncodeError<'a> {
    pub(super) instruction: &'a str,
    pub(super) operand: Option<&'a str>,
    pub(super) reason: Reason<'a>,
}

/// The kinds of [`EncodeError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EncodeErrorKind {
    /// The instruction needs a feature that is off.
    Unsupported,
    /// The description has no encoding for it under these features.
    NoEncoding,
    /// The results and operands are not of the number and kinds that it takes.
    Arguments,
    /// A register, an immediate or an address is one that it cannot take.
    Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason<'a> {
    Unsupported,
    NoEncoding,
    Counts {
        results: usize,
        operands: usize,
    },
    /// The operand must be this kind of thing.
    Kind(&'static str),
    NoMemory,
    Class(&'a str),
    Features(&'a str),
    Range {
        value: i64,
        lo: i64,
        hi: i64,
    },
    Untied,
    Overlaps(&'a str),
    UnfitRegister(&'a str),
    /// What the number is, and its value.
    UnfitNumber(&'static str, i64),
}

impl<'a> EncodeError<'a> {
    /// What kind of error it is.
    pub fn kind(&self) -> EncodeErrorKind {
        match self.reason {
            Reason::Unsupported => EncodeErrorKind::Unsupported,
            Reason::NoEncoding => EncodeErrorKind::NoEncoding,
            Reason::Counts { .. } | Reason::Kind(_) | Reason::NoMemory => EncodeErrorKind::Arguments,
            Reason::Class(_)
            | Reason::Features(_)
            | Reason::Range { .. }
            | Reason::Untied
            | Reason::Overlaps(_)
            | Reason::UnfitRegister(_)
            | Reason::UnfitNumber(..) => EncodeErrorKind::Operand,
        }
    }

    /// The name of the operand or result at fault, without its `$`.
    pub fn operand(&self) -> Option<&'a str> {
        self.operand
    }
}

impl fmt::Display for EncodeError<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cannot encode {}: ", self.instruction)?;
        let name = self.operand.unwrap_or_default();
        match self.reason {
            Reason::Unsupported => f.write_str("it needs a feature that is off"),
            Reason::NoEncoding => f.write_str("it has no encoding with these features"),
            Reason::Counts { results, operands } => {
                write!(f, "it takes {} and {}", counted(results, "result"), counted(operands, "operand"))
            }
            Reason::Kind(kind) => write!(f, "`${name}` must be {kind}"),
            Reason::NoMemory => f.write_str("it has no operand in memory"),
            Reason::Class(register) => write!(f, "`${name}` cannot be in `{register}`"),
            Reason::Features(register) => write!(f, "`{register}`, for `${name}`, needs a feature that is off"),
            Reason::Range { value, lo, hi } => write!(f, "`${name}` is from {lo} to {hi}, not {value}"),
            Reason::Untied => write!(f, "`${name}` must be in the register of `$dst`, which overwrites it"),
            Reason::Overlaps(other) => write!(f, "`${name}` must not share a register with `${other}`"),
            Reason::UnfitRegister(register) => write!(f, "no form takes `{register}` for `${name}`"),
            Reason::UnfitNumber(what, value) => write!(f, "no form takes the {what} {value} for `${name}`"),
        }
    }
}

impl core::error::Error for EncodeError<'_> {}
