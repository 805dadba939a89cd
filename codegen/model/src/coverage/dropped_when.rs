//! Warns where one `When` replaces another, which readers take it to narrow.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Records};

use super::space::FeatureSpace;
use crate::Target;

/// Where the replaced condition was written.
#[derive(Clone, Copy)]
enum Lost {
    /// In a `let` around the one that holds.
    Outer,
    /// In the record's class or multiclass.
    Inner,
    /// In a class that comes before one with the prelude's default.
    BeforeDefault,
}

pub(super) fn warn(records: &Records, target: &Target, found: &mut Vec<Diagnostic>) {
    let (mut seen, mut replacements) = (FxHashSet::default(), Vec::new());
    for record in records.derived_from("Guarded") {
        let outer = record.overridden_lets("When").into_iter().map(|it| (Lost::Outer, it));
        let inner = record.overridden_from_outside("When").into_iter().map(|it| {
            let is_default = !records.is_bundled(record) && records.sources().is_bundled(record.field_span("When"));
            (if is_default { Lost::BeforeDefault } else { Lost::Inner }, it)
        });
        for (place, (lost_span, lost)) in outer.chain(inner) {
            // The model has read the one that holds. A replaced one that is no condition guards nothing.
            let (Ok(kept), Ok(lost)) = (target.conditions.read_field(record, "When"), target.conditions.read(lost))
            else {
                continue;
            };
            let kept_span = if let Lost::BeforeDefault = place { record.span() } else { record.field_span("When") };
            let spans = (kept_span, lost_span);
            if seen.insert((spans, kept.clone(), lost.clone())) {
                replacements.push((place, spans, kept, lost));
            }
        }
    }
    if replacements.is_empty() {
        return;
    }

    let formulas: Vec<_> = replacements.iter().flat_map(|(.., kept, lost)| [kept, lost]).collect();
    let (mut space, mut warned) = (FeatureSpace::new(target, &formulas), FxHashSet::default());
    for (place, spans @ (kept_span, lost_span), kept, lost) in &replacements {
        let escapes = [space.formula(kept), !space.formula(lost)];
        if space.meet(&escapes) && warned.insert(spans) {
            let (what, help) = match place {
                Lost::Outer => (
                    "this `When` drops the outer one",
                    "write both conditions in one `all_of`, or move this out of the outer `let`",
                ),
                Lost::Inner => (
                    "this `When` drops the inner one",
                    "pass this condition as a template argument, to join the other or to replace it",
                ),
                Lost::BeforeDefault => ("a later parent class drops `When`", "list the class that sets `When` last"),
            };
            let message = format!("{what}, which needs {}", target.conditions.describe(lost));
            let warning = Diagnostic::warning(message, *kept_span).with_label(*lost_span, "replaced, not narrowed");
            found.push(warning.with_help(help));
        }
    }
}
