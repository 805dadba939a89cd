//! Warns of what is never used: an instruction that no feature set has or chooses, and a rule that none chooses.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Diagnostic, Origin, Sources};
use tdgen_runtime::condition::ConditionId;

use super::choices::{Choices, Subject, is_simple, subject};
use super::space::{FeatureSpace, Region, has_plain_witness};
use crate::lowering::{Instruction, NodeKind, Rule, RuleKind};
use crate::{Formula, Target};

/// More warnings about instructions than this would only hide the others.
pub(super) const MOST_WARNINGS: usize = 100;

pub(super) fn warn(sources: &Sources, target: &Target, space: &mut FeatureSpace<'_>, found: &mut Vec<Diagnostic>) {
    let mut lint = Lint { target, space, possible: FxHashMap::default() };
    // A user can do nothing about bundled text, and may well have meant to outdo it.
    let is_users = |origin: &Origin| !sources.is_bundled(origin.span());
    let mut warned = FxHashSet::default();

    let mut choices = None;
    for (id, instruction) in target.lowerings.instructions.iter().enumerate().filter(|(_, it)| is_users(&it.origin)) {
        let (origin, name) = (&instruction.origin, &instruction.name);
        let warning = if !lint.is_possible(vec![instruction.when]) {
            origin.warning(format!("no feature set has `{name}`")).with_note(lint.impossible(&[instruction.when]))
        } else if let Some(warning) = choices.get_or_insert_with(|| Choices::new(target)).never_chosen(target, id) {
            warning
        } else {
            continue;
        };
        found.extend((warned.len() < MOST_WARNINGS && warned.insert(origin.span())).then_some(warning));
    }

    let rules = &target.lowerings.rules;
    let is_written = |rule: &Rule| matches!(rule.kind, RuleKind::Lowering | RuleKind::LibCall { .. });
    let mut rivals = None;
    for (position, rule) in rules.iter().enumerate().filter(|(_, rule)| is_written(rule) && is_users(&rule.origin)) {
        let needs = lint.needs(rule);
        let warning = || rule.origin.warning("no feature set can choose this rule");
        let warning = if !lint.is_possible(needs.clone()) {
            warning().with_note(lint.impossible(&needs))
        } else if let Some(winner) = lint.outdone(position, rivals.get_or_insert_with(|| fixed_cost_rules(target))) {
            warning()
                .with_label(winner.origin.span(), "this wins")
                .with_note("wherever it applies, another costs less, or costs the same and comes later")
        } else {
            continue;
        };
        found.extend(warned.insert(rule.origin.span()).then_some(warning));
    }
}

struct Lint<'l, 'a> {
    target: &'l Target,
    space: &'l mut FeatureSpace<'a>,
    possible: FxHashMap<Vec<ConditionId>, bool>,
}

impl<'l> Lint<'l, '_> {
    /// A rule's own condition and those of its instructions.
    fn needs(&self, rule: &Rule) -> Vec<ConditionId> {
        let mut needs: Vec<_> = instructions(self.target, rule).map(|it| it.when).chain([rule.when]).collect();
        needs.retain(|&condition| condition != ConditionId::ALWAYS);
        needs.sort_unstable();
        needs.dedup();
        needs
    }

    fn regions(&mut self, conditions: &[ConditionId]) -> Vec<Region> {
        conditions.iter().map(|&condition| self.space.condition(condition)).collect()
    }

    fn is_possible(&mut self, needs: Vec<ConditionId>) -> bool {
        if let Some(&known) = self.possible.get(&needs) {
            return known;
        }
        // The solver's time grows with all conditions, so it is asked only where the plain guess fails.
        let formulas: Vec<_> = needs.iter().map(|&id| self.target.conditions.get(id)).collect();
        let is_possible = has_plain_witness(self.target, &formulas) || {
            let regions = self.regions(&needs);
            self.space.meet(&regions)
        };
        *self.possible.entry(needs).or_insert(is_possible)
    }

    fn impossible(&self, needs: &[ConditionId]) -> String {
        let conditions = &self.target.conditions;
        let all = Formula::All(needs.iter().map(|&id| conditions.get(id).clone()).collect());
        let needs = if let &[only] = needs { conditions.get(only) } else { &all };
        format!("it needs {}, which the implications and constraints rule out", conditions.describe(needs))
    }

    /// One of the rules that between them win wherever this one applies, if there are such.
    fn outdone(&mut self, position: usize, rivals: &FxHashMap<Subject, Vec<usize>>) -> Option<&'l Rule> {
        let (target, rules) = (self.target, &self.target.lowerings.rules);
        let rule = &rules[position];
        let (least, granted) = (least_cost(target, rule), rule.assumes | target.lowerings.assumes);
        let wins = |&other: &usize| {
            let cost = least_cost(target, &rules[other]);
            (cost < least || cost == least && other > position) && granted.contains(rules[other].assumes)
        };
        let winners: Vec<_> = rivals.get(&subject(rule)?)?.iter().copied().filter(wins).collect();
        let &last = winners.last()?;
        let mut chosen = self.regions(&self.needs(rule));
        for winner in winners {
            let applies = self.applies_without_moves(&rules[winner]);
            chosen.push(!applies);
        }
        (!self.space.meet(&chosen)).then_some(&rules[last])
    }

    /// Where a rule has its features and all of its types are legal.
    fn applies_without_moves(&mut self, rule: &Rule) -> Region {
        let mut needs = self.regions(&self.needs(rule));
        let types = &self.target.types;
        for node in &rule.expr.nodes {
            let declarations = types.legal.iter().filter(|entry| entry.ty == node.ty);
            let guards: Vec<_> = declarations.map(|entry| types.guards[usize::from(entry.guard)]).collect();
            let guards = self.regions(&guards);
            needs.push(self.space.any(guards));
        }
        self.space.all(needs)
    }
}

/// The rules that are nothing but instructions on their types' own registers, so that their cost is known.
fn fixed_cost_rules(target: &Target) -> FxHashMap<Subject, Vec<usize>> {
    let mut by_subject = FxHashMap::<_, Vec<_>>::default();
    for (position, rule) in target.lowerings.rules.iter().enumerate() {
        let is_fixed = rule.to != rule.from
            && rule.expr.nodes.iter().enumerate().all(|(id, node)| match node.kind {
                NodeKind::Instruction(inst) => is_simple(&target.lowerings.instructions[inst]),
                NodeKind::Operand(_) => true,
                _ => id == rule.from,
            });
        if is_fixed && let Some(subject) = subject(rule) {
            by_subject.entry(subject).or_default().push(position);
        }
    }
    by_subject
}

/// The cost of a rule's own instructions or call, to which its operations and moves can only add.
fn least_cost(target: &Target, rule: &Rule) -> u64 {
    match rule.kind {
        RuleKind::LibCall { cost, .. } => cost.into(),
        _ => instructions(target, rule).map(|instruction| u64::from(instruction.cost)).sum(),
    }
}

fn instructions<'t>(target: &'t Target, rule: &'t Rule) -> impl Iterator<Item = &'t Instruction> {
    rule.expr.instructions().map(|id| &target.lowerings.instructions[id])
}
