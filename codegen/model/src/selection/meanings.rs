//! Finds the instructions that are one operation, and those among them that differ only in what they overwrite.

use rustc_hash::FxHashMap;
use tdgen_runtime::isa::states::Needs;
use tdgen_runtime::select::tables::{MAX_SOURCE_ARGS, Meaning, Source};
use tdgen_runtime::{InstId, Op};

use crate::lowering::{Instruction, Lowerings, NodeId, NodeKind, OperandKind};

pub(super) fn all(lowerings: &Lowerings) -> Vec<Option<Meaning>> {
    let mut meanings: Vec<_> = (0..).zip(&lowerings.instructions).map(|(id, it)| meaning(InstId(id), it)).collect();
    let mut families = FxHashMap::<_, Vec<usize>>::default();
    for (id, instruction) in lowerings.instructions.iter().enumerate() {
        let Some(Meaning { op, result, args, .. }) = meanings[id] else { continue };
        let operand = |source: Source| match source {
            Source::Operand(position) => {
                let operand = &instruction.operands[usize::from(position)];
                format!("{:?}", (operand.ty, operand.kind, instruction.class_of(&operand.name)))
            }
            other => format!("{other:?}"),
        };
        let registers = (lowerings.register_outputs(instruction).count(), instruction.class_of("dst"));
        if registers.0 == 0 {
            let key = (op, result, args.map(operand), registers, instruction.cost, instruction.assumes.bits());
            families.entry(key).or_default().push(id);
        }
    }
    for family in families.into_values() {
        for (&id, &next) in family.iter().zip(family.iter().cycle().skip(1)) {
            meanings[id] = meanings[id].map(|meaning| Meaning { sibling: InstId(next as u16), ..meaning });
        }
    }
    meanings
}

fn meaning(id: InstId, instruction: &Instruction) -> Option<Meaning> {
    let is_plain = instruction.transfer.is_none() && instruction.needs == Needs::NONE && !instruction.is_scalable();
    let (expr, result) = (&instruction.semantics, instruction.result.filter(|_| is_plain)?);
    let node = &expr.nodes[expr.without_casts(result)];
    let NodeKind::Operation(op) = node.kind else { return None };
    let source = |&arg: &NodeId| match &expr.nodes[arg].kind {
        &NodeKind::Operand(position) if !matches!(instruction.operands[position].kind, OperandKind::Lanes { .. }) => {
            Some(Source::Operand(position.try_into().ok()?))
        }
        NodeKind::Constant(lanes) if lanes.iter().all(|&lane| lane == lanes[0]) => {
            Some(Source::Number(lanes[0].try_into().ok()?))
        }
        _ => None,
    };
    let sources: Vec<Source> = node.args.iter().map(source).collect::<Option<_>>()?;
    let is_used_once = |at: usize| sources.iter().filter(|&&it| it == Source::Operand(at as u8)).count() == 1;
    (op != Op::Shuffle && (0..instruction.operands.len()).all(is_used_once)).then_some(())?;
    let mut args = [Source::None; MAX_SOURCE_ARGS];
    args.get_mut(..sources.len())?.copy_from_slice(&sources);
    Some(Meaning { op, result: node.ty, operand: expr.nodes[*node.args.first()?].ty, args, sibling: id })
}
