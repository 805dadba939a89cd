//! Operations that move or join lanes.

use tdgen_runtime::{Op, Type};

use super::lanewise;
use crate::format::Format;
use crate::program::BitRun;
use crate::value::{State, Value};

/// Fills a value lane by lane.
struct Filler<'a> {
    words: &'a mut [u128],
    states: &'a mut [State],
    stride: usize,
    next: usize,
}

/// A value's lanes as slices.
#[derive(Clone, Copy)]
struct Lanes<'a>(&'a [u128], &'a [State]);

impl Value {
    fn lanes(&self) -> Lanes<'_> {
        Lanes(&self.words, &self.states)
    }

    fn filler(&mut self) -> Filler<'_> {
        Filler { stride: self.stride(), words: &mut self.words, states: &mut self.states, next: 0 }
    }
}

impl Filler<'_> {
    fn copy(&mut self, Lanes(words, states): Lanes, lane: usize) {
        let mut word = 0;
        while word < self.stride {
            self.words[self.next * self.stride + word] = words[lane * self.stride + word];
            word += 1;
        }
        self.states[self.next] = states[lane];
        self.next += 1;
    }

    /// Leaves the lane's bits zero.
    fn mark(&mut self, state: State) {
        self.states[self.next] = state;
        self.next += 1;
    }
}

pub(super) fn select(condition: &Value, a: &Value, b: &Value) -> Value {
    let mut result = a.clone();
    let (Lanes(conditions, states), a, b, mut out) = (condition.lanes(), a.lanes(), b.lanes(), result.filler());
    while out.next < conditions.len() {
        let lane = out.next;
        out.copy(if conditions[lane] == 1 { a } else { b }, lane);
        if !matches!(states[lane], State::Exact) {
            out.states[lane] = states[lane].max(a.1[lane]).max(b.1[lane]);
        }
    }
    result
}

pub(super) fn bitcast(value: &Value, ty: Type, samples: usize) -> Value {
    if value.ty.element_bits() != ty.element_bits() {
        let mut result = Value::zeros(ty, samples);
        result.fill_from(value, 0);
        return result;
    }
    let mut result = Value { ty, ..value.clone() };
    let (states, mut lane) = (&mut result.states[..], 0);
    while lane < states.len() {
        if matches!(states[lane], State::AnyNan | State::AnyZero) {
            states[lane] = State::AnyValue;
        }
        lane += 1;
    }
    result
}

pub(super) fn gather(sources: &[&Value], runs: &[BitRun], ty: Type, samples: usize) -> Value {
    let mut result = Value::zeros(ty, samples);
    let mut next = 0;
    for sample in 0..samples {
        for (source, run) in sources.iter().zip(runs) {
            result.copy_bits(next, source, sample * source.ty.bits() as usize + run.from as usize, run.width as usize);
            next += run.width as usize;
        }
    }
    result
}

pub(super) fn shuffle(a: &Value, b: &Value, mask: &[Option<u32>], ty: Type, samples: usize) -> Value {
    let mut result = Value::zeros(ty, samples);
    let (count, a, b, mut out) = (a.ty.lanes() as usize, a.lanes(), b.lanes(), result.filler());
    while out.next < samples * mask.len() {
        let first = out.next / mask.len() * count;
        match mask[out.next % mask.len()] {
            Some(lane) if (lane as usize) < count => out.copy(a, first + lane as usize),
            Some(lane) => out.copy(b, first + lane as usize - count),
            None => out.mark(State::Poison),
        }
    }
    result
}

pub(super) fn arrange(op: Op, args: &[&Value], ty: Type, samples: usize) -> Value {
    if op == Op::Concat && !ty.is_vector() {
        return concat_integers(args, ty, samples);
    }
    let mut result = Value::zeros(ty, samples);
    let (count, lanes, mut out) = (args[0].ty.lanes() as usize, ty.lanes() as usize, result.filler());
    let (first, indices) = (args[0].lanes(), args[args.len() - 1]);
    if matches!(op, Op::Concat | Op::BuildVector) {
        let parts: Vec<_> = args.iter().map(|part| (part.lanes(), part.ty.lanes() as usize)).collect();
        for sample in 0..samples {
            for &(part, count) in &parts {
                (sample * count..(sample + 1) * count).for_each(|lane| out.copy(part, lane));
            }
        }
        return result;
    }
    let (Lanes(positions, position_states), is_narrow) = (indices.lanes(), indices.stride() == 1);
    while out.next < samples * lanes {
        let (lane, sample) = (out.next, out.next / lanes);
        let at = if matches!(op, Op::Swizzle | Op::Shuffle) { lane } else { sample };
        let small = is_narrow && positions[at] <= u32::MAX as u128;
        let index = if small { positions[at] as usize } else { indices.position(at) };
        match op {
            Op::Splat => out.copy(first, sample),
            _ if !matches!(position_states[at], State::Exact) => out.mark(State::Poison),
            Op::InsertLane if index == lane % lanes => out.copy(args[1].lanes(), sample),
            Op::InsertLane if index < count => out.copy(first, lane),
            _ if index < count => out.copy(first, sample * count + index),
            Op::Shuffle if index < 2 * count => out.copy(args[1].lanes(), sample * count + index - count),
            Op::Swizzle => out.mark(State::Exact),
            _ => out.mark(State::Poison),
        }
    }
    result
}

fn concat_integers(parts: &[&Value], ty: Type, samples: usize) -> Value {
    let mut result = Value::zeros(ty, samples);
    for sample in 0..samples {
        let join = |high, part: &&Value| (high << part.ty.element_bits()) + part.big(sample);
        result.set_big(sample, &parts.iter().rev().fold(num_bigint::BigUint::ZERO, join));
        result.states[sample] = parts.iter().fold(State::Exact, |state, part| state.max(part.states[sample]));
    }
    result
}

pub(super) fn reduce(op: Op, vector: &Value, samples: usize) -> Value {
    let (count, ty) = (vector.ty.lanes() as usize, vector.ty.element());
    let column = |lane| {
        let mut column = Value::zeros(ty, samples);
        let mut out = column.filler();
        (0..samples).for_each(|sample| out.copy(vector.lanes(), sample * count + lane));
        column
    };
    let join = op.reduces_by().expect("a reduction");
    // One float lane alone is still computed on, which may quiet it.
    let first = match op {
        Op::ReduceFAdd => Some(Value::from_lanes(ty, &[Some(Format::of(ty).sign())]).repeat(samples)),
        _ => op.is_float_extremum().then(|| column(0)),
    };
    let rest = usize::from(first.is_none())..count;
    let start = first.unwrap_or_else(|| column(0));
    rest.fold(start, |result, lane| lanewise::apply(join, &[&result, &column(lane)], ty, &mut []))
}
