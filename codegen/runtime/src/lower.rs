//! Lowering: the cheapest sequence of instructions for an operation on a type.
//!
//! An operation becomes a `key::Key`, and the `search` tries each of its `candidates`: the description's `rules`
//! and the engine's own `strategy` recipes. A candidate builds a `graph` of steps through an `emitter`, which
//! asks the search for each inner operation. The winner is put in order as a `sequence`, kept, and replayed.

mod bits;
mod budget;
mod builder;
mod cache;
mod candidates;
mod conditions;
mod emitter;
mod error;
mod explain;
mod findings;
mod fold;
mod gather;
mod graph;
mod interner;
mod key;
mod listing;
mod operation;
mod probe;
mod rules;
mod schedule;
mod search;
mod sequence;
mod shorthand;
mod signature;
mod strategy;

use alloc::vec::Vec;
use core::fmt;

pub use builder::{Arg, Builder, Call, Move, Values};
use cache::Cache;
use emitter::Emitter;
pub use error::{LowerError, LowerErrorKind};
pub use explain::{Contender, Verdict};
pub use findings::Findings;
pub use fold::fold_lanes;
pub use listing::Listing;
pub use operation::Operation;
use operation::{Constants, Query};
pub use probe::{Gap, Probe, Support};
use search::{Goal, PlanCache, Search, Stop};
use sequence::Sequence;
pub use signature::Signature;

use crate::condition::{Condition, ConditionId};
use crate::isa::tables::{IntrinsicRow, LoweringTables};
use crate::{ClassId, Instruction, Legalizer, Op, Register, Type};

/// The most steps that a sequence, or a candidate for one, may have.
const MAX_STEPS: usize = 1 << 20;

type Reg = Register<ClassId>;

/// A target's lowering tables under one feature set.
#[derive(Clone, Copy)]
pub struct Machine<'a> {
    pub tables: &'a LoweringTables<'a>,
    pub legalizer: &'a Legalizer<'a>,
    pub conditions: &'a [Condition<'a>],
    pub features: &'a [u64],
}

/// What has been searched for on one [`Machine`]. A clone starts empty.
pub struct Memory {
    sequences: Cache<Query, Result<Prepared, LowerError>>,
    plans: PlanCache,
}

/// A sequence, and how many registers it takes for each operand.
struct Prepared {
    sequence: Sequence,
    parts: Vec<usize>,
}

impl Default for Memory {
    fn default() -> Self {
        Self { sequences: Cache::new(), plans: Cache::new() }
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory").finish_non_exhaustive()
    }
}

impl<'a> Machine<'a> {
    /// Hands the builder the cheapest sequence, and gives the registers of its result.
    pub fn lower<I: Instruction, B: Builder<I>>(
        self,
        memory: &Memory,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, B::Value>],
        builder: &mut B,
    ) -> Result<Values<B::Value>, LowerError> {
        let registers = || args.iter().map(Arg::registers);
        self.with_prepared(memory, operation, ty, &self.constants(operation, ty, args)?, |prepared| {
            let counts = registers().map(|parts| parts.map_or(0, <[_]>::len));
            if !counts.clone().eq(prepared.parts.iter().copied()) {
                return Err(LowerError::wrong_parts(self, operation.op(), ty, &prepared.parts, counts.collect()));
            }
            Ok(prepared.sequence.replay(self.tables, registers().flatten().flatten().copied(), builder))
        })
    }

    /// The cost of the sequence that [`lower`](Self::lower) gives for operands in registers.
    pub fn cost(self, memory: &Memory, operation: Operation<'_>, ty: Type) -> Result<u32, LowerError> {
        self.with_prepared(memory, operation, ty, &[], |prepared| Ok(prepared.sequence.cost))
    }

    #[inline]
    fn with_prepared<T>(
        self,
        memory: &Memory,
        operation: Operation<'_>,
        ty: Type,
        constants: &Constants,
        read: impl FnOnce(&Prepared) -> Result<T, LowerError>,
    ) -> Result<T, LowerError> {
        match operation.query(ty).filter(|_| constants.is_empty()) {
            Some(query) => match memory.sequences.get_or_make(&query, || self.prepare(None, operation, ty, &[])) {
                Ok(prepared) => read(prepared),
                Err(error) => Err(error.clone()),
            },
            None => {
                // Remembered plans do not say why they are missing, so a failure is searched again for its reason.
                let prepared = self.prepare(Some(&memory.plans), operation, ty, constants);
                read(&prepared.or_else(|_| self.prepare(None, operation, ty, constants))?)
            }
        }
    }

    fn prepare(
        self,
        shared: Option<&PlanCache>,
        operation: Operation<'_>,
        ty: Type,
        constants: &Constants,
    ) -> Result<Prepared, LowerError> {
        let signature = self.signature(operation, ty)?;
        let mut search = Search::new(self, Goal::Cheapest, shared);
        let emitter = Emitter::new(&mut search);
        let prepared = operation.emit(&emitter, &signature, constants).and_then(|(parts, result)| {
            let inputs = emitter.input_count();
            let sequence = Sequence::new(self.tables, &emitter.finish(&result).0, inputs).ok_or(Stop::FlagsClash)?;
            Ok(Prepared { sequence, parts })
        });
        prepared.map_err(|stop| LowerError::stopped(&search, operation.op(), ty, stop))
    }

    fn holds(self, condition: ConditionId) -> bool {
        self.conditions[usize::from(condition.0)].holds(self.features)
    }

    fn intrinsic(self, op: Op) -> Option<&'a IntrinsicRow<'a>> {
        if let Op::Intrinsic(id) = op { self.tables.intrinsics.get(usize::from(id.0)) } else { None }
    }

    fn name(self, op: Op) -> &'a str {
        self.intrinsic(op).map_or(op.name(), |row| row.name)
    }
}
