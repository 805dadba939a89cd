//! What is known while a description's lowering records are being read.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Record, Records};
use tdgen_runtime::{Op, Type};

use super::fault::Doubt;
use super::{InstructionId, Lowerings, OutputId};
use crate::names::OwnNames;
use crate::types::Types;

/// The class of every intrinsic.
pub(super) const INTRINSIC: &str = "tdgen.UnlistedIntrinsic";

pub(super) struct Reader<'r> {
    pub records: &'r Records,
    pub types: &'r Types,
    pub lowerings: Lowerings,
    /// What each record means at the head of a dag.
    pub heads: RefCell<FxHashMap<Record<'r>, Head>>,
    /// What is doubtful in the record that is being read.
    pub doubts: RefCell<Vec<Doubt>>,
    pub failed: FxHashSet<Record<'r>>,
    /// The last record of the prelude.
    pub prelude_end: Record<'r>,
    pub intrinsic_names: OwnNames<'r>,
    /// The feature set with everything on.
    pub all_features: Vec<u64>,
}

/// The operator of a dag.
#[derive(Clone, Copy)]
pub(super) enum Head {
    Pin(Type),
    Operation(Op),
    Instruction(InstructionId),
    Output(OutputId),
}
