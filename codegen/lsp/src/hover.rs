//! Hover: a record's resolved fields, a feature's implications, or a definition's text.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};
use tdgen_dsl::editor::{Definition, DefinitionKind};
use tdgen_dsl::{Location, Record};

use crate::positions::range_of;
use crate::workspace::View;

const MOST_BYTES: usize = 8 << 10;
const MOST_NAMES: usize = 24;

pub(crate) fn hover(view: &View<'_>, offset: usize) -> Option<Hover> {
    let (sources, (name, defined)) = (view.sources(), view.name_at(offset)?);
    let definition = view.analysis.index.definitions.iter().find(|definition| definition.name == defined);
    let records = &view.analysis.records;
    let made: Vec<_> = match records.def(sources.text(name)).filter(|record| record.span() == defined) {
        Some(record) => vec![record],
        None => records.defs().filter(|record| record.span() == defined).collect(),
    };
    let mut parts = Vec::new();
    match made.first() {
        Some(&record) => {
            parts.extend(
                (made.len() > 1).then(|| format!("Defines {}", names(made.iter().map(|record| record.name())))),
            );
            parts.extend(implications(record));
            parts.push(code(format_args!("def {record:#}")));
        }
        None => parts.push(text_of(view, definition?)),
    }
    parts.extend(definition.and_then(|definition| comment_above(sources.location(definition.extent))));
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value: parts.join("\n\n") });
    Some(Hover { contents, range: Some(range_of(sources.location(name))) })
}

/// All that a feature turns on, directly or not.
fn implications(feature: Record<'_>) -> Option<String> {
    let (mut pending, mut implied) =
        (vec![Some(feature).filter(|record| record.is_a("SubtargetFeature"))?], BTreeSet::new());
    while let Some(next) = pending.pop() {
        let direct: Vec<Record<'_>> = next.get("Implies").unwrap_or_default();
        pending.extend(direct.into_iter().filter(|&record| implied.insert(record)));
    }
    let sorted: BTreeSet<_> = implied.into_iter().map(|record| record.get("Name").unwrap_or(record.name())).collect();
    Some(if sorted.is_empty() {
        "Implies no other feature".to_owned()
    } else {
        format!("Implies {}", names(sorted.into_iter()))
    })
}

fn names<'a>(all: impl ExactSizeIterator<Item = &'a str>) -> String {
    let more = all.len().saturating_sub(MOST_NAMES);
    let shown: Vec<_> = all.take(MOST_NAMES).map(|name| format!("`{}`", name.replace(['`', '\n'], " "))).collect();
    if more == 0 { shown.join(", ") } else { format!("{} and {more} more", shown.join(", ")) }
}

fn text_of(view: &View<'_>, definition: &Definition) -> String {
    let [name, text] = [definition.name, definition.extent].map(|span| view.sources().text(span));
    match (definition.kind, &definition.detail) {
        (DefinitionKind::Global | DefinitionKind::Local, Some(detail)) => code(format_args!("{name}: {detail}")),
        _ => code(format_args!("{text}")),
    }
}

fn comment_above(location: Location<'_>) -> Option<String> {
    let (above, indent) = location.file_text()[..location.range().start].rsplit_once('\n')?;
    let mut lines: Vec<_> = above.rsplit('\n').map(str::trim).take_while(|line| line.starts_with("//")).collect();
    lines.reverse();
    (indent.trim().is_empty() && !lines.is_empty()).then(|| code(format_args!("{}", lines.join("\n"))))
}

/// A code block, cut short if it is long, whose fence nothing in it can close.
fn code(text: fmt::Arguments<'_>) -> String {
    struct Clipped(String);
    impl Write for Clipped {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let room = text.floor_char_boundary(MOST_BYTES - self.0.len());
            self.0.push_str(&text[..room]);
            if room < text.len() { Err(fmt::Error) } else { Ok(()) }
        }
    }
    let mut out = Clipped(String::new());
    let ellipsis = if out.write_fmt(text).is_err() { "\n..." } else { "" };
    let fence = "`".repeat(out.0.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    format!("{fence}tablegen\n{}{ellipsis}\n{fence}", out.0.trim_end())
}
