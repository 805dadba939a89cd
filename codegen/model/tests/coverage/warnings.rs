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
