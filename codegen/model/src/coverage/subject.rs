//! What a rule lowers, in a form that is equal for two rules that apply to the same calls.

use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::{Op, Type};

use crate::lowering::{NodeId, NodeKind, OperandKind, Rule};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Subject {
    operation: NodeKind,
    /// How a comparison is extended.
    extension: Option<Op>,
    arguments: Vec<(Type, Argument)>,
    result: Type,
}

#[derive(PartialEq, Eq, Hash)]
enum Argument {
    /// An operand, and the first argument that is the same operand.
    Operand(OperandKind, usize),
    Constant(Vec<i64>),
}

impl Subject {
    /// The subject of a rule that is for fixed types.
    pub(super) fn of(rule: &Rule) -> Option<Self> {
        let (nodes, (from, extension)) = (&rule.expr.nodes, rule.expr.pattern(rule.from));
        let argument = |&id: &NodeId| {
            let argument = match &nodes[id].kind {
                &NodeKind::Operand(position) => {
                    Argument::Operand(rule.operands[position].kind, from.args.iter().position(|&arg| arg == id)?)
                }
                NodeKind::Constant(lanes) => Argument::Constant(lanes.clone()),
                _ => return None,
            };
            Some((nodes[id].ty, argument))
        };
        (rule.lengths == Lengths::AsWritten).then_some(())?;
        let arguments = from.args.iter().map(argument).collect::<Option<_>>()?;
        Some(Self { operation: from.kind.clone(), extension, arguments, result: nodes[rule.from].ty })
    }
}
