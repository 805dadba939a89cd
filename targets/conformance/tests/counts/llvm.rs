//! Compiles functions with `llc -O2`.

use tdgen_conformance::tools;

use crate::Column;

/// The name of the function at this position.
pub(crate) fn name(position: usize) -> String {
    format!("row{position}")
}

/// The assembly of each function's body.
pub(crate) fn compile(column: &Column, functions: &[String]) -> Vec<String> {
    let mut llc = tools::llvm("llc");
    llc.args(["-O2", "-asm-verbose=false", "-x86-asm-syntax=intel", "-mtriple", column.triple, "-mcpu", column.cpu]);
    let text = tools::run(&mut llc, &functions.concat());
    let body = |position| {
        let (_, rest) = text.split_once(&format!("\n{}:", name(position))).expect("each function has a label");
        rest.split_once(".Lfunc_end").expect("each function has an end").0.to_owned()
    };
    (0..functions.len()).map(body).collect()
}
