//! The keys that a search has met, and why those without a plan have none.

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use super::candidates::Standing;
use crate::lower::api::error::{LowerError, LowerErrorKind};
use crate::lower::ir::interner::Interner;
use crate::lower::ir::key::{Key, KeyId};
use crate::lower::ir::machine::Machine;
use crate::lower::ir::stop::{MAX_STEPS, Stop};
use crate::{Op, OpShape, Type};

/// Deeper keys wait in a queue, which bounds the stack.
pub(super) const MAX_RECURSION: u32 = 24;

/// A candidate of a key, by its position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Task(pub KeyId, pub usize);

#[derive(Default)]
pub(crate) struct Ledger {
    keys: Interner<Rc<Key>>,
    /// For each key, the failure that best explains a lack of any plan.
    failures: Vec<Option<(Standing, Stop)>>,
    /// Whether some candidate passed the limit on steps.
    passed_limit: bool,
}

impl Ledger {
    /// The key's position, and whether it is new.
    pub(super) fn enter(&mut self, key: Key) -> (KeyId, bool) {
        if let Some(id) = self.keys.find(&key) {
            return (id, false);
        }
        self.failures.push(None);
        (self.keys.intern(Rc::new(key)), true)
    }

    pub(super) fn key(&self, id: KeyId) -> &Rc<Key> {
        &self.keys.items()[id as usize]
    }

    pub(super) fn note_failure(&mut self, id: KeyId, standing: Standing, stop: Stop) {
        self.passed_limit |= stop == Stop::TooLarge;
        let failure = &mut self.failures[id as usize];
        if !stop.is_routine() && standing > Standing::Alternative && failure.is_none_or(|(other, _)| other <= standing)
        {
            *failure = Some((standing, stop));
        }
    }

    pub(super) fn dead_end(&self, machine: Machine<'_>, stop: Stop) -> DeadEnd {
        let (mut keys, mut cause) = (vec![], Some(stop));
        while let Some(Stop::Missing(id)) = cause
            && !keys.contains(&id)
        {
            keys.push(id);
            cause = self.failures[id as usize].map(|(_, stop)| stop);
        }
        let mut chain: Vec<String> = keys.iter().map(|&id| describe(machine, self.key(id))).collect();
        chain.dedup();
        if let Some(Stop::Missing(again)) = cause {
            chain.push(describe(machine, self.key(again)));
        }
        DeadEnd { chain, last: keys.pop(), cause }
    }

    /// The error for a caller whose operation stopped in this way.
    pub(crate) fn error(&self, machine: Machine<'_>, op: Op, ty: Type, stop: Stop) -> LowerError {
        let dead_end = self.dead_end(machine, stop);
        match dead_end.cause {
            _ if self.passed_limit || stop == Stop::TooLarge => {
                let reason = format_args!("it passes the limit of {MAX_STEPS} steps in a sequence");
                machine.error(LowerErrorKind::Limit, op, ty, reason)
            }
            Some(Stop::Type(error)) if dead_end.chain.len() <= 1 => {
                machine.error(LowerErrorKind::NoRegister, op, ty, error)
            }
            _ if ty.is_scalable() => {
                let reason = format_args!("{dead_end}, and a scalable vector cannot be done lane by lane");
                machine.error(LowerErrorKind::NoLowering, op, ty, reason)
            }
            _ => machine.error(LowerErrorKind::NoLowering, op, ty, dead_end),
        }
    }
}

/// The likeliest way to a plan, as far as it goes.
pub(super) struct DeadEnd {
    /// Each key needs the next.
    pub chain: Vec<String>,
    pub last: Option<KeyId>,
    /// What stopped the last key, if it had any candidate. A missing key here is one that came earlier in the chain.
    cause: Option<Stop>,
}

impl fmt::Display for DeadEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.chain.last().map_or("it", String::as_str);
        match self.cause {
            Some(Stop::Missing(_)) => write!(f, "the rules are circular")?,
            Some(Stop::NoRegister) => write!(f, "{last} needs an instruction on a type that no one register holds")?,
            Some(Stop::FlagsClash) => write!(f, "{last} needs a flag that its own steps overwrite")?,
            Some(Stop::NoFlag) => write!(f, "the target has no comparison that leaves a flag")?,
            Some(Stop::Type(error)) => write!(f, "{error}")?,
            Some(Stop::TooLarge) => write!(f, "{last} passes the limit of {MAX_STEPS} steps")?,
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
