//! Roundings and derived operations, against Rust's own or against answers that were worked out from their
//! descriptions.

use tdgen_runtime::{Op, Role, Type};
use tdgen_verify::{Inputs, Value};

use crate::{evaluate, meaning, value};

#[test]
fn roundings_and_saturating_conversions_are_rusts() {
    type Reference = fn(f64) -> u128;
    let references: [(Op, Type, Reference); 11] = [
        (Op::FFloor, Type::F64, |x| x.floor().to_bits().into()),
        (Op::FCeil, Type::F64, |x| x.ceil().to_bits().into()),
        (Op::FTrunc, Type::F64, |x| x.trunc().to_bits().into()),
        (Op::FRound, Type::F64, |x| x.round().to_bits().into()),
        (Op::FRoundEven, Type::F64, |x| x.round_ties_even().to_bits().into()),
        (Op::FpToSiSat, Type::I8, |x| (x as i8).cast_unsigned().into()),
        (Op::FpToSiSat, Type::I64, |x| (x as i64).cast_unsigned().into()),
        (Op::FpToSiSat, Type::I128, |x| (x as i128).cast_unsigned()),
        (Op::FpToUiSat, Type::I8, |x| (x as u8).into()),
        (Op::FpToUiSat, Type::I64, |x| (x as u64).into()),
        (Op::FpToUiSat, Type::I128, |x| x as u128),
    ];
    let mut inputs = Inputs::new(1);
    for (op, result, in_rust) in references {
        let meaning = meaning(op, &[Type::F64], result);
        let quarters = (-1100..1100).map(|count| f64::from(count) / 4.0);
        let random = (0..1000).map(|_| f64::from_bits(inputs.value(Type::F64).lane(0).unwrap() as u64));
        for x in quarters.chain(random) {
            let [operand, expected] = [(Type::F64, x.to_bits().into()), (result, in_rust(x))]
                .map(|(ty, bits)| [Value::from_lanes(ty, &[Some(bits)])]);
            assert!(meaning.allows(&operand, &expected), "{op:?} of {x:e} to {result}");
            assert!(!meaning.evaluate(&operand).unwrap()[0].has_poison(), "{op:?} of {x:e} to {result}");
        }
    }
}

#[test]
fn unordered_comparisons_are_rusts() {
    use std::cmp::Ordering::*;
    let holds_on = [
        (Op::FCmpOne, [Some(Less), Some(Greater), Some(Greater)]),
        (Op::FCmpUeq, [None, Some(Equal), None]),
        (Op::FCmpUlt, [None, Some(Less), None]),
        (Op::FCmpUle, [None, Some(Less), Some(Equal)]),
        (Op::FCmpUgt, [None, Some(Greater), None]),
        (Op::FCmpUge, [None, Some(Greater), Some(Equal)]),
    ];
    let numbers = [f32::NAN, -0.0, 0.0, 1.0, f32::NEG_INFINITY];
    for (op, orders) in holds_on {
        for (a, b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
            let operands = [a, b].map(|x| Value::from_lanes(Type::F32, &[Some(x.to_bits().into())]));
            let holds = evaluate(op, &operands, Type::I1).unwrap().lane(0) == Some(1);
            assert_eq!(holds, orders.contains(&a.partial_cmp(b)), "{op:?} {a} {b}");
        }
    }
}

#[test]
fn examples_have_their_answers() {
    let examples: &[(Op, &[&str], &str)] = &[
        (Op::BitSelect, &["i8 f0", "i8 12", "i8 34"], "i8 14"),
        (Op::FShl, &["i8 81", "i8 f0", "i8 0b"], "i8 0f"),
        (Op::FShl, &["i7 41", "i7 70", "i7 07"], "i7 41"),
        (Op::FShl, &["i1 1", "i1 0", "i1 1"], "i1 1"),
        (Op::FShr, &["i8 81", "i8 f0", "i8 0b"], "i8 3e"),
        (Op::AShrScalar, &["v2i8 80,7f", "i32 109"], "v2i8 c0,3f"),
        (Op::TruncSSat, &["v3i16 ff00,0100,fffe"], "v3i8 80,7f,fe"),
        (Op::TruncUSat, &["v2i16 ff00,00fe"], "v2i8 ff,fe"),
        (Op::TruncSSatU, &["v3i16 ff00,0100,00fe"], "v3i8 00,ff,fe"),
        (Op::NarrowSSat, &["v2i16 0001,0100", "v2i16 8000,ffff"], "v4i8 01,7f,80,ff"),
        (Op::SMulWide, &["i8 80", "i8 02"], "i16 ff00"),
        (Op::UMulHigh, &["v4i8 01,02,ff,04", "v4i8 01,01,ff,02"], "v2i16 fe01,0008"),
        (Op::SAddPairs, &["v4i8 80,80,7f,01"], "v2i16 ff00,0080"),
        (Op::SDot2Add, &["v2i8 ff,02", "v2i8 03,04", "v1i16 0010"], "v1i16 0015"),
        (Op::SDot4Add, &["v4i8 ff,02,00,01", "v4i8 ff,fe,09,01", "v1i32 10"], "v1i32 0e"),
        (Op::UDot4Add, &["v4i8 ff,02,00,01", "v4i8 ff,fe,09,01", "v1i32 10"], "v1i32 1000e"),
        (Op::USDot4Add, &["v4i8 ff,02,00,01", "v4i8 ff,fe,09,01", "v1i32 10"], "v1i32 ffffff0e"),
        (Op::BitMask, &["v3i8 80,7f,ff"], "i32 5"),
        (Op::AnyTrue, &["v2i8 00,40"], "i32 1"),
        (Op::AllTrue, &["v2i8 00,40"], "i32 0"),
        // Lane by lane from the first: the large number swallows the 1 before the last lane cancels it.
        (Op::ReduceFAdd, &["v3f32 4c000000,3f800000,cc000000"], "f32 0"),
        (Op::ReduceFMaximum, &["v2f32 80000000,00000000"], "f32 0"),
    ];
    for &(op, operands, answer) in examples {
        let (operands, answer): (Vec<_>, _) = (operands.iter().map(|text| value(text)).collect(), value(answer));
        assert_eq!(evaluate(op, &operands, answer.ty()).unwrap(), answer, "{op:?}");
    }
}

#[test]
fn no_definition_makes_poison_of_its_own() {
    let elements = ["i1", "i2", "i7", "i8", "i32", "i65", "i128", "f16", "bf16", "f32", "f64", "f128"];
    let elements = elements.map(|name| name.parse::<Type>().unwrap());
    let mut inputs = Inputs::new(2);
    for &op in Op::DERIVED.iter().filter(|op| op.index_operand().is_none()) {
        let mut tried = 0;
        for ty in
            elements.into_iter().flat_map(|element| [element, element.vector(4).unwrap()]).filter(|&ty| op.suits(ty))
        {
            let operands: Vec<_> = op.operand_roles().iter().filter_map(|&role| Role::of(role, ty)).collect();
            let results =
                op.result_role().of(ty).map_or(elements.map(|lane| ty.with_element(lane)).into(), |one| vec![one]);
            for result in results.into_iter().filter(|&result| op.accepts(&operands, result)) {
                let meaning = meaning(op, &operands, result);
                for values in (0..10).map(|_| inputs.values(&operands)) {
                    let given = meaning.evaluate(&values).unwrap().remove(0);
                    assert!(given.ty() == result && !given.has_poison(), "{op:?} of {values:?} is {given:?}");
                    tried += 1;
                }
            }
        }
        assert!(tried > 0, "{op:?}");
    }
}
