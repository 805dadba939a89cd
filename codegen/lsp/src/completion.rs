//! Completion. The statement under the cursor seldom parses, so its context is read from its words.

use std::collections::BTreeMap;

use lsp_types::{CompletionItem, CompletionItemKind as ItemKind};
use tdgen_dsl::editor::{self, DefinitionKind};

use crate::workspace::View;

/// An editor asks again as the word grows, if it was told that there are more.
const MOST_ITEMS: usize = 2_000;

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_char).len()..]
}

pub(crate) fn complete(view: &View<'_>, offset: usize) -> lsp_types::CompletionList {
    let text = view.text();
    let typed = last_word(&text[..offset]);
    let before = &text[..offset - typed.len()];
    let mut words: Vec<_> = before.rsplit(|c| !is_word_char(c)).filter(|word| !word.is_empty()).take(1_000).collect();
    let head = words.iter().position(|word| matches!(*word, "def" | "defm" | "class" | "multiclass"));
    words.truncate(head.unwrap_or(0));

    let (analysis, lowercase) = (view.analysis, typed.to_ascii_lowercase());
    let mut items = BTreeMap::new();
    let mut offer = |label: &str, kind, detail: Option<String>| {
        let mut letters = label.bytes().map(|byte| byte.to_ascii_lowercase());
        if label.chars().all(is_word_char) && lowercase.bytes().all(|wanted| letters.any(|letter| letter == wanted)) {
            let item = CompletionItem { label: label.to_owned(), kind: Some(kind), detail, ..Default::default() };
            items.entry((!label.starts_with(typed), label.to_owned())).or_insert(item);
        }
    };
    let defined = |kinds: &'static [DefinitionKind]| {
        let definitions = analysis.index.definitions.iter().filter(move |definition| kinds.contains(&definition.kind));
        definitions.map(|definition| (view.sources().text(definition.name), definition))
    };
    let classes = words.iter().filter(|word| analysis.records.has_class(word));
    let own_fields: Vec<_> = classes.flat_map(|class| analysis.fields_of(class)).collect();

    if before.ends_with('!') {
        editor::operators().iter().for_each(|name| offer(name, ItemKind::OPERATOR, None));
    } else if before.ends_with('.') || last_word(before.trim_end()) == "let" {
        let fields =
            before.strip_suffix('.').map_or(own_fields, |owner| analysis.fields_of(last_word(owner)).collect());
        // Where the record's class is not known, as before `in`, any field may be meant.
        let is_in_body = before.ends_with('.') || !before.trim_end().trim_end_matches("let").ends_with('\n');
        if fields.is_empty() || !is_in_body {
            defined(&[DefinitionKind::Field]).for_each(|(name, _)| offer(name, ItemKind::FIELD, None));
        }
        fields.into_iter().for_each(|(name, ty)| offer(name, ItemKind::FIELD, Some(ty)));
    } else {
        own_fields.into_iter().for_each(|(name, ty)| offer(name, ItemKind::FIELD, Some(ty)));
        editor::keywords().iter().for_each(|keyword| offer(keyword, ItemKind::KEYWORD, None));
        defined(&[DefinitionKind::Class, DefinitionKind::Type])
            .for_each(|(name, _)| offer(name, ItemKind::CLASS, None));
        defined(&[DefinitionKind::Multiclass]).for_each(|(name, _)| offer(name, ItemKind::MODULE, None));
        for (name, definition) in defined(&[DefinitionKind::Global, DefinitionKind::Local]) {
            let location = view.sources().location(definition.name);
            if definition.kind == DefinitionKind::Global || view.holds(location) && location.range().end < offset {
                offer(name, ItemKind::VARIABLE, definition.detail.clone());
            }
        }
        for record in analysis.records.defs().filter(|record| !record.is_anonymous()) {
            offer(record.name(), ItemKind::CONSTANT, record.parents().next().map(str::to_owned));
        }
        words.iter().for_each(|word| offer(word, ItemKind::TEXT, None));
    }
    lsp_types::CompletionList {
        is_incomplete: items.len() > MOST_ITEMS,
        items: items.into_values().take(MOST_ITEMS).collect(),
    }
}
