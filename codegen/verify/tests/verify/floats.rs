//! Float operations against Rust's own, and against a software implementation where Rust has no such type.

use rustc_apfloat::ieee::{BFloat, Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round, Status};
use tdgen_model::lowering::Lowerings;
use tdgen_runtime::{Assumptions, Op, Type};
use tdgen_verify::{Inputs, Meaning, Value};

use crate::{evaluate, meaning, value};

/// Checks an operation on seeded inputs. The reference gives `None` for poison, and may give any NaN.
fn check(op: Op, operands: &[Type], result: Type, reference: impl Fn(&[u128]) -> Option<u128>) {
    let (meaning, mut inputs) = (meaning(op, operands, result), Inputs::new(7));
    for _ in 0..1500 {
        let args = inputs.values(operands);
        let expected = reference(&args.iter().map(|arg| arg.lane(0).unwrap()).collect::<Vec<_>>());
        let (expected, actual) = (Value::from_lanes(result, &[expected]), meaning.evaluate(&args).unwrap());
        assert_eq!(actual[0].has_poison(), expected.has_poison(), "{op:?} {args:?} to {result}");
        assert!(meaning.allows(&args, std::slice::from_ref(&expected)), "{op:?} {args:?}: {actual:?}, not {expected}");
    }
}

macro_rules! against_rust {
    ($test:ident, $ty:expr, $float:ty) => {
        #[test]
        fn $test() {
            let read = |bits: u128| <$float>::from_bits(bits as _);
            let arithmetic: [(Op, usize, fn(&[$float]) -> $float); 9] = [
                (Op::FAdd, 2, |x| x[0] + x[1]),
                (Op::FSub, 2, |x| x[0] - x[1]),
                (Op::FMul, 2, |x| x[0] * x[1]),
                (Op::FDiv, 2, |x| x[0] / x[1]),
                (Op::FSqrt, 1, |x| x[0].sqrt()),
                (Op::Fma, 3, |x| x[0].mul_add(x[1], x[2])),
                (Op::FNeg, 1, |x| -x[0]),
                (Op::FAbs, 1, |x| x[0].abs()),
                (Op::FCopySign, 2, |x| x[0].copysign(x[1])),
            ];
            for (op, count, compute) in arithmetic {
                let reference =
                    |x: &[u128]| Some(compute(&x.iter().map(|&x| read(x)).collect::<Vec<_>>()).to_bits().into());
                check(op, &vec![$ty; count], $ty, reference);
            }
            let comparisons: [(Op, fn($float, $float) -> bool); 8] = [
                (Op::FCmpOeq, |a, b| a == b),
                (Op::FCmpUne, |a, b| a != b),
                (Op::FCmpOlt, |a, b| a < b),
                (Op::FCmpOle, |a, b| a <= b),
                (Op::FCmpOgt, |a, b| a > b),
                (Op::FCmpOge, |a, b| a >= b),
                (Op::FCmpOrd, |a, b| a.partial_cmp(&b).is_some()),
                (Op::FCmpUno, |a, b| a.partial_cmp(&b).is_none()),
            ];
            for (op, compare) in comparisons {
                check(op, &[$ty; 2], Type::I1, |x| Some(compare(read(x[0]), read(x[1])).into()));
            }
            let extremes = [
                ([Op::FMinimum, Op::FMinimumNum, Op::FMinNum], std::cmp::Ordering::Less),
                ([Op::FMaximum, Op::FMaximumNum, Op::FMaxNum], std::cmp::Ordering::Greater),
            ];
            for (ops, order) in extremes {
                for (op, keeps_nan) in ops.into_iter().zip([true, false, false]) {
                    check(op, &[$ty; 2], $ty, |x| {
                        let (a, b) = (read(x[0]), read(x[1]));
                        let takes_a =
                            if a.is_nan() != b.is_nan() { a.is_nan() == keeps_nan } else { a.total_cmp(&b) == order };
                        Some(x[usize::from(!takes_a)])
                    });
                }
            }
            check(Op::SiToFp, &[Type::I64], $ty, |x| Some((x[0] as i64 as $float).to_bits().into()));
            check(Op::UiToFp, &[Type::I128], $ty, |x| Some((x[0] as $float).to_bits().into()));
            let whole = |x: &[u128]| Some(read(x[0])).filter(|x| !x.is_nan()).map(|x| x as i128);
            check(Op::FpToSi, &[$ty], Type::I32, |x| Some(i32::try_from(whole(x)?).ok()? as u128));
            check(Op::FpToUi, &[$ty], Type::I64, |x| Some(u64::try_from(whole(x)?).ok()?.into()));
        }
    };
}

against_rust!(f32_is_rusts, Type::F32, f32);
against_rust!(f64_is_rusts, Type::F64, f64);

#[test]
fn conversions_between_f32_and_f64_are_rusts() {
    check(Op::FpExt, &[Type::F32], Type::F64, |x| Some(f64::from(f32::from_bits(x[0] as u32)).to_bits().into()));
    check(Op::FpTrunc, &[Type::F64], Type::F32, |x| Some((f64::from_bits(x[0] as u64) as f32).to_bits().into()));
}

fn against_software<F: Float>(ty: Type) {
    let read = F::from_bits;
    check(Op::FAdd, &[ty; 2], ty, |x| Some((read(x[0]) + read(x[1])).value.to_bits()));
    check(Op::FSub, &[ty; 2], ty, |x| Some((read(x[0]) - read(x[1])).value.to_bits()));
    check(Op::FMul, &[ty; 2], ty, |x| Some((read(x[0]) * read(x[1])).value.to_bits()));
    check(Op::FDiv, &[ty; 2], ty, |x| Some((read(x[0]) / read(x[1])).value.to_bits()));
    check(Op::Fma, &[ty; 3], ty, |x| Some(read(x[0]).mul_add(read(x[1]), read(x[2])).value.to_bits()));
    check(Op::FCmpOle, &[ty; 2], Type::I1, |x| Some((read(x[0]) <= read(x[1])).into()));
    check(Op::SiToFp, &[Type::I128], ty, |x| Some(F::from_i128(x[0] as i128).value.to_bits()));
    check(Op::UiToFp, &[Type::I16], ty, |x| Some(F::from_u128(x[0]).value.to_bits()));
    check(Op::FpToSi, &[ty], Type::I16, |x| {
        let whole = read(x[0]).to_i128_r(128, Round::TowardZero, &mut false);
        i16::try_from(whole.value).ok().filter(|_| whole.status != Status::INVALID_OP).map(|whole| whole as u128)
    });
}

fn converts<Narrow: FloatConvert<Wide>, Wide: FloatConvert<Narrow>>(narrow: Type, wide: Type) {
    check(Op::FpExt, &[narrow], wide, |x| Some(Narrow::from_bits(x[0]).convert(&mut false).value.to_bits()));
    check(Op::FpTrunc, &[wide], narrow, |x| Some(Wide::from_bits(x[0]).convert(&mut false).value.to_bits()));
}

#[test]
fn the_other_formats_agree_with_apfloat() {
    against_software::<Half>(Type::F16);
    against_software::<BFloat>(Type::BF16);
    against_software::<Quad>(Type::F128);
    converts::<Half, Single>(Type::F16, Type::F32);
    converts::<BFloat, Single>(Type::BF16, Type::F32);
    converts::<Half, Double>(Type::F16, Type::F64);
    converts::<Double, Quad>(Type::F64, Type::F128);
}

#[test]
fn a_square_root_of_an_f128_rounds_to_that_of_an_f64() {
    let convert = |op, value, ty| evaluate(op, &[value], ty).unwrap();
    let root = convert(Op::FSqrt, value("f128 40000000000000000000000000000000"), Type::F128);
    assert_eq!(root, value("f128 3fff6a09e667f3bcc908b2fb1366ea95"));
    check(Op::FSqrt, &[Type::F64], Type::F64, |x| {
        let wide = convert(Op::FpExt, Value::from_lanes(Type::F64, &[Some(x[0])]), Type::F128);
        convert(Op::FpTrunc, convert(Op::FSqrt, wide, Type::F128), Type::F64).lane(0)
    });
}

#[test]
fn wide_integers_convert_as_narrow_ones_do() {
    let wide = Type::int(200).unwrap();
    let convert = |op, value, ty| evaluate(op, &[value], ty).unwrap();
    check(Op::SiToFp, &[Type::I64], Type::F32, |x| {
        let number = convert(Op::SExt, Value::from_lanes(Type::I64, &[Some(x[0])]), wide);
        convert(Op::SiToFp, number, Type::F32).lane(0)
    });
    let least = convert(Op::FpToSi, value("f64 cc60000000000000"), wide);
    assert_eq!(least.to_string(), format!("8{:049}", 0));
    assert!(convert(Op::FpToSi, value("f64 4c60000000000000"), wide).has_poison());
    assert_eq!(convert(Op::FpToUi, value("f64 4c60000000000000"), wide), least);
}

#[test]
fn each_choice_is_allowed_and_nothing_else() {
    let none = Assumptions::NONE;
    let candidates = ["0000", "8000", "3c00", "7c01", "7e01", "7e00", "poison"];
    for (op, assumes, a, b, expected) in [
        (Op::FMinimum, none, "0000", "8000", "8000"),
        (Op::FMinimum, Assumptions::NO_SIGNED_ZEROS, "0000", "3c00", "0000 8000"),
        (Op::FMinimum, none, "7c01", "3c00", "7c01 7e01"),
        (Op::FMinimum, none, "3c00", "7e01", "7e01"),
        (Op::FMinimum, Assumptions::ANY_NAN, "3c00", "7e01", "7c01 7e01 7e00"),
        (Op::FMinimum, Assumptions::NO_NANS, "3c00", "7e01", "0000 8000 3c00 7c01 7e01 7e00 poison"),
        (Op::FMinimumNum, Assumptions::ANY_NAN, "7c01", "3c00", "3c00"),
        (Op::FMaxNum, none, "8000", "0000", "0000 8000"),
        (Op::FMaxNum, none, "0000", "0000", "0000"),
        (Op::FMinNum, none, "7c01", "3c00", "3c00 7c01 7e01"),
        (Op::FMinNum, none, "7e01", "3c00", "3c00"),
        (Op::FAdd, none, "7c00", "fc00", "7c01 7e01 7e00"),
        (Op::FMul, Assumptions::NO_DENORMALS, "0400", "3c00", ""),
        (Op::FMul, Assumptions::NO_DENORMALS, "0400", "3bff", "0000 8000 3c00 7c01 7e01 7e00 poison"),
        (Op::FMul, Assumptions::NO_DENORMALS, "0400", "3800", "0000 8000 3c00 7c01 7e01 7e00 poison"),
    ] {
        let meaning = Meaning::operation(&Lowerings::default(), op, &[Type::F16; 2], Type::F16, assumes);
        let half = |lane| Value::parse(Type::F16, lane).unwrap();
        let (args, mut inputs) = ([a, b].map(half), Inputs::new(0));
        let allowed: Vec<_> = candidates.into_iter().filter(|lane| meaning.allows(&args, &[half(lane)])).collect();
        assert_eq!(allowed.join(" "), expected, "{op:?} {a} {b} assuming {assumes}");
        assert!((0..50).all(|_| meaning.allows(&args, &meaning.evaluate_any(&args, &mut inputs).unwrap())));
    }
}
