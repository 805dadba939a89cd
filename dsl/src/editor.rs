//! What an editor needs: results even when there are errors, and an index of names.

use std::path::Path;

use rustc_hash::FxHashMap;

use crate::store::Kind;
use crate::syntax::{KEYWORDS, Root};
use crate::{Diagnostic, Error, Loader, Records, Span};

/// What a name was defined as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    /// A `class`.
    Class,
    /// A `multiclass`.
    Multiclass,
    /// A `def` with a name.
    Def,
    /// A `defm` with a name.
    Defm,
    /// A `deftype`.
    Type,
    /// A top-level `defvar`, or a `defset`.
    Global,
    /// A template argument, a loop's variable, or an inner `defvar`.
    Local,
    /// A field.
    Field,
}

/// One place that defines a name.
#[derive(Clone, Debug)]
pub struct Definition {
    /// What it defines.
    pub kind: DefinitionKind,
    /// The name as written.
    pub name: Span,
    /// The statement or declaration that holds the name.
    pub extent: Span,
    /// A variable's type and value.
    pub detail: Option<String>,
}

/// The names of a description.
#[derive(Default)]
pub struct Index {
    /// In the order of the text.
    pub definitions: Vec<Definition>,
    /// From each use of a name to its definition's name.
    pub references: FxHashMap<Span, Span>,
}

/// All that could be made of a description.
pub struct Analysis {
    /// After an error some records are missing, and some have unresolved fields.
    pub records: Records,
    /// Its names.
    pub index: Index,
}

impl Analysis {
    /// Evaluates a file as far as it goes.
    ///
    /// # Errors
    ///
    /// Only if evaluation could not start.
    pub fn new(loader: &Loader, path: &Path) -> Result<Self, Error> {
        loader.evaluate(Root::Path(path), true)
    }

    /// Errors and warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.records.warnings
    }

    /// The names and types of the fields of a class or a record.
    pub fn fields_of(&self, name: &str) -> impl Iterator<Item = (&str, String)> {
        let store = &self.records.store;
        let class = store.find_class(name).map(|class| store.class(class).shape);
        let shape = class.or_else(|| self.records.def(name).map(|record| store.def(record.id).shape));
        let fields = store.shapes.fields(shape.unwrap_or_default());
        fields.iter().map(|field| (store.names.text(field.name), store.type_name(field.ty)))
    }
}

/// The reserved words.
pub fn keywords() -> &'static [&'static str] {
    &KEYWORDS
}

/// The bang operators, without the `!`.
pub fn operators() -> &'static [&'static str] {
    Kind::OPERATORS
}
