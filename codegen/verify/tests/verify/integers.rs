//! Integer operations against Rust's own.

use tdgen_runtime::{Op, OpShape, Type};
use tdgen_verify::{Inputs, Value};

use crate::{evaluate, meaning};

fn integer_operations(ty: Type) -> impl Iterator<Item = (Op, Vec<Type>, Type)> {
    Op::ALL.iter().filter_map(move |&op| match op.shape() {
        OpShape::IntUnary => Some((op, vec![ty], ty)),
        OpShape::IntBinary => Some((op, vec![ty; 2], ty)),
        OpShape::IntCompare => Some((op, vec![ty; 2], Type::I1)),
        _ => None,
    })
}

/// What Rust computes: `Err` for undefined behaviour, and `Ok(None)` for poison.
macro_rules! in_rust {
    ($unsigned:ty, $signed:ty) => {
        |op: Op, a: u128, b: u128| -> Result<Option<u128>, ()> {
            let (a, b, x, y) = (a as $unsigned, b as $unsigned, a as $signed, b as $signed);
            let count = u32::try_from(u128::from(b)).unwrap_or(u32::MAX);
            let (sign, high) = (<$signed>::MIN as $unsigned, a.carrying_mul(b, 0).1);
            let signed_high = high.wrapping_sub(if x < 0 { b } else { 0 }).wrapping_sub(if y < 0 { a } else { 0 });
            let defined = match op {
                Op::Shl => return Ok(a.checked_shl(count).map(u128::from)),
                Op::LShr => return Ok(a.checked_shr(count).map(u128::from)),
                Op::AShr => return Ok(x.checked_shr(count).map(|x| (x as $unsigned).into())),
                Op::Add => a.wrapping_add(b),
                Op::Sub => a.wrapping_sub(b),
                Op::Mul => a.wrapping_mul(b),
                Op::UMulH => high,
                Op::SMulH => signed_high,
                Op::UDiv => a.checked_div(b).ok_or(())?,
                Op::URem => a.checked_rem(b).ok_or(())?,
                Op::SDiv => x.checked_div(y).ok_or(())? as _,
                Op::SRem => x.checked_rem(y).ok_or(())? as _,
                Op::And => a & b,
                Op::Or => a | b,
                Op::Xor => a ^ b,
                Op::RotL => a.rotate_left(b as u32),
                Op::RotR => a.rotate_right(b as u32),
                Op::SMin => x.min(y) as _,
                Op::SMax => x.max(y) as _,
                Op::UMin => a.min(b),
                Op::UMax => a.max(b),
                Op::SAddSat => x.saturating_add(y) as _,
                Op::SSubSat => x.saturating_sub(y) as _,
                Op::UAddSat => a.saturating_add(b),
                Op::USubSat => a.saturating_sub(b),
                Op::Abs => x.unsigned_abs(),
                Op::Ctpop => a.count_ones() as _,
                Op::Ctlz => a.leading_zeros() as _,
                Op::Cttz => a.trailing_zeros() as _,
                Op::BSwap => a.swap_bytes(),
                Op::BitReverse => a.reverse_bits(),
                Op::ICmpEq => (a == b).into(),
                Op::ICmpNe => (a != b).into(),
                Op::ICmpSlt => (x < y).into(),
                Op::ICmpSle => (x <= y).into(),
                Op::ICmpSgt => (x > y).into(),
                Op::ICmpSge => (x >= y).into(),
                Op::ICmpUlt => (a < b).into(),
                Op::ICmpUle => (a <= b).into(),
                Op::ICmpUgt => (a > b).into(),
                Op::ICmpUge => (a >= b).into(),
                Op::AndNot => a & !b,
                Op::UAvgFloor => a.midpoint(b),
                Op::UAvgCeil => !(!a).midpoint(!b),
                Op::SAvgFloor => (a ^ sign).midpoint(b ^ sign) ^ sign,
                Op::SAvgCeil => (a ^ !sign).midpoint(b ^ !sign) ^ !sign,
                Op::SAbd => x.abs_diff(y),
                Op::UAbd => a.abs_diff(b),
                Op::SAddOverflow => x.overflowing_add(y).1.into(),
                Op::UAddOverflow => a.overflowing_add(b).1.into(),
                Op::SSubOverflow => x.overflowing_sub(y).1.into(),
                Op::USubOverflow => a.overflowing_sub(b).1.into(),
                Op::SMulOverflow => x.overflowing_mul(y).1.into(),
                Op::UMulOverflow => a.overflowing_mul(b).1.into(),
                Op::SMulFraction if (a, b) == (sign, sign) => !sign,
                Op::SMulFraction => {
                    let (top, low) = (<$unsigned>::BITS - 1, a.wrapping_mul(b));
                    (signed_high << 1 | low >> top).wrapping_add(low >> (top - 1) & 1)
                }
                _ => unreachable!(),
            };
            Ok(Some(defined.into()))
        }
    };
}

#[test]
fn each_operation_is_rusts() {
    type Reference = fn(Op, u128, u128) -> Result<Option<u128>, ()>;
    let references: [(Type, Reference); 5] = [
        (Type::I8, in_rust!(u8, i8)),
        (Type::I16, in_rust!(u16, i16)),
        (Type::I32, in_rust!(u32, i32)),
        (Type::I64, in_rust!(u64, i64)),
        (Type::I128, in_rust!(u128, i128)),
    ];
    let mut inputs = Inputs::new(1);
    for (ty, in_rust) in references {
        for (op, operands, result) in integer_operations(ty) {
            let meaning = meaning(op, &operands, result);
            for _ in 0..400 {
                let args = inputs.values(&operands);
                let expected = in_rust(op, args[0].lane(0).unwrap(), args.last().unwrap().lane(0).unwrap());
                assert_eq!(
                    meaning.evaluate(&args).map(|all| all[0].lane(0)).map_err(drop),
                    expected,
                    "{op:?} {args:?}"
                );
            }
        }
    }
}

#[test]
fn wide_integers_agree_with_narrow_ones() {
    let mut inputs = Inputs::new(2);
    for wide in [136, 8192].map(|bits| Type::int(bits).unwrap()) {
        let apply = |op, args: &[Value]| evaluate(op, args, args[0].ty()).unwrap();
        let spare = Value::constant(wide, &[i64::from(wide.bits()) - 64]);
        for (op, operands, result) in integer_operations(Type::I64).filter(|(op, ..)| op.integer().is_some()) {
            // Each operation is the narrow one on operands that are extended, or else moved to the top.
            let (extension, raises_operands, lowers_result) = match op {
                Op::RotL | Op::RotR => continue,
                Op::SAddSat | Op::SSubSat | Op::UAddSat | Op::USubSat | Op::SMulH | Op::UMulH => (Op::ZExt, true, true),
                Op::Ctlz => (Op::ZExt, true, false),
                Op::BSwap | Op::BitReverse => (Op::ZExt, false, true),
                Op::UDiv | Op::URem | Op::LShr | Op::Ctpop => (Op::ZExt, false, false),
                _ => (Op::SExt, false, false),
            };
            for _ in 0..20 {
                let args = inputs.values(&operands);
                let Some(expected) = evaluate(op, &args, result).ok().and_then(|value| value.lane(0)) else { continue };
                let widen = |arg: &Value| {
                    let arg = evaluate(extension, std::slice::from_ref(arg), wide).unwrap();
                    if raises_operands { apply(Op::Shl, &[arg, spare.clone()]) } else { arg }
                };
                let wide_args: Vec<_> = args.iter().map(widen).collect();
                let actual = evaluate(op, &wide_args, if result == Type::I1 { result } else { wide }).unwrap();
                let actual = if lowers_result { apply(Op::LShr, &[actual, spare.clone()]) } else { actual };
                let expected =
                    if matches!(op, Op::Ctlz | Op::Cttz) && expected == 64 { wide.bits().into() } else { expected };
                assert_eq!(actual.bits_at(0, result).lane(0), Some(expected), "{op:?} {args:?} in {wide}");
            }
        }
        let (one, count) = (Value::constant(wide, &[1]), Value::constant(wide, &[i64::from(wide.bits()) + 1]));
        assert_eq!(apply(Op::RotL, &[one.clone(), count.clone()]), Value::constant(wide, &[2]));
        assert_eq!(apply(Op::RotR, &[one.clone(), count.clone()]), apply(Op::BitReverse, std::slice::from_ref(&one)));
        assert!(apply(Op::Shl, &[one, count]).has_poison());
    }
}
