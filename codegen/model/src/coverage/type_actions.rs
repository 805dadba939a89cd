//! Warns of a `TypeAction` that never applies.

use rustc_hash::{FxHashMap, FxHashSet};
use tdgen_dsl::{Diagnostic, Record, Records};
use tdgen_runtime::Type;

use super::space::{FeatureSpace, Region};
use crate::Target;
use crate::types::{Types, read_type};

pub(super) fn warn(records: &Records, target: &Target, space: &mut FeatureSpace<'_>, found: &mut Vec<Diagnostic>) {
    let actions: Vec<_> = records.derived_from("TypeAction").collect();
    let Some(first_own) = actions.iter().position(|&record| !records.is_bundled(record)) else { return };
    // For each type, where some later action names it.
    let (mut later, mut warned) = (FxHashMap::<Type, Region>::default(), FxHashSet::default());
    let mut warnings = Vec::new();
    for &record in actions[first_own..].iter().rev() {
        let Ok(when) = target.conditions.read_field(record, "When") else { continue };
        let (when, listed) = (space.formula(&when), record.get::<Vec<Record<'_>>>("Types").unwrap_or_default());
        let mut reasons = Vec::new();
        for ty in listed.into_iter().filter_map(|it| read_type(it).ok()) {
            reasons.push(reason(target, space, (record, when), ty, later.get(&ty).copied()));
            let overridden = space.any(later.get(&ty).copied().into_iter().chain([when]).collect());
            later.insert(ty, overridden);
        }
        // A list that is made by a rule may well hold a few types too many.
        let reason = reasons.into_iter().collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().next());
        if let Some((note, help)) = reason.filter(|_| !records.is_bundled(record) && warned.insert(record.span())) {
            warnings.push(record.origin().warning("this `TypeAction` never applies").with_note(note).with_help(help));
        }
    }
    found.extend(warnings.into_iter().rev());
}

/// Why an action never applies to a type, and what to do about that.
fn reason(
    target: &Target,
    space: &mut FeatureSpace<'_>,
    (record, when): (Record<'_>, Region),
    ty: Type,
    later: Option<Region>,
) -> Option<(String, &'static str)> {
    let action = record.get::<Record<'_>>("Prefer").ok()?.written_name();
    let is_half = matches!(ty, Type::F16 | Type::BF16);
    let suits = match action {
        "Promote" => ty.is_vector() || is_half,
        "SoftPromote" => is_half,
        "Soften" => !ty.is_int(),
        _ => ty.is_vector(),
    };
    let legal = space.legal(ty);
    Some(if !suits {
        (format!("`{action}` does nothing to {ty}"), "name another action, or remove the record")
    } else if let Some(lack) = lack(&target.types, action, ty) {
        (format!("`{action}` does nothing to {ty}, since {lack}"), "name another action, or remove the record")
    } else if !space.meet(&[when]) {
        ("no feature set meets its `When`".to_owned(), "mend the condition, or remove the record")
    } else if !space.meet(&[when, !legal]) {
        (format!("{ty} is legal wherever its `When` holds"), "give the type's `Legal` a `When`, or remove this record")
    } else if !space.meet(&[when, !legal, !later?]) {
        (format!("a later `TypeAction` names {ty} too, and wins"), "put this record after that one, or remove it")
    } else {
        return None;
    })
}

/// Why an action on a vector always falls back to what happens without it.
fn lack(types: &Types, action: &str, ty: Type) -> Option<&'static str> {
    // An action that falls back may still serve to undo another.
    let is_alone = types.preferences.iter().filter(|it| it.ty == ty).count() == 1;
    (ty.is_vector() && is_alone).then_some(())?;
    let is_longer = |other: Type| other.element() == ty.element() && other.lanes() > ty.lanes();
    let can_widen = types.legal.iter().any(|legal| is_longer(legal.ty)) || !ty.lanes().is_power_of_two();
    let can_promote = types.with_wider_lanes(ty).next().is_some();
    match action {
        "Promote" if !(can_promote || can_widen && ty.lanes() == 1) => Some("no legal vector has wider integer lanes"),
        "Widen" if !can_promote && !can_widen => Some("no legal vector has more such lanes"),
        "Split" if ty.lanes() == 1 && !ty.is_scalable() => Some("it has one lane"),
        _ => None,
    }
}
