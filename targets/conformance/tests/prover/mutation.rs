//! Small changes to a rule that keep it well typed.

use fastrand::Rng;
use tdgen_model::lowering::{Lowerings, NodeId, NodeKind, Rule};
use tdgen_runtime::{Assumptions, Op};

/// The rule with one change to its target or its assumptions, unless the change that was drawn does not apply.
pub(crate) fn mutate(lowerings: &Lowerings, rule: &Rule, rng: &mut Rng) -> Option<Rule> {
    let mut mutant = rule.clone();
    let nodes = &rule.expr.nodes;
    let id = rng.choice(target_nodes(rule))?;
    let node = &mut mutant.expr.nodes[id];
    let types: Vec<_> = node.args.iter().map(|&arg| nodes[arg].ty).collect();
    match (rng.u8(..8), &mut node.kind) {
        (0, _) => mutant.assumes = rule.assumes.difference(rng.choice(Assumptions::NAMED)?.1),
        (_, NodeKind::Operand(_) | NodeKind::Output(_) | NodeKind::LaneCount(_)) => return None,
        (_, NodeKind::Constant(lanes)) => {
            let lane = rng.usize(..lanes.len());
            let flipped = lanes[lane] ^ 1 << rng.u32(..node.ty.element_bits().min(64));
            lanes[lane] = [flipped, lanes[lane].wrapping_add(1), lanes[lane].wrapping_sub(1)][rng.usize(..3)];
        }
        (1, _) => {
            let (a, b) = (rng.choice(0..types.len())?, rng.choice(0..types.len())?);
            (types[a] == types[b]).then(|| node.args.swap(a, b))?;
        }
        (2 | 3, _) => {
            let position = rng.choice(0..types.len())?;
            let has_value = |&other: &NodeId| match nodes[other].kind {
                NodeKind::Instruction(id) => lowerings.instructions[id].result.is_some(),
                _ => other != rule.from,
            };
            let alike: Vec<_> = (0..id).filter(|&other| nodes[other].ty == types[position]).filter(has_value).collect();
            node.args[position] = rng.choice(alike)?;
        }
        (_, NodeKind::Shuffle(mask)) => {
            let lane = rng.usize(..mask.len());
            mask[lane] = (rng.u8(..4) != 0).then(|| rng.u32(..2 * types[0].lanes()));
        }
        (_, NodeKind::Operation(op)) => {
            let suits = |other: &Op| *other != Op::Shuffle && other.accepts(&types, node.ty);
            *op = rng.choice(Op::ALL.iter().copied().filter(suits).collect::<Vec<_>>())?;
        }
        (_, NodeKind::Instruction(instruction)) => {
            let signature = |id: usize| {
                let it = &lowerings.instructions[id];
                let operands: Vec<_> = it.operands.iter().map(|operand| (operand.ty, operand.kind)).collect();
                let outputs: Vec<_> = it.sets.iter().map(|set| set.0).collect();
                (operands, it.result.map(|result| it.semantics.nodes[result].ty), outputs)
            };
            let wanted = signature(*instruction);
            *instruction = rng.choice(
                (0..lowerings.instructions.len()).filter(|&other| signature(other) == wanted).collect::<Vec<_>>(),
            )?;
        }
    }
    (mutant.expr != rule.expr || mutant.assumes != rule.assumes).then_some(mutant)
}

fn target_nodes(rule: &Rule) -> Vec<NodeId> {
    let mut found = vec![rule.to];
    for id in (0..=rule.to).rev() {
        if found.contains(&id) {
            found.extend(&rule.expr.nodes[id].args);
        }
    }
    found.sort_unstable();
    found.dedup();
    found.retain(|&id| id != rule.from);
    found
}
