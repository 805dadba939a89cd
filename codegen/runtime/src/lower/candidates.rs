//! The rules and strategies that may answer a key, likeliest first.

use alloc::vec::Vec;

use super::Machine;
use super::budget::Budget;
use super::key::Key;
use super::search::Plan;
use super::strategy::{self, Role, Strategy};
use crate::isa::tables::{BUILT_IN_PRIORITY, Pattern, RuleNode, RuleRow, RuleStep, subject};
use crate::{Action, Op, OpShape};

/// Up to this nesting, a key with constants or a mask tries the rules that ask for those.
const PATTERN_NESTING: u8 = 4;

/// The `blame` of a strategy that follows the action on a type.
const TYPE_ACTION: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub strategy: Strategy,
    /// No plan from it costs less.
    least: u32,
    pub priority: u32,
    /// Whether it can come back to the same operation and types with other constants.
    pub rewrites: bool,
    /// How well its failure explains a gap; zero for not at all.
    pub blame: u8,
}

impl Candidate {
    /// What it may spend in a round with this `limit`, on the way to `most`; `None` if it cannot fit.
    pub(super) fn budget(&self, limit: u32, most: u32) -> Option<Budget> {
        match self.strategy {
            // A type's action soon gives a plan, and so a bound for the others.
            Strategy::Widen(_) if self.blame == TYPE_ACTION => Some(Budget::loose(most.saturating_mul(2))),
            _ if self.blame == TYPE_ACTION => Some(Budget::loose(most)),
            _ => (self.least <= limit).then(|| Budget::strict(limit, self.least)),
        }
    }

    pub(super) fn might_beat(&self, best: &Plan) -> bool {
        self.least < best.cost || (self.least == best.cost && (best.loads > 0 || self.priority >= best.priority))
    }
}

pub(super) fn candidates(machine: Machine<'_>, key: &Key) -> Vec<Candidate> {
    let rules = machine.tables.rules;
    let filed_under = (key.op, subject(key.op, &key.operands, key.result));
    let first = rules.partition_point(|rule| (rule.op, rule.subject) < filed_under);
    let filed = (first..).zip(&rules[first..]).take_while(|(_, rule)| (rule.op, rule.subject) == filed_under);
    let asks_for_constants = !key.is_plain() && filed.clone().any(|(_, rule)| has_constant_pattern(machine, rule));
    let skips_prelude = prelude_adds_nothing(machine, key);
    let mut found: Vec<Candidate> = filed
        .filter(|(_, rule)| !(skips_prelude && rule.any_lanes && rule.priority < BUILT_IN_PRIORITY))
        .filter(|(_, rule)| rule.has_types_of(machine, key))
        .filter_map(|(position, rule)| for_rule(machine, key, position, rule))
        .collect();

    for (position, offer) in (1..).zip(strategy::offers(machine, key)) {
        let rewrites = offer.role == Role::Alternative;
        // Constants in float arithmetic matter only to rules that ask for them, perhaps on the parts of this type.
        let reshapes = offer.role == Role::TypeAction && matches!(offer.strategy, Strategy::Split | Strategy::Widen(_));
        let is_useless = !key.constants.is_empty() && computes_on_floats(key) && !(reshapes && asks_for_constants);
        if !is_useless && (!rewrites || tries_every_rewrite(key)) {
            let blame = match offer.role {
                Role::Alternative => 0,
                Role::Fallback => 1,
                Role::TypeAction => TYPE_ACTION,
            };
            let priority = BUILT_IN_PRIORITY - position;
            found.push(Candidate { strategy: offer.strategy, least: offer.least, priority, rewrites, blame });
        }
    }
    if !key.constants.is_empty() && strategy::may_load_constants(key) {
        found.push(Candidate {
            strategy: Strategy::LoadConstants,
            least: 1,
            priority: u32::MAX,
            rewrites: false,
            blame: 4,
        });
    }
    found.sort_by_key(|candidate| candidate.least);
    found
}

/// Whether a constant can make a rewrite cheaper than the best one for any operands, and by enough to search for.
fn tries_every_rewrite(key: &Key) -> bool {
    use Op::*;
    match (key.op, key.op.shape()) {
        _ if key.is_plain() => true,
        (Shl | LShr | AShr | RotL | RotR, _) | (_, OpShape::Lanes | OpShape::Intrinsic) => key.nesting < 2,
        (_, OpShape::IntCompare) => key.nesting < 1,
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
        && !matches!(key.op.shape(), OpShape::Conversion | OpShape::Intrinsic)
        && is_reshaped()
        && !machine.legalizer.is_legal(ty.as_int())
}

fn for_rule(machine: Machine<'_>, key: &Key, position: usize, rule: &RuleRow) -> Option<Candidate> {
    let tables = machine.tables;
    let body = rule.body.of(tables.nodes);
    let rewrites =
        body.iter().any(|RuleNode(_, step, _)| matches!(step, RuleStep::Operation(..) | RuleStep::Shuffle(_)));
    let patterns = rule.operands.of(tables.patterns);
    let asks_for_constants = key.op == Op::Shuffle
        || has_constant_pattern(machine, rule)
        || body.iter().any(|RuleNode(_, step, _)| matches!(step, RuleStep::Instruction(_)));
    if rewrites && !if asks_for_constants { key.nesting < PATTERN_NESTING } else { tries_every_rewrite(key) } {
        return None;
    }
    let blame = if rule.priority > BUILT_IN_PRIORITY { 2 } else { u8::from(matches!(key.op, Op::Intrinsic(_))) };
    let least = least_cost(machine, key, patterns, body);
    Some(Candidate { strategy: Strategy::Rule(position), least, priority: rule.priority, rewrites, blame })
}

/// The cost of a body's instructions, and 1 for each operation that can be neither folded nor done by renaming registers.
fn least_cost(machine: Machine<'_>, key: &Key, patterns: &[Pattern], body: &[RuleNode]) -> u32 {
    let tables = machine.tables;
    let varies = |variable| {
        let position =
            patterns.iter().position(|pattern| matches!(*pattern, Pattern::Variable(_, at) if at == variable));
        position.is_some_and(|position| key.op == Op::Shuffle || key.constant(position).is_none())
    };
    let (mut least, mut varying) = (0u32, Vec::with_capacity(body.len()));
    for &RuleNode(ty, step, links) in body {
        let sources = || links.of(tables.links).iter().map(|&link| varying[usize::from(link)]);
        let cost = match step {
            RuleStep::Instruction(inst) => tables.instructions[usize::from(inst.0)].cost,
            RuleStep::Call(call) => tables.calls[usize::from(call)].cost,
            RuleStep::Operation(op, _) => {
                let computes = !matches!(
                    op.shape(),
                    OpShape::Conversion | OpShape::Lanes | OpShape::Freeze | OpShape::Reduction | OpShape::Intrinsic
                );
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
