//! The type records, and the legalizer on their tables.

use bumpalo::Bump;
use tdgen_dsl::{Diagnostic, Loader};
use tdgen_model::Target;
use tdgen_runtime::Type;
use tdgen_runtime::abi::Abi;

fn read(text: &str) -> Result<Target, Vec<Diagnostic>> {
    let text = format!("include \"tdgen/Target.td\"\n{text}");
    let records = Loader::new().bundled(tdgen_descriptions::file).load_source("test.td", &text);
    Target::from_records(&records.unwrap_or_else(|error| panic!("{error}")))
}

fn abi<'a>(target: &'a Target, arena: &'a Bump, features: &str) -> Abi<'a> {
    let bits: Vec<_> = features.split_whitespace().map(|name| target.features.bit(name).unwrap()).collect();
    target.machine(&target.features.closure(&bits), arena).abi()
}

#[test]
fn each_faulty_record_gets_one_error() {
    let faults = [
        ("def : Legal<R, [Int<0>]>;", "an integer has from 1 bit to the limit of 8192"),
        ("def : Legal<R, [Int<4294967328>]>;", "an integer has from 1 bit"),
        ("def f80 : Type<\"float\", 80>; def : Legal<R, [f80]>;", "`f80` is not a valid type: the floats are"),
        ("def : Legal<R, [Type<\"fixed\", 8>]>;", "its kind is \"fixed\""),
        ("def : TypeAction<Split, [Vec<0, i8>]>;", "a vector has from 1 lane"),
        ("def : TypeAction<Split, [Vec<2, v2i8>]>;", "a vector's element must be a scalar"),
        ("def : Legal<R, [i32, i64]>;", "i64 has 64 bits, which do not fit the 32 bits of class `R`"),
        ("def Z : RegisterClass<0>; def : Legal<Z, [i32]>;", "register class `Z` is 0 bits wide"),
        ("def Melt : Action; def : TypeAction<Melt, [i8]>;", "`Melt` is not an action"),
        ("def other : Operation; def : Booleans<[i32], other>;", "not by `other`"),
        ("def : PassedAs<i8, [v2i32]>;", "the lanes of v2i32 do not fit in those of i8"),
        ("def : CallingConv<\"\", []>;", "needs a name"),
        ("def : CallingConv<\"c\", []>; def : CallingConv<\"c\", []>;", "two calling conventions are named `c`"),
        (
            "foreach n = 0...1030 in { def F#n : Feature<\"f\"#n>;
               let When = (not !cast<Feature>(\"F\"#n)) in def : Legal<R, [i32]>; }",
            "limit of 1024 distinct `When` conditions",
        ),
    ];
    for (text, expected) in faults {
        let errors = read(&format!("def R : RegisterClass<32>;\n{text}")).map(drop).expect_err(text);
        let messages: Vec<_> = errors.iter().map(Diagnostic::message).collect();
        assert!(matches!(messages[..], [only] if only.contains(expected)), "{text}: {messages:?}");
    }
}

#[test]
fn arm_passes_values_as_the_aapcs_says() {
    let (arm, arena) = (read("include \"tdgen/arm.td\"").unwrap(), Bump::new());
    let rows = [
        ("soft", "v4f16", "2 GPR"),
        ("variadic", "v4f16", "2 GPR"),
        ("hard", "v4f16", "1 DPR"),
        ("soft", "f16", "1 GPR"),
        ("hard", "f16", "1 SPR"),
        ("soft", "f64", "2 GPR"),
        ("hard", "f64", "1 DPR"),
        ("soft", "v4f32", "4 GPR"),
        ("hard", "v8f16", "1 QPR"),
        ("hard", "i64", "2 GPR"),
        ("soft", "v8f32", "8 GPR"),
    ];
    for features in ["vfp2", "neon", "neon fullfp16"] {
        let abi = abi(&arm, &arena, features);
        for (convention, ty, expected) in rows {
            let passing = abi.passing(arm.types.convention_named(convention), ty.parse().unwrap()).unwrap();
            let found = format!("{} {}", passing.count, arm.types.class(passing.class).name);
            assert_eq!(found, expected, "{ty} under {convention} with {features}");
        }
    }

    let (hard, soft) = (arm.types.convention_named("hard"), arm.types.convention_named("soft"));
    let [none, neon, halves] = ["", "neon", "neon fullfp16"].map(|features| abi(&arm, &arena, features));
    assert!(neon.passes_alike(halves, hard, Type::V4F16));
    assert!(!neon.passes_alike(halves, None, Type::V4F16));
    assert!(none.passes_alike(neon, soft, Type::V8F32));
    assert!(!none.passes_alike(neon, hard, Type::F32));
}

#[test]
fn the_same_registers_with_lanes_elsewhere_are_not_alike() {
    let text = "def Wide : Feature<\"wide\">; def R : RegisterClass<128>; def : Legal<R, [i32, f32, v4i32, v16i8]>;
        let When = (all_of Wide) in { def : TypeAction<Widen, [v4i8]>; def : Legal<R, [f16]>; }
        def : TypeAction<Promote, [f16]>;";
    let (target, arena) = (read(text).unwrap(), Bump::new());
    let [promoted, widened] = ["", "wide"].map(|features| abi(&target, &arena, features));
    for ty in [Type::V4I8, Type::F16] {
        let [a, b] = [promoted, widened].map(|abi| abi.passing(None, ty).unwrap());
        assert_eq!((a.count, a.class), (b.count, b.class));
        assert!(!promoted.passes_alike(widened, None, ty));
    }
    assert!(promoted.passes_alike(widened, None, Type::V4I32));
}
