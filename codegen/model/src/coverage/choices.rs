//! Finds the instructions that no rule, pattern or semantics of their own can ever lead to.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Diagnostic, Sources};
use tdgen_runtime::condition::ConditionId;
use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::{Assumptions, Op, Type};

use crate::Target;
use crate::lowering::{Instruction, InstructionId, NodeId, NodeKind, OperandKind, Rule, RuleKind};

/// An operation, and what it takes and gives.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    op: Op,
    operands: Vec<(Type, OperandKind)>,
    result: Type,
}

/// What can choose each instruction.
pub(super) struct Choices {
    /// Those that a written rule uses, or that only the engine's own code chooses.
    used: FxHashSet<InstructionId>,
    /// Those of the user's that selection over many operations can match.
    with_patterns: FxHashSet<InstructionId>,
    /// The position of the rule that an instruction's semantics gives.
    own_rules: FxHashMap<InstructionId, usize>,
    /// The instruction that wins for a subject, among those with one condition and no assumptions.
    winners: FxHashMap<(Subject, ConditionId), InstructionId>,
}

impl Choices {
    pub(super) fn new(sources: &Sources, target: &Target) -> Self {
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
        let with_patterns = target.selection.matched_instructions(lowerings, is_users);
        let mut choices =
            Self { used: used.collect(), with_patterns, own_rules: <_>::default(), winners: <_>::default() };
        for (position, rule) in lowerings.rules.iter().enumerate() {
            let RuleKind::Instruction(id) = rule.kind else { continue };
            let instruction = &lowerings.instructions[id];
            choices.own_rules.insert(id, position);
            let writes_no_output = instruction.sets.is_empty() && instruction.clobbers.is_empty();
            let always_serves =
                takes_own_registers(instruction) && writes_no_output && instruction.assumes == Assumptions::NONE;
            if let Some(subject) = subject(rule).filter(|_| always_serves) {
                let winner = choices.winners.entry((subject, instruction.when)).or_insert(id);
                *winner = if instruction.cost <= lowerings.instructions[*winner].cost { id } else { *winner };
            }
        }
        choices
    }

    pub(super) fn never_chosen(&self, target: &Target, id: InstructionId) -> Option<Diagnostic> {
        let lowerings = &target.lowerings;
        let instruction = Some(&lowerings.instructions[id]).filter(|_| !self.used.contains(&id))?;
        let warning = || instruction.origin.warning(format!("nothing can ever select `{}`", instruction.name));
        let Some(&position) = self.own_rules.get(&id) else {
            let warning = (!self.with_patterns.contains(&id)).then(warning)?;
            let warning = warning.with_note("no rule uses it, and its semantics gives no pattern that could match");
            return Some(warning.with_help("use it in a `Lowering`"));
        };
        let subject = subject(&lowerings.rules[position])
            .filter(|_| takes_own_registers(instruction) && instruction.sets.is_empty())?;
        let rivals = [instruction.when, ConditionId::ALWAYS].map(|when| self.winners.get(&(subject.clone(), when)));
        let wins = |&&rival: &&InstructionId| (lowerings.instructions[rival].cost, id) < (instruction.cost, rival);
        let winner = &lowerings.instructions[*rivals.into_iter().flatten().find(wins)?];
        let warning = warning().with_label(winner.origin.span(), format!("`{}` does the same", winner.name));
        Some(warning.with_help("give it a lower `Cost`, give the other a `When`, or remove one of the two"))
    }
}

/// Whether an instruction takes only immediates, and values in their types' own registers.
pub(super) fn takes_own_registers(instruction: &Instruction) -> bool {
    instruction.classes.is_empty() && instruction.operands.iter().all(|it| !matches!(it.kind, OperandKind::Flag(_)))
}

/// What a rule lowers, if that is one operation on operands of fixed types.
pub(super) fn subject(rule: &Rule) -> Option<Subject> {
    let nodes = &rule.expr.nodes;
    let from = &nodes[rule.from];
    let NodeKind::Operation(op) = from.kind else { return None };
    let operand = |&arg: &NodeId| match nodes[arg].kind {
        NodeKind::Operand(position) => Some((nodes[arg].ty, rule.operands[position].kind)),
        _ => None,
    };
    (rule.lengths == Lengths::AsWritten && from.args.len() == rule.operands.len()).then_some(())?;
    Some(Subject { op, operands: from.args.iter().map(operand).collect::<Option<_>>()?, result: from.ty })
}
