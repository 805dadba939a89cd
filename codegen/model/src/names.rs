//! The names by which callers know features, CPUs, intrinsics and other records.

use bumpalo::Bump;
use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Record, Records};

/// The `Name`s that a description's own records of one kind have. They shadow those of bundled records.
pub(crate) struct OwnNames<'r> {
    records: &'r Records,
    taken: FxHashSet<&'r str>,
}

impl<'r> OwnNames<'r> {
    pub(crate) fn among(records: &'r Records, kind: impl Iterator<Item = Record<'r>>) -> Self {
        let own = kind.filter(|&record| !records.is_bundled(record));
        Self { records, taken: own.filter_map(|record| record.get("Name").ok()).collect() }
    }

    /// What `name` means where this record has it.
    pub(crate) fn resolve(&self, record: Record<'r>, name: &str) -> String {
        let is_shadowed = self.taken.contains(name) && self.records.is_bundled(record);
        if is_shadowed { format!("tdgen.{name}") } else { name.to_owned() }
    }
}

/// The spellings that a field lists, of which there is at least one.
pub(crate) fn listed_names(record: Record<'_>, field: &str) -> Result<Vec<String>, Diagnostic> {
    let names: Vec<String> = record.get(field)?;
    if names.is_empty() {
        return Err(record.origin().error(format!("`{field}` needs at least one name")));
    }
    Ok(names)
}

/// Names as a table holds them.
pub(crate) fn strs<'a>(names: &'a [String], arena: &'a Bump) -> &'a [&'a str] {
    arena.alloc_slice_fill_iter(names.iter().map(String::as_str))
}
