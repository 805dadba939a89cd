//! Every candidate for an operation, with its cost or the reason that it has none.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;

use super::candidates::Recipe;
use super::cheapest::Search;
use crate::Type;
use crate::lower::api::builder::Arg;
use crate::lower::api::error::LowerError;
use crate::lower::api::operation::Operation;
use crate::lower::ir::constant::Constant;
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::plan::{Answer, Plan};
use crate::lower::ir::stop::Stop;
use crate::lower::recipe::budget::{Budget, UNLIMITED};
use crate::lower::recipe::caller;
use crate::lower::recipe::emitter::{Emitter, Planner};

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

/// Keeps the keys that pass through it.
struct Witness<'a>(Search<'a>, Vec<Key>);

impl Planner for Witness<'_> {
    fn plan(&mut self, key: Key, budget: u32) -> Answer {
        self.1.push(key.clone());
        self.0.plan(key, budget)
    }
}

impl Machine<'_> {
    /// The candidates for an operation, the chosen one first. There are none if it needs no step.
    pub fn explain<V>(
        self,
        operation: Operation<'_>,
        ty: Type,
        args: &[Arg<'_, V>],
    ) -> Result<Vec<Contender>, LowerError> {
        let signature = self.signature(operation, ty)?;
        let constants = self.constant_bits(operation.op(), ty, &signature, args)?;
        let constants: Vec<_> = constants.into_iter().map(|bits| bits.map(Constant::from)).collect();
        let formulas = RefCell::default();
        let mut witness = Witness(Search::new(self, &formulas, None), Vec::new());
        // A failure is explained like a success, by the candidates of the key that was asked for.
        let _ = caller::emit(
            &Emitter::new(self, &mut witness, &formulas, Budget::loose(UNLIMITED)),
            operation,
            &signature,
            &constants,
        );
        let Witness(_, mut asked) = witness;
        let position = asked.iter().position(|key| key.op == operation.op()).or(asked.len().checked_sub(1));
        Ok(position.map_or_else(Vec::new, |position| self.contenders(asked.swap_remove(position))))
    }

    fn contenders(self, key: Key) -> Vec<Contender> {
        let formulas = RefCell::default();
        let mut search = Search::new(self, &formulas, None);
        let (id, mut outcomes) = search.compare(key);
        outcomes.sort_by_key(|(_, outcome)| (outcome.is_err(), outcome.as_ref().ok().map(Plan::rank)));
        let least = outcomes.first().and_then(|(_, outcome)| Some(outcome.as_ref().ok()?.cost));
        let reason = |stop| match search.ledger.dead_end(self, stop) {
            // The key that is being explained is left without a plan.
            dead_end if dead_end.last == Some(id) => {
                format!("it leads back to this operation ({})", dead_end.chain.join(" -> "))
            }
            dead_end => dead_end.to_string(),
        };
        let contender = |(place, (recipe, outcome)): (usize, (Recipe, Result<Plan, Stop>))| {
            let (rule, strategy) = match recipe {
                Recipe::Rule(rule) => (Some(self.tables.rules[rule].source as usize), String::new()),
                Recipe::Strategy(strategy) => (None, strategy.to_string()),
            };
            let verdict = match outcome {
                Ok(plan) if place == 0 => Verdict::Chosen(plan.cost),
                Ok(plan) if Some(plan.cost) == least => Verdict::LostTie(plan.cost),
                Ok(plan) => Verdict::Dearer(plan.cost),
                Err(Stop::NeedsFeatures) => Verdict::NeedsFeatures,
                Err(Stop::NeedsAssumptions) => Verdict::NeedsAssumptions,
                Err(Stop::Mismatch) => Verdict::Stopped("it is for other constants or another mask".into()),
                Err(stop) => Verdict::Stopped(reason(stop)),
            };
            Contender { rule, strategy, verdict }
        };
        outcomes.into_iter().enumerate().map(contender).collect()
    }
}
