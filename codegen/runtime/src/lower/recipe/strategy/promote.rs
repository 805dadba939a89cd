//! An integer operation in wider lanes, with the extension that each operand needs.

use alloc::vec::Vec;

use crate::lower::ir::key::Key;
use crate::lower::ir::stop::Stop;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::op::facts::{Fill, Widening};
use crate::{Assumptions, Op, Role, Type};

pub(super) fn widen(e: &Emitter<'_, '_>, value: &Value, fill: Fill, lane: Type) -> Emitted {
    match fill {
        Fill::Any => e.any_extend(value, lane),
        Fill::Sign => e.convert(Op::SExt, value, lane),
        Fill::Zeros => e.convert(Op::ZExt, value, lane),
    }
}

pub(super) fn promote(e: &Emitter<'_, '_>, key: &Key, args: &[Value], lane: Type) -> Emitted {
    use Fill::*;
    use Op::*;
    let (op, wide) = (key.op, key.ty().with_element(lane));
    let (width, spare) = (key.ty().element_bits(), lane.bits() - key.ty().element_bits());
    let operand = |position: usize, fill| widen(e, &args[position], fill, lane);

    let result = match op.row().widening {
        Widening::Never => return Err(Stop::Mismatch),
        Widening::By(fill) if op.is_comparison() => return e.binary(op, &operand(0, fill)?, &operand(1, fill)?),
        Widening::By(fill) => {
            let widened = |(at, &role)| if role == Role::Same { operand(at, fill) } else { Ok(args[at].clone()) };
            let args: Vec<Value> = op.operand_roles().iter().enumerate().map(widened).collect::<Emitted<_>>()?;
            e.apply(op, &args.iter().collect::<Vec<_>>(), wide, Assumptions::NONE)?
        }
        Widening::Shift(fill) => e.binary(op, &operand(0, fill)?, &operand(1, Zeros)?)?,
        Widening::LeadingZeros => e.binary_with_number(Sub, &e.unary(op, &operand(0, Zeros)?)?, spare)?,
        Widening::TrailingZeros => e.unary(op, &e.binary(Or, &operand(0, Any)?, &e.ones(wide, width, 1)?)?)?,
        Widening::Reversal => e.binary_with_number(LShr, &e.unary(op, &operand(0, Any)?)?, spare)?,
        Widening::Clamped(fill, exact) => {
            let exact = e.binary(exact, &operand(0, fill)?, &operand(1, fill)?)?;
            if fill == Sign {
                let (least, greatest) = (e.ones(wide, width - 1, spare + 1)?, e.ones(wide, 0, width - 1)?);
                e.binary(SMax, &e.binary(SMin, &exact, &greatest)?, &least)?
            } else {
                e.binary(UMin, &exact, &e.ones(wide, 0, width)?)?
            }
        }
        Widening::HighProduct(fill) if spare >= width => {
            e.binary_with_number(LShr, &e.binary(Mul, &operand(0, fill)?, &operand(1, fill)?)?, width)?
        }
        Widening::HighProduct(fill) => {
            e.binary(op, &e.binary_with_number(Shl, &operand(0, Any)?, spare)?, &operand(1, fill)?)?
        }
        Widening::Rotation => {
            let count = if width.is_power_of_two() {
                e.binary_with_number(And, &operand(1, Any)?, width - 1)?
            } else {
                e.binary_with_number(URem, &operand(1, Zeros)?, width)?
            };
            // The rest may be the whole width, which the wider lanes can be shifted by.
            let rest = e.binary(Sub, &e.constant(wide, width)?, &count)?;
            let (value, (left, right)) = (operand(0, Zeros)?, if op == RotL { (count, rest) } else { (rest, count) });
            e.binary(Or, &e.binary(Shl, &value, &left)?, &e.binary(LShr, &value, &right)?)?
        }
    };
    e.convert(Trunc, &result, key.result)
}
