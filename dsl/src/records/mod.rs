//! The result of evaluation, as a library sees it.

mod extract;
mod json;
mod record;
mod value;

use std::{fmt, io};

pub use extract::FromValue;
pub use record::Record;
pub use value::{Bits, Dag, List, Unresolved, Value};

use crate::diagnostics::{Diagnostic, Sources, Span};
use crate::store::{HIDDEN_PREFIX, Store};

/// The records that a description defines.
pub struct Records {
    pub(crate) store: Store,
    pub(crate) sources: Sources,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Records {
    /// The files that were read.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The warnings, and what `dump` statements printed.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The record of this name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        let id = self.store.def_by_name.get(self.store.names.find(name)?)?;
        Some(Record { store: &self.store, id })
    }

    /// Every record, anonymous ones included, in order of definition.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator + Clone {
        self.store.def_ids().map(|id| Record { store: &self.store, id })
    }

    /// The records that derive from `class`, in order of definition. There are none for an unknown class.
    ///
    /// `tdgen.NAME` means the bundled class, even if the description has its own of that name.
    pub fn derived_from<'a>(&'a self, class: &str) -> impl DoubleEndedIterator<Item = Record<'a>> + Clone + use<'a> {
        let store = &self.store;
        let class = store.find_class(class);
        let derives = |ty| class.is_some_and(|class| store.is_of_class(ty, class));
        let matches: Vec<bool> = store.lineages.iter().map(|lineage| derives(lineage.ty)).collect();
        store.def_ids().filter(move |&id| matches[store.def(id).lineage.0 as usize]).map(|id| Record { store, id })
    }

    /// Whether a statement of [bundled](crate::Loader::bundled) text has made this record.
    pub fn is_bundled(&self, record: Record<'_>) -> bool {
        self.sources.is_bundled(self.store.def(record.id).statement)
    }

    /// Where the description declares this class, and where bundled text does, if both do.
    pub fn shadowed_class(&self, class: &str) -> Option<(Span, Span)> {
        let [own, bundled] = [class, &format!("{HIDDEN_PREFIX}{class}")].map(|name| self.store.find_class(name));
        (own != bundled).then_some((self.store.class(own?).span, self.store.class(bundled?).span))
    }

    /// Whether the description declares this class.
    pub fn has_class(&self, class: &str) -> bool {
        self.store.find_class(class).is_some()
    }

    /// Streams the JSON of `llvm-tblgen --dump-json`. It writes in large blocks, so `out` needs no buffer.
    ///
    /// # Errors
    ///
    /// If `out` fails, or, before anything is written, if the text would pass the limit of about 4 GiB.
    pub fn write_json(&self, mut out: impl io::Write) -> io::Result<()> {
        json::write(self, &mut out)
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("defs", &self.store.defs.len()).field("sources", &self.sources).finish()
    }
}
