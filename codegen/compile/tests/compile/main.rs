//! Builds functions as a user does. They are compiled for three machines, and run where the host is one of them.

mod errors;
mod own_target;
mod running;

use tdgen::{FeatureRequest, Op, Platform, Prototype, Type};
use tdgen_compile::{Function, Value};

fn subtarget<P: Platform>(triple: &str) -> P {
    P::from_request(FeatureRequest::new("", "").triple(triple)).unwrap()
}

/// A function with parameters and a result of one type, and those parameters.
#[track_caller]
fn function<const N: usize>(ty: Type) -> (Function, [Value; N]) {
    let mut function = Function::new(Prototype::new(&[ty.into(); N]).returning(ty));
    let parameters = std::array::from_fn(|position| function.parameter(position));
    (function, parameters)
}

/// An operation whose second operand is a number.
fn with(function: &mut Function, op: Op, value: Value, ty: Type, number: u128) -> Value {
    let number = function.splat(ty, number);
    function.apply(op, &[value, number])
}

/// The Fibonacci number at a position. Its loop passes one parameter on as another.
fn fibonacci(ty: Type) -> Function {
    let (mut f, [position]) = function(ty);
    let (head, body, done) = (f.block(&[ty; 3]), f.block(&[]), f.block(&[]));
    let [zero, one] = [0, 1].map(|number| f.splat(ty, number));
    f.jump(head, &[position, zero, one]);

    f.begin(head);
    let [left, a, b] = [0, 1, 2].map(|position| f.block_parameter(head, position));
    let is_done = f.apply(Op::ICmpEq, &[left, zero]);
    f.branch(is_done, (done, &[]), (body, &[]));

    f.begin(body);
    let (left, sum) = (f.apply(Op::Sub, &[left, one]), f.apply(Op::Add, &[a, b]));
    f.jump(head, &[left, b, sum]);

    f.begin(done);
    f.ret(a);
    f
}
