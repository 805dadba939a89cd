//! The rules and strategies that may answer a key, likeliest first.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::isa::tables::{BUILT_IN_PRIORITY, Lengths, Pattern, RuleNode, RuleRow, RuleStep, subject};
use crate::lower::ir::key::Key;
use crate::lower::ir::machine::Machine;
use crate::lower::ir::plan::Plan;
use crate::lower::ir::stop::Stop;
use crate::lower::recipe::budget::Budget;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::lower::recipe::rules::{self, Binding};
use crate::lower::recipe::strategy::{self, Role, Strategy};
use crate::{Action, Op, OpShape};

/// Up to this nesting, a key with constants or a mask tries the rules that ask for those.
const PATTERN_NESTING: u8 = 4;
/// Up to this nesting, a shift, a lane operation or an intrinsic with constants tries every rewrite.
const REWRITE_NESTING: u8 = 2;
/// The same for a comparison.
const COMPARISON_NESTING: u8 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recipe {
    /// The rule at this position in the tables.
    Rule(usize),
    Strategy(Strategy),
}

/// How surely a candidate is the way that its key was meant to go. Of those that fail, the surest explains the gap.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// One of many rewrites, whose failure explains nothing.
    Alternative,
    Fallback,
    AuthorsRule,
    TypeAction,
    /// The key's own operation, on its constants in registers.
    LoadsConstants,
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub recipe: Recipe,
    pub standing: Standing,
    /// No plan from it costs less.
    least: u32,
    pub priority: u32,
    /// Whether it can come back to the same operation and types with other constants.
    rewrites: bool,
}

impl Candidate {
    /// What it may spend in a round with this `limit`, on the way to `most`; `None` if it cannot fit.
    pub(super) fn budget(&self, limit: u32, most: u32) -> Option<Budget> {
        match (self.standing, self.recipe) {
            // A type's action soon gives a plan, and so a bound for the others.
            (Standing::TypeAction, Recipe::Strategy(Strategy::Widen(_))) => Some(Budget::loose(most.saturating_mul(2))),
            (Standing::TypeAction, _) => Some(Budget::loose(most)),
            _ => (self.least <= limit).then(|| Budget::strict(limit, self.least)),
        }
    }

    pub(super) fn might_beat(&self, best: &Plan) -> bool {
        self.least < best.cost || (self.least == best.cost && (best.loads > 0 || self.priority >= best.priority))
    }

    pub(super) fn check_available(&self, machine: Machine<'_>, key: &Key) -> Result<(), Stop> {
        let Recipe::Rule(rule) = self.recipe else { return Ok(()) };
        rules::check_available(machine, key, &machine.tables.rules[rule])
    }

    /// Its steps, in a fresh emitter.
    pub(super) fn emit(&self, e: &mut Emitter<'_, '_>, key: &Key) -> Emitted {
        e.nesting = if key.is_plain() { 0 } else { key.nesting + u8::from(self.rewrites) };
        e.compares_in_lanes.set(key.in_lanes);
        let result = match self.recipe {
            Recipe::Rule(rule) => {
                Binding::new(e, key, &e.machine.tables.rules[rule])?.apply(e, key, &e.operands_of(key)?)
            }
            Recipe::Strategy(strategy) => strategy.apply(e, key, &e.operands_of(key)?),
        };
        e.as_result_of(key, &result?)
    }
}

pub(super) fn candidates(machine: Machine<'_>, key: &Key) -> Vec<Candidate> {
    let filed = machine.tables.rules_for(key.op, subject(key.op, &key.operands, key.result));
    let asks_for_constants = !key.is_plain() && filed.clone().any(|(_, rule)| has_constant_pattern(machine, rule));
    let skips_prelude = prelude_adds_nothing(machine, key);
    let mut found: Vec<Candidate> = filed
        .filter(|(_, rule)| !(skips_prelude && rule.lengths == Lengths::AnyLanes && rule.priority < BUILT_IN_PRIORITY))
        .filter(|(_, rule)| rule.has_types_of(machine, key))
        .filter_map(|(position, rule)| for_rule(machine, key, position, rule))
        .collect();

    for (position, offer) in (1..).zip(strategy::offers(machine, key)) {
        let rewrites = offer.role == Role::Alternative;
        // Constants in float arithmetic matter only to rules that ask for them, perhaps on the parts of this type.
        let reshapes = offer.role == Role::TypeAction && matches!(offer.strategy, Strategy::Split | Strategy::Widen(_));
        let is_useless = !key.constants.is_empty() && computes_on_floats(key) && !(reshapes && asks_for_constants);
        if !is_useless && (!rewrites || tries_every_rewrite(key)) {
            let standing = match offer.role {
                Role::Alternative | Role::Simpler => Standing::Alternative,
                Role::Fallback => Standing::Fallback,
                Role::TypeAction => Standing::TypeAction,
            };
            let recipe = Recipe::Strategy(offer.strategy);
            let priority = if offer.role == Role::Simpler { u32::MAX } else { BUILT_IN_PRIORITY } - position;
            found.push(Candidate { recipe, standing, least: offer.least, priority, rewrites });
        }
    }
    if !key.constants.is_empty() && strategy::may_load_constants(key) {
        let (recipe, standing) = (Recipe::Strategy(Strategy::LoadConstants), Standing::LoadsConstants);
        found.push(Candidate { recipe, standing, least: 1, priority: u32::MAX, rewrites: false });
    }
    found.sort_by_key(|candidate| candidate.least);
    #[cfg(feature = "planted-faults")]
    if let Some(&forced) = found.iter().find(|candidate| {
        matches!(candidate.recipe, Recipe::Strategy(it) if crate::lower::recipe::faults::is_forced(it, key.op))
    }) {
        return alloc::vec![forced];
    }
    found
}

/// Whether a constant can make a rewrite cheaper than the best one for any operands, and by enough to search for.
fn tries_every_rewrite(key: &Key) -> bool {
    use Op::*;
    match (key.op, key.op.shape()) {
        _ if key.is_plain() => true,
        (Shl | LShr | AShr | RotL | RotR, _) | (_, OpShape::Lanes | OpShape::Intrinsic) => {
            key.nesting < REWRITE_NESTING
        }
        (_, OpShape::IntCompare) => key.nesting < COMPARISON_NESTING,
        _ => false,
    }
}

fn has_constant_pattern(machine: Machine<'_>, rule: &RuleRow) -> bool {
    rule.operands.of(machine.tables.patterns).iter().any(|pattern| !matches!(pattern, Pattern::Variable(..)))
}

fn computes_on_floats(key: &Key) -> bool {
    let moves_bits = matches!(key.op.shape(), OpShape::Lanes | OpShape::Intrinsic | OpShape::Select);
    !moves_bits && (key.ty().is_float() || key.result.is_float())
}

/// A lane-wise expansion of a vector that is taken apart gives what it gives on the parts, after a longer search.
fn prelude_adds_nothing(machine: Machine<'_>, key: &Key) -> bool {
    let ty = key.ty();
    let is_reshaped = || {
        let reshapes = |action| matches!(action, Action::SplitVector | Action::WidenVector | Action::ScalarizeVector);
        machine.legalizer.step(ty).is_ok_and(|(action, _)| reshapes(action))
    };
    ty.is_vector()
        && !matches!(key.op.shape(), OpShape::Conversion | OpShape::Intrinsic | OpShape::Groups)
        && is_reshaped()
        && !machine.legalizer.is_legal(ty.as_int())
}

fn for_rule(machine: Machine<'_>, key: &Key, position: usize, rule: &RuleRow) -> Option<Candidate> {
    let tables = machine.tables;
    let body = rule.body.of(tables.nodes);
    let rewrites = body.iter().any(|RuleNode(step, _)| matches!(step, RuleStep::Operation(..) | RuleStep::Shuffle(_)));
    let asks_for_constants = key.op == Op::Shuffle
        || has_constant_pattern(machine, rule)
        || body.iter().any(|RuleNode(step, _)| matches!(step, RuleStep::Instruction(_)));
    if rewrites && !if asks_for_constants { key.nesting < PATTERN_NESTING } else { tries_every_rewrite(key) } {
        return None;
    }
    let standing = match key.op {
        _ if rule.priority > BUILT_IN_PRIORITY => Standing::AuthorsRule,
        Op::Intrinsic(_) => Standing::Fallback,
        _ => Standing::Alternative,
    };
    let least = least_cost(machine, key, rule);
    Some(Candidate { recipe: Recipe::Rule(position), standing, least, priority: rule.priority, rewrites })
}

/// The cost of a body's instructions, and 1 for each operation that can be neither folded nor done by renaming
/// registers.
fn least_cost(machine: Machine<'_>, key: &Key, rule: &RuleRow) -> u32 {
    let tables = machine.tables;
    let patterns = rule.operands.of(tables.patterns);
    let varies = |variable| {
        let position =
            patterns.iter().position(|pattern| matches!(*pattern, Pattern::Variable(_, at) if at == variable));
        position.is_some_and(|position| key.op == Op::Shuffle || key.constant(position).is_none())
    };
    let (mut least, mut varying) = (0u32, SmallVec::<[bool; 64]>::new());
    for (&RuleNode(step, links), ty) in rule.body.of(tables.nodes).iter().zip(rule.types.of(tables.types)) {
        let sources = || links.of(tables.links).iter().map(|&link| varying[usize::from(link)]);
        let cost = match step {
            RuleStep::Instruction(inst) => tables.instructions[usize::from(inst.0)].cost,
            RuleStep::Call(call) => tables.calls[usize::from(call)].cost,
            RuleStep::Operation(op, _) => {
                let computes = !matches!(
                    op.shape(),
                    OpShape::Conversion | OpShape::Lanes | OpShape::Freeze | OpShape::Reduction | OpShape::Intrinsic
                ) && op.shape() != OpShape::Across;
                // With a constant, an operation on several registers may only pick some of them.
                let is_narrow = ty.element_bits() <= 8 || machine.legalizer.is_legal(ty.element());
                let with_literals = is_narrow && key.constants.is_empty() && sources().any(|varies| varies);
                u32::from(computes && (with_literals || sources().all(|varies| varies)))
            }
            _ => 0,
        };
        least = least.saturating_add(cost);
        let depends = match step {
            RuleStep::Variable(variable) => varies(variable),
            RuleStep::Instruction(_) => true,
            _ => sources().any(|varies| varies),
        };
        varying.push(depends);
    }
    least
}
