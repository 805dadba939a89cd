//! The TableGen language in Rust: parser, evaluator, records and diagnostics.
