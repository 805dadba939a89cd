use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::*;
use crate::ParseTypeError;

/// Padding, 13 splits, scalarizing, then a promotion, 13 expansions and a last promotion.
const MAX_STEPS: usize = 30;

fn ty(name: &str) -> Type {
    name.parse().unwrap()
}

fn declare<T: Copy>(entries: impl IntoIterator<Item = (Type, T)>) -> Vec<Declared<T>> {
    let mut declared: Vec<_> = entries.into_iter().map(|(ty, value)| Declared { ty, guard: 0, value }).collect();
    declared.sort_by_key(|entry| entry.ty);
    declared
}

fn with_legalizer(legal: &[Type], preferences: &[(Type, Preference)], check: impl FnOnce(&Legalizer<'_>)) {
    let tables = TypeTables {
        guards: &[ConditionId::ALWAYS],
        class_bits: &[128],
        legal: &declare(legal.iter().map(|&ty| (ty, ClassId(0)))),
        preferences: &declare(preferences.iter().copied()),
        ..TypeTables::default()
    };
    check(&Legalizer::new(&tables, |_| true));
}

/// Checks rows of type, action, next type, register count and register type.
#[track_caller]
fn check(legal: &str, preferences: &[(&str, Preference)], rows: &[&str]) {
    let legal: Vec<Type> = legal.split(' ').map(ty).collect();
    let preferences: Vec<_> = preferences.iter().map(|&(name, preference)| (ty(name), preference)).collect();
    with_legalizer(&legal, &preferences, |legalizer| {
        for row in rows {
            let name = row.split(' ').next().unwrap();
            let Legalization { action, next, register_count, register_type } = legalizer.legalize(ty(name)).unwrap();
            assert_eq!(format!("{name} {action} {next} {register_count} {register_type}"), *row);
        }
    });
}

#[test]
fn halves_follow_their_preference() {
    check("i32 f32", &[], &["f16 soft-promote-half f32 1 i32", "bf16 soft-promote-half f32 1 f32"]);
    check("i32 f32", &[("f16", Preference::SoftPromoteInFloatRegister)], &["f16 soft-promote-half f32 1 f32"]);
    check("i32 f32", &[("f16", Preference::Promote)], &["f16 promote-float f32 1 f32"]);
    check("i32 f32", &[("f16", Preference::Soften)], &["f16 soften-float i16 1 i32"]);
    check("i8", &[("f16", Preference::Promote)], &["f16 promote-float f32 4 i8"]);
}

#[test]
fn a_preference_that_cannot_apply_falls_back() {
    check("i32 v4i16", &[("v4f16", Preference::Soften)], &["v4f16 soften-float v4i16 1 v4i16"]);
    check("i32 v8f16", &[("v4f16", Preference::Soften)], &["v4f16 widen-vector v8f16 1 v8f16"]);
    check("i32 v4i32", &[("v4i8", Preference::Widen)], &["v4i8 split-vector v2i8 4 i32"]);
    check("i32 v4f32", &[("v4f16", Preference::Promote)], &["v4f16 split-vector v2f16 4 i32"]);
    check("i32 v4i32", &[("v3i32", Preference::Split)], &["v3i32 widen-vector v4i32 3 i32"]);
    check("i32", &[("v1i32", Preference::Split)], &["v1i32 scalarize-vector i32 1 i32"]);
    check("i32 f64", &[("f32", Preference::Promote)], &["f32 soften-float i32 1 i32"]);
}

#[test]
fn the_later_of_two_preferences_holds() {
    let preferences = [("v4i8", Preference::Widen), ("v4i8", Preference::Scalarize)];
    check("i32 v16i8", &preferences, &["v4i8 scalarize-vector i8 4 i32"]);
}

#[test]
fn legal_types_may_have_any_shape() {
    let rows = [
        "i16 promote-integer i24 1 i24",
        "i48 promote-integer i64 2 i24",
        "i32 expand-integer i16 2 i24",
        "v2i8 promote-integer v2i24 1 v2i24",
        "v8i24 split-vector v4i24 4 v2i24",
        "v2f32 widen-vector v3f32 1 v3f32",
    ];
    check("i24 v2i24 v3f32", &[], &rows);
}

#[test]
fn errors_say_where_the_chain_ended() {
    with_legalizer(&[Type::F32, ty("nxv4f32")], &[], |legalizer| {
        assert_eq!(legalizer.legalize(Type::V2F64), Err(TypeError::NoLegalInteger(Type::I64)));
        assert_eq!(legalizer.legalize(ty("nxv2f64")), Err(TypeError::NoScalableRegister(ty("nxv1f64"))));
        assert_eq!(legalizer.step(ty("nxv2f64")), Ok((Action::SplitVector, ty("nxv1f64"))));
    });
}

fn random_type(rng: &mut fastrand::Rng) -> Type {
    let element = if rng.u8(..5) == 0 { Type::int(rng.u32(1..=Type::MAX_BITS)) } else { rng.choice(Type::ROWS) };
    let lanes = match rng.u8(..4) {
        0 => rng.u32(1..=Type::MAX_LANES),
        1 => 1 << rng.u32(..=13),
        _ => rng.u32(1..=8),
    };
    let element = element.unwrap();
    match rng.u8(..6) {
        0 | 1 => element,
        2 => element.scalable_vector(lanes).unwrap(),
        _ => element.vector(lanes).unwrap(),
    }
}

#[test]
fn every_type_reaches_a_legal_one_in_a_few_steps_or_fails_with_cause() {
    use Preference::*;
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..300 {
        let mut legal: Vec<Type> = (0..rng.usize(..40)).map(|_| random_type(&mut rng)).collect();
        if round % 2 == 0 {
            legal.retain(|ty| ty.row() < Type::ROWS.len() && ty.lanes().is_power_of_two());
        }
        let choices = [Promote, SoftPromote, SoftPromoteInFloatRegister, Soften, Widen, Split, Scalarize];
        let preferences: Vec<_> = (0..60).map(|_| (random_type(&mut rng), rng.choice(choices).unwrap())).collect();
        let has_integer = legal.iter().any(|ty| ty.is_int() && !ty.is_vector());
        with_legalizer(&legal, &preferences, |legalizer| {
            for ty in (0..100).map(|_| random_type(&mut rng)) {
                let steps: Vec<_> = legalizer.steps(ty).take(MAX_STEPS + 1).collect();
                assert!(steps.len() <= MAX_STEPS, "{ty} with {legal:?}");
                // The second answer is the one that was kept.
                assert_eq!([legalizer.legalize(ty), legalizer.legalize(ty)], [legalizer.rules.legalize(ty); 2]);
                match steps.last() {
                    None => assert!(legal.contains(&ty)),
                    Some(Ok(end)) => {
                        assert!(legal.contains(&end.next), "{ty} with {legal:?}");
                        assert!(u64::from(end.count) * u64::from(end.next.bits()) >= u64::from(ty.bits()));
                    }
                    Some(Err(TypeError::NoLegalInteger(_))) => assert!(!has_integer),
                    Some(Err(_)) => assert!(ty.is_scalable()),
                }
                match legalizer.legalize(ty) {
                    Ok(answer) => assert!(legal.contains(&answer.register_type), "{ty} with {legal:?}"),
                    Err(_) => assert!(ty.is_scalable() || !has_integer),
                }
            }
        });
    }
}

#[test]
fn bit_scans_agree_with_searching_the_declarations() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..100 {
        let mut legal: Vec<Type> = (0..80).map(|_| random_type(&mut rng)).collect();
        legal.retain(|ty| ty.row() < Type::ROWS.len() && ty.lanes().is_power_of_two());
        let types: Vec<Type> = (0..100).map(|_| random_type(&mut rng)).collect();
        let answers = |legal: &[Type]| {
            let mut answers = Vec::new();
            with_legalizer(legal, &[], |legalizer| answers.extend(types.iter().map(|&ty| legalizer.legalize(ty))));
            answers
        };
        let by_bit_scans = answers(&legal);
        // Nothing legalizes to this type, but it is irregular.
        legal.push(ty("v8191i3"));
        assert_eq!(by_bit_scans, answers(&legal));
    }
}

#[test]
fn names_round_trip() {
    let mut rng = fastrand::Rng::with_seed(7);
    for original in (0..2000).map(|_| random_type(&mut rng)).chain(Type::COMMON) {
        assert_eq!(ty(&original.to_string()), original);
    }
    assert_eq!([ty("v3f16"), ty("v64bf16"), ty("v4f32").as_int()], [Type::V3F16, Type::V64BF16, Type::V4I32]);
}

#[test]
fn a_bad_name_says_what_is_wrong() {
    use ParseTypeError::*;
    let huge: String = format!("i{}", "9".repeat(30));
    let faults = [
        (Syntax, &["", "i", "v4", "vi8", "nxi8", "i+8", "I32", "v2v2i8", "bf32", "é8", "i8 "][..]),
        (IntegerWidth, &["i0", "i8193", "v2i0", &huge]),
        (FloatWidth, &["f80", "v4f8"]),
        (Lanes, &["v0i8", "nxv0f16", "v8193i1"]),
    ];
    for (fault, names) in faults {
        for name in names {
            assert_eq!(name.parse::<Type>(), Err(fault), "{name:?}");
        }
    }
}
