//! The evaluator against other arithmetic, and the search and the prover on small descriptions.

mod derived;
mod floats;
mod integers;
mod lanes;
mod rules;

use std::sync::LazyLock;

use tdgen_dsl::Loader;
use tdgen_model::Target;
use tdgen_runtime::{Assumptions, Op, Type};
use tdgen_verify::{Meaning, Undefined, Value};

static PRELUDE: LazyLock<Target> = LazyLock::new(|| {
    let records = Loader::new().bundled(tdgen_descriptions::file).load("tdgen/Target.td").unwrap();
    Target::from_records(&records).unwrap()
});

fn meaning(op: Op, operands: &[Type], result: Type) -> Meaning {
    Meaning::operation(&PRELUDE.lowerings, op, operands, result, Assumptions::NONE)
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
