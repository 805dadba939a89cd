//! What must hold for a rule to be right: its target refines its source.

use tdgen_model::lowering::{Lowerings, NodeKind, OperandKind, Rule, RuleKind};
use tdgen_runtime::{Op, Type};

use crate::Value;
use crate::eval::{Choose, Run};
use crate::layout::at_scale;
use crate::program::{Builder, Program, StepId, StepKind};

/// The rules that need a proof, which are those written as a `Lowering`: the prelude's, or the description's own.
pub fn written_rules(lowerings: &Lowerings, in_prelude: bool) -> Vec<&Rule> {
    lowerings
        .rules
        .iter()
        .chain(&lowerings.combinations)
        .filter(|rule| matches!(rule.kind, RuleKind::Lowering) && rule.in_prelude == in_prelude)
        .collect()
}

/// Whether the rule needs a constant where it can have none, or has an index that cannot name every lane.
pub(crate) fn has_impossible_operand(lowerings: &Lowerings, rule: &Rule) -> bool {
    let nodes = &rule.expr.nodes;
    let mut is_computed = vec![false; nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        let operands = match node.kind {
            NodeKind::Instruction(id) => &lowerings.instructions[id].operands[..],
            NodeKind::Operation(op) => lowerings.intrinsic(op).map_or(&[][..], |intrinsic| &intrinsic.operands),
            _ => &[],
        };
        let is_constant = |kind| matches!(kind, OperandKind::Immediate { .. } | OperandKind::Lanes { .. });
        if operands.iter().zip(&node.args).any(|(operand, &arg)| is_constant(operand.kind) && is_computed[arg]) {
            return true;
        }
        let may_drop_operands = node.kind == NodeKind::Operation(Op::Select);
        is_computed[id] = matches!(node.kind, NodeKind::Instruction(_))
            || !may_drop_operands && node.args.iter().any(|&arg| is_computed[arg]);
    }
    let from = rule.expr.pattern(rule.from).0;
    let (index, sources) = if rule.op() == Op::Shuffle { (Some(2), 2) } else { (rule.op().index_operand(), 1) };
    index.and_then(|index| from.args.get(index)).is_some_and(|&index| {
        let is_free = |position: usize| !matches!(rule.operands[position].kind, OperandKind::Immediate { .. });
        let needed = (sources * nodes[from.args[0]].ty.lanes()).next_power_of_two().ilog2();
        matches!(nodes[index].kind, NodeKind::Operand(at) if is_free(at)) && nodes[index].ty.element_bits() < needed
    })
}

/// The values that an operand of a rule may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Domain {
    /// Any bits, or poison.
    Any,
    /// Any bits, as a register holds them.
    Bits,
    /// Any bits, which should not matter to the result.
    Noise,
    /// One number of this range in every lane.
    Immediate { lo: i64, hi: i64 },
    /// Any value, but the rule applies only where an immediate that is computed from it is in range.
    BehindImmediate,
    /// A shuffle's mask, with each lane below this.
    Mask(u32),
}

/// Both sides of a rule, over the same operands, with one result each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Obligation {
    pub(crate) operands: Vec<(Type, Domain)>,
    pub(crate) source: Program,
    pub(crate) target: Program,
    /// The step of `target` for each node of the rule that the target computes.
    pub(crate) steps: Vec<Option<StepId>>,
}

/// A run of the target that the source does not allow.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    /// The value of each step of the target, of which the first are the operands.
    pub(crate) values: Vec<Value>,
    /// The first lane that is wrong, unless the fault is undefined behaviour.
    pub(crate) lane: Option<usize>,
}

impl Obligation {
    /// The obligation of a rule at each length at which it must hold, shortest first.
    pub(crate) fn all<'a>(lowerings: &'a Lowerings, rule: &'a Rule) -> impl Iterator<Item = Self> + 'a {
        let fits = |&&scale: &&u32| rule.expr.nodes.iter().all(|node| node.ty.at_scale(scale).is_some());
        lowerings.scales_to_prove(rule).iter().filter(fits).map(|&scale| Self::new(lowerings, rule, scale))
    }

    fn new(lowerings: &Lowerings, rule: &Rule, scale: u32) -> Self {
        let types = || rule.operands.iter().map(|operand| at_scale(operand.ty, scale));
        let start = || {
            let mut builder = Builder::new(lowerings, types());
            builder.scale = scale;
            builder
        };
        let args: Vec<_> = (0..rule.operands.len()).collect();

        let mut builder = start();
        let results =
            builder.assuming(rule.assumes, &args, |builder, args| builder.roots(&rule.expr, args, &[rule.from]));
        let source = builder.finish(results);

        let mut builder = start();
        let steps = builder.expr(&rule.expr, &args, &[rule.to], None);
        let target = builder.finish(steps[rule.to].into_iter().collect());

        let operands = types().zip(domains(rule, scale, [&source, &target])).collect();
        Self { operands, source, target, steps }
    }

    /// Runs both sides on samples of the operands' domains, and gives the first on which the rule is wrong.
    pub(crate) fn test(&self, args: &[Value], samples: usize, choose: Choose) -> Option<Failure> {
        let (source, target) = (Run::all(&self.source, args, samples), Run::one(&self.target, args, samples, choose));
        let actual = &target.values[self.target.results[0]];
        let applies = |sample: usize| !(source.undefined[sample] || source.excluded[sample] || target.excluded[sample]);
        let failure =
            |sample, lane| Failure { values: target.values.iter().map(|all| all.sample(sample)).collect(), lane };

        if let Some(sample) = (0..samples).find(|&sample| target.undefined[sample] && applies(sample)) {
            return Some(failure(sample, None));
        }
        let (lanes, mut next) = (actual.ty.lanes() as usize, 0);
        while let Some(lane) = source.first_disallowed(self.source.results[0], actual, next) {
            if applies(lane / lanes) {
                return Some(failure(lane / lanes, Some(lane % lanes)));
            }
            next = (lane / lanes + 1) * lanes;
        }
        None
    }
}

fn domains(rule: &Rule, scale: u32, programs: [&Program; 2]) -> Vec<Domain> {
    let declared = |kind| match kind {
        OperandKind::Immediate { lo, hi } => Domain::Immediate { lo, hi },
        _ => Domain::Any,
    };
    let mut domains: Vec<_> = rule.operands.iter().map(|operand| declared(operand.kind)).collect();

    for program in programs {
        let mut feeds_immediate = vec![false; program.steps.len()];
        for (id, step) in program.steps.iter().enumerate().rev() {
            match (&step.kind, domains.get_mut(*step.args.first().unwrap_or(&id))) {
                // Where this does not narrow the domain, the step still checks its own range.
                (
                    &StepKind::Immediate { lo, hi, uniform: true },
                    Some(Domain::Immediate { lo: least, hi: greatest }),
                ) => {
                    let both = (lo.max(*least), hi.min(*greatest));
                    let is_sound = (lo < 0) == (*least < 0) && both.0 <= both.1;
                    (*least, *greatest) = if is_sound { both } else { (*least, *greatest) };
                }
                (&StepKind::Immediate { lo, hi, uniform: true }, Some(domain)) => {
                    *domain = Domain::Immediate { lo, hi }
                }
                (StepKind::Operand(_), Some(domain @ Domain::Any)) if feeds_immediate[id] => {
                    *domain = Domain::BehindImmediate;
                }
                (kind, _) if feeds_immediate[id] || matches!(kind, StepKind::Immediate { .. }) => {
                    step.args.iter().for_each(|&arg| feeds_immediate[arg] = true);
                }
                _ => {}
            }
        }
    }

    let (nodes, from) = (&rule.expr.nodes, &rule.expr.nodes[rule.from]);
    if let (NodeKind::Operation(Op::Shuffle), &[vector, _, mut mask]) = (&from.kind, &from.args[..]) {
        if nodes[mask].kind == NodeKind::Operation(Op::Bitcast) {
            mask = nodes[mask].args[0];
        }
        if let NodeKind::Operand(index) = nodes[mask].kind {
            domains[index] = Domain::Mask(2 * at_scale(nodes[vector].ty, scale).lanes());
        }
    }
    domains
}
