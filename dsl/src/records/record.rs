//! One record.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{FromValue, Value};
use crate::diagnostics::{Diagnostic, Origin, Span, suggest};
use crate::store::{Def, DefId, Store};

/// A finished record. Records of one description compare by their order of definition.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub(crate) store: &'a Store,
    pub(crate) id: DefId,
}

impl<'a> Record<'a> {
    fn def(self) -> &'a Def {
        self.store.def(self.id)
    }

    /// Its name, which is like `anonymous_7` if the author gave none.
    pub fn name(self) -> &'a str {
        self.store.def_name(self.id)
    }

    /// Its name as written. A bundled record whose name the description shadows has `tdgen.` before this in its name.
    pub fn written_name(self) -> &'a str {
        self.store.names.text(self.store.written_name(self.id))
    }

    /// Whether the author gave it no name.
    pub fn is_anonymous(self) -> bool {
        self.def().anonymous
    }

    /// Whether it derives from `class`, directly or not.
    pub fn is_a(self, class: &str) -> bool {
        self.store.find_class(class).is_some_and(|class| self.store.is_of_class(self.def().ty, class))
    }

    /// The classes that it names as parents, in the order written.
    pub fn parents(self) -> impl Iterator<Item = &'a str> {
        self.store.lineage(self.def().lineage).parents.iter().map(move |&class| self.store.class_name(class))
    }

    /// Its name in its `def`, or what stands in for a name there.
    pub fn span(self) -> Span {
        self.def().span
    }

    /// Its place, with the `defm` and `foreach` statements that made it.
    pub fn origin(self) -> Origin {
        self.store.origin(self.def().span, self.def().trail)
    }

    /// Its fields and their values, in order of declaration.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'a str, Value<'a>)> {
        let store = self.store;
        store.fields(self.id).map(move |(field, value)| (store.names.text(field.name), Value::new(store, value)))
    }

    /// The value of a field, if it has that field.
    pub fn value(self, field: &str) -> Option<Value<'a>> {
        let value = self.store.field_value(self.id, self.store.names.find(field)?)?;
        Some(Value::new(self.store, value))
    }

    /// Where a field was last set, or else the record's own place.
    ///
    /// If a class sets the field to a template argument, this is the argument as the record wrote it.
    pub fn field_span(self, field: &str) -> Span {
        let set = self.store.names.find(field).and_then(|field| self.store.last_set(self.def().history, field));
        set.unwrap_or(self.span())
    }

    /// A field as a Rust value. An `Option` is `None` for `?` and for a field that the record lacks.
    ///
    /// # Errors
    ///
    /// If the field is missing, unset or of another type. The diagnostic points at the value.
    pub fn get<T: FromValue<'a>>(self, field: &str) -> Result<T, Diagnostic> {
        match self.value(field) {
            Some(value) => T::from_value(value).ok_or_else(|| self.mismatch(field, value, &T::expected())),
            None => T::from_missing().ok_or_else(|| self.missing(field)),
        }
    }

    fn missing(self, field: &str) -> Diagnostic {
        let error = self.origin().error(format!("`{}` has no field `{field}`", self.name()));
        match suggest(field, self.fields().map(|(name, _)| name)) {
            Some(near) => error.with_help(format!("it has a field `{near}`")),
            None => error,
        }
    }

    fn mismatch(self, field: &str, value: Value<'a>, expected: &str) -> Diagnostic {
        let found = self.store.names.find(field).and_then(|field| self.store.field_value(self.id, field));
        let found = match (value, found) {
            (Value::Unset, _) | (_, None) => "unset".to_owned(),
            (_, Some(found)) => format!("`{}`", self.store.brief(found)),
        };
        let span = self.field_span(field);
        let error =
            Diagnostic::error(format!("`{field}` of `{}` is {found}, but must be {expected}", self.name()), span);
        self.origin().trace(if span == self.span() { error } else { error.with_label(self.span(), "in this record") })
    }

    /// The values of enclosing `let field = ... in` statements that an inner `let` replaced, outermost first.
    pub fn overridden_lets(self, field: &str) -> Vec<(Span, Value<'a>)> {
        self.overridden(field, false)
    }

    /// The dags that the description's own classes and multiclasses gave a field, and that an enclosing `let` or a
    /// later parent class replaced.
    #[doc(hidden)]
    pub fn overridden_from_outside(self, field: &str) -> Vec<(Span, Value<'a>)> {
        self.overridden(field, true)
    }

    fn overridden(self, field: &str, is_from_within: bool) -> Vec<(Span, Value<'a>)> {
        let (all, field) = (&self.store.overridden, self.store.names.find(field));
        all[all.partition_point(|(def, _)| *def < self.id)..]
            .iter()
            .take_while(|(def, _)| *def == self.id)
            .filter(|(_, lost)| Some(lost.field) == field && lost.is_from_within == is_from_within)
            .map(|(_, lost)| (lost.span, Value::new(self.store, lost.value)))
            .collect()
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Record<'_> {}

impl PartialOrd for Record<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Record<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.id, std::ptr::from_ref(self.store)).cmp(&(other.id, std::ptr::from_ref(other.store)))
    }
}

impl Hash for Record<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// Its name; with `{:#}`, its classes and fields too.
impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.store.print_def(self.id, f) } else { f.pad(self.name()) }
    }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
