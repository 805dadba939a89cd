//! Which of a caller's assumptions stay true of the operations within a rule.
//!
//! A proof gives inner operations no assumption, so one is passed on only where the shape of the rule makes that safe.

use tdgen_runtime::{Assumptions, Op, OpShape};

use super::{NodeKind, Rule};

/// For each node of the rule.
pub(super) fn inherited(rule: &Rule) -> Vec<Assumptions> {
    let nodes = &rule.expr.nodes;
    let op_of = |id: usize| if let NodeKind::Operation(op) = nodes[id].kind { Some(op) } else { None };

    // Values that are an operand, or the result, but for their sign.
    let mut like_operand = vec![false; nodes.len()];
    for (id, node) in nodes.iter().enumerate() {
        let only_signs = matches!(op_of(id), Some(Op::FNeg | Op::FAbs)) && like_operand[node.args[0]];
        like_operand[id] = only_signs || matches!(node.kind, NodeKind::Operand(_));
    }
    let like_result: Vec<usize> =
        std::iter::successors(Some(rule.to), |&id| (op_of(id) == Some(Op::FNeg)).then(|| nodes[id].args[0])).collect();

    // Values of which it can matter which NaN they are.
    let mut shows_payload = vec![false; nodes.len()];
    shows_payload[rule.to] = !op_of(rule.from).is_some_and(Op::is_float_extremum);
    for (id, node) in nodes.iter().enumerate().take(rule.to + 1).rev().filter(|&(id, _)| id != rule.from) {
        let shows = match op_of(id) {
            Some(Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FSqrt | Op::Fma) => false,
            Some(op) if op.is_rounding() => false,
            Some(Op::FMinNum | Op::FMaxNum) => true,
            Some(op) if op.is_comparison() => false,
            Some(op)
                if op.is_float_extremum() || matches!(op, Op::FNeg | Op::Select) || op.shape() == OpShape::Lanes =>
            {
                shows_payload[id]
            }
            _ => shows_payload[id] || !matches!(node.kind, NodeKind::Shuffle(_)),
        };
        node.args.iter().for_each(|&arg| shows_payload[arg] |= shows);
    }

    let given = |holds: bool, assumptions| if holds { assumptions } else { Assumptions::NONE };
    let of_node = |id: usize| {
        let (is_result, compares) = (like_result.contains(&id), op_of(id).is_some_and(Op::is_comparison));
        let on_operands = nodes[id].args.iter().all(|&arg| like_operand[arg]);
        given(on_operands && (is_result || compares), Assumptions::NO_NANS | Assumptions::NO_DENORMALS)
            | given(is_result, Assumptions::NO_SIGNED_ZEROS)
            | given(!shows_payload[id], Assumptions::ANY_NAN | Assumptions::MADE_UP_NAN)
    };
    (0..nodes.len()).map(of_node).collect()
}
