//! For each procedure, a C function that calls it. So clang is on the other side of a call in each direction.

use tdgen_runtime::{Parameter, Type};

use super::syntax::Program;

pub(super) fn symbol(procedure: &str) -> String {
    format!("to_{procedure}")
}

/// The C function takes most arguments in reverse, so that it must move them. A wide vector stays in its register.
pub(super) fn reorder<T>(all: &mut [T]) {
    all.get_mut(3..).unwrap_or_default().reverse();
}

pub(super) fn source(program: &Program) -> String {
    let definition = |number: usize| {
        let (procedure, name) = (&program.procedures[number], program.symbol(number));
        let all = [&[Type::I64.into(); 2], &procedure.parameters[..]].concat();
        let args: Vec<_> = (0..all.len()).map(|position| format!("a{position}")).collect();
        let mut parameters: Vec<_> =
            all.iter().zip(&args).map(|(&it, name)| format!("{} {name}", c_type(it))).collect();
        let (result, own, args) = (c_type(procedure.result), parameters.join(", "), args.join(", "));
        reorder(&mut parameters);
        let (forwarder, parameters) = (symbol(&name), parameters.join(", "));
        format!(
            "{result} {name}({own});
            {result} {forwarder}({parameters}) {{ {result} volatile result = {name}({args}); return result; }}\n"
        )
    };
    (0..program.procedures.len() - 1).map(definition).collect()
}

fn c_type(Parameter { ty, is_signed, .. }: Parameter) -> String {
    let sign = if is_signed { "signed" } else { "unsigned" };
    let lane = match ty.element() {
        Type::I1 => "_Bool".to_owned(),
        Type::I8 => format!("{sign} char"),
        Type::I16 => format!("{sign} short"),
        Type::I32 => format!("{sign} int"),
        Type::I64 => format!("{sign} long"),
        Type::I128 => format!("{sign} __int128"),
        Type::F32 => "float".to_owned(),
        Type::F64 => "double".to_owned(),
        other => unreachable!("{other} is not passed"),
    };
    if ty.is_vector() { format!("__typeof__({lane} __attribute__((ext_vector_type({}))))", ty.lanes()) } else { lane }
}
