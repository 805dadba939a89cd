//! A template's formulas and guard, as steps of a program.

use rustc_hash::FxHashMap;
use tdgen_runtime::lower::inspect::Work;
use tdgen_runtime::lower::{Check, Computation, Function, Stretch};
use tdgen_runtime::{Op, Type};

use super::wires::{Draft, Wires};
use crate::program::{Builder, StepId};

/// The bits in each slot. Past its end, a slot has zeros.
#[derive(Default)]
pub(super) struct Scratch(FxHashMap<u32, Wires>);

impl Scratch {
    /// Each input starts at a new word.
    pub(super) fn new(inputs: impl IntoIterator<Item = Wires>) -> Self {
        let place = |next: &mut u32, input: Wires| {
            let words = input.width().div_ceil(u128::BITS);
            Some((std::mem::replace(next, *next + words), input))
        };
        Self(inputs.into_iter().scan(0, place).collect())
    }

    pub(super) fn slot(&self, slot: u32) -> &Wires {
        &self.0[&slot]
    }

    /// Fills the slots, and gives the condition that the tests amount to.
    pub(super) fn run(&mut self, draft: &mut Draft<'_>, work: &[Work]) -> StepId {
        let mut guard = draft.builder.number(Type::I1, 1);
        for item in work {
            match *item {
                Work::Assemble { slot, .. } | Work::Compute { slot, .. } if self.0.contains_key(&slot) => {}
                Work::Assemble { slot, ref background, ref stretches } => {
                    self.0.insert(slot, self.assemble(draft, background, stretches));
                }
                Work::Compute { slot, computation, operands } => {
                    let step = compute(draft, computation, operands.map(|operand| self.slot(operand)));
                    self.0.insert(slot, draft.wires(step));
                }
                Work::Test { slot, check, passes } => {
                    let answer = test(draft, check, self.slot(slot));
                    let is_wanted = draft.builder.apply_with_number(Op::ICmpEq, answer, passes.into());
                    guard = draft.builder.apply(Op::And, &[guard, is_wanted]);
                }
            }
        }
        guard
    }

    fn assemble(&self, draft: &mut Draft<'_>, background: &[u8], stretches: &[Stretch]) -> Wires {
        let end = stretches.last().map_or(0, |last| last.at + last.width);
        let mut whole = draft.literal(background, end.max(8 * background.len() as u32));
        for &Stretch { at, width, formula, period, phase } in stretches {
            let mut repeated = Wires::default();
            (0..(phase + width).div_ceil(period)).for_each(|_| repeated.append(self.slot(formula).slice(0, period)));
            whole.overwrite(at, repeated.slice(phase, width));
        }
        whole
    }
}

fn integers(lanes: u32, lane_bits: u32) -> Type {
    let lane = Type::int(lane_bits).expect("a lane of a constant is a type");
    if lanes == 1 { lane } else { lane.vector(lanes).expect("a constant is a type") }
}

/// Folding gives zero for a lane that is poison or undefined.
fn compute(draft: &mut Draft<'_>, computation: Computation, [a, b, c]: [&Wires; 3]) -> StepId {
    let Computation { function, lanes, operand_bits, result_bits } = computation;
    let (ty, result) = (integers(lanes, operand_bits), integers(lanes, result_bits));
    let a = draft.value(a, ty);
    let op = match function {
        Function::SignExtend => return draft.builder.resize(Op::SExt, a, result),
        Function::Resize => return draft.builder.resize(Op::ZExt, a, result),
        Function::Select => {
            let args = [draft.builder.resize(Op::ZExt, a, Type::I1), draft.value(b, result), draft.value(c, result)];
            return draft.builder.apply(Op::Select, &args);
        }
        Function::Reciprocal => {
            let shift = draft.value(b, ty);
            return reciprocal(&mut draft.builder, a, shift);
        }
        Function::Integer(op) => *Op::ALL.iter().find(|it| it.integer() == Some(op)).expect("it is an operation"),
    };
    if op.operand_roles().len() == 1 {
        return draft.builder.apply(op, &[a]);
    }
    let (b, builder) = (draft.value(b, ty), &mut draft.builder);
    match op {
        Op::Shl | Op::LShr | Op::AShr => {
            let is_within = builder.apply_with_number(Op::ICmpUle, b, i64::from(operand_bits) - 1);
            where_defined(builder, is_within, op, a, b)
        }
        _ if op.traps() => divide(builder, op, a, b),
        _ => builder.apply(op, &[a, b]),
    }
}

/// The operation where `is_defined`, and zero elsewhere.
fn where_defined(builder: &mut Builder<'_>, is_defined: StepId, op: Op, a: StepId, b: StepId) -> StepId {
    let [zero, harmless] = [0, op.traps().into()].map(|number| builder.number(builder.ty(a), number));
    let b = builder.apply(Op::Select, &[is_defined, b, harmless]);
    let result = builder.apply(op, &[a, b]);
    builder.apply(Op::Select, &[is_defined, result, zero])
}

fn divide(builder: &mut Builder<'_>, op: Op, a: StepId, b: StepId) -> StepId {
    let mut is_defined = builder.apply_with_number(Op::ICmpNe, b, 0);
    if matches!(op, Op::SDiv | Op::SRem) {
        // Only the least integer is still negative without its sign.
        let magnitude = builder.apply(Op::Abs, &[a]);
        let fits = [builder.apply_with_number(Op::ICmpSge, magnitude, 0), builder.apply_with_number(Op::ICmpNe, b, -1)];
        let fits = builder.apply(Op::Or, &fits);
        is_defined = builder.apply(Op::And, &[is_defined, fits]);
    }
    where_defined(builder, is_defined, op, a, b)
}

/// The low bits of `2^(width + shift) / divisor`.
fn reciprocal(builder: &mut Builder<'_>, divisor: StepId, shift: StepId) -> StepId {
    let (ty, width) = (builder.ty(divisor), builder.ty(divisor).element_bits());
    let [divisor, shift] = [divisor, shift].map(|it| builder.resize(Op::ZExt, it, integers(1, 2 * width + 1)));
    let shift = builder.apply_with_number(Op::UMin, shift, width.into());
    let (one, exponent) =
        (builder.number(builder.ty(shift), 1), builder.apply_with_number(Op::Add, shift, width.into()));
    let power = builder.apply(Op::Shl, &[one, exponent]);
    let quotient = divide(builder, Op::UDiv, power, divisor);
    builder.resize(Op::ZExt, quotient, ty)
}

fn test(draft: &mut Draft<'_>, check: Check, bits: &Wires) -> StepId {
    let in_lanes = match check {
        Check::Distinct { lanes: 1, .. } => draft.builder.number(Type::I1, 1),
        Check::Within { lane_bits, lanes, needed, lo, hi } => {
            let value = draft.value(bits, integers(lanes, lane_bits));
            let is_within = draft.builder.is_within(value, lo, hi);
            if needed == lanes { is_within } else { has_at_least(&mut draft.builder, is_within, needed) }
        }
        Check::Repeats { period, width } => {
            let ty = integers(width / period - 1, period);
            let pair = [draft.value(bits, ty), draft.value(&bits.slice(period, width), ty)];
            draft.builder.apply(Op::ICmpEq, &pair)
        }
        Check::Distinct { lane_bits, lanes } => {
            let (mut left, mut right) = (Wires::default(), Wires::default());
            for (earlier, later) in (1..lanes).flat_map(|later| (0..later).map(move |earlier| (earlier, later))) {
                left.append(bits.slice(earlier * lane_bits, lane_bits));
                right.append(bits.slice(later * lane_bits, lane_bits));
            }
            let pairs = integers(lanes * (lanes - 1) / 2, lane_bits);
            let pairs = [draft.value(&left, pairs), draft.value(&right, pairs)];
            draft.builder.apply(Op::ICmpNe, &pairs)
        }
    };
    draft.builder.in_all_lanes(in_lanes)
}

fn has_at_least(builder: &mut Builder<'_>, conditions: StepId, needed: u32) -> StepId {
    let ones = builder.resize(Op::ZExt, conditions, Type::I16);
    let count = builder.operation(Op::ReduceAdd, vec![ones], Type::I16);
    builder.apply_with_number(Op::ICmpUge, count, needed.into())
}
