//! Go to definition, references, and the outline.

use std::iter::Peekable;

use lsp_types::{DocumentSymbol, Location, SymbolKind};
use tdgen_dsl::Span;
use tdgen_dsl::editor::{Definition, DefinitionKind};

use crate::positions::range_of;
use crate::workspace::View;

pub(crate) fn definition(view: &View<'_>, offset: usize) -> Option<Location> {
    let included = view.sources().includes().find(|&(directive, _)| view.touches(directive, offset));
    let defined = || view.name_at(offset).map(|(_, defined)| view.sources().location(defined));
    view.workspace.link(included.map(|(_, file)| file).or_else(defined)?)
}

pub(crate) fn references(view: &View<'_>, offset: usize, with_definition: bool) -> Option<Vec<Location>> {
    let (sources, (name, defined)) = (view.sources(), view.name_at(offset)?);
    // One `def` in a loop or a multiclass defines many records, and a use means only one of them.
    let is_same = |used: Span| name == defined || sources.text(used) == sources.text(name);
    let uses = view.analysis.index.references.iter().filter(|&(&used, &to)| to == defined && is_same(used));
    let mut spans: Vec<_> = uses.map(|(&used, _)| used).chain(with_definition.then_some(defined)).collect();
    spans.sort();
    Some(spans.into_iter().filter_map(|span| view.workspace.link(sources.location(span))).collect())
}

pub(crate) fn outline(view: &View<'_>) -> Vec<DocumentSymbol> {
    // A file that is included twice is listed once.
    let mut seen = std::collections::HashSet::new();
    let shown = view.analysis.index.definitions.iter().filter(|definition| {
        let name = view.sources().location(definition.name);
        definition.kind != DefinitionKind::Local && view.holds(name) && seen.insert(name.range())
    });
    symbols(view, &mut shown.peekable(), None)
}

/// The leading definitions that lie within `extent`, each with those within it.
fn symbols<'a>(
    view: &View<'_>,
    rest: &mut Peekable<impl Iterator<Item = &'a Definition>>,
    extent: Option<Span>,
) -> Vec<DocumentSymbol> {
    let mut found = Vec::new();
    while let Some(definition) = rest.next_if(|next| extent.is_none_or(|extent| extent.contains(next.name))) {
        let kind = match definition.kind {
            DefinitionKind::Class => SymbolKind::CLASS,
            DefinitionKind::Multiclass => SymbolKind::MODULE,
            DefinitionKind::Def | DefinitionKind::Defm => SymbolKind::OBJECT,
            DefinitionKind::Type => SymbolKind::TYPE_PARAMETER,
            DefinitionKind::Global | DefinitionKind::Local => SymbolKind::VARIABLE,
            DefinitionKind::Field => SymbolKind::FIELD,
        };
        let [name, mut range] =
            [definition.name, definition.extent].map(|span| range_of(view.sources().location(span)));
        range.end = range.end.max(name.end);
        #[allow(deprecated)]
        found.push(DocumentSymbol {
            name: view.sources().text(definition.name).to_owned(),
            detail: definition.detail.clone(),
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range: name,
            children: Some(symbols(view, rest, Some(definition.extent))),
        });
    }
    found
}
