//! Records that are not finished, and the edits that build them.

use std::rc::Rc;

use super::arguments::ClassRef;
use super::report::Subject;
use super::resolve::Pass;
use super::{Eval, Evaluator, Stop};
use crate::diagnostics::{Diagnostic, Span};
use crate::limits;
use crate::store::{Edit, Field, History, Kind, LineageId, Overridden, Shape, Sym, Trail, Ty, Val, Written};

/// A class, or a def on its way through loops and multiclasses.
#[derive(Clone)]
pub(super) struct Draft {
    pub name: Val,
    pub span: Span,
    pub anonymous: bool,
    /// It had an error, so that more errors in its values are to be expected.
    pub broken: bool,
    /// A parent or a declaration failed, so that an unknown field is no news.
    pub lacks_fields: bool,
    pub shape: Shape,
    pub lineage: LineageId,
    pub history: History,
    pub trail: Trail,
    pub values: Vec<Val>,
    pub checks: Vec<Check>,
    pub overridden: Vec<Overridden>,
}

impl Draft {
    /// What a diagnostic says of it.
    pub(super) fn subject(&self) -> Subject {
        Subject { name: self.name, span: self.span, trail: self.trail, broken: self.broken, def: None }
    }

    pub(super) fn new(name: Val, span: Span, anonymous: bool) -> Self {
        Self {
            name,
            span,
            anonymous,
            broken: false,
            lacks_fields: false,
            shape: Shape::default(),
            lineage: LineageId::default(),
            history: History::default(),
            trail: Trail::default(),
            values: Vec::new(),
            checks: Vec::new(),
            overridden: Vec::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(self.checks.as_slice()) + size_of_val(self.overridden.as_slice());
        2 * size_of::<Self>() + size_of_val(self.values.as_slice()) + lists
    }
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub span: Span,
    pub condition: Option<Val>,
    pub message: Val,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Replace,
    Append,
    Prepend,
}

/// One `field = value` of a `let`.
#[derive(Clone)]
pub(super) struct Let {
    pub field: Sym,
    pub field_span: Span,
    pub mode: Mode,
    /// The bits to set, for the value's lowest bit first.
    pub bits: Option<Rc<[usize]>>,
    pub value: Val,
    pub written: Written,
}

impl Let {
    pub(super) fn replaces_all(&self) -> bool {
        self.mode == Mode::Replace && self.bits.is_none()
    }

    pub(super) fn as_overridden(&self) -> Overridden {
        let span = self.field_span.to(self.written.span);
        Overridden { field: self.field, span, value: self.value, is_from_within: false }
    }
}

impl Evaluator<'_> {
    /// Adds a field. One that exists keeps its place and type, and only takes the value.
    pub(super) fn add_field(&mut self, draft: &mut Draft, field: Field, value: Val, span: Span) -> Eval<()> {
        let Some(index) = self.store.shapes.position(draft.shape, field.name) else {
            draft.shape = self.store.shapes.extend(draft.shape, field);
            draft.values.push(value);
            return Ok(());
        };
        let ty = self.store.shapes.field(draft.shape, index).ty;
        let Some(stored) = self.stored(value, ty)? else {
            let (name, old, new) =
                (self.spelling(field.name), self.store.type_name(ty), self.store.type_name(field.ty));
            return self.fail(span, format!("`{name}` has the type `{old}` already, and cannot get the type `{new}`"));
        };
        draft.values[index] = stored;
        Ok(())
    }

    /// Makes a class a parent of `draft`, which is the innermost subject.
    pub(super) fn inherit(&mut self, draft: &mut Draft, parent: &ClassRef) -> Eval<()> {
        let class = parent.class;
        if self.store.is_of_class(self.store.lineage(draft.lineage).ty, class) {
            let (record, class) = (self.describe_record(draft.name), self.store.class_name(class));
            return self.fail(parent.span, format!("{record} derives from `{class}` already"));
        }
        let body = &self.templates[class.0 as usize].body;
        let (shape, count) = (body.shape, body.values.len());
        draft.broken |= body.broken;
        draft.lacks_fields |= body.lacks_fields;
        draft.checks.extend_from_slice(&body.checks);
        draft.overridden.extend_from_slice(&body.overridden);
        if draft.values.is_empty() {
            (draft.shape, draft.values) = (shape, body.values.clone());
        } else {
            self.spend(count)?;
            for index in 0..count {
                let value = self.templates[class.0 as usize].body.values[index];
                let field = self.store.shapes.field(shape, index);
                let replaced = self.own_dag(draft, field.name);
                draft.overridden.extend(replaced);
                self.add_field(draft, field, value, parent.span)?;
            }
        }
        draft.lineage = self.store.with_parent(draft.lineage, class);
        if self.store.lineage(draft.lineage).weight > limits::SUPERCLASSES as u64 {
            return self.halt(limits::passed_size("the list of one record's superclasses", limits::SUPERCLASSES));
        }
        self.store.provenance.edit(&mut draft.history, parent.edit);

        let mark = self.passes.mark();
        let pass = self.templates[class.0 as usize].signature.bind(
            &mut self.passes,
            &self.store,
            &parent.arguments,
            Some(draft.name),
        );
        self.substitute(draft, &pass)?;
        self.passes.rewind(mark);
        Ok(())
    }

    /// Runs a pass over all of `draft`, which is the innermost subject.
    pub(super) fn substitute(&mut self, draft: &mut Draft, pass: &Pass<'_>) -> Eval<()> {
        self.spend(8 + draft.values.len() / 4 + draft.checks.len() + draft.overridden.len())?;
        draft.name = self.resolve(draft.name, pass)?;
        if let Some(subject) = self.subjects.last_mut() {
            *subject = draft.subject();
        }
        let shape = draft.shape;
        for (index, value) in draft.values.iter_mut().enumerate() {
            if value.is_open() {
                *value = self.resolve_field(*value, shape, index, pass)?;
            }
        }
        self.resolve_extras(draft, pass)
    }

    #[inline(always)]
    pub(super) fn resolve_field(&mut self, value: Val, shape: Shape, index: usize, pass: &Pass<'_>) -> Eval<Val> {
        let resolved = self.resolve(value, pass)?;
        if resolved == value { Ok(value) } else { self.refit(value, resolved, self.store.shapes.field(shape, index)) }
    }

    fn refit(&mut self, old: Val, new: Val, field: Field) -> Eval<Val> {
        match self.stored(new, field.ty)? {
            Some(stored) => Ok(stored),
            None => {
                self.site = self.sites[old.payload()];
                self.fail_fold(self.misfit(new, &format!("`{}`", self.spelling(field.name)), field.ty))
            }
        }
    }

    pub(super) fn resolve_extras(&mut self, draft: &mut Draft, pass: &Pass<'_>) -> Eval<()> {
        for check in &mut draft.checks {
            *check = self.resolve_check(*check, pass)?;
        }
        for lost in draft.overridden.iter_mut().filter(|lost| lost.value.is_open()) {
            lost.value = self.resolve_without_effects(lost.value, pass)?;
        }
        Ok(())
    }

    pub(super) fn resolve_check(&mut self, check: Check, pass: &Pass<'_>) -> Eval<Check> {
        let condition = check.condition.map(|condition| self.resolve(condition, pass)).transpose()?;
        Ok(Check { condition, message: self.resolve(check.message, pass)?, ..check })
    }

    /// Applies the enclosing `let` statements, outermost first.
    pub(super) fn apply_lets(&mut self, draft: &mut Draft) -> Eval<()> {
        self.spend(self.lets.len())?;
        for index in 0..self.lets.len() {
            let (binding, replaced) = self.lets[index].clone();
            let replaced = replaced.or_else(|| self.own_dag(draft, binding.field).filter(|_| binding.replaces_all()));
            if self.attempt(|this| this.assign(draft, &binding))?.is_none() {
                draft.broken = true;
            }
            draft.overridden.extend(replaced);
        }
        Ok(())
    }

    /// The dag that the description's own text has given a field so far, which is about to be replaced. Only tdgen's
    /// vocabulary asks for these, and LLVM's back ends would have very many.
    fn own_dag(&self, draft: &Draft, field: Sym) -> Option<Overridden> {
        let index = self.sources.has_bundled_text().then(|| self.store.shapes.position(draft.shape, field))??;
        let value = draft.values[index];
        (self.store.shapes.field(draft.shape, index).ty == Ty::DAG && value != Val::UNSET).then_some(())?;
        let span = self.store.last_set(draft.history, field).filter(|&span| !self.sources.is_bundled(span))?;
        Some(Overridden { field, span, value, is_from_within: true })
    }

    /// The innermost enclosing `let` of a field, if `binding` replaces its value.
    pub(super) fn replaced_by(&mut self, binding: &Let) -> Eval<Option<Overridden>> {
        self.spend(self.lets.len())?;
        let enclosing = self.lets.iter().rev().map(|(outer, _)| outer).find(|outer| outer.field == binding.field);
        Ok(enclosing.filter(|outer| outer.bits.is_none() && binding.replaces_all()).map(Let::as_overridden))
    }

    pub(super) fn assign(&mut self, draft: &mut Draft, binding: &Let) -> Eval<()> {
        let Some(index) = self.store.shapes.position(draft.shape, binding.field) else {
            return Err(self.unknown_field(draft, binding.field, binding.field_span));
        };
        let (ty, old, span) =
            (self.store.shapes.field(draft.shape, index).ty, draft.values[index], binding.written.span);
        self.site = span;
        self.note_field_use(binding.field_span, draft.history, binding.field);
        let value = match (&binding.bits, binding.mode) {
            (None, Mode::Replace) => binding.value,
            (None, _) => self.extended(old, binding, self.store.shapes.field(draft.shape, index))?,
            (Some(bits), _) => self.with_bits(old, bits, binding)?,
        };
        if self.store.is(value, Kind::Variable) && self.store.operand(value, 0).sym() == binding.field {
            return self.fail(span, format!("`{}` cannot be set to itself", self.spelling(binding.field)));
        }
        let Some(stored) = self.stored(value, ty)? else {
            return self.fail(span, self.misfit(value, &format!("`{}`", self.spelling(binding.field)), ty));
        };
        draft.values[index] = stored;
        self.store.provenance.edit(&mut draft.history, Edit::Set(binding.field, binding.written));
        Ok(())
    }

    /// The value after `let append` or `let prepend`.
    fn extended(&mut self, old: Val, binding: &Let, field: Field) -> Eval<Val> {
        let kind = match field.ty {
            Ty::STRING => Kind::StrConcat,
            Ty::DAG => Kind::Con,
            ty if self.store.types.element(ty).is_some() => Kind::ListConcat,
            ty => {
                let (name, ty) = (self.spelling(field.name), self.store.type_name(ty));
                return self.fail(
                    binding.field_span,
                    format!("`{name}` has the type `{ty}`; only a list, string or dag can be added to"),
                );
            }
        };
        let Some(more) = self.cast(binding.value, field.ty)?.filter(|&more| more != Val::UNSET) else {
            return self.mismatch(
                binding.written.span,
                binding.value,
                &format!("`{}`", self.store.type_name(field.ty)),
            );
        };
        let operands = if binding.mode == Mode::Append { [old, more] } else { [more, old] };
        if old == Val::UNSET { Ok(more) } else { self.fold(kind, field.ty, &operands) }
    }

    fn with_bits(&mut self, old: Val, positions: &[usize], binding: &Let) -> Eval<Val> {
        let name = |this: &Self| this.spelling(binding.field).to_owned();
        let Some(width) = self.store.parts(old, Kind::Bits).map(<[Val]>::len) else {
            return self.fail(binding.field_span, format!("`{}` is not of a `bits` type", name(self)));
        };
        let part = self.store.types.bits(positions.len());
        let Some(value) = self.cast(binding.value, part)? else {
            let message = self.misfit(binding.value, &format!("this range of `{}`", name(self)), part);
            return self.fail(binding.written.span, message);
        };
        let start = self.stack.len();
        self.stack.extend_from_slice(self.store.operands(old));
        for (index, &position) in positions.iter().enumerate() {
            if position >= width {
                return self.fail(
                    binding.field_span,
                    format!("`{}` is of type `bits<{width}>`, and so has no bit {position}", name(self)),
                );
            }
            self.stack[start + position] = self.bit_of(value, index)?;
        }
        self.node_from_stack(Kind::Bits, self.store.type_of(old), start)
    }

    #[cold]
    pub(super) fn unknown_field(&mut self, draft: &Draft, field: Sym, span: Span) -> Stop {
        if draft.lacks_fields {
            return Stop;
        }
        let message = format!("{} has no field `{}`", self.describe_record(draft.name), self.spelling(field));
        let fields = self.store.shapes.fields(draft.shape).iter().map(|field| field.name);
        let error = self.with_suggestion(Diagnostic::error(message, span), field, fields);
        self.emit(error)
    }
}
