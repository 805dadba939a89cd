//! Finds the instructions that no rule, pattern or semantics of their own can ever lead to.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Diagnostic, Sources};

use super::rivals::{Contest, Rivals, is_plain};
use super::space::FeatureSpace;
use crate::Target;
use crate::lowering::{InstructionId, RuleKind};

/// What can choose each instruction.
pub(super) struct Choices<'t> {
    target: &'t Target,
    /// Those that a written rule uses, or that only the engine's own code chooses.
    used: FxHashSet<InstructionId>,
    /// Those of the user's that selection over many operations can match.
    with_patterns: FxHashSet<InstructionId>,
    /// The position of the rule that an instruction's semantics gives.
    own_rules: FxHashMap<InstructionId, usize>,
    rivals: Rivals<'t>,
}

impl<'t> Choices<'t> {
    pub(super) fn new(sources: &Sources, target: &'t Target) -> Self {
        let lowerings = &target.lowerings;
        let written = lowerings
            .rules
            .iter()
            .filter(|rule| matches!(rule.kind, RuleKind::Lowering))
            .chain(&lowerings.combinations);
        let governing = lowerings.instructions.iter().filter_map(|it| it.governed_by);
        let of_engine = lowerings.instructions.iter().enumerate().filter(|(_, it)| it.transfer.is_some());
        let used = written
            .flat_map(|rule| rule.expr.instructions())
            .chain(governing)
            .chain(lowerings.transfers.lane_instructions())
            .chain(of_engine.map(|it| it.0));
        let is_users = |id: InstructionId| !sources.is_bundled(lowerings.instructions[id].origin.span());
        let own_rules = lowerings.rules.iter().enumerate().filter_map(|(position, rule)| match rule.kind {
            RuleKind::Instruction(id) => Some((id, position)),
            _ => None,
        });
        Self {
            target,
            used: used.collect(),
            with_patterns: target.selection.matched_instructions(lowerings, is_users),
            own_rules: own_rules.collect(),
            rivals: Rivals::new(target, Contest::Instructions),
        }
    }

    pub(super) fn never_chosen(&mut self, id: InstructionId, space: &mut FeatureSpace<'_>) -> Option<Diagnostic> {
        let lowerings = &self.target.lowerings;
        let instruction = Some(&lowerings.instructions[id]).filter(|_| !self.used.contains(&id))?;
        if let Some((own, declared)) = instruction.recast_from.zip(instruction.result_type()) {
            let warning = format!("the semantics of `{}` gives {own}, but its result is {declared}", instruction.name);
            let warning = instruction.origin.warning(warning).with_note("so it does not lower that operation");
            return Some(warning.with_help(format!("make the result {own}, or write the conversion that you mean")));
        }
        let warning = || instruction.origin.warning(format!("nothing can ever select `{}`", instruction.name));
        let Some(&position) = self.own_rules.get(&id) else {
            let warning = (!self.with_patterns.contains(&id)).then(warning)?;
            let warning = warning.with_note("no rule uses it, and its semantics gives no pattern that could match");
            return Some(warning.with_help("use it in a `Lowering`; a move or the load of a constant is a `Transfer`"));
        };
        (is_plain(instruction) && instruction.sets.is_empty()).then_some(())?;
        let winner = self.rivals.winner_over(position, space)?;
        let name = &lowerings.instructions[winner.expr.instructions().last()?].name;
        let warning = warning().with_label(winner.origin.span(), format!("`{name}` does the same"));
        Some(warning.with_help("give it a lower `Cost`, give the other a narrower `When`, or remove one of the two"))
    }
}
