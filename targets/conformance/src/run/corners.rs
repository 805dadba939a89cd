//! Every combination of a few special values, since chance seldom pairs the two zeros of a scalar.

use tdgen_model::lowering::{Operand, OperandKind};
use tdgen_runtime::Type;
use tdgen_verify::Value;

/// The special values of a lane.
const COUNT: usize = 10;
/// Further operands repeat the choices of these first ones.
const VARIED_OPERANDS: u32 = 3;

/// Inputs whose lanes, between them, give the register operands each combination of special values.
pub(super) fn corners(operands: &[Operand]) -> Vec<Vec<Value>> {
    let is_register = |operand: &&Operand| operand.kind == OperandKind::Value;
    let registers = |count| operands[..count].iter().filter(is_register);
    let combinations = COUNT.pow(VARIED_OPERANDS.min(registers(operands.len()).count() as u32));
    let step = registers(operands.len()).map(|operand| operand.ty.lanes() as usize).min().unwrap_or(1);

    let value = |first: usize, position: usize, ty: Type| {
        let (special, weight) = (special_values(ty), COUNT.pow(registers(position).count() as u32 % VARIED_OPERANDS));
        let lanes: Vec<_> = (first..).take(ty.lanes() as usize).map(|at| Some(special[at / weight % COUNT])).collect();
        Value::from_lanes(ty, &lanes)
    };
    let input = |first| operands.iter().enumerate().map(|(at, operand)| value(first, at, operand.ty)).collect();
    (0..combinations).step_by(step).map(input).collect()
}

fn special_values(ty: Type) -> [u128; COUNT] {
    let width = ty.element_bits().min(128);
    let sign = 1 << (width - 1);
    let Some(fraction) = ty.fraction_bits() else {
        return [0, 1, 2, (width - 1).into(), width.into(), sign - 1, sign, sign + 1, u128::MAX - 1, u128::MAX];
    };
    let infinity = sign - (1 << fraction);
    let (one, quiet) = (infinity >> 1 & infinity, 1 << (fraction - 1));
    [0, sign, 1, one, sign | one, infinity - 1, infinity, sign | infinity, infinity | quiet | 1, sign | infinity | 2]
}
