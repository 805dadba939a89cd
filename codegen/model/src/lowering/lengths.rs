//! How the meaning of a record depends on the length of its scalable vectors.

use tdgen_runtime::isa::tables::Lengths;
use tdgen_runtime::{Op, Type};

use super::fault::{Checked, fault};
use super::scope::Scope;
use super::{Expr, Lowerings, NodeKind, Rule};

/// The lengths at which a rule is proved if it moves or joins lanes, as multiples of those that it is written with.
const SEVERAL_SCALES: &[u32] = &[1, 2, 4];
/// The same for a rule of any length, which is written on one lane.
const SEVERAL_LANE_COUNTS: &[u32] = &[1, 2, 4, 8];

impl Lowerings {
    /// The multiples of its scalable types at which a rule must be proved. One is enough for a lane-wise rule.
    pub fn scales_to_prove(&self, rule: &Rule) -> &'static [u32] {
        match rule.lengths {
            _ if self.ignores_length(&rule.expr) => &[1],
            Lengths::AnyVectors => SEVERAL_LANE_COUNTS,
            Lengths::AnyLanes | Lengths::AsWritten => SEVERAL_SCALES,
        }
    }

    /// Whether each lane of a scalable value follows from that lane of the others, and from scalars.
    fn ignores_length(&self, expr: &Expr) -> bool {
        expr.nodes.iter().all(|node| {
            let operands: Vec<Type> = node.args.iter().map(|&arg| expr.nodes[arg].ty).collect();
            let has_scalable = node.ty.is_scalable() || operands.iter().any(|ty| ty.is_scalable());
            match node.kind {
                _ if !has_scalable => true,
                NodeKind::Operand(_) | NodeKind::Constant(_) | NodeKind::Output(_) => true,
                NodeKind::LaneCount(_) | NodeKind::Shuffle(_) => false,
                NodeKind::Instruction(id) => self.ignores_length(&self.instructions[id].semantics),
                NodeKind::Operation(Op::Splat | Op::ShlScalar | Op::LShrScalar | Op::AShrScalar) => true,
                NodeKind::Operation(op) => {
                    op.is_lanewise(&operands, node.ty) || self.intrinsic(op).is_some_and(|it| it.any_lanes)
                }
            }
        })
    }
}

/// Refuses a record of any length whose types could not all grow alike.
pub(super) fn check_any_length(scope: &Scope<'_, '_>) -> Checked<()> {
    let types = || scope.expr.nodes.iter().map(|node| node.ty).chain(scope.operands.iter().map(|operand| operand.ty));
    if let Some(ty) = types().find(|ty| ty.is_scalable() && ty.lanes() != 1) {
        fault!("a record that is `AnyLength` is written on scalable vectors of one lane, and not on {ty}");
    }
    if !types().any(Type::is_scalable) {
        fault!("a record that is `AnyLength` is written on scalable vectors of one lane, such as nxv1i32");
    }
    for node in &scope.expr.nodes {
        if let NodeKind::Operation(op) = node.kind
            && let Some(intrinsic) = scope.reader.intrinsic(op).filter(|it| !it.any_lanes && it.semantics.is_scalable())
        {
            fault!("`{}` does not work lane by lane, so it has only the length that it declares", intrinsic.record);
        }
    }
    Ok(())
}
