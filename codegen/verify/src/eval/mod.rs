//! Runs a program on many samples at once.
//!
//! This code runs unoptimized in every compile. So its inner loops index slices in `while` loops, which cost a
//! fraction of what iterators and derived comparisons do there.

mod allows;
mod extremum;
pub(crate) mod float;
mod lanes;
mod lanewise;
mod opaque;
mod wide;

use tdgen_runtime::{Assumptions, Op, OpShape};

pub(crate) use extremum::Extremum;

use crate::format::{Format, ones, signed};
use crate::program::{Program, Step, StepId, StepKind};
use crate::value::{State, Value};

/// Decides what a lane of a step gives where it may give several things. Zero is the plainest choice.
pub(crate) type Choose<'a> = &'a mut dyn FnMut(StepId, usize) -> u128;

/// The value of every step of a program.
pub(crate) struct Run<'a> {
    program: &'a Program,
    pub(crate) values: Vec<Value>,
    /// For each sample, whether it has undefined behaviour.
    pub(crate) undefined: Vec<bool>,
    /// For each sample, whether an immediate is out of its range.
    pub(crate) excluded: Vec<bool>,
}

impl<'a> Run<'a> {
    /// Follows one of the ways in which the program may run.
    pub(crate) fn one(program: &'a Program, args: &[Value], samples: usize, choose: Choose) -> Self {
        Self::new(program, args, samples, Some(choose))
    }

    /// Follows all of them, and errs toward allowing too much.
    pub(crate) fn all(program: &'a Program, args: &[Value], samples: usize) -> Self {
        Self::new(program, args, samples, None)
    }

    fn new(program: &'a Program, args: &[Value], samples: usize, mut choose: Option<Choose>) -> Self {
        let values = Vec::with_capacity(program.steps.len());
        let mut run = Self { program, values, undefined: vec![false; samples], excluded: vec![false; samples] };
        for (id, step) in program.steps.iter().enumerate() {
            let mut value = run.step(step, args, samples);
            if let Some(choose) = &mut choose {
                run.settle(id, &mut value, choose);
            }
            run.values.push(value);
        }
        run
    }

    fn step(&mut self, step: &Step, operands: &[Value], samples: usize) -> Value {
        let args: Vec<&Value> = step.args.iter().map(|&arg| &self.values[arg]).collect();
        match step.kind {
            StepKind::Operand(index) => {
                assert_eq!(operands[index].ty, step.ty, "the type of operand {index}");
                operands[index].clone()
            }
            StepKind::Constant(ref lanes) => Value::constant(step.ty, lanes).repeat(samples),
            StepKind::Shuffle(ref mask) => lanes::shuffle(args[0], args[1], mask, step.ty, samples),
            StepKind::Gather(ref runs) => lanes::gather(&args, runs, step.ty, samples),
            StepKind::Opaque(id) => opaque::apply(id, &args, step.ty, samples),
            StepKind::Assume(assumes) => {
                let mut value = assume(args[0], assumes);
                if let Some(factors) = self.program.promised_product(step) {
                    poison_underflows(
                        &mut value,
                        &factors.iter().map(|&factor| &self.values[factor]).collect::<Vec<_>>(),
                    );
                }
                value
            }
            StepKind::Immediate { lo, hi, uniform } => {
                exclude_others(args[0], lo, hi, uniform, &mut self.excluded);
                args[0].clone()
            }
            StepKind::Operation(op) => match op.shape() {
                OpShape::Freeze => freeze(args[0]),
                OpShape::Select => lanes::select(args[0], args[1], args[2]),
                OpShape::Lanes => lanes::arrange(op, &args, step.ty, samples),
                OpShape::Reduction => lanes::reduce(op, args[0], samples),
                _ if op == Op::Bitcast => lanes::bitcast(args[0], step.ty, samples),
                _ => lanewise::apply(op, &args, step.ty, &mut self.undefined),
            },
        }
    }

    /// Makes a choice for each lane that has one.
    fn settle(&self, id: StepId, value: &mut Value, choose: Choose) {
        let step = &self.program.steps[id];
        let is_choice = match step.kind {
            StepKind::Operation(op) => op == Op::Freeze || step.ty.is_float(),
            ref kind => matches!(kind, StepKind::Assume(_)),
        };
        let mut lane = 0;
        while let Some(open) = next_open_lane(&value.states, lane).filter(|_| is_choice) {
            lane = open;
            let bits = match (&step.kind, value.states[lane]) {
                (StepKind::Operation(Op::Freeze), _) if self.program.is_operand(step.args[0]) => None,
                (StepKind::Operation(Op::Freeze), _) => Some(choose(id, lane)),
                (&StepKind::Operation(op), _) if op.is_float_extremum() => {
                    let inputs = self.extremum_inputs(step, lane).map(|(bits, _)| bits).collect::<Vec<_>>();
                    Some(Extremum::new(op, step.ty).choose(&inputs, choose(id, lane)))
                }
                (_, State::AnyNan) => Some(Format::of(step.ty).nan(choose(id, lane))),
                _ => Some(value.low(lane) ^ (choose(id, lane) & 1) << (step.ty.element_bits() - 1)),
            };
            if let Some(bits) = bits {
                value.set_low(lane, bits);
            }
            value.states[lane] = State::Exact;
        }
    }

    /// The lanes among which this lane of a float minimum or maximum is picked.
    fn extremum_inputs(&self, step: &Step, lane: usize) -> impl Iterator<Item = (u128, State)> {
        step.args.iter().map(|&arg| &self.values[arg]).flat_map(move |arg| {
            let count = (arg.ty.lanes() / step.ty.lanes()) as usize;
            (lane * count..(lane + 1) * count).map(|lane| (arg.words[lane], arg.states[lane]))
        })
    }
}

fn next_open_lane(states: &[State], mut lane: usize) -> Option<usize> {
    while lane < states.len() {
        if !matches!(states[lane], State::Exact | State::Poison) {
            return Some(lane);
        }
        lane += 1;
    }
    None
}

fn freeze(value: &Value) -> Value {
    let mut frozen = value.clone();
    let (states, mut lane) = (&mut frozen.states[..], 0);
    while lane < states.len() {
        if matches!(states[lane], State::Poison) {
            states[lane] = State::AnyValue;
        }
        lane += 1;
    }
    frozen
}

fn assume(value: &Value, assumes: Assumptions) -> Value {
    let format = Format::of(value.ty);
    let [no_nans, no_denormals, any_zero, any_nan] =
        [Assumptions::NO_NANS, Assumptions::NO_DENORMALS, Assumptions::NO_SIGNED_ZEROS, Assumptions::ANY_NAN]
            .map(|one| assumes.contains(one));
    let mut result = value.clone();
    let (words, states, mut lane) = (&result.words[..], &mut result.states[..], 0);
    while lane < states.len() {
        let bits = words[lane];
        states[lane] = match states[lane] {
            State::AnyValue if no_nans || no_denormals => State::Poison,
            state @ (State::AnyValue | State::Poison) => state,
            _ if no_nans && format.is_nan(bits) || no_denormals && format.is_denormal(bits) => State::Poison,
            _ if any_zero && format.is_zero(bits) => State::AnyZero,
            _ if any_nan && format.is_nan(bits) => State::AnyNan,
            state => state,
        };
        lane += 1;
    }
    result
}

fn poison_underflows(product: &mut Value, factors: &[&Value]) {
    let format = Format::of(product.ty);
    for lane in 0..product.len() {
        let operand = |index: usize| factors.get(index).map_or(0, |factor| factor.words[lane]);
        if format.magnitude(product.words[lane]) == 1 << format.fraction
            && float::underflows(format, [0, 1, 2].map(operand))
        {
            product.set_poison(lane);
        }
    }
}

fn exclude_others(value: &Value, lo: i64, hi: i64, uniform: bool, excluded: &mut [bool]) {
    let (lanes, width, stride) = (value.ty.lanes() as usize, value.ty.element_bits(), value.stride());
    let (words, states, mut word) = (&value.words[..], &value.states[..], 0);
    while word < words.len() {
        let (lane, position) = (word / stride, word % stride);
        let bits = words[lane * stride];
        let number = if lo < 0 || width >= 128 { signed(bits, width.min(128)) } else { bits as i128 };
        let fits = match position {
            0 => lo as i128 <= number && number <= hi as i128 && matches!(states[lane], State::Exact),
            _ => words[word] == (number >> 127) as u128 & ones(width - 128 * position as u32),
        };
        excluded[lane / lanes] |= !fits || uniform && bits != words[lane / lanes * lanes * stride];
        word += 1;
    }
}
