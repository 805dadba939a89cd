//! Typed expressions: the semantics of instructions and intrinsics, and both sides of a rule.

use tdgen_runtime::isa::tables::LaneCount;
use tdgen_runtime::{Op, Type};

/// A position in a target's instructions.
pub type InstructionId = usize;
/// A position in a target's outputs.
pub type OutputId = usize;
/// A position in an [`Expr`].
pub type NodeId = usize;

/// A graph of values in which each node follows those that it uses, and equal sub-dags are one node.
///
/// Every node is well typed: a bitcast that the author left out is a node too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expr {
    /// The values, in an order that can be evaluated.
    pub nodes: Vec<Node>,
}

impl Expr {
    /// The operation that a rule from this node lowers, and its extension if it is a comparison in wider lanes.
    pub fn pattern(&self, from: NodeId) -> (&Node, Option<Op>) {
        let node = &self.nodes[from];
        match (&node.kind, node.args.first().map(|&arg| &self.nodes[arg])) {
            (&NodeKind::Operation(extension @ (Op::SExt | Op::ZExt)), Some(inner)) if matches!(inner.kind, NodeKind::Operation(op) if op.is_comparison()) => {
                (inner, Some(extension))
            }
            _ => (node, None),
        }
    }

    /// The nodes that a node is computed from, and then itself.
    pub fn cone(&self, root: NodeId) -> Vec<NodeId> {
        let mut is_needed = vec![false; root + 1];
        is_needed[root] = true;
        for id in (0..=root).rev() {
            if is_needed[id] {
                self.nodes[id].args.iter().for_each(|&arg| is_needed[arg] = true);
            }
        }
        (0..=root).filter(|&id| is_needed[id]).collect()
    }

    /// The node whose bits a node has, beneath any `bitcast` and `freeze`.
    pub fn without_casts(&self, mut id: NodeId) -> NodeId {
        while let NodeKind::Operation(Op::Bitcast | Op::Freeze) = self.nodes[id].kind {
            id = self.nodes[id].args[0];
        }
        id
    }

    /// Whether any step is a scalable vector.
    pub fn is_scalable(&self) -> bool {
        self.nodes.iter().any(|node| node.ty.is_scalable())
    }

    /// The instruction of each step that is one.
    pub fn instructions(&self) -> impl Iterator<Item = InstructionId> {
        self.nodes.iter().filter_map(|node| if let NodeKind::Instruction(id) = node.kind { Some(id) } else { None })
    }
}

/// One value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Node {
    /// Its type. An instruction with no result has `i1` here, and only its outputs are used.
    pub ty: Type,
    /// How it is computed.
    pub kind: NodeKind,
    /// The nodes that it is computed from.
    pub args: Vec<NodeId>,
}

/// How a value is computed from its node's `args`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NodeKind {
    /// The operand at this position of the enclosing instruction, intrinsic or rule.
    Operand(usize),
    /// A bit pattern for each lane, sign-extended or cut to the lane's width.
    Constant(Vec<i64>),
    /// A constant that follows from the lane count, in a record of any length.
    LaneCount(LaneCount),
    /// An operation other than a shuffle with a written mask.
    ///
    /// `Op::Shuffle` stands here only as the source of a rule for any mask. Its third argument then holds the mask
    /// in integer lanes, each below twice the lane count.
    Operation(Op),
    /// A shuffle of two arguments by this mask, where `None` is a poison lane.
    ///
    /// On a scalable vector it takes one half of the first argument, at whatever length that has.
    Shuffle(Vec<Option<u32>>),
    /// The result of an instruction.
    Instruction(InstructionId),
    /// This further result of the instruction that is the only argument.
    Output(OutputId),
}
