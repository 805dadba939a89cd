//! Warns where an inner `let When` replaces an outer one, which readers take it to narrow.

use rustc_hash::FxHashSet;
use tdgen_dsl::{Diagnostic, Records};

use super::space::FeatureSpace;
use crate::Target;

pub(super) fn warn(records: &Records, target: &Target, found: &mut Vec<Diagnostic>) {
    let (mut seen, mut nested) = (FxHashSet::default(), Vec::new());
    for record in records.derived_from("Guarded") {
        for (outer_span, outer) in record.overridden_lets("When") {
            // The model has read the inner one. An outer one that is no condition guards nothing.
            let (Ok(inner), Ok(outer)) = (target.conditions.read_field(record, "When"), target.conditions.read(outer))
            else {
                continue;
            };
            let spans = (record.field_span("When"), outer_span);
            if seen.insert((spans, inner.clone(), outer.clone())) {
                nested.push((spans, inner, outer));
            }
        }
    }
    if nested.is_empty() {
        return;
    }

    let formulas: Vec<_> = nested.iter().flat_map(|(_, inner, outer)| [inner, outer]).collect();
    let (mut space, mut warned) = (FeatureSpace::new(target, &formulas), FxHashSet::default());
    for (spans @ (inner_span, outer_span), inner, outer) in &nested {
        let escapes = [space.formula(inner), !space.formula(outer)];
        if space.meet(&escapes) && warned.insert(spans) {
            let message = format!("this `When` drops the outer one, which needs {}", target.conditions.describe(outer));
            let warning = Diagnostic::warning(message, *inner_span).with_label(*outer_span, "replaced, not narrowed");
            found.push(warning.with_help("write both conditions in one `all_of`, or move this out of the outer `let`"));
        }
    }
}
