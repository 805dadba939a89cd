//! Library calls, architecture strings and the passing of single values, against llc-22, clang-22 and rustc.

mod calls;
mod march;
mod names;
mod passing;

use tdgen_runtime::{Type, TypeKind};

/// A type as LLVM's IR writes it.
fn ir_type(ty: Type) -> String {
    let element = match (ty.kind(), ty.element_bits()) {
        (TypeKind::Int, bits) => format!("i{bits}"),
        _ if ty.element() == Type::BF16 => "bfloat".to_owned(),
        (_, 16) => "half".to_owned(),
        (_, 32) => "float".to_owned(),
        (_, 64) => "double".to_owned(),
        _ => "fp128".to_owned(),
    };
    if ty.is_vector() { format!("<{} x {element}>", ty.lanes()) } else { element }
}

/// The machine IR of each function of a module, just after instruction selection.
fn select(triple: &str, cpu: &str, flags: &str, module: &str) -> Vec<String> {
    let options = [format!("-mtriple={triple}"), format!("-mcpu={cpu}"), format!("-mattr={flags}")];
    let mut llc = tdgen_conformance::tools::llvm("llc");
    let text = tdgen_conformance::tools::run(llc.args(options).args(["-stop-after=finalize-isel", "-o", "-"]), module);
    text.split("\nname: ").skip(1).map(str::to_owned).collect()
}

/// The names after each `$` of some machine IR.
fn physical_registers(text: &str) -> impl Iterator<Item = &str> {
    text.split('$')
        .skip(1)
        .filter_map(|rest| rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next())
}
