//! Finds the shuffle that an instruction does for each value of its immediate.

use tdgen_runtime::lower::fold_lane;
use tdgen_runtime::{Op, Type};

use super::{Instruction, Node, NodeKind, OperandKind};

const MOST_VALUES: i64 = 256;

/// What one lane of a step holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Known(u128),
    /// This lane of the two vector operands together.
    Picked(u32),
    Poison,
}

/// One mask for each value, if the instruction only picks lanes of one or two vectors by one immediate.
pub(super) fn masks_by_immediate(instruction: &Instruction) -> Option<Vec<Vec<Option<u32>>>> {
    let (vectors, others): (Vec<_>, Vec<_>) =
        instruction.operands.iter().partition(|operand| operand.kind == OperandKind::Value);
    let [immediate] = others[..] else { return None };
    let OperandKind::Immediate { lo, hi } = immediate.kind else { return None };
    let (ty, result) = (vectors.first()?.ty, instruction.result_type()?);
    let suits =
        vectors.len() <= 2 && vectors.iter().all(|vector| vector.ty == ty) && Op::Shuffle.accepts(&[ty; 2], result);
    if !suits || i32::try_from(lo).is_err() || hi - lo >= MOST_VALUES {
        return None;
    }
    let mask = |number: i64| {
        let mut steps: Vec<Vec<Lane>> = Vec::new();
        for node in &instruction.semantics.nodes[..=instruction.result?] {
            steps.push(match node.kind {
                NodeKind::Operand(position) => match vectors
                    .iter()
                    .position(|vector| vector.name == instruction.operands[position].name)
                {
                    Some(side) => (0..ty.lanes()).map(|lane| Lane::Picked(side as u32 * ty.lanes() + lane)).collect(),
                    None => vec![known(number, node.ty); node.ty.lanes() as usize],
                },
                _ => trace(node, &steps, &instruction.semantics.nodes)?,
            });
        }
        Some(
            steps
                .pop()?
                .into_iter()
                .map(|lane| if let Lane::Picked(lane) = lane { Some(lane) } else { None })
                .collect(),
        )
    };
    (lo..=hi).map(mask).collect()
}

fn known(number: i64, ty: Type) -> Lane {
    Lane::Known(i128::from(number) as u128 & u128::MAX >> (128 - ty.element_bits().min(128)))
}

fn trace(node: &Node, steps: &[Vec<Lane>], nodes: &[Node]) -> Option<Vec<Lane>> {
    let arg = |position: usize| &steps[node.args[position]][..];
    let pick = |lanes: &[Lane], index: Lane, beyond: Lane| match index {
        Lane::Known(index) => Some(usize::try_from(index).ok().and_then(|at| lanes.get(at)).map_or(beyond, |&it| it)),
        Lane::Poison => Some(Lane::Poison),
        Lane::Picked(_) => None,
    };
    let all = || node.args.iter().flat_map(|&arg| steps[arg].iter().copied()).collect::<Vec<_>>();
    let op = match &node.kind {
        NodeKind::Constant(lanes) => return Some(lanes.iter().map(|&number| known(number, node.ty)).collect()),
        NodeKind::Shuffle(mask) => {
            let lanes = all();
            return Some(mask.iter().map(|lane| lane.map_or(Lane::Poison, |lane| lanes[lane as usize])).collect());
        }
        NodeKind::Operation(op) => *op,
        _ => return None,
    };
    Some(match op {
        Op::Splat => vec![arg(0)[0]; node.ty.lanes() as usize],
        Op::BuildVector | Op::Concat | Op::Freeze | Op::Bitcast => {
            Some(all()).filter(|lanes| lanes.len() == node.ty.lanes() as usize)?
        }
        Op::ExtractLane => vec![pick(arg(0), arg(1)[0], Lane::Poison)?],
        Op::Swizzle => arg(1).iter().map(|&index| pick(arg(0), index, Lane::Known(0))).collect::<Option<_>>()?,
        Op::InsertLane => {
            let (mut lanes, Lane::Known(index)) = (arg(0).to_vec(), arg(2)[0]) else { return None };
            *lanes.get_mut(usize::try_from(index).ok()?)? = arg(1)[0];
            lanes
        }
        Op::Select => {
            let lane = |(at, &condition): (usize, _)| pick(&[arg(2)[at], arg(1)[at]], condition, Lane::Poison);
            arg(0).iter().enumerate().map(lane).collect::<Option<_>>()?
        }
        _ if op.is_lanewise(&node.args.iter().map(|&arg| nodes[arg].ty).collect::<Vec<_>>(), node.ty) => {
            (0..node.ty.lanes() as usize).map(|at| fold(op, node, at, steps, nodes)).collect::<Option<_>>()?
        }
        _ => return None,
    })
}

/// One lane of a lane-wise operation, unless it computes on the vector operands.
fn fold(op: Op, node: &Node, lane: usize, steps: &[Vec<Lane>], nodes: &[Node]) -> Option<Lane> {
    let mut operands = Vec::new();
    for &arg in &node.args {
        match steps[arg][lane] {
            Lane::Known(number) => operands.push((nodes[arg].ty, number)),
            Lane::Poison => return Some(Lane::Poison),
            Lane::Picked(_) => return None,
        }
    }
    Some(fold_lane(op, &operands, node.ty)?.map_or(Lane::Poison, Lane::Known))
}
