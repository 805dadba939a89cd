//! Puts an expression in the form that a user's graph would have, once that is simplified.

use rustc_hash::FxHashMap;
use tdgen_runtime::select::graph::{Graph, Id, Kind};
use tdgen_runtime::select::tables::SelectionTables;

use crate::lowering::{Expr, Node, NodeId, NodeKind};

/// The simplest form of a node, unless that is defined where the node is not.
pub(super) fn normal_form(tables: &SelectionTables<'_>, expr: &Expr, root: NodeId) -> Option<(Expr, NodeId)> {
    let (mut graph, mut ids, mut operands) = (Graph::new(tables), FxHashMap::default(), FxHashMap::default());
    for id in expr.cone(root) {
        let Node { ty, ref kind, ref args } = expr.nodes[id];
        let args: Vec<Id> = args.iter().map(|arg| ids[arg]).collect();
        let own = match *kind {
            NodeKind::Operand(position) => *operands.entry(position).or_insert_with(|| graph.input(ty)),
            NodeKind::Constant(ref lanes) => graph.numbers(ty, lanes),
            NodeKind::Operation(op) => graph.apply(op, &args, ty),
            NodeKind::Shuffle(ref mask) => graph.shuffle_or_splat(args[0], args[1], mask),
            NodeKind::LaneCount(_) | NodeKind::Instruction(_) | NodeKind::Output(_) => return None,
        };
        ids.insert(id, own);
    }
    let node = |id: Id| {
        let (ty, unused) = (graph.ty(id), 64_u32.saturating_sub(graph.ty(id).element_bits()));
        let lane = |at| Some((graph.lane(id, at)? as i64) << unused >> unused);
        let kind = match graph.kind(id) {
            Kind::Input => NodeKind::Operand(*operands.iter().find(|&(_, &input)| input == id)?.0),
            Kind::Constant(_) => NodeKind::Constant((0..ty.lanes()).map(lane).collect::<Option<_>>()?),
            Kind::Apply(op, _) => NodeKind::Operation(op),
            _ => NodeKind::Shuffle(graph.mask(id)?.to_vec()),
        };
        Some(Node { ty, kind, args: graph.args(id).iter().map(|&arg| arg as NodeId).collect() })
    };
    let nodes = (0..graph.count()).map(node).collect::<Option<_>>()?;
    (!graph.has_refined).then_some((Expr { nodes }, ids[&root] as NodeId))
}
