use crate::expect;

#[test]
fn a_gap_need_not_be_on_any_cpu() {
    let text = r#"
        def : Cpu<"small", []>;
        def : Cpu<"big", [Simd]>;
        let When = (not Fp) in def : LibCall<(fadd f32:$a, f32:$b), "addf">;
        let When = (all_of Simd) in def FADD : Binary<f32, (fadd $a, $b)>;
        def : Guarantee<[fadd], [f32, v4f32]>;"#;
    expect(text, &["error: fadd on f32 is guaranteed, but has no lowering with only the feature fp"]);
}

#[test]
fn implications_and_constraints_close_gaps() {
    let text = r#"
        let When = (all_of Fp, (not Tiny)) in def FADD : Binary<f32, (fadd $a, $b)>;
        let When = (all_of Simd) in def : Guarantee<[fadd], [f32, v3f32, v64f32]>;"#;
    expect(text, &[]);
    expect(&text.replace("(all_of Simd)", "(all_of Half)"), &["with only the features fp,half,tiny"]);
}

#[test]
fn a_gap_says_where_the_chain_ended() {
    let text = r#"
        def FADD : Binary<f32, (fadd $a, $b)>;
        let When = (all_of Simd) in def : Guarantee<[fadd], [v4f16]>;"#;
    expect(text, &["does fpext f16 to f32 (fadd v4f16 -> fpext v4f16 to v4f32 -> "]);
}

#[test]
fn the_feature_set_is_the_smallest_and_not_only_minimal() {
    let text = r#"
        foreach n = 0...5 in def Part#n : Feature<"part" # n>;
        def Big : Feature<"big", "", [Part0, Part1, Part2, Part3, Part4, Part5]>;
        def Other : Feature<"other", "", [Part0, Part1, Part2]>;
        let When = (not (any_of Big, Half, Other)) in def ADD : Binary<i32, (add $a, $b)>;
        def : Guarantee<[add], [i32]>;"#;
    expect(text, &["with only the features fp,half"]);
}

#[test]
fn a_vector_needs_no_scalar_where_it_has_an_instruction() {
    let text = r#"
        let When = (all_of Simd) in def VMUL : Binary<v4f32, (fmul $a, $b)>;
        let When = (not Simd) in def : LibCall<(fmul f32:$a, f32:$b), "mulf">;
        def : Guarantee<[fmul], [v2f32, v4f32, v8f32]>;"#;
    expect(text, &[]);
}

#[test]
fn a_conversion_is_promised_between_the_listed_types() {
    let text = r#"
        def : LibCall<(f32 (fpext f16:$a)), "extend">;
        def : Guarantee<[fpext], [f16, f32, v2f16, v2f32, v4f64]>;"#;
    expect(text, &[]);
    expect(&text.replace("v4f64", "v2f64"), &["fpext on v2f16 to v2f64"]);
}

#[test]
fn circular_rules_are_named() {
    let text = r#"
        def up   : Intrinsic<"up", i32, (ins i32:$x), (udiv $x, (i32 7))>;
        def down : Intrinsic<"down", i32, (ins i32:$x), (udiv $x, (i32 7))>;
        def : Lowering<(up i32:$x), (down $x)>;
        def : Lowering<(down i32:$x), (up $x)>;
        def : Guarantee<[up], [i32]>;"#;
    expect(text, &["the rules are circular (up i32 -> down i32 -> up i32)"]);
}

#[test]
fn a_rule_that_needs_an_assumption_is_no_guarantee() {
    let text = r#"
        let Assumes = [NoDenormals] in def FDIV : Binary<f32, (fdiv $a, $b)>;
        let When = (all_of Fp) in def : Guarantee<[fdiv], [f32]>;"#;
    expect(text, &["error: fdiv on f32"]);
    expect(&format!("{text} let Assumes = [NoDenormals] in def : Target<\"flushing\">;"), &[]);
}

#[test]
fn a_guarantee_that_cannot_mean_anything_is_reported() {
    expect("def : Guarantee<[fadd], [i32]>;", &["warning: this guarantee promises nothing: none of its operations"]);
    expect("let When = (all_of Tiny, Simd) in def : Guarantee<[add], [i32]>;", &["no feature set meets its `When`"]);
}

#[test]
fn many_features_are_not_enumerated() {
    let text = r#"
        foreach n = 0...99 in {
          def F#n : Feature<"f" # n>;
          let When = (all_of !cast<Feature>("F" # n)) in def ADD#n : Binary<i32, (add $a, $b)>;
        }
        let When = !dag(any_of, !foreach(n, !range(100), !cast<Feature>("F" # n)), ?) in def : Guarantee<[add], [i32]>;"#;
    expect(text, &[]);
}
