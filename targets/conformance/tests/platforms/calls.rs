//! Under each triple, a library call has llc's symbol, and its arguments are in llc's registers.

use std::collections::BTreeSet;

use bumpalo::Bump;
use tdgen_conformance::{load, machine_for, register_of_llvm};
use tdgen_model::Target;
use tdgen_model::lowering::RuleKind;
use tdgen_runtime::lower::{Lowerer, Machine, ProgramCache};
use tdgen_runtime::{
    Arg, Assignment, Builder, Call, ClassId, ConventionId, FeatureRequest, InstId, Layout, Location, Move, Op, Operand,
    Operation, RegId, Register, Type,
};

use crate::{ir_type, physical_registers, select};

/// An operation that some `LibCall` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    op: Op,
    operands: (Type, usize),
    result: Type,
}

impl Case {
    /// Only the GNU library has `roundeven`. Elsewhere tdgen calls `rint`, which does the same in the usual mode.
    fn function(self, name: usize, has_roundeven: bool) -> String {
        let (from, to) = (ir_type(self.operands.0), ir_type(self.result));
        let parameters = (0..self.operands.1).map(|at| format!("{from} %a{at}")).collect::<Vec<_>>().join(", ");
        let body = match self.op {
            Op::FRoundEven if !has_roundeven => format!("call {to} @llvm.rint({parameters})"),
            Op::Fma => format!("call {to} @llvm.fma({parameters})"),
            op if op.is_rounding() || op == Op::FSqrt => format!("call {to} @llvm.{}({parameters})", &op.name()[1..]),
            op if self.operands.1 == 2 => format!("{} {from} %a0, %a1", op.name()),
            op => format!("{} {from} %a0 to {to}", op.name()),
        };
        // With a store after it, the call is no tail call.
        format!("define void @f{name}({parameters}) {{\n%r = {body}\nstore volatile {to} %r, ptr null\nret void\n}}\n")
    }
}

/// Keeps the symbol and the assignment of each call.
struct Calls<'a> {
    machine: Machine<'a>,
    found: Vec<(String, Option<Assignment<RegId>>)>,
}

impl Builder<InstId> for Calls<'_> {
    type Value = ();

    fn new_value(&mut self, _: Register<ClassId>) {}
    fn instruction(&mut self, _: InstId, _: &[()], _: &[Operand<()>]) {}
    fn constant(&mut self, (): (), _: &[u8]) {}
    fn move_bits(&mut self, (): (), _: Move<()>) {}

    fn call(&mut self, _: &[()], call: Call<'_, (), ConventionId>) {
        let assign = |convention| self.machine.abi().assign(convention, call.prototype(), |register| register).unwrap();
        self.found.push((call.symbol.to_owned(), call.convention.map(assign)));
    }
}

fn own_calls(machine: Machine<'_>, cache: &ProgramCache, case: Case) -> Vec<(String, Option<Assignment<RegId>>)> {
    let (ty, count) = case.operands;
    let parts = vec![(); Layout::new(machine.legalizer, ty).unwrap().parts(drop).len()];
    let mut calls = Calls { machine, found: Vec::new() };
    let lowered = Lowerer::searching(machine, cache).lower(
        Operation::new(case.op).to(case.result),
        ty,
        &vec![Arg::Registers(&parts); count],
        &mut calls,
    );
    lowered.map_or(Vec::new(), |_| calls.found)
}

/// What is wrong with a call, given the line of machine IR in which llc makes it.
fn fault(
    target: &Target,
    triple: &str,
    symbol: &str,
    assignment: Option<&Assignment<RegId>>,
    line: &str,
) -> Option<String> {
    let theirs = line.split_once('&')?.1.trim_start_matches('"').split(['"', ',', ' ']).next()?;
    // llc calls `sqrtl` and its kin for f128 also where they take another format, and gets a wrong result.
    let lacks_long_quads =
        matches!(target.name.as_str(), "x86" | "arm") || triple.contains("apple") || triple.contains("windows");
    if symbol != theirs && !(lacks_long_quads && symbol.strip_suffix("f128") == theirs.strip_suffix('l')) {
        return Some(format!("it calls {symbol}, and llc {theirs}"));
    }
    let start = |register: RegId| target.registers.get(target.registers.get(register).start).name.as_str();
    let of_llc = |is_result: bool| -> BTreeSet<_> {
        let operands =
            line.split(", ").filter(|it| it.starts_with("implicit-def") == is_result).flat_map(physical_registers);
        let registers = operands.filter_map(|name| register_of_llvm(target, name));
        registers.filter(|&it| !target.registers.get(it).is_reserved).map(start).collect()
    };
    let own = |places: Vec<&tdgen_runtime::Place<RegId>>| -> BTreeSet<_> {
        places
            .into_iter()
            .filter_map(
                |it| if let Location::Register(register, _) = it.location { Some(start(register)) } else { None },
            )
            .collect()
    };
    let (by_reference, direct): (Vec<_>, Vec<_>) = assignment?.result().iter().partition(|place| place.by_reference);
    let (arguments, results) = (own(assignment?.arguments().flatten().chain(by_reference).collect()), own(direct));
    let agrees = arguments == of_llc(false) && results.is_subset(&of_llc(true));
    // On Win64 llc passes an i128 by reference to every function but this one, against the convention.
    let is_llcs_slip = symbol == "__floatuntitf" && triple.starts_with("x86_64-windows");
    (!agrees && !is_llcs_slip)
        .then(|| format!("{symbol} takes {arguments:?} and gives {results:?}, and llc has {line}"))
}

fn check(name: &str, feature_sets: &[(&str, &str)]) {
    let (target, arena) = (load(name), Bump::new());
    let rules = target.lowerings.rules.iter().filter(|rule| matches!(rule.kind, RuleKind::LibCall { .. }));
    let case = |rule: &tdgen_model::lowering::Rule| Case {
        op: rule.op(),
        operands: (rule.operands[0].ty, rule.operands.len()),
        result: rule.expr.nodes[rule.from].ty,
    };
    let cases: BTreeSet<Case> = rules.map(case).collect();
    let (mut faults, mut compared, mut platforms) = (Vec::new(), 0, BTreeSet::new());
    for row in &target.features.triples {
        let triple = row.name();
        for &(cpu, flags) in feature_sets {
            let fits = |prefix: &str| cpu.split_once(':').is_none_or(|(own, _)| prefix.contains(own));
            if !fits(&triple) || !platforms.insert((row.platform, cpu, flags)) {
                continue;
            }
            let cpu = cpu.rsplit(':').next().unwrap();
            let (_, machine) = machine_for(&target, &triple, FeatureRequest::new(cpu, flags), &arena);
            let cache = ProgramCache::default();
            let called: Vec<_> = cases
                .iter()
                .map(|&case| (case, own_calls(machine, &cache, case)))
                .filter(|it| it.1.len() == 1)
                .collect();
            let module: String =
                called.iter().enumerate().map(|(at, it)| it.0.function(at, triple.contains("linux-gnu"))).collect();
            let for_llvm = triple.replacen('-', "-unknown-", 1).replace("unknown-apple", "apple").replace("32v1", "32");
            for ((_, own), function) in called.iter().zip(select(&for_llvm, cpu, flags, &module)) {
                // Where llc has other steps, there is no symbol to compare.
                let [line] = function.lines().filter(|line| line.contains('&')).collect::<Vec<_>>()[..] else {
                    continue;
                };
                let fault = fault(&target, &triple, &own[0].0, own[0].1.as_ref(), line);
                faults.extend(fault.map(|fault| format!("{triple} {cpu} {flags}: {fault}")));
                compared += 1;
            }
        }
    }
    println!("{name}: {compared} calls on {} platforms", target.abi.platforms.len());
    assert_eq!(platforms.iter().map(|it| it.0).collect::<BTreeSet<_>>().len(), target.abi.platforms.len());
    assert!(compared > 25 * target.abi.platforms.len(), "only {compared} calls");
    assert!(faults.is_empty(), "{} differ:\n{}", faults.len(), faults[..faults.len().min(12)].join("\n"));
}

macro_rules! targets {
    ($($name:ident: $sets:expr,)*) => {$(
        #[test]
        #[ignore = "needs LLVM"]
        fn $name() {
            check(stringify!($name), &$sets);
        }
    )*};
}

// A CPU written as `text:cpu` is only for the triples that hold the text.
targets! {
    aarch64: [("generic", ""), ("generic", "-fp-armv8")],
    arm: [("arm1176jzf-s", ""), ("cortex-a8", "+neon"), ("arm1176jzf-s", "+soft-float")],
    riscv: [
        ("riscv32:generic-rv32", ""), ("riscv32:generic-rv32", "+m,+d"),
        ("riscv64:generic-rv64", ""), ("riscv64:generic-rv64", "+m,+d"),
    ],
    systemz: [("z10", ""), ("z15", ""), ("z10", "+soft-float")],
    wasm: [("mvp", "")],
    x86: [("x86_64:x86-64", ""), ("i686:pentium4", ""), ("i686:pentium", "")],
}
