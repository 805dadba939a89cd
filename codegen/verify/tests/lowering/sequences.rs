//! Which sequence is chosen, and what particular ones give.

use bumpalo::Bump;
use tdgen_model::Target;
use tdgen_runtime::lower::{Lowerer, ProgramCache};
use tdgen_runtime::{Arg, Assumptions, Listing, LowerError, LowerErrorKind, Op, Operation, Type};
use tdgen_verify::{Argument, Simulator, Value};

use crate::{features, load};

/// `Plain.td` with more records, under some features.
struct Machine {
    target: Target,
    features: Vec<u64>,
}

impl Machine {
    fn new(flags: &str, records: &str) -> Self {
        let target = load(&format!("include \"Plain.td\"\n{records}"));
        Self { features: features(&target, "", flags).unwrap(), target }
    }

    fn op(&self, name: &str) -> Op {
        self.target.lowerings.operations().find(|&op| self.target.lowerings.name_of(op) == name).unwrap()
    }

    fn listing<'m>(
        &self,
        operation: impl Into<Operation<'m>>,
        ty: &str,
        args: &[Arg<'_, ()>],
    ) -> Result<Listing, LowerError> {
        let (arena, cache) = (Bump::new(), ProgramCache::default());
        let lowerer = Lowerer::searching(self.target.machine(&self.features, &arena), &cache);
        lowerer.listing(operation.into(), ty.parse().unwrap(), args)
    }

    /// The first word of each instruction, and `constant`, `move` or `call` for the other steps.
    fn steps<'m>(&self, operation: impl Into<Operation<'m>>, ty: &str, args: &[Arg<'_, ()>]) -> Vec<String> {
        let word = |step: &String| step.split(' ').nth(if step.starts_with('%') { 2 } else { 0 }).unwrap().to_owned();
        self.listing(operation, ty, args).unwrap().steps.iter().map(word).collect()
    }

    fn run<'m>(&self, operation: impl Into<Operation<'m>>, ty: &str, values: &[&str]) -> String {
        let (arena, operation, ty) = (Bump::new(), operation.into(), ty.parse().unwrap());
        let machine = self.target.machine(&self.features, &arena);
        let types = machine.signature(operation, ty).unwrap().written_operands;
        let arguments: Vec<_> =
            types.iter().zip(values).map(|(&ty, text)| Argument::Registers(Value::parse(ty, text).unwrap())).collect();
        Simulator::new(&self.target.lowerings, machine).with_noise(1).run(operation, ty, &arguments).unwrap()[0]
            .to_string()
    }
}

const REGISTERS: Arg<'_, ()> = Arg::Registers(&[]);

#[test]
fn the_cheapest_wins_and_then_the_latest() {
    let records = r#"
        class Min<string mnemonic, int cost> : Instruction<mnemonic # " $dst, $a, $b", i32, (ins i32:$a, i32:$b), (umin $a, $b)> { let Cost = cost; }
        def : Min<"first", 2>; def : Min<"second", 2>; def : Min<"dear", 3>;"#;
    assert_eq!(Machine::new("", records).steps(Op::UMin, "i32", &[]), ["second"]);
}

#[test]
fn an_author_beats_the_prelude_on_a_tie_alone() {
    let abs =
        |cost| format!(r#"let Cost = {cost} in def ABS : Instruction<"abs $dst, $a", i32, (ins i32:$a), (abs $a)>;"#);
    assert_eq!(Machine::new("", &abs(3)).steps(Op::Abs, "i32", &[]), ["abs"]);
    assert_eq!(Machine::new("", &abs(4)).steps(Op::Abs, "i32", &[]), ["ashr.i32", "xor.i32", "sub.i32"]);
}

#[test]
fn a_constant_becomes_an_immediate_through_every_action() {
    let machine = Machine::new("+simd", "");
    let by = |count| [REGISTERS, Arg::Splat(count)];
    assert_eq!(machine.steps(Op::Shl, "i32", &by(3)), ["shl.i32"]);
    assert_eq!(machine.steps(Op::Shl, "i7", &by(3)), ["shl.i32"]);
    assert_eq!(machine.steps(Op::Shl, "v7i32", &by(3)), ["shl.v4i32"; 2]);
    assert_eq!(machine.steps(Op::RotL, "v4i32", &by(3)), ["lshr.v4i32", "shl.v4i32", "or.v4i32"]);
    assert_eq!(machine.steps(Op::LShr, "i64", &by(32)), ["constant"]);
}

#[test]
fn a_rule_for_an_illegal_type_competes_with_expanding_it() {
    assert_eq!(Machine::new("+carry", "").steps(Op::Add, "i64", &[]), ["adds", "adc"]);
    assert_eq!(Machine::new("", "").listing(Op::Add, "i64", &[]).unwrap().cost, 4);
}

#[test]
fn a_flag_that_is_overwritten_is_set_again() {
    let records = r#"
        def carries : Intrinsic<"carries", i32, (ins i32:$a, i32:$b), (urem (zext (icmp_ult (add $a, $b), $a)), (i32 7))>;
        defvar sum = (ADDS $a, $b);
        defvar zero = (I32_sub sum, sum);
        def : Lowering<(carries i32:$a, i32:$b), (ADC zero, zero, (CF sum))>;"#;
    let machine = Machine::new("+carry", records);
    assert_eq!(machine.steps(machine.op("carries"), "i32", &[]), ["adds", "sub.i32", "adds", "adc"]);
    assert_eq!(machine.run(machine.op("carries"), "i32", &["ffffffff", "00000001"]), "00000001");
}

#[test]
fn registers_that_hold_only_padding_cost_nothing() {
    let machine = Machine::new("+simd", "");
    assert_eq!(machine.steps(Op::Add, "v9i32", &[]), ["add.v4i32"; 3]);
    assert_eq!(Machine::new("", "").steps(Op::FAdd, "v3f32", &[]), ["call"; 3]);
}

#[test]
fn padding_lanes_are_harmless() {
    let machine = Machine::new("+simd", "");
    let (six, two) = ("00000006,00000006,00000006", "00000002,00000003,00000006");
    assert_eq!(machine.run(Op::UDiv, "v3i32", &[six, two]), "00000003,00000002,00000001");
    assert_eq!(machine.run(machine.op("plain.ratio"), "v3i32", &[six, two]), "00000004,00000003,00000002");
    assert_eq!(machine.run(Op::ReduceUMin, "v7i8", &["09,08,07,06,05,04,03"]), "03");
}

#[test]
fn poison_lanes_stay_free() {
    let machine = Machine::new("+table", "");
    let steps = |ty, mask: &[i32]| {
        machine.steps(
            Operation::shuffle(&mask.iter().map(|&lane| u32::try_from(lane).ok()).collect::<Vec<_>>()),
            ty,
            &[],
        )
    };
    assert_eq!(steps("v4i32", &[4, -1, 6, -1]), [""; 0]);
    assert_eq!(steps("v4f32", &[3, -1, 1, 0]), ["perm"]);
    assert_eq!(steps("v8i16", &[8, -1, -1, 1, 10, 2, -1, -1]), ["zip"]);
    assert_eq!(steps("v8i32", &[-1, -1, -1, -1, 9, 8, 11, 10]), ["perm", "constant"]);
}

#[test]
fn a_comparison_feeds_a_select_in_its_own_register() {
    let machine = Machine::new("+simd", "");
    assert_eq!(machine.steps(Op::FCmpOlt, "v8f32", &[]), ["fcmp_olt.v4f32"; 2]);
    assert_eq!(machine.listing(Op::SMin, "v4i32", &[]).unwrap().cost, 4);
}

#[test]
fn halves_round_after_each_operation_unless_storage_only() {
    let (plain, promoting) = (Machine::new("+fp", ""), Machine::new("+fp", "def : TypeAction<Promote, [f16]>;"));
    assert_eq!(plain.steps(Op::FAdd, "f16", &[]), ["call", "call", "fadd.f32", "call"]);
    assert_eq!(plain.steps(Operation::new(Op::FAdd).storage_only(), "f16", &[]), ["fadd.f32"]);
    assert_eq!(promoting.steps(Op::FAdd, "f16", &[]), ["fadd.f32"]);
    assert_eq!(promoting.steps(Operation::new(Op::FpExt).to(Type::F32), "f16", &[]), [""; 0]);
    assert_eq!(promoting.steps(Operation::new(Op::FpTrunc).to(Type::F16), "f32", &[]), ["call", "call"]);
    assert_eq!(promoting.run(Operation::new(Op::Bitcast).to(Type::I16), "f16", &["3c01"]), "3c01");
}

#[test]
fn what_would_round_twice_rounds_once() {
    let machine = Machine::new("+fp,+wide", "");
    assert_eq!(machine.run(Op::Fma, "bf16", &["40e0", "4214", "8d80"]), "4381");
    assert_eq!(machine.run(Operation::new(Op::FpTrunc).to(Type::BF16), "f64", &["3ff0100000000001"]), "3f81");
    assert_eq!(machine.run(Operation::new(Op::UiToFp).to(Type::BF16), "i64", &["8080000000000001"]), "5f01");
}

#[test]
fn an_inner_operation_gets_only_the_assumptions_that_stay_true() {
    let records = r#"
        let Assumes = [NoNaNs] in def FAST : Instruction<"fast $dst, $a", f32, (ins f32:$a), (fsqrt $a)>;
        def root : Intrinsic<"root", f32, (ins f32:$a), (fsqrt $a)>;
        def sign : Intrinsic<"sign", f32, (ins f32:$a), (fcopysign $a, (fsqrt (fsub $a, $a)))>;"#;
    let machine = Machine::new("+fp", records);
    let uses_fast = |name| {
        machine
            .steps(Operation::new(machine.op(name)).assume(Assumptions::NO_NANS), "f32", &[])
            .contains(&"fast".into())
    };
    assert!(uses_fast("root"));
    assert!(!uses_fast("sign"));
    assert_eq!(machine.steps(machine.op("root"), "f32", &[]), ["call"]);
}

#[test]
fn the_largest_types_lower_or_meet_the_limit() {
    let machine = Machine::new("+wide,+simd", "");
    assert_eq!(machine.listing(Op::Add, "v8192i8", &[]).unwrap().cost, 512);
    let (ones, one) = ("f".repeat(512), format!("{:0>512}", 1));
    assert_eq!(machine.run(Op::Add, "i2048", &[&ones, &one]), "0".repeat(512));
    assert_eq!(machine.listing(Op::Add, "v8192i8192", &[]).unwrap_err().kind(), LowerErrorKind::Limit);
}

#[test]
fn a_long_chain_of_rules_needs_no_deep_stack() {
    let records = r#"
        def link0 : Intrinsic<"link0", i32, (ins i32:$a), (add $a, $a)>;
        foreach n = 1...1000 in
          def link#n : Intrinsic<"link" # n, i32, (ins i32:$a), (!cast<Intrinsic>("link" # !sub(n, 1)) $a)>;"#;
    let machine = Machine::new("", records);
    assert_eq!(machine.steps(machine.op("link1000"), "i32", &[]), ["add.i32"]);
}

/// Widening and halving a reduction lead to each other, and would compute new constants without end.
#[test]
fn a_reduction_of_a_constant_is_folded() {
    let machine = Machine::new("+fp,+simd,+widens,+soft", "");
    assert_eq!(machine.steps(Op::ReduceAdd, "v8i16", &[Arg::Splat(0x4009)]), ["constant"]);
}
