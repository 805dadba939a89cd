//! Applies an operation to each lane, and spreads poison.

use tdgen_runtime::semantics::{self, NARROW_BITS};
use tdgen_runtime::{Op, OpShape, Type};

use super::wide::wide;
use super::{Extremum, float};
use crate::format::{Format, ones, signed};
use crate::value::{State, Value};

/// Notes in `undefined` each sample on which the operation has undefined behaviour.
pub(super) fn apply(op: Op, args: &[&Value], to: Type, undefined: &mut [bool]) -> Value {
    let from = args[0].ty;
    let args = [args[0], args[1 % args.len()], args[2 % args.len()]];
    let mut result = Value::zeros(to, args[0].len() / to.lanes() as usize);
    let width = from.element_bits();
    if width > 128 || to.element_bits() > 128 || width > NARROW_BITS && op.integer().is_some() {
        for lane in 0..result.len() {
            match wide(op, args[0].big(lane), args[1].big(lane), from, to) {
                Some(bits) => result.set_big(lane, &bits),
                None => result.set_poison(lane),
            }
        }
    } else if from.is_int() && to.is_int() {
        integers(op, args[0], args[1], &mut result);
    } else {
        floats(op, args, &mut result);
    }
    if op.traps() {
        find_undefined(op, args[0], args[1], &result, undefined);
    }
    inherit_states(op, args, &mut result);
    result
}

fn integers(op: Op, a: &Value, b: &Value, result: &mut Value) {
    let (width, mask) = (a.ty.element_bits(), ones(result.ty.element_bits()));
    let (a, b, words, states) = (&a.words[..], &b.words[..], &mut result.words[..], &mut result.states[..]);
    let (arithmetic, extends_sign, mut lane) = (op.integer(), op == Op::SExt, 0);
    while lane < words.len() {
        let number = match arithmetic {
            Some(op) => semantics::integer(op, a[lane] as i128, b[lane] as i128, width),
            None if extends_sign => Some(signed(a[lane], width)),
            None => Some(a[lane] as i128),
        };
        match number {
            Some(number) => words[lane] = number as u128 & mask,
            None => states[lane] = State::Poison,
        }
        lane += 1;
    }
}

fn floats(op: Op, [a, b, c]: [&Value; 3], result: &mut Value) {
    let (from, to) = (a.ty, result.ty);
    let float_type = if from.is_float() { from } else { to };
    let (format, extremum) = (Format::of(float_type), Extremum::new(op, float_type));
    let rounded_format = if to.is_float() { Format::of(to) } else { format };
    let default_nan = rounded_format.default_nan();
    let rounded = |bits| (bits, if bits == default_nan { State::AnyNan } else { State::Exact });
    let (sign, is_comparison, is_extremum) = (format.sign(), op.is_comparison(), op.is_float_extremum());
    let (a, b, c) = (&a.words[..], &b.words[..], &c.words[..]);
    let (words, states, mut lane) = (&mut result.words[..], &mut result.states[..], 0);
    while lane < words.len() {
        let (a, b) = (a[lane], b[lane]);
        (words[lane], states[lane]) = match op {
            _ if is_comparison => (float::compare(op, format, a, b) as u128, State::Exact),
            _ if is_extremum => extremum.of(a, b),
            Op::FNeg => (a ^ sign, State::Exact),
            Op::FAbs => (a & !sign, State::Exact),
            Op::FCopySign => (a & !sign | b & sign, State::Exact),
            Op::FpExt | Op::FpTrunc => rounded(float::convert(format, rounded_format, a)),
            Op::UiToFp => (float::from_integer(format, false, a), State::Exact),
            Op::SiToFp => {
                let number = signed(a, from.element_bits());
                (float::from_integer(format, number < 0, number.unsigned_abs()), State::Exact)
            }
            Op::FpToSi | Op::FpToUi => {
                match float::to_integer(format, a, to.element_bits(), matches!(op, Op::FpToSi)) {
                    Some(bits) => (bits & ones(to.element_bits()), State::Exact),
                    None => (0, State::Poison),
                }
            }
            _ if op.is_rounding() => rounded(float::to_whole(op, format, a)),
            _ => rounded(float::arithmetic(op, format, [a, b, c[lane]])),
        };
        lane += 1;
    }
}

fn find_undefined(op: Op, dividend: &Value, divisor: &Value, result: &Value, undefined: &mut [bool]) {
    let lanes = result.ty.lanes() as usize;
    let minus_one = Value::constant(result.ty.element(), &[-1]);
    for lane in 0..result.len() {
        let may_overflow = matches!(op, Op::SDiv | Op::SRem)
            && dividend.states[lane] != State::Exact
            && divisor.lane_words(lane) == minus_one.words;
        undefined[lane / lanes] |=
            result.states[lane] == State::Poison || divisor.states[lane] != State::Exact || may_overflow;
    }
}

fn inherit_states(op: Op, [a, b, c]: [&Value; 3], result: &mut Value) {
    let (a, b, c) = (&a.states[..], &b.states[..], &c.states[..]);
    let (states, mut lane) = (&mut result.states[..], 0);
    while lane < states.len() {
        match (a[lane], b[lane], c[lane]) {
            (State::Exact, State::Exact, State::Exact) => {}
            (State::Poison, ..) | (_, State::Poison, _) | (.., State::Poison) => states[lane] = State::Poison,
            (a, b, c) => states[lane] = widen(op, a.max(b).max(c), states[lane]),
        }
        lane += 1;
    }
}

/// The state of a result whose inputs stand for several values, where one of these gave the state `own`.
pub(super) fn widen(op: Op, inputs: State, own: State) -> State {
    match (op, inputs) {
        (_, State::Exact) => own,
        (_, State::Poison) | (Op::Shl | Op::LShr | Op::AShr | Op::FpToSi | Op::FpToUi, _) => State::Poison,
        (_, State::AnyNan | State::AnyZero) if op.shape() == OpShape::FloatCompare => State::Exact,
        (Op::FNeg | Op::FAbs, _) => inputs,
        (Op::FMinimumNum | Op::FMaximumNum, State::AnyNan) => own,
        (_, State::AnyNan) if own == State::AnyNan => own,
        _ => State::AnyValue,
    }
}
