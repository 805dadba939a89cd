//! The types that every layer of lowering shares.

pub(super) mod bits;
mod call;
pub(super) mod compute;
pub(super) mod constant;
pub(super) mod format;
pub(super) mod formula;
pub(super) mod interner;
pub(super) mod key;
pub(super) mod machine;
pub(super) mod mask;
pub(super) mod moves;
pub(super) mod plan;
pub(super) mod query;
pub(super) mod signature;
pub(super) mod state;
pub(super) mod step;
pub(super) mod stop;
pub(super) mod trie;
pub(super) mod value;
