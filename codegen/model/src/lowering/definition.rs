//! Reads the prelude's definitions of derived operations, which hold for any types.

use tdgen_dsl::{Dag, Record, Records, Value};
use tdgen_runtime::isa::tables::{Half, Lanes, Number, Term};
use tdgen_runtime::{Op, Role};

use super::fault::{Arg, Checked, Read, fault, in_field};

/// The terms of each operation in [`Op::DERIVED`]. `prelude` is the record to blame for one that has none.
pub(super) fn read_definitions(records: &Records, prelude: Record<'_>) -> Read<Vec<Vec<Term>>> {
    let declared: Vec<_> = records.derived_from("tdgen.Derived").collect();
    let read = |op: &Op| {
        let Some(&record) = declared.iter().find(|record| record.written_name() == op.name()) else {
            return Err(Some(prelude.origin().error(format!("the prelude has no `Derived` called `{}`", op.name()))));
        };
        in_field(record, "Meaning", || {
            let mut terms = Terms(Vec::new());
            terms.apply(record.get("Meaning")?)?;
            Ok(terms.0)
        })
    };
    Op::DERIVED.iter().map(read).collect()
}

struct Terms(Vec<Term>);

impl Terms {
    fn add(&mut self, term: Term) -> Checked<u8> {
        let position = self.0.iter().position(|&other| other == term).unwrap_or_else(|| {
            self.0.push(term);
            self.0.len() - 1
        });
        u8::try_from(position).or_else(|_| fault!("a definition has at most 256 terms"))
    }

    fn value(&mut self, arg: Arg<'_>) -> Checked<u8> {
        match arg {
            (Value::Unset, Some(name @ ("a" | "b" | "c"))) => self.add(Term::Operand(name.as_bytes()[0] - b'a')),
            (Value::Dag(dag), None) => self.apply(dag),
            (value, _) => fault!("`{value}` is not `$a`, `$b`, `$c`, a dag, or a number beside one of those"),
        }
    }

    fn apply(&mut self, dag: Dag<'_>) -> Checked<u8> {
        let args: Vec<Arg<'_>> = dag.args().collect();
        match (head(dag), &args[..]) {
            ("low_half", &[vector]) => self.pick(Half::Low, vector),
            ("high_half", &[vector]) => self.pick(Half::High, vector),
            ("even_lanes", &[vector]) => self.pick(Half::Even, vector),
            ("odd_lanes", &[vector]) => self.pick(Half::Odd, vector),
            ("as_operand", &[value]) => self.pin(Lanes::Operand, value),
            ("as_result", &[value]) => self.pin(Lanes::Result, value),
            ("as_wide", &[value]) => self.pin(Lanes::Wide, value),
            ("as_integer", &[value]) => self.pin(Lanes::Integer, value),
            (name, _) => match Op::from_name(name) {
                Some(op) if !matches!(op.result_role(), Role::Chosen(_)) => self.operation(op, &args),
                _ => fault!("`{name}` is not an operation whose operands give it a type"),
            },
        }
    }

    fn pick(&mut self, half: Half, vector: Arg<'_>) -> Checked<u8> {
        let vector = self.value(vector)?;
        self.add(Term::Pick(half, vector))
    }

    /// A number or a conversion, with these lanes.
    fn pin(&mut self, lanes: Lanes, arg: Arg<'_>) -> Checked<u8> {
        let term = match (number(arg), lanes, arg.0) {
            (Some(number), Lanes::Result, _) => Term::Constant(number, None),
            (Some(number), Lanes::Operand, _) => Term::Constant(number, Some(self.add(Term::Operand(0))?)),
            (None, _, Value::Dag(dag))
                if let (Some(op), &[value]) = (Op::from_name(head(dag)), &dag.args().collect::<Vec<_>>()[..]) =>
            {
                Term::Apply(op, Some(lanes), [self.value(value)?; 3])
            }
            (.., value) => fault!("`{value}` is not a conversion, or a number of the operand's or the result's type"),
        };
        self.add(term)
    }

    /// A number has the type of the last operand that is no number.
    fn operation(&mut self, op: Op, args: &[Arg<'_>]) -> Checked<u8> {
        let count = if op == Op::Concat { 2 } else { op.operand_roles().len() };
        let sibling = args.iter().rfind(|&&arg| number(arg).is_none());
        let Some(&sibling) = sibling.filter(|_| args.len() == count) else {
            fault!("`{}` takes {count} operands, of which one is no number", op.name())
        };
        let like = self.value(sibling)?;
        let mut links = [like; 3];
        for (link, &arg) in links.iter_mut().zip(args) {
            *link = match number(arg) {
                Some(number) => self.add(Term::Constant(number, Some(like)))?,
                None => self.value(arg)?,
            };
        }
        self.add(Term::Apply(op, None, links))
    }
}

fn head(dag: Dag<'_>) -> &str {
    if let Value::Record(record) = dag.operator() { record.written_name() } else { "" }
}

fn number((value, _): Arg<'_>) -> Option<Number> {
    let Value::Record(record) = value else { return value.as_int().map(Number::Bits) };
    match record.written_name() {
        "lane_width" => Some(Number::Width),
        "least_signed" => Some(Number::Least),
        "greatest_signed" => Some(Number::Greatest),
        "unsigned_bound" => Some(Number::UnsignedBound),
        _ => None,
    }
}
