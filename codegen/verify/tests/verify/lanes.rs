//! Poison, undefined behaviour, the operations across lanes, and the forms of a value.

use tdgen_runtime::{Op, Type};
use tdgen_verify::{Inputs, Meaning, Value};

use crate::{evaluate, value};

#[test]
fn lanes_and_poison_go_where_they_should() {
    for (op, args, expected) in [
        (Op::Add, "v2i8 01,poison; v2i8 02,03", "v2i8 03,poison"),
        (Op::Select, "v3i1 1,0,poison; v3i8 01,poison,03; v3i8 poison,05,06", "v3i8 01,05,poison"),
        (Op::Freeze, "v2i8 01,poison", "v2i8 01,00"),
        (Op::Bitcast, "v4i8 01,02,03,poison", "v2i16 0201,poison"),
        (Op::Bitcast, "v2i12 321,654", "v3i8 21,43,65"),
        (Op::Concat, "i4 1; i8 32", "i12 321"),
        (Op::Concat, "v1i8 01; v2i8 poison,03", "v3i8 01,poison,03"),
        (Op::Splat, "i8 07", "v2i8 07,07"),
        (Op::BuildVector, "i8 07; i8 poison", "v2i8 07,poison"),
        (Op::InsertLane, "v2i8 poison,02; i8 09; i32 0", "v2i8 09,02"),
        (Op::InsertLane, "v2i8 01,02; i8 09; i32 2", "v2i8 poison,poison"),
        (Op::ExtractLane, "v2i8 poison,02; i1 1", "i8 02"),
        (Op::ExtractLane, "v2i8 01,02; i128 10000000000000000", "i8 poison"),
        (Op::Swizzle, "v3i8 01,02,03; v3i8 02,03,poison", "v3i8 03,00,poison"),
        (Op::Shuffle, "v2i8 01,02; v2i8 03,04; v2i8 03,00", "v2i8 04,01"),
        (Op::ReduceAdd, "v3i8 ff,02,03", "i8 04"),
        (Op::ReduceUMin, "v3i8 ff,00,poison", "i8 poison"),
        (Op::ReduceFMinimum, "v3f16 0000,8000,3c00", "f16 8000"),
        (Op::ReduceFMinimum, "v3f16 0000,7c01,7e02", "f16 7e01"),
    ] {
        let args: Vec<_> = args.split("; ").map(value).collect();
        assert_eq!(format!("{:?}", evaluate(op, &args, value(expected).ty()).unwrap()), expected, "{op:?} {args:?}");
    }
    let shuffle = Meaning::shuffle(value("v2i8 00,00").ty(), &[Some(2), None, Some(1)]);
    assert_eq!(shuffle.evaluate(&[value("v2i8 01,02"), value("v2i8 03,04")]).unwrap(), [value("v3i8 03,poison,02")]);
}

#[test]
fn a_division_is_undefined_if_any_lane_may_be() {
    let is_undefined = |op, a, b| evaluate(op, &[value(a), value(b)], value(a).ty()).is_err();
    assert!(is_undefined(Op::UDiv, "v2i8 01,01", "v2i8 01,00"));
    assert!(is_undefined(Op::URem, "v2i8 01,01", "v2i8 poison,01"));
    assert!(is_undefined(Op::SRem, "i8 poison", "i8 ff"));
    assert!(!is_undefined(Op::SDiv, "i8 poison", "i8 02"));
}

#[test]
fn values_survive_text_and_bytes() {
    let mut inputs = Inputs::new(3);
    for ty in ["i1", "v5i3", "v3f16", "f128", "v2i129", "i8192"].map(|name| name.parse::<Type>().unwrap()) {
        for value in inputs.values(&[ty; 8]) {
            assert_eq!(Value::parse(ty, &value.to_string()).unwrap(), value);
            assert_eq!(Value::from_le_bytes(ty, &value.to_le_bytes()), value);
        }
    }
    assert_eq!(value("v2i16 0102,0304").to_le_bytes(), [2, 1, 4, 3]);
}

#[test]
fn bad_text_is_explained() {
    let error = |text| Value::parse(value("v2i8 00,00").ty(), text).unwrap_err().to_string();
    assert_eq!(error("01"), "v2i8 has 2 lanes, but `01` has 1");
    assert_eq!(error("01,zz"), "`zz` is neither hex digits nor `poison`");
    assert_eq!(error("01,100"), "`100` does not fit in i8");
}
