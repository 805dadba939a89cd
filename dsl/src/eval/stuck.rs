//! Values that are still open after the last pass, and why.

use super::{Eval, Evaluator, Stop};
use crate::diagnostics::Diagnostic;
use crate::store::{Kind, Shape, Val, needs};

impl Evaluator<'_> {
    /// The part of an open field that may not stay so. Bits may refer to the record's other fields.
    pub(super) fn unresolved_part(&self, value: Val, shape: Shape) -> Option<Val> {
        let Some(bits) = self.store.parts(value, Kind::Bits) else { return Some(value) };
        let is_field = |of| {
            self.store
                .parts(of, Kind::Variable)
                .is_some_and(|parts| self.store.shapes.position(shape, parts[0].sym()).is_some())
        };
        let is_reference = |bit| {
            self.store.is(bit, Kind::Variable)
                || self.store.parts(bit, Kind::BitOf).is_some_and(|parts| is_field(parts[0]))
        };
        bits.iter().copied().find(|&bit| bit.is_open() && !is_reference(bit))
    }

    /// The innermost open part of `value` that keeps the rest open.
    fn culprit(&self, mut value: Val) -> Val {
        while value.is_open() {
            let operands = self.store.operands(value);
            let outside_body = match self.store.node(value).kind {
                Kind::Foreach | Kind::Filter | Kind::Sort | Kind::Foldl => &operands[..2],
                Kind::If => &operands[..1],
                _ => operands,
            };
            match outside_body.iter().find(|operand| operand.is_open()) {
                Some(&inner) => value = inner,
                None => break,
            }
        }
        value
    }

    /// Reports that `what`, of the innermost subject, has no value.
    #[cold]
    pub(super) fn unresolved<T>(&mut self, what: &str, value: Val) -> Eval<T> {
        let Some(subject) = self.subjects.last().copied().filter(|subject| !subject.broken) else { return Err(Stop) };
        let culprit = self.culprit(value);
        if !culprit.is_open() {
            return self.fail(subject.span, format!("{what} must be a string, but is {}", self.describe(value)));
        }
        let (node, text) = (*self.store.node(culprit), self.store.brief(culprit));
        let reason = match (node.kind, self.store.operands(culprit)) {
            (Kind::FieldOf, &[of, _]) if of.as_def().is_some_and(|def| self.broken_defs.contains(&def)) => {
                return Err(Stop);
            }
            (Kind::Variable, &[name, ..]) if node.needs & needs::FIELD != 0 => {
                match subject.def.and_then(|def| self.store.field_value(def, name.sym())) {
                    Some(Val::UNSET) => format!("`{text}` is unset"),
                    _ => format!("`{text}` depends on itself"),
                }
            }
            (Kind::Cast, &[from]) => {
                format!("{} does not fit in the type `{}`", self.describe(from), self.store.type_name(node.ty))
            }
            (Kind::Element | Kind::Slice, &[list, index]) if self.store.is(list, Kind::List) => {
                let length = self.store.operands(list).len();
                format!("a list of {length} has no element {}", self.store.brief(index))
            }
            (_, operands) if operands.contains(&Val::UNSET) => format!("`{text}` has an unset operand"),
            _ => format!("`{text}` has no value"),
        };
        let error = Diagnostic::error(format!("{what} cannot be resolved: {reason}"), subject.span);
        // A variable is the same node wherever it is written, so its own site says nothing.
        let shown = if node.kind == Kind::Variable { value } else { culprit };
        let error = match self.store.is(shown, Kind::Variable) {
            true => error,
            false => error.with_label(self.sites[shown.payload()], "while evaluating this"),
        };
        Err(self.emit(error))
    }
}
