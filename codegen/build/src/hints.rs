//! Advice for the mistakes that someone who knows LLVM's vocabulary makes in the prelude's.

use tdgen_dsl::Diagnostic;

const ON_CONDITIONS: &str = "a condition on features goes in `When`: `let When = (all_of FeatureX) in`";
const ON_PATTERNS: &str =
    "a pattern is a `Lowering`, whose operands have types: `def : Lowering<(abs i32:$a), (INST $a)>`";

pub(crate) fn hint_for(error: &Diagnostic) -> Option<String> {
    let message = error.message();
    // Messages put each name between backquotes.
    let names: Vec<_> = message.split('`').skip(1).step_by(2).collect();
    let hint = match names[..] {
        ["When", "dag", feature, _] if feature.chars().all(|it| it.is_alphanumeric() || it == '_') => {
            return Some(format!("a condition is a dag: `let When = (all_of {feature})`"));
        }
        ["When", "dag", ..] => "a condition is a dag: `let When = (all_of FeatureX, (not FeatureY))`",
        ["Pat" | "Pattern" | "PatFrag"] if message.starts_with("no class") => ON_PATTERNS,
        ["Predicate" | "Requires" | "AssemblerPredicate"] if message.starts_with("no class") => ON_CONDITIONS,
        [.., "Predicates"] if message.contains("no field") => ON_CONDITIONS,
        [.., "Constraints"] if message.contains("no field") => "to tie the result to `$a`, write `let Tied = \"a\"`",
        ["outs" | "set"] => "an instruction is `Instruction<asm, result type, (ins TYPE:$a, ...), semantics>`",
        _ => return None,
    };
    Some(hint.to_owned())
}
