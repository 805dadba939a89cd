//! What the parts of a dag stand for, before any has a type.

use tdgen_dsl::{Dag, Record, Value};
use tdgen_runtime::isa::tables::LaneCount;
use tdgen_runtime::{Op, Type};

use super::fault::{Arg, Checked, Fault, fault};
use super::reader::{Head, INTRINSIC, Reader};
use super::{Instruction, InstructionId, OperandKind};
use crate::types::read_type;

#[derive(Clone, Copy)]
pub(super) enum Term<'r> {
    /// `$name`, or `TYPE:$name` with that type and kind.
    Variable(&'r str, Option<(Type, OperandKind)>),
    Number(i64),
    /// A float, written as a string.
    Float(&'r str),
    LaneCount(LaneCount),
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
            (Value::Record(record), None) if record.is_a("tdgen.LaneCount") => {
                Ok(Term::LaneCount(if record.get("IsLast")? { LaneCount::Last } else { LaneCount::Numbers }))
            }
            (Value::Record(record), None) => fault!("`{0}` is not a value; apply it as `({0} ...)`", record.name()),
            (Value::String(text), None) => Ok(Term::Float(text)),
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
            Head::Pin(read_type(record)?)
        } else if ["Instruction", INTRINSIC, "Output"].iter().any(|class| record.is_a(class)) {
            return Err(self.not_yet_read(record));
        } else if record.is_a("Operation") {
            let Some(op) = Op::from_name(record.written_name()) else {
                fault!("the operation `{}` has no meaning; declare it as an `Intrinsic`", record.name())
            };
            Head::Operation(op)
        } else if record.written_name() == "not" {
            fault!(
                "`not` is only for conditions on features; to invert bits, write `xor` with -1, as in `(xor $a, -1)`"
            )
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
        Fault::New(
            format!("semantics is made of operations and earlier intrinsics, so it cannot use `{}`", record.name()),
            None,
        )
    }

    /// The instruction that gives a governing predicate, if the record declares such an operand.
    pub(super) fn governing(&self, record: Record<'r>) -> Checked<Option<InstructionId>> {
        if !record.is_a("tdgen.Governing") {
            return Ok(None);
        }
        let setter: Record<'r> = record.get("AllLanes")?;
        let gives_one = |it: &Instruction| it.operands.is_empty() && it.result_type().is_some_and(Type::is_scalable);
        match self.head(setter)? {
            Head::Instruction(id) if gives_one(&self.lowerings.instructions[id]) => Ok(Some(id)),
            _ => fault!("`{}` must give a scalable predicate, and take no operands", setter.name()),
        }
    }

    /// What `record:$name` declares.
    fn operand_type(&self, record: Record<'r>) -> Checked<(Type, OperandKind)> {
        if record.is_a("Imm") {
            return immediate(record);
        }
        if let Some(predicate) = self.governing(record)? {
            let ty = self.lowerings.instructions[predicate].result_type().expect("it was checked to have a result");
            return Ok((ty, OperandKind::Value));
        }
        if record.is_a("RegisterClass") {
            fault!(
                "an operand has a type before its name, as in `i32:$a`, and `{0}` is a register class; the type's `Legal` \
                 gives the class, and on an instruction `let Regs = (ins {0}:$a)` picks another",
                record.name()
            );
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

fn immediate(record: Record<'_>) -> Checked<(Type, OperandKind)> {
    let (ty, lo, hi) = (read_type(record.get("Of")?)?, record.get::<i64>("Lo")?, record.get::<i64>("Hi")?);
    let value_bits = ty.element_bits().min(64) - u32::from(lo < 0);
    if lo > hi || i128::from(hi) >= 1 << value_bits || i128::from(lo) < -(1 << value_bits) {
        fault!("{lo} to {hi} is not a range of {}", ty.element());
    }
    match record.get("PerLane")? {
        true if ty.is_scalable() => fault!("the lanes of an `Imm` of {ty} cannot differ, since it is scalable"),
        true if ty.bits() > 128 => fault!("an `Imm` whose lanes may differ has at most 128 bits, unlike {ty}"),
        true => Ok((ty, OperandKind::Lanes { lo, hi })),
        false => Ok((ty, OperandKind::Immediate { lo, hi })),
    }
}
