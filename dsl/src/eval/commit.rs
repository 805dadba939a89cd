//! Finishing records: the last pass, the checks after it, and the anonymous records of `Class<...>` values.

use super::draft::{Check, Draft};
use super::resolve::Pass;
use super::shadow::Space;
use super::{Eval, Evaluator, Stop};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits;
use crate::store::{ClassId, Def, DefId, Edit, History, Kind, LineageId, Ty, Val, needs};

/// An enclosing `defset`.
pub(super) struct Defset {
    pub element: Ty,
    pub span: Span,
    pub members: Vec<Val>,
}

#[derive(Clone, Copy)]
pub(super) enum Instance {
    Building,
    Built(DefId),
    Failed,
}

/// What to do with `Class<...>` in a branch whose condition is not known yet.
///
/// LLVM instantiates it at once, which shows in the numbers of anonymous records, but never ends for a class that
/// recurses on one of its fields. So evaluation is eager, and starts again lazily if it fails after such a recursion.
pub(super) struct Recursion {
    lazy: bool,
    /// How many branches with an unknown condition enclose the value being resolved.
    pub undecided: u32,
    /// Whether a class instantiated itself in such a branch.
    pub ran_ahead: bool,
    /// Whether a value is being resolved only to be shown, so that it must not make records.
    inert: bool,
    depth: usize,
}

impl Recursion {
    pub(super) fn eager() -> Self {
        Self { lazy: false, undecided: 0, ran_ahead: false, inert: false, depth: 0 }
    }

    pub(super) fn lazy() -> Self {
        Self { lazy: true, ..Self::eager() }
    }
}

impl Evaluator<'_> {
    pub(super) fn anonymous_name(&mut self) -> Eval<Val> {
        let name = self.string(&format!("anonymous_{}", self.anonymous_names), false)?;
        self.anonymous_names += 1;
        self.node_needing(Kind::AnonymousName, Ty::STRING, &[name], needs::FIELD)
    }

    /// Resolves a value that no record keeps. It makes no record and reports no error.
    pub(super) fn resolve_without_effects(&mut self, value: Val, pass: &Pass<'_>) -> Eval<Val> {
        let before = (self.recursion.inert, self.report.muted);
        (self.recursion.inert, self.report.muted) = (true, true);
        let resolved = self.attempt(|this| this.resolve(value, pass));
        (self.recursion.inert, self.report.muted) = before;
        Ok(resolved?.unwrap_or(Val::UNSET))
    }

    /// The record for a class and its arguments, if those are known. Equal arguments give the same record.
    pub(super) fn instance(&mut self, ty: Ty, operands: &[Val]) -> Eval<Val> {
        for &argument in operands {
            if argument.is_open() && self.mentions(argument, needs::FIELD | needs::ARGUMENTS | needs::LOCALS, None)? {
                return self.node(Kind::Instance, ty, operands);
            }
        }
        let (key, class) = (self.node_needing(Kind::Instance, ty, operands, needs::RETRY)?, operands[0].payload());
        let undecided = self.recursion.undecided > 0;
        let known = self.instances.get(&key).copied();
        if let Some(Instance::Built(def)) = known {
            return Ok(Val::def(def));
        }
        if self.recursion.inert || undecided && self.recursion.lazy {
            return Ok(key);
        }
        self.recursion.ran_ahead |= undecided && self.templates[class].active > 0;
        match known {
            Some(Instance::Building) => {
                let instance = self.store.brief(key);
                self.fail_fold(format!("`{instance}` needs itself, so its instantiation would pass every limit"))
            }
            Some(_) => Err(Stop),
            None if self.recursion.depth == limits::INSTANTIATION_DEPTH => {
                self.halt(limits::passed("the depth of instantiation", limits::INSTANTIATION_DEPTH))
            }
            None => {
                self.instances.insert(key, Instance::Building);
                self.recursion.depth += 1;
                self.templates[class].active += 1;
                self.shadows.building.push(key);
                let built = self.instantiate(ClassId(class as u32), &operands[1..]);
                self.shadows.building.pop();
                self.templates[class].active -= 1;
                self.recursion.depth -= 1;
                self.instances.insert(key, built.map_or(Instance::Failed, Instance::Built));
                built.map(Val::def)
            }
        }
    }

    fn instantiate(&mut self, class: ClassId, arguments: &[Val]) -> Eval<DefId> {
        let (name, span) = (self.anonymous_name()?, self.site);
        let template = &self.templates[class.0 as usize];
        let open = self.record.as_ref().filter(|record| record.class == Some(class));
        let body = open.map_or(&template.body, |record| &record.draft).clone();
        let mark = self.passes.mark();
        let pass = template.signature.bind(&mut self.passes, &self.store, arguments, None);
        let lineage = self.store.with_parent(LineageId::default(), class);
        let mut draft = Draft { name, span, anonymous: true, lineage, history: History::default(), ..body };
        self.store.provenance.edit(&mut draft.history, Edit::Inherit { class, first_argument: 0, arguments: 0 });
        self.budget.held += draft.bytes();
        let bytes = draft.bytes();
        self.subjects.push(draft.subject());
        self.substitute(&mut draft, &pass)?;
        self.subjects.pop();
        self.passes.rewind(mark);
        self.budget.held -= bytes;
        self.finish(draft, false)
    }

    /// Makes a record of a `def`.
    pub(super) fn commit(&mut self, draft: Draft) -> Eval<()> {
        let def = self.finish(draft, true)?;
        let (ty, span) = (self.store.def(def).ty, self.store.def(def).span);
        self.spend(self.defsets.len())?;
        for index in 0..self.defsets.len() {
            let set = &mut self.defsets[index];
            if self.store.is_a(ty, set.element) {
                set.members.push(Val::def(def));
                self.budget.kept += 8;
            } else if !self.broken_defs.contains(&def) {
                let (name, class) = (self.store.def_name(def), self.store.type_name(set.element));
                let error =
                    Diagnostic::error(format!("`{name}` is no `{class}`, so it cannot join the `defset`"), span);
                let error = error.with_label(set.span, "this set collects it");
                return Err(self.emit(error));
            }
        }
        Ok(())
    }

    /// `must_resolve` is false for an instance, which may be a mere subroutine with unused fields.
    fn finish(&mut self, mut draft: Draft, must_resolve: bool) -> Eval<DefId> {
        let is_generated = self.store.is(draft.name, Kind::AnonymousName);
        let name = if is_generated { Some(self.store.operand(draft.name, 0).sym()) } else { draft.name.as_text() };
        self.subjects.push(draft.subject());
        let filed = name.map(|name| if draft.anonymous { name } else { self.claim(Space::Value, name) });
        let renamed = match name.zip(filed.and_then(|filed| self.store.def_by_name.get(filed))) {
            Some(_) if draft.anonymous => Some((draft.name, self.anonymous_name()?)),
            Some((name, earlier)) => return self.redefined(name, draft.span, self.store.def(earlier).span),
            None => None,
        };
        if self.store.defs.len() == limits::RECORDS {
            return self.halt(limits::passed("the number of records", limits::RECORDS));
        }
        let id = DefId(self.store.defs.len() as u32);
        self.store.defs.push(Def {
            name: name.unwrap_or(super::word::NAME),
            span: draft.span,
            statement: self.statement,
            anonymous: draft.anonymous,
            ty: self.store.lineage(draft.lineage).ty,
            shape: draft.shape,
            start: self.store.field_values.len() as u32,
            lineage: draft.lineage,
            history: draft.history,
            trail: draft.trail,
        });
        self.store.field_values.extend_from_slice(&draft.values);
        self.subjects.last_mut().into_iter().for_each(|subject| subject.def = Some(id));

        let resolved = self.attempt(|this| this.last_pass(id, &mut draft, renamed, must_resolve))?;
        if resolved.is_none() || draft.broken {
            self.broken_defs.insert(id);
        }
        let Some(name) = draft.name.as_text() else { return Err(Stop) };
        let filed = if draft.anonymous { name } else { self.claim(Space::Value, name) };
        if self.store.def_by_name.get(filed).is_none() {
            self.store.defs[id.0 as usize].name = filed;
            self.store.def_by_name.set(filed, Some(id));
            self.store.defined.push(id);
        } else {
            let message = format!("`{}` is defined again, and the later record is dropped", self.spelling(name));
            let help = "an unnamed `defm` has the same name on every turn of a loop; give it a name";
            self.report.remark(self.traced(Diagnostic::warning(message, draft.span).with_help(help)));
        }
        self.store.overridden.extend(draft.overridden.iter().map(|&lost| (id, lost)));
        if resolved.is_some() && !draft.broken {
            for &check in &draft.checks {
                self.attempt(|this| this.check(check))?;
            }
        }
        self.subjects.pop();
        if resolved.is_none() && !must_resolve { Err(Stop) } else { Ok(id) }
    }

    fn last_pass(&mut self, id: DefId, draft: &mut Draft, renamed: Option<(Val, Val)>, must_resolve: bool) -> Eval<()> {
        let (mark, start) = (self.passes.mark(), self.store.def(id).start as usize);
        self.spend(32 + draft.values.len() / 4)?;
        let pass = self.passes.over_fields(id, draft.values.len(), renamed);
        draft.name = self.resolve(draft.name, &pass)?;
        let Some(name) = draft.name.as_text() else { return self.unresolved("the name of this record", draft.name) };
        self.store.defs[id.0 as usize].name = name;
        let mut stuck = None;
        for (index, &value) in draft.values.iter().enumerate() {
            if !value.is_open() {
                continue;
            }
            let value = self.resolve_field(value, draft.shape, index, &pass)?;
            self.store.field_values[start + index] = value;
            if value.is_open() {
                self.allow_value(value)?;
                let field = self.store.shapes.field(draft.shape, index);
                if must_resolve && stuck.is_none() && !field.keyword {
                    stuck = self.unresolved_part(value, draft.shape).map(|part| (field.name, part));
                }
            }
        }
        self.resolve_extras(draft, &pass)?;
        self.passes.rewind(mark);
        for lost in &mut draft.overridden {
            lost.value =
                if self.store.weight(lost.value) > limits::VALUE_SIZE as u64 { Val::UNSET } else { lost.value };
        }
        match stuck {
            Some((field, part)) => {
                self.unresolved(&format!("`{}` of `{}`", self.spelling(field), self.spelling(name)), part)
            }
            None => Ok(()),
        }
    }

    /// Runs an `assert` or a `dump` whose values are as resolved as they will get.
    pub(super) fn check(&mut self, check: Check) -> Eval<()> {
        let message = |this: &Self| check.message.as_text().map(|text| this.spelling(text).to_owned());
        let Some(condition) = check.condition else {
            let Some(message) = message(self) else {
                return self.mismatch(check.span, check.message, "a string to dump");
            };
            self.budget.kept += message.len();
            self.spend(message.len())?;
            self.report.remark(Diagnostic::note(message, check.span));
            return Ok(());
        };
        match self.store.as_int(condition) {
            Some(0) => {
                let mut message = message(self).unwrap_or_else(|| self.store.brief(check.message));
                message.truncate(message.floor_char_boundary(1 << 16));
                self.fail(check.span, format!("assertion failed: {message}"))
            }
            Some(_) => Ok(()),
            None => self.mismatch(check.span, condition, "a condition that is a known bit or integer"),
        }
    }
}
