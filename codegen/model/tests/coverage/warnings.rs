use crate::expect;

const ADD: &str = "let When = (all_of Simd) in def VADD : Binary<v4i32, (add $a, $b)>;";
const DOUBLE: &str = "def double : Intrinsic<\"double\", v4i32, (ins v4i32:$x), (add $x, $x)>;";
const RULE: &str = "def : Lowering<(double v4i32:$x), (VADD $x, $x)>;";

#[test]
fn a_rule_whose_conditions_exclude_each_other_is_never_chosen() {
    let never = "warning: no feature set can choose this rule; it needs";
    for (when, expected) in [("(not Fp)", &[never][..]), ("(all_of Tiny)", &[never]), ("(not Half)", &[])] {
        expect(&format!("{ADD} {DOUBLE} let When = {when} in {RULE}"), expected);
    }
}

#[test]
fn an_instruction_that_no_feature_set_has_is_reported() {
    let text = "let When = (all_of Half, (not Fp)) in def ADD : Binary<i32, (add $a, $b)>;";
    expect(text, &["warning: no feature set has `ADD`; it needs half and not fp"]);
}

#[test]
fn a_rule_that_always_loses_is_never_chosen() {
    let call = "def : LibCall<(add v4i32:$a, v4i32:$b), \"add4\">;";
    expect(&format!("{ADD} let When = (all_of Simd, Half) in {call}"), &["another costs less"]);
    expect(&format!("{ADD} let When = (all_of Half) in {call}"), &[]);
    expect(&format!("{ADD} {DOUBLE} {RULE}\n{RULE}"), &["another costs less"]);
    expect(&format!("{ADD} {DOUBLE} {RULE}\nlet Assumes = [NoNaNs] in {RULE}"), &[]);
}

#[test]
fn an_inner_when_may_only_narrow() {
    let nested = |inner: &str| {
        format!(
            "let When = (all_of Fp) in let When = {inner} in {{
               def ADD : Binary<i32, (add $a, $b)>;
               def SUB : Binary<i32, (sub $a, $b)>;
             }}"
        )
    };
    expect(&nested("(all_of Tiny)"), &["warning: this `When` drops the outer one, which needs fp"]);
    expect(&nested("(all_of Fp, Tiny)"), &[]);
    expect(&nested("(all_of Simd)"), &[]);
}

#[test]
fn an_outer_when_may_only_narrow() {
    let add = "Binary<i32, (add $a, $b)>";
    for (declaration, instance) in [
        (format!("multiclass M {{ let When = (all_of Fp) in def ADD : {add}; }}"), "defm X : M;"),
        (format!("multiclass M<Feature f> {{ def ADD : {add} {{ let When = (all_of f); }} }}"), "defm X : M<Fp>;"),
        (format!("class C : {add} {{ let When = (all_of Fp); }}"), "def X : C;"),
    ] {
        let under = |outer: &str| format!("{declaration} let When = {outer} in {instance}");
        expect(&under("(all_of Tiny)"), &["warning: this `When` drops the inner one, which needs fp"]);
        expect(&under("(all_of Simd)"), &[]);
        expect(&format!("{declaration} {instance}"), &[]);
    }
}

#[test]
fn an_empty_choice_never_holds() {
    expect("let When = (any_of) in def ADD : Binary<i32, (add $a, $b)>;", &["an `any_of` with nothing in it"]);
}

#[test]
fn an_instruction_with_an_immediate_may_lose_too() {
    let add = |name: &str, most: u32| {
        let operands = format!("(ins i32:$a, Imm<i32, 0, {most}>:$b)");
        format!("def {name} : Instruction<\"addi $dst, $a, $b\", i32, {operands}, (add $a, $b)>;")
    };
    expect(&(add("FIRST", 7) + &add("SECOND", 7)), &["nothing can ever select `FIRST`"]);
    expect(&(add("FIRST", 15) + &add("SECOND", 7)), &[]);
}

#[test]
fn no_instruction_takes_promoted_lanes() {
    let compare = "def EQ : Instruction<\"eq $dst, $a, $b\", v4i1, (ins v4i32:$a, v4i32:$b), (icmp_eq $a, $b)>;";
    expect(compare, &["`$dst` of `EQ` is v4i1, which no `Legal`"]);

    let bytes = "def : Legal<VR, [v16i8]>; def ADD : Binary<v4i8, (add $a, $b)>;";
    // Without `simd`, nothing has four wider lanes.
    expect(bytes, &[]);
    expect(&format!("def : Legal<VR, [v4i32]>; {bytes}"), &["`$a` of `ADD` is v4i8, which no `Legal`"]);
    expect(&format!("def : Legal<VR, [v4i32]>; def : TypeAction<Widen, [v4i8]>; {bytes}"), &[]);
}

#[test]
fn a_rule_that_always_loses_is_found_among_thousands() {
    let rules = "foreach i = !range(3000) in {
                   def F#i : Feature<\"f\"#i>;
                   let When = (all_of !cast<Feature>(\"F\"#i)) in def : Lowering<(double v4i32:$x), (VADD $x, $x)>;
                 }";
    let call = |when| format!("let When = {when} in def : LibCall<(double v4i32:$x), \"double\">;");
    let check = |when, expected| expect(&format!("{ADD} {DOUBLE} {rules} {}", call(when)), expected);
    check("(all_of Simd, (any_of F7, F2999))", &["another costs less"]);
    check("(all_of Simd, (any_of F7, Half))", &[]);
}

#[test]
fn a_second_parent_class_may_only_narrow_when() {
    let mixin = "class Needs<dag when> { dag When = when; }";
    let add = "class Add : Binary<i32, (add $a, $b)> { let When = (all_of Fp); }";
    let check = |def: &str, expected| expect(&format!("{mixin} {add} {def}"), expected);
    check("def X : Add, Needs<(all_of Tiny)>;", &["drops the inner one, which needs fp"]);
    check("def X : Add, Needs<(all_of Simd)>;", &[]);
    check("def X : Needs<(all_of Tiny)>, Binary<i32, (add $a, $b)>;", &["a later parent class drops `When`"]);
    check("def X : Binary<i32, (add $a, $b)>, Needs<(all_of Tiny)>;", &[]);
    // A record's own body replaces it on purpose.
    check("def X : Add { let When = (all_of Tiny); }", &[]);
}

#[test]
fn twins_are_found_for_every_kind_of_rule() {
    for semantics in ["(xor $a, -1)", "(shuffle $a, $a, [1, 0, 3, 2])", "(sext (icmp_slt $a, 0))"] {
        let twin = |name| format!("def {name} : Instruction<\"op $dst, $a\", v4i32, (ins v4i32:$a), {semantics}>;");
        expect(&(twin("FIRST") + &twin("SECOND")), &["nothing can ever select `FIRST`"]);
    }
    let add =
        |name, number| format!("def {name} : Instruction<\"op $dst, $a\", i32, (ins i32:$a), (add $a, {number})>;");
    expect(&(add("INC", 1) + &add("DEC", -1)), &[]);
}

#[test]
fn a_result_of_another_type_is_reported_unless_a_rule_uses_it() {
    let add = "def FADD : Instruction<\"op $dst, $a, $b\", v4i32, (ins v4f32:$a, v4f32:$b), (fadd $a, $b)>;";
    expect(add, &["the semantics of `FADD` gives v4f32, but its result is v4i32"]);
    expect(&format!("{add} def : Lowering<(fadd v4f32:$a, v4f32:$b), (FADD $a, $b)>;"), &[]);
    expect(&add.replace("(fadd $a, $b)", "(bitcast (fadd $a, $b))"), &[]);
}

#[test]
fn a_class_stands_for_a_fixed_register_only_if_no_type_has_it() {
    let shift = |class: &str| {
        let instruction = "Instruction<\"shl $dst, $a\", i32, (ins i32:$a, i32:$b), (shl $a, $b)>";
        format!("def Count : RegisterClass<32>; let Regs = (ins {class}:$b) in def SHL : {instruction};")
    };
    expect(&shift("GPR"), &["leaves out `$b`"]);
    expect(&shift("Count"), &[]);
}

#[test]
fn an_action_that_always_falls_back_never_applies() {
    for (action, expected) in [
        ("Promote, [v2f32]", &["no legal vector has wider integer lanes"][..]),
        ("Widen, [v16i32]", &["no legal vector has more such lanes"]),
        ("Split, [v1i32]", &["it has one lane"]),
        ("Widen, [v2f32]", &[]),
        // It keeps the lanes from being promoted.
        ("Widen, [v4i8]", &[]),
    ] {
        expect(&format!("def : TypeAction<{action}>;"), expected);
    }
    expect("def : TypeAction<Split, [v2f32]>; let When = (all_of Half) in def : TypeAction<Promote, [v2f32]>;", &[]);
}
