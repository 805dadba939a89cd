//! The order in which a rule's steps run.

use super::{Expr, Lowerings, NodeId, NodeKind};

/// The nodes that `root` needs, ending in it.
///
/// A flag is set as late as it can be, so that little comes between it and its reader. Where something still
/// overwrites it, the runtime sets it again.
pub(super) fn evaluation_order(lowerings: &Lowerings, expr: &Expr, root: NodeId) -> Vec<NodeId> {
    let is_flag =
        |id: NodeId| matches!(expr.nodes[id].kind, NodeKind::Output(output) if lowerings.outputs[output].is_flag);
    let mut order = Vec::new();
    visit(expr, root, &is_flag, &mut vec![false; expr.nodes.len()], &mut order);

    let mut waits = vec![false; expr.nodes.len()];
    order.iter().filter(|&&id| is_flag(id)).for_each(|&flag| waits[expr.nodes[flag].args[0]] = true);
    for &id in &order {
        waits[id] |= expr.nodes[id].args.iter().any(|&arg| waits[arg]);
    }
    order.sort_by_key(|&id| waits[id]);
    order
}

fn visit(expr: &Expr, id: NodeId, is_flag: &impl Fn(NodeId) -> bool, seen: &mut [bool], order: &mut Vec<NodeId>) {
    if !std::mem::replace(&mut seen[id], true) {
        let mut args = expr.nodes[id].args.clone();
        args.sort_by_key(|&arg| is_flag(arg));
        args.into_iter().for_each(|arg| visit(expr, arg, is_flag, seen, order));
        order.push(id);
    }
}
