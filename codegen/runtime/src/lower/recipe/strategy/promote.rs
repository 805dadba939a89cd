//! An integer operation in wider lanes, with the extension that each operand needs.

use crate::lower::ir::key::Key;
use crate::lower::ir::value::Value;
use crate::lower::recipe::emitter::{Emitted, Emitter};
use crate::{Op, Type};

pub(super) fn promote(e: &Emitter<'_, '_>, key: &Key, args: &[Value], lane: Type) -> Emitted {
    use Op::*;
    let (op, wide) = (key.op, key.ty().with_element(lane));
    let (width, spare) = (key.ty().element_bits(), lane.bits() - key.ty().element_bits());
    let any = |operand: usize| e.any_extend(&args[operand], wide);
    let zext = |operand: usize| e.convert(ZExt, &args[operand], wide);
    let sext = |operand: usize| e.convert(SExt, &args[operand], wide);

    let result = match op {
        ICmpSlt | ICmpSle | ICmpSgt | ICmpSge => return e.binary(op, &sext(0)?, &sext(1)?),
        _ if op.is_comparison() => return e.binary(op, &zext(0)?, &zext(1)?),
        Add | Sub | Mul | And | Or | Xor => e.binary(op, &any(0)?, &any(1)?)?,
        SDiv | SRem | SMin | SMax => e.binary(op, &sext(0)?, &sext(1)?)?,
        UDiv | URem | UMin | UMax | USubSat | LShr => e.binary(op, &zext(0)?, &zext(1)?)?,
        Shl => e.binary(op, &any(0)?, &zext(1)?)?,
        AShr => e.binary(op, &sext(0)?, &zext(1)?)?,
        Select => e.select(&args[0], &any(1)?, &any(2)?)?,
        Abs => e.unary(op, &sext(0)?)?,
        Ctpop => e.unary(op, &zext(0)?)?,
        Ctlz => e.binary_with_number(Sub, &e.unary(op, &zext(0)?)?, spare)?,
        Cttz => e.unary(op, &e.binary(Or, &any(0)?, &e.ones(wide, width, 1)?)?)?,
        BSwap | BitReverse => e.binary_with_number(LShr, &e.unary(op, &any(0)?)?, spare)?,
        UAddSat => e.binary(UMin, &e.binary(Add, &zext(0)?, &zext(1)?)?, &e.ones(wide, 0, width)?)?,
        SAddSat | SSubSat => {
            let exact = e.binary(if op == SAddSat { Add } else { Sub }, &sext(0)?, &sext(1)?)?;
            let (least, greatest) = (e.ones(wide, width - 1, spare + 1)?, e.ones(wide, 0, width - 1)?);
            e.binary(SMax, &e.binary(SMin, &exact, &greatest)?, &least)?
        }
        SMulH | UMulH => {
            let extend = |operand| if op == SMulH { sext(operand) } else { zext(operand) };
            if spare >= width {
                e.binary_with_number(LShr, &e.binary(Mul, &extend(0)?, &extend(1)?)?, width)?
            } else {
                e.binary(op, &e.binary_with_number(Shl, &any(0)?, spare)?, &extend(1)?)?
            }
        }
        RotL | RotR => {
            let count = if width.is_power_of_two() {
                e.binary_with_number(And, &any(1)?, width - 1)?
            } else {
                e.binary_with_number(URem, &zext(1)?, width)?
            };
            // The rest may be the whole width, which the wider lanes can be shifted by.
            let rest = e.binary(Sub, &e.constant(wide, width)?, &count)?;
            let (left, right) = if op == RotL { (count, rest) } else { (rest, count) };
            e.binary(Or, &e.binary(Shl, &zext(0)?, &left)?, &e.binary(LShr, &zext(0)?, &right)?)?
        }
        _ => unreachable!("only integer operations are promoted"),
    };
    e.convert(Trunc, &result, key.result)
}
