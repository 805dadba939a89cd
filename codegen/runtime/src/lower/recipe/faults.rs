//! Plants a fault in one strategy, so that a test can show that the proof of sequences catches it.

use alloc::format;
use core::fmt::Debug;
use std::sync::RwLock;

use super::emitter::{Emitted, Emitter};
use crate::Op;
use crate::lower::ir::value::{Piece, Value};

static PLANTED: RwLock<Option<Fault>> = RwLock::new(None);

/// A strategy that gives one wrong bit.
#[derive(Clone, Copy)]
pub struct Fault {
    /// The start of the strategy's `Debug` form.
    pub strategy: &'static str,
    /// The fault costs a move, so the strategy may lose to another. For this operation, it has no rival.
    pub forced_for: Option<Op>,
}

/// Sets the fault, for all threads.
pub fn plant_fault(fault: Option<Fault>) {
    *PLANTED.write().expect("nothing panics while it holds the lock") = fault;
}

fn planted_in(strategy: impl Debug) -> Option<Fault> {
    let fault = (*PLANTED.read().expect("nothing panics while it holds the lock"))?;
    let name = format!("{strategy:?}");
    name.strip_prefix(fault.strategy).filter(|rest| !rest.starts_with(char::is_alphabetic)).map(|_| fault)
}

pub(crate) fn is_forced(strategy: impl Debug, op: Op) -> bool {
    planted_in(strategy).is_some_and(|fault| fault.forced_for == Some(op))
}

/// A strategy's result, with the lowest bit of its last lane cleared if the fault is in that strategy.
pub(super) fn spoil(e: &Emitter<'_, '_>, strategy: impl Debug, result: Value) -> Emitted {
    if planted_in(strategy).is_none() {
        return Ok(result);
    }
    let (ty, zero) = (result.ty(), e.zero(result.ty())?);
    let at = ty.bits() - ty.element_bits();
    let piece = |source, from, end: u32| Piece { source, from, to: from, width: end - from };
    let pieces = [piece(&result, 0, at), piece(&zero, at, at + 1), piece(&result, at + 1, ty.bits())];
    Ok(e.gather(ty, pieces)?.extended_by(result.extension))
}
