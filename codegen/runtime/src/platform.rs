//! Triples and whole signatures, for any generated target.

use core::{error, fmt};

use crate::abi::Linkage;
use crate::abi::tables::AbiTables;
#[cfg(feature = "alloc")]
use crate::abi::{AssignError, Assignment, Prototype};
use crate::assembler::{Assembler, typed};
use crate::backend::{Convention, InstructionInfo, abi};
use crate::features::FeatureTables;
use crate::select::tables::SelectionTables;
use crate::{ConstraintError, FeatureError, FeatureRequest, Instruction};
#[cfg(feature = "alloc")]
use crate::{Selection, assembler::encoder, backend::lowerer, select::Isa};

/// What a `Subtarget` knows of its platform, and of calls. Only generated code implements it.
pub trait Platform: Assembler {
    #[doc(hidden)]
    const FEATURE_TABLES: &'static FeatureTables<'static>;
    #[doc(hidden)]
    const ABI_TABLES: &'static AbiTables<'static>;
    #[doc(hidden)]
    const SELECTION_TABLES: &'static SelectionTables<'static>;
    #[doc(hidden)]
    fn resolve_request(request: FeatureRequest<'_>) -> Result<Self::Features, FeatureError>;
    #[doc(hidden)]
    fn set_linkage(&mut self, linkage: Linkage<'static>);
    #[doc(hidden)]
    fn feature_words(&self) -> impl crate::features::Words;

    /// The subtarget for a request. Its triple also gives the C convention, the byte order and the library calls.
    fn from_request(request: FeatureRequest<'_>) -> Result<Self, SubtargetError> {
        let mut subtarget = Self::new(Self::resolve_request(request)?)?;
        subtarget.set_linkage(Linkage::new(Self::ABI_TABLES, Self::FEATURE_TABLES.triple_named(request.triple)?));
        Ok(subtarget)
    }

    /// The subtarget for the running program: its triple, and the features of the machine.
    ///
    /// Where those cannot be detected, as without the `std` feature, it has the triple's default CPU.
    fn host() -> Result<Self, SubtargetError> {
        let cpu = if Self::FEATURE_TABLES.describes_host() { "native" } else { "" };
        Self::from_request(FeatureRequest::new(cpu, "").triple("native"))
    }

    /// Its features as an architecture string, such as `armv8.2-a+fp16`, if the target has one for them.
    fn march(&self) -> Option<impl fmt::Display> {
        Self::FEATURE_TABLES.march_of(self.feature_words())
    }

    /// The convention of C functions on its platform. There is none without a triple.
    fn c_convention(&self) -> Option<Convention<Self>> {
        abi(self).c_convention().map(Self::Inst::convention)
    }

    /// Whether its triple is big-endian. Lane 0 of a vector is then first in memory, and highest in a register.
    fn is_big_endian(&self) -> bool {
        self.linkage().is_big_endian
    }

    /// Where a convention puts the arguments and the result of a call.
    #[cfg(feature = "alloc")]
    fn assign(
        &self,
        convention: Convention<Self>,
        prototype: Prototype<'_>,
    ) -> Result<Assignment<Self::Reg>, AssignError> {
        abi(self).assign(Self::Inst::convention_id(convention), prototype, typed)
    }

    /// An empty block, in which instructions are chosen for many operations together. `V` is a builder's value.
    #[cfg(feature = "alloc")]
    fn selection<V: Copy>(&self) -> Selection<'_, Self::Inst, V> {
        Selection::new(self.isa())
    }

    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn isa(&self) -> Isa<'_> {
        Isa { lowerer: lowerer(self), encoder: encoder(self), tables: Self::SELECTION_TABLES }
    }

    /// The registers that a call leaves as they were, other than the stack pointer. It may change all other bits.
    fn preserved_registers(&self, convention: Convention<Self>) -> impl Iterator<Item = Self::Reg> {
        let rules = abi(self).signature_rules(Self::Inst::convention_id(convention));
        let preserved = rules.into_iter().flat_map(|rules| rules.preserved).copied().map(typed);
        preserved.filter(|&register| self.has_register(register))
    }

    /// What the stack pointer is a multiple of just before a call, if the convention says.
    fn stack_alignment(&self, convention: Convention<Self>) -> Option<u32> {
        abi(self).signature_rules(Self::Inst::convention_id(convention)).map(|rules| rules.stack_alignment)
    }
}

/// Why a request gives no subtarget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SubtargetError {
    /// It gives no feature set.
    Features(FeatureError),
    /// Its feature set breaks a constraint.
    Constraint(ConstraintError),
}

impl From<FeatureError> for SubtargetError {
    fn from(error: FeatureError) -> Self {
        Self::Features(error)
    }
}

impl From<ConstraintError> for SubtargetError {
    fn from(error: ConstraintError) -> Self {
        Self::Constraint(error)
    }
}

impl fmt::Display for SubtargetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Features(error) => error.fmt(f),
            Self::Constraint(error) => error.fmt(f),
        }
    }
}

impl error::Error for SubtargetError {}
