//! A description's own names shadow those of bundled text, whichever comes first.
//!
//! The bundled thing is then filed under its hidden name, where only bundled statements look for it. So bundled text
//! can gain a name without breaking a description that has it already.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Evaluator;
use crate::diagnostics::Span;
use crate::store::{HIDDEN_PREFIX, Sym, Val};

/// Names in different spaces do not collide.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Space {
    /// Records and global variables.
    Value,
    /// Classes and the names that `deftype` gives.
    Type,
    Multiclass,
}

#[derive(Default)]
pub(super) struct Shadows {
    hidden_names: FxHashMap<(Space, Sym), Sym>,
    /// The `Class<...>` values that are being built.
    pub building: Vec<Val>,
    /// Those that have looked a record up by its name, which may come to mean another record.
    readers: FxHashMap<Sym, FxHashSet<Val>>,
}

impl Evaluator<'_> {
    /// The name under which the current statement finds `name`.
    #[inline]
    pub(super) fn filed(&self, space: Space, name: Sym) -> Sym {
        let hidden = self.shadows.hidden_names.get(&(space, name));
        hidden.copied().filter(|_| self.sources.is_bundled(self.statement)).unwrap_or(name)
    }

    /// The name under which the current statement is to declare `name`, once a bundled one has made way.
    pub(super) fn claim(&mut self, space: Space, name: Sym) -> Sym {
        let Some(earlier) = self.declaration_of(space, name) else { return name };
        let was_bundled = self.sources.is_bundled(earlier);
        if was_bundled != self.sources.is_bundled(self.statement) {
            let hidden = self.store.names.intern(&format!("{HIDDEN_PREFIX}{}", self.spelling(name)));
            self.shadows.hidden_names.insert((space, name), hidden);
            if space == Space::Value {
                self.store.shadowed.insert(hidden, name);
            }
            if was_bundled {
                self.rename(space, name, hidden);
            }
            for reader in self.shadows.readers.remove(&name).into_iter().flatten() {
                self.instances.remove(&reader);
            }
        }
        self.filed(space, name)
    }

    /// Notes that the values which are being built depend on what this name means.
    pub(super) fn note_lookup(&mut self, name: Sym) {
        if !self.shadows.building.is_empty() && self.sources.has_bundled_text() {
            self.shadows.readers.entry(name).or_default().extend(&self.shadows.building);
        }
    }

    fn declaration_of(&self, space: Space, name: Sym) -> Option<Span> {
        match space {
            Space::Value => {
                // A generated name is not the author's to take.
                let def = self.store.def_by_name.get(name).map(|def| self.store.def(def));
                let def = def.filter(|def| !def.anonymous).map(|def| def.statement);
                def.or_else(|| self.scope.globals.get(&name).map(|&(_, span)| span))
            }
            Space::Type => {
                let class = self.store.class_by_name.get(&name).map(|&class| self.store.class(class).span);
                class.or_else(|| self.type_aliases.get(&name).map(|&(_, span)| span))
            }
            Space::Multiclass => self.multiclasses.get(&name).map(|multiclass| multiclass.span),
        }
    }

    fn rename(&mut self, space: Space, name: Sym, hidden: Sym) {
        fn refile<T>(map: &mut FxHashMap<Sym, T>, name: Sym, hidden: Sym) {
            let moved = map.remove(&name);
            map.extend(moved.map(|value| (hidden, value)));
        }
        match space {
            Space::Value => {
                if let Some(def) = self.store.def_by_name.get(name) {
                    self.store.def_by_name.set(name, None);
                    self.store.def_by_name.set(hidden, Some(def));
                    self.store.defs[def.0 as usize].name = hidden;
                }
                refile(&mut self.scope.globals, name, hidden);
            }
            Space::Type => {
                if let Some(class) = self.store.class_by_name.get(&name) {
                    self.store.classes[class.0 as usize].name = hidden;
                }
                refile(&mut self.store.class_by_name, name, hidden);
                refile(&mut self.type_aliases, name, hidden);
            }
            Space::Multiclass => refile(&mut self.multiclasses, name, hidden),
        }
    }
}
