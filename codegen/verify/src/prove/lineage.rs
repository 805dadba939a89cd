//! Follows whole floats through a program, to see without a solver where the payload of a NaN can come from.
//!
//! That settles most sequences of float instructions and lane moves, however long. It gives up on a float whose bits
//! an integer step has touched.

use std::collections::BTreeSet;

use tdgen_runtime::{Assumptions, Op, Type};

use super::symbolic::gives_any_nan;
use crate::format::Format;
use crate::obligation::Obligation;
use crate::program::{Program, Step, StepKind};

/// A float within a value. It is never poison. If it is a NaN, its payload is the default or that of an origin.
#[derive(Clone)]
struct Float {
    /// Its lowest bit.
    at: u32,
    ty: Type,
    /// Each an operand, and a lane of it.
    origins: BTreeSet<(usize, u32)>,
    /// The fewest bits of fraction that a payload has passed through, if that was fewer than its origin has.
    cut_to: Option<u32>,
}

/// Whether each lane of the target has its payload from lanes that the source reads for it.
pub(super) fn keeps_payloads(obligation: &Obligation) -> bool {
    let [source, target] = [&obligation.source, &obligation.target].map(result_floats);
    let ty = obligation.source.steps[obligation.source.results[0]].ty;
    (0..ty.lanes()).all(|index| {
        lane(&source, ty, index).zip(lane(&target, ty, index)).is_some_and(|(allowed, actual)| {
            actual.origins.is_subset(&allowed.origins) && actual.cut_to.is_none_or(|it| it >= Format::of(ty).fraction)
        })
    })
}

fn result_floats(program: &Program) -> Vec<Float> {
    let mut values: Vec<Vec<Float>> = Vec::new();
    for step in &program.steps {
        values.push(floats(program, step, &values));
    }
    values.swap_remove(program.results[0])
}

fn lane(floats: &[Float], ty: Type, index: u32) -> Option<&Float> {
    floats.iter().find(|float| (float.at, float.ty) == (index * ty.element_bits(), ty.element()))
}

/// The floats that lie wholly in `width` bits from `from` on, once those bits are moved to `to`.
fn moved(floats: &[Float], from: u32, width: u32, to: u32) -> impl Iterator<Item = Float> {
    let within = floats.iter().filter(move |float| from <= float.at && float.at + float.ty.bits() <= from + width);
    within.map(move |float| Float { at: float.at - from + to, ..float.clone() })
}

fn floats(program: &Program, step: &Step, values: &[Vec<Float>]) -> Vec<Float> {
    let (ty, width) = (step.ty, step.ty.element_bits());
    let arg = |position: usize| (&values[step.args[position]][..], program.steps[step.args[position]].ty);
    let index = |position: usize| match program.steps[step.args[position]].kind {
        StepKind::Constant(ref lanes) => u32::try_from(lanes[0]).ok().filter(|&it| it < arg(0).1.lanes()),
        _ => None,
    };
    let side_by_side = |stretch: &dyn Fn(usize) -> (u32, u32)| {
        let (mut all, mut to) = (Vec::new(), 0);
        for position in 0..step.args.len() {
            let (from, width) = stretch(position);
            all.extend(moved(arg(position).0, from, width, to));
            to += width;
        }
        all
    };
    match step.kind {
        StepKind::Operand(operand) if ty.is_float() => {
            let own =
                |lane| Float { at: lane * width, ty: ty.element(), origins: [(operand, lane)].into(), cut_to: None };
            (0..ty.lanes()).map(own).collect()
        }
        StepKind::Gather(ref runs) => side_by_side(&|position| (runs[position].from, runs[position].width)),
        StepKind::Operation(Op::Bitcast | Op::Freeze | Op::Concat | Op::BuildVector)
        | StepKind::Assume(Assumptions::ANY_NAN) => side_by_side(&|position| (0, arg(position).1.bits())),
        StepKind::Shuffle(ref mask) => {
            let count = arg(0).1.lanes();
            let picks = (0..).zip(mask).filter_map(|(to, &from)| Some((to, from?)));
            picks
                .flat_map(|(to, from)| moved(arg((from / count) as usize).0, from % count * width, width, to * width))
                .collect()
        }
        StepKind::Operation(Op::Splat) => {
            (0..ty.lanes()).flat_map(|to| moved(arg(0).0, 0, width, to * width)).collect()
        }
        StepKind::Operation(Op::ExtractLane) if let Some(from) = index(1) => {
            moved(arg(0).0, from * width, width, 0).collect()
        }
        StepKind::Operation(Op::InsertLane) if let Some(to) = index(2) => {
            let (start, end) = (to * width, (to + 1) * width);
            let kept = moved(arg(0).0, 0, start, 0).chain(moved(arg(0).0, end, ty.bits() - end, end));
            kept.chain(moved(arg(1).0, 0, width, start)).collect()
        }
        StepKind::Operation(op) if gives_any_nan(op) || op.is_float_extremum() => {
            let computed = |to: u32| {
                let read = |position| {
                    let (floats, from) = arg(position);
                    let lanes = if op.reduces_by().is_some() { 0..from.lanes() } else { to..to + 1 };
                    lanes.map(move |index| lane(floats, from, index))
                };
                Some(computed_from(
                    &(0..step.args.len()).flat_map(read).collect::<Option<Vec<_>>>()?,
                    to * width,
                    ty.element(),
                ))
            };
            (0..ty.lanes()).filter_map(computed).collect()
        }
        _ => Vec::new(),
    }
}

fn computed_from(operands: &[&Float], at: u32, ty: Type) -> Float {
    let own = Format::of(ty).fraction;
    let cuts =
        operands.iter().flat_map(|it| it.cut_to.into_iter().chain((own < Format::of(it.ty).fraction).then_some(own)));
    Float { at, ty, origins: operands.iter().flat_map(|it| &it.origins).copied().collect(), cut_to: cuts.min() }
}
