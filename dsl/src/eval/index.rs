//! Notes definitions and their uses, when an editor asked for them.

use super::Evaluator;
use crate::diagnostics::Span;
use crate::editor::{Definition, DefinitionKind};
use crate::store::{History, Sym, Val};

impl Evaluator<'_> {
    /// Notes a name that the current statement defines.
    pub(super) fn note_definition(&mut self, kind: DefinitionKind, name: Span) {
        self.note_declaration(kind, name, self.statement, None);
    }

    pub(super) fn note_declaration(&mut self, kind: DefinitionKind, name: Span, extent: Span, value: Option<Val>) {
        let Some(index) = &mut self.index else { return };
        let detail = value.map(|value| {
            let ty = self.store.type_name(self.store.type_of(value));
            format!("{ty} = {}", self.store.brief(value))
        });
        index.definitions.push(Definition { kind, name, extent, detail });
    }

    /// Stretches the definition named at `name` over the block that was just read.
    pub(super) fn note_block(&mut self, name: Span) {
        let mut definitions = self.index.iter_mut().flat_map(|index| index.definitions.iter_mut().rev());
        if let Some(definition) = definitions.find(|definition| definition.name == name) {
            definition.extent.end = definition.extent.end.max(self.block_end);
        }
    }

    #[inline]
    pub(super) fn note_use(&mut self, at: Span, definition: Span) {
        if let Some(index) = self.index.as_mut().filter(|_| at != definition) {
            index.references.entry(at).or_insert(definition);
        }
    }

    #[inline]
    pub(super) fn note_field_use(&mut self, at: Span, history: History, field: Sym) {
        if self.index.as_ref().is_some_and(|index| !index.references.contains_key(&at))
            && let Some(declaration) = self.store.declaration(history, field)
        {
            self.note_use(at, declaration);
        }
    }
}
