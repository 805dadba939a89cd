//! The engine and the prover read a rule alike: wherever the engine applies a proved rule, its result is right.
//!
//! Each random rule computes an immediate from a constant. Its intrinsic agrees with it only where that immediate is
//! defined and in range, so an engine that applied it anywhere else would give a wrong result.

use bumpalo::Bump;
use fastrand::Rng;
use tdgen_model::Target;
use tdgen_runtime::lower::{Lowerer, ProgramCache};
use tdgen_runtime::{Arg, Assumptions, Op, Type};
use tdgen_verify::{Argument, Meaning, Prover, Simulator, Value, Verdict, written_rules};

use crate::load;

const RULES: usize = if cfg!(debug_assertions) { 40 } else { 400 };
/// The constant lies below this.
const CONSTANTS: i64 = 16;
const GREATEST_IMMEDIATE: u128 = 200;
/// What the intrinsic takes where the rule must not apply. No immediate can have it.
const MARK: u128 = 0xd5;

const MACHINE: &str = r#"
    include "tdgen/Target.td"
    def R : RegisterClass<8>;
    def : Legal<R, [i8]>;
    let Cost = 5 in def XOR : Instruction<"xor $dst, $a, $b", i8, (ins i8:$a, i8:$b), (xor $a, $b)>;
    def FLIP : Instruction<"flip $dst, $a, $n", i8, (ins i8:$a, Imm<i8, 0, 200>:$n), (add (xor $a, $n), 0)>;
    def ones : Intrinsic<"ones", i8, (ins i8:$n), (sub (shl (i8 1), $n), 1)>;
    def small : Intrinsic<"small", i8, (ins Imm<i8, 0, 9>:$n), (add $n, 3)>;
"#;

/// An `i8` that is computed from `$n`.
fn expression(rng: &mut Rng, depth: u32) -> String {
    if depth == 0 {
        return if rng.u8(..3) > 0 { "$n".to_owned() } else { format!("(i8 {})", rng.i8(0..10)) };
    }
    let [a, b, c] = [(); 3].map(|()| {
        let depth = rng.u32(..depth);
        expression(rng, depth)
    });
    let mut any = |names: &[&'static str]| names[rng.usize(..names.len())];
    match any(&["shift", "shift", "binary", "binary", "select", "extract", "insert", "shuffle", "intrinsic"]) {
        "shift" => format!("({} {a}, {b})", any(&["shl", "lshr", "ashr"])),
        "binary" => format!("({} {a}, {b})", any(&["add", "sub", "and", "mul", "rotl", "uabd", "udiv", "srem"])),
        "select" => format!("(select (icmp_ult {a}, 8), {b}, {c})"),
        "extract" => format!("(extract_lane (v4i8 3, 1, 4, 5), {a})"),
        "insert" => format!("(extract_lane (insert_lane (v4i8 3, 1, 4, 5), {b}, {a}), (i32 1))"),
        "shuffle" => format!("(extract_lane (shuffle (v2i8 (splat {a})), (v2i8 7), [0, ?]), (and {b}, 1))"),
        _ => format!("({} {a})", any(&["ones", "small"])),
    }
}

fn intrinsic(target: &Target, name: &str) -> Op {
    target.lowerings.operations().find(|&op| target.lowerings.name_of(op) == name).unwrap()
}

/// For each constant, the immediate if it is defined and in range.
fn immediates(probe: &Target, name: &str) -> Vec<Option<u128>> {
    let meaning =
        Meaning::operation(&probe.lowerings, intrinsic(probe, name), &[Type::I8], Type::I8, Assumptions::NONE);
    let immediate = |n| meaning.evaluate(&[Value::constant(Type::I8, &[n])]).ok()?[0].lane(0);
    (0..CONSTANTS).map(|n| immediate(n).filter(|&it| it <= GREATEST_IMMEDIATE)).collect()
}

#[test]
fn the_engine_applies_a_proved_rule_only_where_it_is_right() {
    let mut rng = Rng::with_seed(13);
    let all = std::iter::repeat_with(|| expression(&mut rng, 3)).filter(|text| text.contains("$n"));
    let expressions: Vec<String> = all.take(RULES).collect();
    let declare = |(at, text)| format!("def e{at} : Intrinsic<\"e{at}\", i8, (ins i8:$n), {text}>;\n");
    let probe = load(&(MACHINE.to_owned() + &expressions.iter().enumerate().map(declare).collect::<String>()));
    let tables: Vec<_> = (0..RULES).map(|at| immediates(&probe, &format!("e{at}"))).collect();

    let mut text = MACHINE.to_owned();
    for (at, (expression, table)) in expressions.iter().zip(&tables).enumerate() {
        let lanes: Vec<String> = table.iter().map(|it| it.unwrap_or(MARK).to_string()).collect();
        let (operands, lanes) = ("i8:$a, Imm<i8, 0, 15>:$n", lanes.join(", "));
        text += &format!(
            "def f{at} : Intrinsic<\"f{at}\", i8, (ins {operands}), (xor $a, (extract_lane (v16i8 {lanes}), $n))>;\n"
        );
        text += &format!("def : Lowering<(f{at} {operands}), (FLIP $a, {expression})>;\n");
    }
    let (target, arena, cache) = (load(&text), Bump::new(), ProgramCache::default());
    let verdicts = Prover::default().verdicts(&target.lowerings, &written_rules(&target.lowerings, false), |_| {});
    let machine = target.machine(&[], &arena);
    let mut simulator = Simulator::new(&target.lowerings, machine);

    let (mut applied, mut forbidden) = (0, 0);
    for (at, verdict) in verdicts.iter().enumerate() {
        // `small` needs its immediate even where its result is not used.
        let may_be_dead = tables[at].iter().all(Option::is_none) || expressions[at].contains("small");
        assert!(may_be_dead || !matches!(verdict, Verdict::NeverApplies), "{} can apply", expressions[at]);
        // A rule that divides by zero may well be refuted.
        if !matches!(verdict, Verdict::Proved | Verdict::NeverApplies) {
            continue;
        }
        let op = intrinsic(&target, &format!("f{at}"));
        for (n, immediate) in (0..).zip(&tables[at]) {
            let arguments =
                [Argument::Registers(Value::zero(Type::I8)), Argument::Constant(Value::constant(Type::I8, &[n]))];
            let result = simulator.run(op.into(), Type::I8, &arguments).unwrap();
            assert_eq!(result[0].lane(0), Some(immediate.unwrap_or(MARK)), "{} at {n}", expressions[at]);

            let args = [Arg::<()>::Registers(&[]), Arg::Splat(n as u128)];
            let listing = Lowerer::searching(machine, &cache).listing(op.into(), Type::I8, &args).unwrap();
            let is_applied = listing.steps.iter().any(|step| step.starts_with("flip"));
            // The engine gives up at a poison lane, even if no later step reads that lane.
            let has_unused_parts = ["shuffle", "insert_lane", "small"].iter().any(|it| expressions[at].contains(it));
            let must_apply = immediate.is_some_and(|it| it != 0) && !has_unused_parts;
            assert!(is_applied || !must_apply, "{} does not apply at {n}", expressions[at]);
            applied += usize::from(is_applied);
            forbidden += usize::from(immediate.is_none());
        }
    }
    assert!(applied > RULES && forbidden > RULES, "applied {applied} times, and forbidden {forbidden} times");
}
