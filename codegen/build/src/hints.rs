//! Advice for the mistakes that someone who knows LLVM's vocabulary makes in the prelude's.

use tdgen_dsl::Diagnostic;

const ON_CONDITIONS: &str = "a condition on features goes in `When`: `let When = (all_of FeatureX) in`";
const ON_PATTERNS: &str =
    "a pattern is a `Lowering`, whose operands have types: `def : Lowering<(abs i32:$a), (INST $a)>`";
const ON_INSTRUCTIONS: &str = "an instruction is `Instruction<asm, result type, (ins TYPE:$a, ...), semantics>`";

/// The names that LLVM's selection patterns have for operations, each with tdgen's.
const OPERATIONS: &str = "
    srl lshr  sra ashr  vselect select  bitconvert bitcast  anyext zext  fpextend fpext  fpround fptrunc
    sint_to_fp sitofp  uint_to_fp uitofp  fp_to_sint fptosi  fp_to_uint fptoui  mulhs smulh  mulhu umulh
    saddsat sadd_sat  uaddsat uadd_sat  ssubsat ssub_sat  usubsat usub_sat  abds sabd  abdu uabd  avgceilu uavg_ceil
    extractelt extract_lane  vector_extract extract_lane  insertelt insert_lane  vector_insert insert_lane
    splat_vector splat  vector_shuffle shuffle  concat_vectors concat  setcc icmp_eq  seteq icmp_eq  setne icmp_ne
    setlt icmp_slt  setle icmp_sle  setgt icmp_sgt  setge icmp_sge
    setult icmp_ult  setule icmp_ule  setugt icmp_ugt  setuge icmp_uge
    setoeq fcmp_oeq  setolt fcmp_olt  setole fcmp_ole  setogt fcmp_ogt  setoge fcmp_oge  setune fcmp_une";

pub(crate) fn hint_for(error: &Diagnostic) -> Option<String> {
    let message = error.message();
    // Messages put each name between backquotes.
    let names: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let hint = match names[..] {
        [name] if message.ends_with("is not defined") => return hint_for_unknown(name),
        [float] if message.contains("no floats") => return Some(in_quotes(float)),
        [field @ ("When" | "holds"), "dag", value, ty] => {
            let is_feature = ty.ends_with("Feature") && !value.contains(':');
            let condition = format!("(all_of {})", if is_feature { value } else { "FeatureX, (not FeatureY)" });
            let start = if field == "When" { "let When = " } else { "" };
            return Some(format!("a condition is a dag: `{start}{condition}`"));
        }
        ["Pat" | "Pattern" | "PatFrag"] if message.starts_with("no class") => ON_PATTERNS,
        ["Predicate" | "Requires" | "AssemblerPredicate"] if message.starts_with("no class") => ON_CONDITIONS,
        [.., "Predicates"] if message.contains("no field") => ON_CONDITIONS,
        [.., "Constraints"] if message.contains("no field") => "to tie the result to `$a`, write `let Tied = \"a\"`",
        ["dag"] if message.ends_with("found a list") => "write the dag alone, with no `[ ]` around it and no `set`",
        [_, "Type", _, "RegisterClass"] => "write a type, such as `i32`; the type's `Legal` gives its class",
        ["width", "int", _, "string"] => {
            "a class is `RegisterClass<bits>`; `Legal` gives its types, and `Members` its registers"
        }
        _ => return None,
    };
    Some(hint.to_owned())
}

fn hint_for_unknown(name: &str) -> Option<String> {
    Some(match name {
        "outs" | "set" => ON_INSTRUCTIONS.to_owned(),
        "vnot" => "to invert bits, write `(xor $a, -1)`".to_owned(),
        "neg" | "ineg" => "to negate an integer, write `(sub 0, $a)`; `fneg` negates a float".to_owned(),
        _ if name.starts_with(|it: char| it.is_ascii_digit()) && name.parse::<f64>().is_ok() => in_quotes(name),
        _ => format!("that operation is called `{}`", operations().find(|[theirs, _]| *theirs == name)?[1]),
    })
}

fn in_quotes(float: &str) -> String {
    format!("in a dag, write a float in quotes: \"{}\"", float.trim_end_matches('f'))
}

fn operations() -> impl Iterator<Item = [&'static str; 2]> {
    let mut names = OPERATIONS.split_whitespace();
    std::iter::from_fn(move || Some([names.next()?, names.next()?]))
}

#[cfg(test)]
mod tests {
    use tdgen_runtime::Op;

    #[test]
    fn each_hint_leads_from_no_operation_to_one() {
        for [theirs, ours] in super::operations() {
            assert!(Op::from_name(theirs).is_none() && Op::from_name(ours).is_some(), "{theirs} {ours}");
        }
    }
}
