//! Compiles each row with `llc -O2`.

use tdgen_conformance::tools;
use tdgen_runtime::Op;

use crate::{Column, Row, assembly};

pub(crate) fn counts(column: &Column, rows: &[Row]) -> Vec<usize> {
    let module: String = rows.iter().enumerate().map(|(position, &row)| function(position, row)).collect();
    let mut llc = tools::llvm("llc");
    llc.args(["-O2", "-asm-verbose=false", "-x86-asm-syntax=intel"]);
    llc.args(["-mtriple", column.triple, "-mcpu", column.cpu]).arg(format!("-mattr={}", column.features));
    let text = tools::run(&mut llc, &module);

    let end = if column.target == "wasm" { "end_function" } else { ".Lfunc_end" };
    let count = |position| {
        let (_, rest) = text.split_once(&format!("\nrow{position}:")).expect("each function has a label");
        let (body, _) = rest.split_once(end).expect("each function has an end");
        assembly::work(column.target, body)
    };
    (0..rows.len()).map(count).collect()
}

/// A function that does the row's operation, with no fast-math flag, and is defined on every input.
fn function(position: usize, Row { op, ty, by }: Row) -> String {
    let lane = match (ty.is_int(), ty.element_bits()) {
        (true, bits) => format!("i{bits}"),
        (false, 32) => "float".to_owned(),
        (false, _) => "double".to_owned(),
    };
    let vector = format!("<{} x {lane}>", ty.lanes());
    let a = format!("{vector} %a");
    let b = by.map_or_else(|| format!("{vector} %b"), |count| format!("{vector} splat ({lane} {count})"));
    let name = op.name().to_owned();
    let (intrinsic, arguments) = match op {
        Op::RotL => ("fshl".to_owned(), format!("{a}, {a}, {b}")),
        Op::RotR => ("fshr".to_owned(), format!("{a}, {a}, {b}")),
        Op::Abs | Op::Ctlz | Op::Cttz => (name, format!("{a}, i1 false")),
        Op::FAbs | Op::Ctpop => (name, a),
        _ => (name.trim_start_matches('f').replace('_', "."), format!("{a}, {b}")),
    };
    format!(
        "define {vector} @row{position}({vector} %a, {vector} %b) nounwind {{
           %result = call {vector} @llvm.{intrinsic}.{ty}({arguments})
           ret {vector} %result
         }}\n"
    )
}
