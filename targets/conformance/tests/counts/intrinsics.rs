//! Each shipped intrinsic is the instruction that LLVM gives for its name and types.

use bumpalo::Bump;
use tdgen_conformance::load;
use tdgen_conformance::wasm_operators::Operator;
use tdgen_model::lowering::{Intrinsic, OperandKind};
use tdgen_runtime::{IntrinsicId, Op};

use crate::{Column, aarch64, ir, llvm, ours, x86};

/// LLVM spells a carry-less product by the lanes that this picks, unless it has a bit that picks none.
const IMMEDIATE: i8 = 3;

fn function(name: &str, intrinsic: &Intrinsic) -> String {
    let (mut parameters, mut args) = (Vec::new(), Vec::new());
    for operand in &intrinsic.operands {
        let (ty, is_value) = (ir::spelling(operand.ty), operand.kind == OperandKind::Value);
        args.push(if is_value { format!("{ty} %{}", operand.name) } else { format!("{ty} {IMMEDIATE}") });
        parameters.extend(args.last().filter(|_| is_value).cloned());
    }
    let (ty, parameters, args) = (ir::spelling(intrinsic.result_type()), parameters.join(", "), args.join(", "));
    format!(
        "define {ty} @{name}({parameters}) nounwind {{\n%r = call {ty} @{}({args})\nret {ty} %r\n}}\n",
        intrinsic.name
    )
}

fn check(column: &Column) {
    let (target, arena) = (load(column.target), Bump::new());
    let (machine, intrinsics) =
        (ours::machine(&target, column.cpu, column.features, &arena), &target.lowerings.intrinsics);
    let functions: Vec<_> = intrinsics.iter().enumerate().map(|(at, it)| function(&llvm::name(at), it)).collect();
    assert!(!functions.is_empty());
    for ((id, intrinsic), theirs) in (0..).zip(intrinsics).zip(llvm::compile(column, &functions)) {
        let immediate = intrinsic.operands.iter().position(|operand| operand.kind != OperandKind::Value);
        let operator = Operator {
            name: intrinsic.name.clone(),
            operation: Op::Intrinsic(IntrinsicId(id)).into(),
            ty: intrinsic.named_type(),
            constant: immediate.map(|position| (position, IMMEDIATE)),
        };
        let mut work = ours::work(machine, &operator);
        work.retain(|&step| step != "move");
        let is_theirs = matches!(work[..], [mnemonic] if theirs.split_whitespace().any(|word| word == mnemonic));
        assert!(is_theirs, "{} on {} is {work:?}, and LLVM gives:{theirs}", intrinsic.name, operator.ty);
    }
}

#[test]
#[ignore = "needs llc-22"]
fn intrinsics_are_llvms() {
    check(&x86("znver4"));
    check(&aarch64("apple-m1"));
}
