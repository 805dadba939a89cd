//! What the parts of a dag stand for, before any has a type.

use tdgen_dsl::{Dag, Record, Value};
use tdgen_runtime::{Op, Type};

use super::OperandKind;
use super::fault::{Checked, Fault, fault};
use super::reader::{Head, INTRINSIC, Reader};
use crate::types::read_type;

/// An argument of a dag, with its `$name`.
pub(super) type Arg<'r> = (Value<'r>, Option<&'r str>);

#[derive(Clone, Copy)]
pub(super) enum Term<'r> {
    /// `$name`, or `TYPE:$name` with that type and kind.
    Variable(&'r str, Option<(Type, OperandKind)>),
    Number(i64),
    Apply(Head, Dag<'r>),
}

impl<'r> Reader<'r> {
    pub(super) fn term(&self, arg: Arg<'r>) -> Checked<Term<'r>> {
        match arg {
            (Value::Unset, Some(name)) => Ok(Term::Variable(name, None)),
            (Value::Record(record), Some(name)) => Ok(Term::Variable(name, Some(self.operand_type(record)?))),
            (_, Some(name)) => fault!("only an operand can be called `${name}`; name a step with `defvar`"),
            (Value::Dag(dag), None) => match dag.operator() {
                Value::Record(record) => Ok(Term::Apply(self.head(record)?, dag)),
                _ => fault!("a dag starts with an operation, an instruction or a type"),
            },
            (Value::Record(record), None) => fault!("`{0}` is not a value; apply it as `({0} ...)`", record.name()),
            (Value::Unset, None) => fault!("`?` is not a value"),
            (Value::List(_), None) => fault!("a list is only the mask of a `shuffle`"),
            (value, None) => match value.as_int() {
                Some(number) => Ok(Term::Number(number)),
                None => fault!("a value is an operand, a number or a dag"),
            },
        }
    }

    pub(super) fn head(&self, record: Record<'r>) -> Checked<Head> {
        if let Some(&head) = self.heads.borrow().get(&record) {
            return Ok(head);
        }
        let head = if record.is_a("Type") {
            Head::Pin(fixed_type(record)?)
        } else if ["Instruction", INTRINSIC, "Output"].iter().any(|class| record.is_a(class)) {
            return Err(self.not_yet_read(record));
        } else if record.is_a("Operation") {
            let Some(op) = Op::from_name(record.written_name()) else {
                fault!("the operation `{}` has no meaning; declare it as an `Intrinsic`", record.name())
            };
            Head::Operation(op)
        } else {
            fault!("`{}` is not an operation, an instruction, an output or a type", record.name())
        };
        self.heads.borrow_mut().insert(record, head);
        Ok(head)
    }

    fn not_yet_read(&self, record: Record<'r>) -> Fault {
        if self.failed.contains(&record) {
            return Fault::Reported;
        }
        Fault::New(format!(
            "semantics is made of operations and earlier intrinsics, so it cannot use `{}`",
            record.name()
        ))
    }

    /// What `record:$name` declares.
    fn operand_type(&self, record: Record<'r>) -> Checked<(Type, OperandKind)> {
        if record.is_a("Imm") {
            return immediate(record);
        }
        match self.head(record) {
            Ok(Head::Pin(ty)) => Ok((ty, OperandKind::Value)),
            Ok(Head::Output(output)) if self.lowerings.outputs[output].is_flag => {
                Ok((Type::I1, OperandKind::Flag(output)))
            }
            Err(fault) if record.is_a("Type") || matches!(fault, Fault::Reported) => Err(fault),
            _ => fault!("an operand has a type, an `Imm` or a `Flag` before its name, and `{}` is none", record.name()),
        }
    }
}

pub(super) fn fixed_type(record: Record<'_>) -> Checked<Type> {
    match read_type(record)? {
        ty if ty.is_scalable() => fault!("only types of a fixed size are lowered, and {ty} is scalable"),
        ty => Ok(ty),
    }
}

fn immediate(record: Record<'_>) -> Checked<(Type, OperandKind)> {
    let (ty, lo, hi) = (fixed_type(record.get("Of")?)?, record.get::<i64>("Lo")?, record.get::<i64>("Hi")?);
    let value_bits = ty.element_bits().min(64) - u32::from(lo < 0);
    if lo > hi || i128::from(hi) >= 1 << value_bits || i128::from(lo) < -(1 << value_bits) {
        fault!("{lo} to {hi} is not a range of {}", ty.element());
    }
    match record.get("PerLane")? {
        true if ty.bits() > 128 => fault!("an `Imm` whose lanes may differ has at most 128 bits, unlike {ty}"),
        true => Ok((ty, OperandKind::Lanes { lo, hi })),
        false => Ok((ty, OperandKind::Immediate { lo, hi })),
    }
}
