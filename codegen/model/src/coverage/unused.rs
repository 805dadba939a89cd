//! Warns of what is never used: an instruction that no feature set has or chooses, and a rule that none chooses.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Diagnostic, Origin, Sources};
use tdgen_runtime::condition::ConditionId;

use super::choices::Choices;
use super::rivals::{Contest, Rivals, formulas, needs};
use super::space::{FeatureSpace, plain_witness};
use crate::lowering::{Rule, RuleKind};
use crate::{Formula, Target};

/// More warnings of a kind than this would only hide the others.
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
        } else if let Some(warning) =
            choices.get_or_insert_with(|| Choices::new(sources, target)).never_chosen(id, lint.space)
        {
            warning
        } else {
            continue;
        };
        found.extend(warned.insert(origin.span()).then_some(warning));
        if warned.len() == MOST_WARNINGS {
            break;
        }
    }

    let rules = &target.lowerings.rules;
    let is_written = |rule: &Rule| matches!(rule.kind, RuleKind::Lowering | RuleKind::LibCall { .. });
    let mut rivals = None;
    warned.clear();
    for (position, rule) in rules.iter().enumerate().filter(|(_, rule)| is_written(rule) && is_users(&rule.origin)) {
        let needs = needs(target, rule);
        let warning = || rule.origin.warning("no feature set can choose this rule");
        let warning = if !lint.is_possible(needs.clone()) {
            warning().with_note(lint.impossible(&needs))
        } else if let Some(winner) =
            rivals.get_or_insert_with(|| Rivals::new(target, Contest::Rules)).winner_over(position, lint.space)
        {
            warning()
                .with_label(winner.origin.span(), "this wins")
                .with_note("wherever it applies, another costs less, or costs the same and comes later")
        } else {
            continue;
        };
        found.extend(warned.insert(rule.origin.span()).then_some(warning));
        if warned.len() == MOST_WARNINGS {
            break;
        }
    }
}

struct Lint<'l, 'a> {
    target: &'l Target,
    space: &'l mut FeatureSpace<'a>,
    possible: FxHashMap<Vec<ConditionId>, bool>,
}

impl Lint<'_, '_> {
    fn is_possible(&mut self, needs: Vec<ConditionId>) -> bool {
        if let Some(&known) = self.possible.get(&needs) {
            return known;
        }
        let is_possible = plain_witness(self.target, &formulas(self.target, &needs)).is_some() || {
            let regions = self.space.conditions(&needs);
            self.space.meet(&regions)
        };
        *self.possible.entry(needs).or_insert(is_possible)
    }

    fn impossible(&self, needs: &[ConditionId]) -> String {
        let conditions = &self.target.conditions;
        let all = Formula::All(needs.iter().map(|&id| conditions.get(id).clone()).collect());
        if needs.iter().any(|&id| matches!(conditions.get(id), Formula::Any(parts) if parts.is_empty())) {
            return "an `any_of` with nothing in it never holds".to_owned();
        }
        let needs = if let &[only] = needs { conditions.get(only) } else { &all };
        format!("it needs {}, which the implications and constraints rule out", conditions.describe(needs))
    }
}
