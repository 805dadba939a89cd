//! Programs whose code or whose frames are large.

use tdgen_runtime::{Op, Type};
use tdgen_verify::Value;

use super::syntax::Expression::{Apply, Call, Constant, Variable};
use super::syntax::Statement::{Assign, BreakIf, If, Loop};
use super::syntax::{Procedure, Program, Way};

/// A loop with a conditional run of this many steps, each of two operations on `ty`. Constants are loaded around it.
pub(super) fn long_loop(steps: usize, ty: Type) -> Program {
    let mix = |step: usize| {
        let sum = Apply(Op::Add, ty, vec![Variable(3 + step % 2), Variable(5)]);
        Assign(3 + step % 2, Apply(Op::Xor, ty, vec![sum, Variable(4 - step % 2)]))
    };
    let with_constant = |op, variable, ty, bits| {
        Assign(variable, Apply(op, ty, vec![Variable(variable), Constant(Value::constant(ty, &[bits, !bits]))]))
    };
    let constants = |bits| [with_constant(Op::Add, 2, Type::V2I64, bits), with_constant(Op::Mul, 0, Type::I64, bits)];
    let is_less = || Apply(Op::ICmpSlt, Type::I1, vec![Variable(0), Variable(1)]);
    let body = [
        &constants(0x1357_9bdf_2468_ace1)[..],
        &[If(is_less(), [(0..steps).map(mix).collect(), vec![mix(1)]])],
        &constants(0x7531_fdb9_8642_1ecb),
        &[BreakIf(is_less())],
    ];
    let body = vec![Loop(Constant(Value::constant(Type::I32, &[2])), body.concat())];
    let (variables, result) = (vec![Type::I64, Type::I64, Type::V2I64, ty, ty, ty], Type::I64.into());
    let procedure =
        Procedure { parameters: Vec::new(), result, variables, slot_bytes: None, body, returned: Variable(0) };
    Program { name: format!("loop{steps}"), procedures: vec![procedure] }
}

/// The same program, where each procedure has a stack slot of this size.
pub(super) fn with_slots(mut program: Program, bytes: u32) -> Program {
    program.procedures.iter_mut().for_each(|procedure| procedure.slot_bytes = Some(bytes));
    program
}

/// This many values are passed to a call, and live across it. So spills, arguments and saved registers lie far apart.
pub(super) fn crowded(count: usize) -> Program {
    let variables: Vec<_> =
        [Type::I64, Type::F64, Type::I128, Type::I64, Type::V4I32].into_iter().cycle().take(count).collect();
    let (result, returned) = (Type::I64.into(), Variable(0));
    let leaf = Procedure { parameters: Vec::new(), result, variables, slot_bytes: None, body: Vec::new(), returned };
    let callee = Procedure { parameters: leaf.variables.iter().map(|&ty| ty.into()).collect(), ..leaf.clone() };
    let call = Assign(0, Call(0, Way::BySymbol, (0..count).map(|variable| Variable((variable + 5) % count)).collect()));
    Program { name: "crowded".to_owned(), procedures: vec![callee, Procedure { body: vec![call], ..leaf }] }
}
