//! The parts of architecture strings.

mod read;

use bumpalo::Bump;
use tdgen_runtime::features::{MarchBase, MarchExtension, MarchTables};

use crate::formula::Formula;
use crate::names::strs;

/// All that a description says about architecture strings.
#[derive(Clone, Debug, Default)]
pub struct Marches {
    are_isa_strings: bool,
    bases: Vec<Base>,
    extensions: Vec<Extension>,
    implications: Vec<(Formula, Vec<u16>)>,
}

#[derive(Clone, Debug)]
struct Base {
    names: Vec<String>,
    features: Vec<u16>,
    first_letters: String,
}

#[derive(Clone, Debug)]
struct Extension {
    name: String,
    version: Option<(u32, u32)>,
    needs_version: bool,
    when: Formula,
    features: Vec<u16>,
    removes: Vec<u16>,
}

impl Marches {
    pub(super) fn tables<'a>(&'a self, arena: &'a Bump) -> MarchTables<'a> {
        let base = |Base { names, features, first_letters }: &'a Base| MarchBase {
            names: strs(names, arena),
            features,
            first_letters,
        };
        let extension = |it: &'a Extension| MarchExtension {
            name: &it.name,
            version: it.version,
            needs_version: it.needs_version,
            when: it.when.table(arena),
            features: &it.features,
            removes: &it.removes,
        };
        let implications = self.implications.iter().map(|(given, features)| (given.table(arena), &features[..]));
        MarchTables {
            are_isa_strings: self.are_isa_strings,
            bases: arena.alloc_slice_fill_iter(self.bases.iter().map(base)),
            extensions: arena.alloc_slice_fill_iter(self.extensions.iter().map(extension)),
            implications: arena.alloc_slice_fill_iter(implications),
        }
    }
}
