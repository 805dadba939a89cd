//! Every candidate for an operation, with its cost or the reason that it has none.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;

use super::emitter::Emitter;
use super::error::DeadEnd;
use super::search::{Goal, Plan, Search, Stop};
use super::strategy::Strategy;
use super::{Arg, LowerError, Machine, Operation};
use crate::Type;

/// One candidate for an operation.
#[derive(Clone, Debug)]
pub struct Contender {
    /// The rule's position in the model, unless it is one of the engine's own strategies.
    pub rule: Option<usize>,
    /// What the strategy does.
    pub strategy: String,
    pub verdict: Verdict,
}

/// How a candidate fared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Chosen(u32),
    Dearer(u32),
    LostTie(u32),
    NeedsFeatures,
    NeedsAssumptions,
    /// It cannot be finished, for this reason.
    Stopped(String),
}

impl Machine<'_> {
    /// The candidates for an operation, the chosen one first. There are none if it needs no step.
    pub fn explain<V>(
        self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, V>],
    ) -> Result<Vec<Contender>, LowerError> {
        let (signature, constants) = (self.signature(operation, ty)?, self.constants(operation, ty, args)?);
        let mut search = Search::new(self, Goal::Cheapest, None);
        let mut emitter = Emitter::new(&mut search);
        emitter.asked = Some(RefCell::default());
        // A failure is explained like a success, by the candidates of the key that was asked for.
        let _ = operation.emit(&emitter, &signature, &constants);
        let mut asked = emitter.asked.take().unwrap_or_default().into_inner();
        let Some(position) = asked.iter().position(|key| key.op == operation.op()).or(asked.len().checked_sub(1))
        else {
            return Ok(Vec::new());
        };

        let mut search = Search::new(self, Goal::Cheapest, None);
        let mut outcomes = search.compare(asked.swap_remove(position));
        outcomes.sort_by_key(|(_, outcome)| (outcome.is_err(), outcome.as_ref().ok().map(Plan::rank)));
        let least = outcomes.first().and_then(|(_, outcome)| Some(outcome.as_ref().ok()?.cost));
        let contender = |(place, (strategy, outcome)): (usize, (Strategy, Result<Plan, Stop>))| Contender {
            rule: if let Strategy::Rule(rule) = strategy {
                Some(self.tables.rules[rule].source as usize)
            } else {
                None
            },
            strategy: strategy.to_string(),
            verdict: match outcome {
                Ok(plan) if place == 0 => Verdict::Chosen(plan.cost),
                Ok(plan) if Some(plan.cost) == least => Verdict::LostTie(plan.cost),
                Ok(plan) => Verdict::Dearer(plan.cost),
                Err(Stop::NeedsFeatures) => Verdict::NeedsFeatures,
                Err(Stop::NeedsAssumptions) => Verdict::NeedsAssumptions,
                Err(Stop::Mismatch) => Verdict::Stopped("it is for other constants or another mask".into()),
                Err(stop) => Verdict::Stopped(reason(&search, stop)),
            },
        };
        Ok(outcomes.into_iter().enumerate().map(contender).collect())
    }
}

fn reason(search: &Search<'_>, stop: Stop) -> String {
    let dead_end = DeadEnd::new(search, stop);
    // The key that is being explained was entered first, and is left without a plan.
    if dead_end.entries.last() == Some(&0) {
        format!("it leads back to this operation ({})", dead_end.chain.join(" -> "))
    } else {
        dead_end.to_string()
    }
}
