//! The bounds that keep any input from exhausting time, memory or stack. docs/language.md lists them.

/// Bytes of source text, counting a file each time it is included.
pub(crate) const TEXT: usize = 64 << 20;
/// Files included within files.
pub(crate) const INCLUDE_DEPTH: usize = 1_000;
/// Words, strings and brackets in one statement.
pub(crate) const STATEMENT_TOKENS: usize = 2_500_000;
/// Brackets within brackets, and statements within statements.
pub(crate) const NESTING: usize = 1_000;
/// `Class<...>` values that are being instantiated within each other.
pub(crate) const INSTANTIATION_DEPTH: usize = 2_000;
/// Calls within the evaluator, which operators, references between fields and instantiations all add to.
pub(crate) const EVALUATION_DEPTH: usize = 20_000;
/// Lists and dags within each other.
pub(crate) const VALUE_DEPTH: usize = 1_000;
/// Elements of one list, dag or `bits`.
pub(crate) const ELEMENTS: usize = 1 << 24;
/// Bytes of one string, or of one value other than a dag when printed.
pub(crate) const VALUE_SIZE: usize = 128 << 20;
/// Bytes in the names of one record's superclasses.
pub(crate) const SUPERCLASSES: usize = 1 << 20;
/// Records, anonymous ones included.
pub(crate) const RECORDS: usize = 2_500_000;
/// Bytes of records and values.
pub(crate) const MEMORY: usize = 640 << 20;
/// Evaluation steps in one statement. A step handles about one operand or field.
pub(crate) const STATEMENT_STEPS: u64 = 200_000_000;
/// Evaluation steps in all.
pub(crate) const STEPS: u64 = 1_500_000_000;
/// Bytes of JSON, as estimated before writing.
pub(crate) const JSON: u64 = 4 << 30;
/// Errors in one run.
pub(crate) const ERRORS: usize = 100;
/// Errors that are not shown because they repeat an earlier one, or follow from it.
pub(crate) const REPEATED_ERRORS: usize = 20_000;
/// Warnings and `dump` messages in one run.
pub(crate) const WARNINGS: usize = 10_000;

/// The stack of the evaluator's own thread, which holds [`EVALUATION_DEPTH`] unoptimized frames.
pub(crate) const EVALUATOR_STACK: usize = 128 << 20;
/// The stack of a parser thread, which holds [`NESTING`] unoptimized levels.
pub(crate) const PARSER_STACK: usize = 32 << 20;

/// The message for a limit that was passed.
pub(crate) fn passed(what: &str, limit: usize) -> String {
    format!("{what} passed the limit of {limit}")
}

/// The message for a limit in bytes that was passed.
pub(crate) fn passed_size(what: &str, limit: usize) -> String {
    format!("{what} passed the limit of {} MiB", limit >> 20)
}
