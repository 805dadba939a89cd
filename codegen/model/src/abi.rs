//! Platforms, and the conventions that place whole signatures.

mod platforms;
mod signatures;

use bumpalo::Bump;
use tdgen_dsl::{Diagnostic, Records};
use tdgen_runtime::abi::tables::AbiTables;

use crate::conditions::Conditions;
use crate::lowering::Lowerings;
use crate::registers::Registers;
use crate::types::Types;
pub use platforms::Platform;
use signatures::Signatures;

/// All that a description says about calls, beyond the classes that values travel in.
#[derive(Clone, Debug, Default)]
pub struct Abi {
    /// The platforms, in order of declaration.
    pub platforms: Vec<Platform>,
    /// For each convention, its rules for whole signatures if it has any.
    conventions: Vec<Option<Signatures>>,
}

impl Abi {
    /// Reads every platform and convention, going on after an error.
    pub(crate) fn read(
        records: &Records,
        (types, registers, lowerings): (&Types, &Registers, &Lowerings),
        conditions: &mut Conditions,
        errors: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut abi = Self { platforms: Vec::new(), conventions: vec![None; types.conventions.len()] };
        for record in records.derived_from("tdgen.SignatureConv") {
            match Signatures::read(record, types, registers, conditions) {
                Ok(signatures) => abi.conventions[usize::from(types.convention_of(record).0)] = Some(signatures),
                Err(error) => errors.push(error),
            }
        }
        for record in records.derived_from("tdgen.Platform") {
            abi.platforms.push(Platform::read(record, types, lowerings).unwrap_or_else(|error| {
                errors.push(error);
                Platform::default()
            }));
        }
        abi
    }

    /// The tables that the runtime reads.
    pub fn tables<'a>(&'a self, arena: &'a Bump) -> AbiTables<'a> {
        let conventions = self.conventions.iter().map(|it| it.as_ref().map(|signatures| signatures.table(arena)));
        AbiTables {
            conventions: arena.alloc_slice_fill_iter(conventions),
            platforms: arena.alloc_slice_fill_iter(self.platforms.iter().map(|platform| platform.row(arena))),
        }
    }
}
