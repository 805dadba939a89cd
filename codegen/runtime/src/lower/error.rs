//! Why an operation was not lowered.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use super::key::Key;
use super::search::{EntryId, Search, Stop};
use super::{MAX_STEPS, Machine};
use crate::{Op, OpShape, Type, TypeError};

/// Why an operation was not lowered. The builder has then been given nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LowerError {
    kind: LowerErrorKind,
    message: String,
}

/// The kinds of [`LowerError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LowerErrorKind {
    /// The operation, its options and the type do not go together.
    Unsuited,
    /// The arguments are not those that the operation takes.
    Arguments,
    /// No register holds one of the types.
    NoRegister,
    /// The target has no way to do it with these features.
    NoLowering,
    /// The sequence would be too long.
    Limit,
}

impl LowerError {
    /// What kind of error it is.
    pub fn kind(&self) -> LowerErrorKind {
        self.kind
    }

    fn new(kind: LowerErrorKind, machine: Machine<'_>, op: Op, ty: Type, reason: impl fmt::Display) -> Self {
        Self { kind, message: format!("cannot lower {} on {ty}: {reason}", machine.name(op)) }
    }

    pub(super) fn unsuited(machine: Machine<'_>, op: Op, ty: Type, reason: &str) -> Self {
        Self::new(LowerErrorKind::Unsuited, machine, op, ty, reason)
    }

    pub(super) fn no_register(machine: Machine<'_>, op: Op, ty: Type, error: TypeError) -> Self {
        Self::new(LowerErrorKind::NoRegister, machine, op, ty, error)
    }

    pub(super) fn arguments(message: String) -> Self {
        Self { kind: LowerErrorKind::Arguments, message }
    }

    #[cold]
    pub(super) fn wrong_parts(machine: Machine<'_>, op: Op, ty: Type, wanted: &[usize], given: Vec<usize>) -> Self {
        let reason = match wanted.iter().zip(&given).position(|(wanted, given)| wanted != given) {
            Some(at) if wanted.len() == given.len() => {
                format!("operand {at} takes {} registers, not {}", wanted[at], given[at])
            }
            _ => format!("it takes {} operands, not {}", wanted.len(), given.len()),
        };
        Self::new(LowerErrorKind::Arguments, machine, op, ty, reason)
    }

    pub(super) fn stopped(search: &Search<'_>, op: Op, ty: Type, stop: Stop) -> Self {
        let dead_end = DeadEnd::new(search, stop);
        match dead_end.cause {
            _ if search.passed_limit || stop == Stop::TooLarge => {
                let reason = format!("it passes the limit of {MAX_STEPS} steps in a sequence");
                Self::new(LowerErrorKind::Limit, search.machine, op, ty, reason)
            }
            Some(Stop::Type(error)) if dead_end.chain.len() <= 1 => Self::no_register(search.machine, op, ty, error),
            _ => Self::new(LowerErrorKind::NoLowering, search.machine, op, ty, dead_end),
        }
    }
}

impl fmt::Display for LowerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl core::error::Error for LowerError {}

/// The likeliest way to a plan, as far as it goes.
pub(super) struct DeadEnd {
    /// Each key needs the next.
    pub chain: Vec<String>,
    pub entries: Vec<EntryId>,
    /// What stopped the last key, if it had any candidate. A missing key here is one that came earlier in the chain.
    pub cause: Option<Stop>,
}

impl DeadEnd {
    pub(super) fn new(search: &Search<'_>, stop: Stop) -> Self {
        let (mut entries, mut cause) = (vec![], Some(stop));
        while let Some(Stop::Missing(id)) = cause
            && !entries.contains(&id)
        {
            entries.push(id);
            cause = search.failure(id);
        }
        let mut chain: Vec<String> = entries.iter().map(|&id| describe(search.machine, search.key(id))).collect();
        chain.dedup();
        if let Some(Stop::Missing(again)) = cause {
            chain.push(describe(search.machine, search.key(again)));
        }
        Self { chain, entries, cause }
    }
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.chain.last().map_or("it", String::as_str);
        match self.cause {
            Some(Stop::Missing(_)) => write!(f, "the rules are circular")?,
            Some(Stop::NoRegister) => write!(f, "{last} needs an instruction on a type that no one register holds")?,
            Some(Stop::FlagsClash) => write!(f, "{last} needs a flag that its own steps overwrite")?,
            Some(Stop::Type(error)) => write!(f, "{error}")?,
            Some(Stop::TooLarge) => write!(f, "{last} takes too many steps")?,
            _ => write!(f, "no instruction, rule or library call does {last}")?,
        }
        if self.chain.len() > 1 { write!(f, " ({})", self.chain.join(" -> ")) } else { Ok(()) }
    }
}

fn describe(machine: Machine<'_>, key: &Key) -> String {
    let name = machine.name(key.op);
    match key.op {
        Op::Splat | Op::BuildVector | Op::Concat => format!("{name} {}", key.result),
        op if op.shape() == OpShape::Conversion => format!("{name} {} to {}", key.ty(), key.result),
        _ => format!("{name} {}", key.ty()),
    }
}
