//! The evaluator against other arithmetic, and the search and the prover on small descriptions.

mod floats;
mod integers;
mod lanes;
mod rules;

use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, Type};
use tdgen_verify::{Meaning, Undefined, Value};

fn meaning(op: Op, operands: &[Type], result: Type) -> Meaning {
    Meaning::operation(&Lowerings::default(), op, operands, result, Assumptions::NONE)
}

fn evaluate(op: Op, args: &[Value], result: Type) -> Result<Value, Undefined> {
    let operands: Vec<_> = args.iter().map(Value::ty).collect();
    Ok(meaning(op, &operands, result).evaluate(args)?.remove(0))
}

/// A value written as its type and its lanes, as in `v2i8 01,poison`.
fn value(text: &str) -> Value {
    let (ty, lanes) = text.split_once(' ').unwrap();
    Value::parse(ty.parse().unwrap(), lanes).unwrap()
}
