use tdgen_model::Target;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let errors = Target::from_records(&crate::records(text)).expect_err("the description is faulty");
    assert_eq!(errors.iter().map(|error| error.message()).collect::<Vec<_>>(), expected);
}

#[test]
fn names_must_be_distinct() {
    check(
        r#"def A : Feature<"a">; def B : Feature<"a">; def : Cpu<"c", []>; def : ProcessorAlias<"c", "c">;"#,
        &["the features `A` and `B` are both named `a`", "two CPUs are named `c`"],
    );
}

#[test]
fn names_must_fit_in_a_request() {
    check(
        r#"def : Feature<"">; def : Feature<"-a">; def : Feature<"a,b">; def : Cpu<"a b", []>;"#,
        &[
            r#"the feature name "" is empty, so no request could name it"#,
            r#"the feature name "-a" starts with a sign, so no request could name it"#,
            r#"the feature name "a,b" holds a comma, so no request could name it"#,
            r#"the CPU name "a b" holds a blank or a control character, so no request could name it"#,
        ],
    );
}

#[test]
fn an_alias_needs_its_cpu() {
    check(r#"def : ProcessorAlias<"new", "old">;"#, &["this alias stands for `old`, which is not a CPU"]);
}

#[test]
fn implications_have_no_cycle() {
    check(
        r#"def A : Feature<"a">; def B : Feature<"b"> { let Implies = [A, B]; }"#,
        &["the feature `b` implies itself"],
    );
}

#[test]
fn conditions_are_well_formed() {
    check(
        r#"def A : Feature<"a">; def Other;
           def : Constraint<(all_of Other), "">; def : Constraint<(not A, A), "">;
           def : Constraint<(Other A), "">; def : Constraint<(any_of 1), "">;"#,
        &[
            "`Other` is not a feature",
            "`not` takes one condition, not 2",
            "`Other` does not combine conditions",
            "`1` is not a condition",
        ],
    );
}

#[test]
fn a_condition_that_doubles_meets_the_limit() {
    let doubling: String = (1..17).map(|n| format!("defvar c{n} = (any_of c{0}, c{0});\n", n - 1)).collect();
    check(
        &format!("def A : Feature<\"a\">; defvar c0 = (all_of A);\n{doubling} def : Constraint<c16, \"\">;"),
        &["this condition passes the limit of 32 levels or 20000 terms"],
    );
}

#[test]
fn tuning_counts_toward_a_cpus_constraints() {
    check(
        r#"def A : Feature<"a">; def B : Feature<"b", "", [A]>;
           def : Constraint<(not A), "no a"> ; def : Cpu<"c", [], [B]>;"#,
        &["the CPU `c` breaks a constraint: no a"],
    );
}

#[test]
fn there_is_at_most_one_target() {
    check(r#"def : Target<"a">; def : Target<"b">;"#, &["a description has at most one `Target`"]);
}
