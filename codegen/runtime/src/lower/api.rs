//! What users see of lowering.

pub(super) mod builder;
pub(super) mod error;
pub(super) mod machine;
pub(super) mod operation;
pub(super) mod state;
