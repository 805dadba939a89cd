//! Variables, and what a name means where it is used.

use rustc_hash::FxHashMap;

use super::shadow::Space;
use super::{Eval, Evaluator, Stop};
use crate::diagnostics::{Diagnostic, Span};
use crate::editor::DefinitionKind;
use crate::store::{BySym, Kind, Sym, Ty, Val, needs};
use crate::syntax::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Parameter,
    Defvar,
    /// The variable of a `foreach` statement.
    Iterator,
    /// A variable of `!foreach`, `!filter` or `!foldl`.
    Bound,
}

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub name: Sym,
    pub value: Val,
    pub span: Span,
    pub role: Role,
    /// The local of the same name that this one hides.
    hidden: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct ScopeMark {
    locals: usize,
    block: Option<usize>,
}

#[derive(Default)]
pub(super) struct Scope {
    locals: Vec<Local>,
    innermost: BySym<u32>,
    /// Where the innermost block's locals start. `None` at the top level.
    block: Option<usize>,
    pub globals: FxHashMap<Sym, (Val, Span)>,
    /// For each name of a field or a local variable that is referred to, its bits in `needs`.
    needs: FxHashMap<Sym, u32>,
    local_names: usize,
}

impl Scope {
    pub(super) fn mark(&self) -> ScopeMark {
        ScopeMark { locals: self.locals.len(), block: self.block }
    }

    /// Opens a block, which [`Scope::rewind`] closes.
    pub(super) fn enter(&mut self) -> ScopeMark {
        let mark = self.mark();
        self.block = Some(self.locals.len());
        mark
    }

    pub(super) fn rewind(&mut self, mark: ScopeMark) {
        for local in self.locals.drain(mark.locals..).rev() {
            self.innermost.set(local.name, local.hidden);
        }
        self.block = mark.block;
    }

    pub(super) fn declare(&mut self, name: Sym, value: Val, span: Span, role: Role) {
        let hidden = self.innermost.get(name);
        self.innermost.set(name, Some(self.locals.len() as u32));
        self.locals.push(Local { name, value, span, role, hidden });
    }

    pub(super) fn is_top_level(&self) -> bool {
        self.block.is_none()
    }

    /// The local of this name in the innermost block.
    pub(super) fn in_block(&self, name: Sym) -> Option<Local> {
        let index = self.innermost.get(name)? as usize;
        (index >= self.block?).then(|| self.locals[index])
    }

    /// Whether `name` is a variable of an enclosing bang operator.
    pub(super) fn is_bound(&self, name: Sym) -> bool {
        self.innermost.get(name).is_some_and(|index| self.locals[index as usize].role == Role::Bound)
    }

    pub(super) fn len(&self) -> usize {
        self.locals.len()
    }

    /// What a pass that binds this name can offer. As in LLVM, it also replaces references to a field of that name.
    pub(super) fn needs_of(&self, name: Sym) -> u32 {
        self.needs.get(&name).copied().unwrap_or(0)
    }

    pub(super) fn bytes(&self) -> usize {
        self.innermost.bytes()
    }
}

impl Evaluator<'_> {
    pub(super) fn variable(&mut self, name: Sym, ty: Ty, need: u32, position: usize) -> Eval<Val> {
        let operands = [Val::string(name), Val::index(need.trailing_zeros() as usize), Val::index(position)];
        self.node_needing(Kind::Variable, ty, &operands, need)
    }

    /// Declares the variable of a loop or of a bang operator.
    pub(super) fn declare_variable(&mut self, node: Node<'_>, ty: Ty, role: Role) -> Eval<Sym> {
        let name = self.name(node)?;
        let scope = &mut self.scope;
        let bits = scope.needs.entry(name).or_default();
        if *bits & needs::LOCALS == 0 {
            *bits |= needs::local(scope.local_names);
            scope.local_names += 1;
        }
        let need = *bits & needs::LOCALS;
        let variable = self.variable(name, ty, need, 0)?;
        self.scope.declare(name, variable, node.span(), role);
        self.note_declaration(DefinitionKind::Local, node.span(), node.span(), None);
        Ok(name)
    }

    /// What `name` means among locals, fields and template arguments.
    pub(super) fn local(&mut self, name: Sym, span: Span) -> Eval<Option<Val>> {
        let index = self.scope.innermost.get(name).map(|index| index as usize);
        if let Some(record) = &self.record {
            if let Some(index) = index.filter(|&index| index >= record.first_local) {
                let local = self.body_local(index, record.class.is_some().then_some(record.first_parameter));
                self.note_use(span, local.span);
                return Ok(Some(local.value));
            }
            if let Some(position) = self.store.shapes.position(record.draft.shape, name) {
                let ty = self.store.shapes.field(record.draft.shape, position).ty;
                *self.scope.needs.entry(name).or_default() |= needs::FIELD;
                self.note_field_use(span, record.draft.history, name);
                return self.variable(name, ty, needs::FIELD, 0).map(Some);
            }
        }
        let Some(local) = index.map(|index| self.scope.locals[index]) else { return Ok(None) };
        if name != super::word::NAME {
            self.note_use(span, local.span);
        }
        Ok(Some(local.value))
    }

    /// A `defvar` in a class hides a template argument, but in LLVM not within the body of a bang operator.
    fn body_local(&self, index: usize, first_parameter: Option<usize>) -> Local {
        let locals = &self.scope.locals;
        let local = locals[index];
        let in_operator = local.role == Role::Defvar && locals.last().is_some_and(|last| last.role == Role::Bound);
        let is_parameter = |&hidden: &u32| in_operator && first_parameter.is_some_and(|first| hidden as usize >= first);
        local.hidden.filter(is_parameter).map_or(local, |hidden| locals[hidden as usize])
    }

    /// What `name` means as a record or a global variable.
    pub(super) fn global(&mut self, name: Sym, span: Span) -> Eval<Val> {
        let filed = self.filed(Space::Value, name);
        if let Some(def) = self.store.def_by_name.get(filed) {
            self.note_use(span, self.store.def(def).span);
            return Ok(Val::def(def));
        }
        if let Some(&(value, definition)) = self.scope.globals.get(&filed) {
            self.note_use(span, definition);
            return Ok(value);
        }
        if let Some(record) = &self.record
            && record.class.is_none()
            && self.multiclass.is_none()
            && record.draft.name == Val::string(name)
        {
            // A record may name itself, but its type is not known until it is finished.
            let ty = self.store.lineage(record.draft.lineage).ty;
            self.site = span;
            return self.node_needing(Kind::Cast, ty, &[Val::string(name)], needs::LAST_PASS);
        }
        Err(self.unknown_name(name, span))
    }

    #[cold]
    fn unknown_name(&mut self, name: Sym, span: Span) -> Stop {
        if self.is_lost(name) || self.record.as_ref().is_some_and(|record| record.draft.lacks_fields) {
            return Stop;
        }
        let spelling = self.spelling(name);
        let error = Diagnostic::error(format!("`{spelling}` is not defined"), span);
        if self.store.class_by_name.contains_key(&name) {
            let help = format!("`{spelling}` is a class; `{spelling}<...>` makes a record of it");
            return self.emit(error.with_help(help));
        }
        let locals = self.scope.locals.iter().rev().map(|local| local.name);
        let fields = self.record.iter().flat_map(|record| self.store.shapes.fields(record.draft.shape));
        let mut globals: Vec<_> = self.scope.globals.keys().copied().collect();
        globals.sort_by_key(|name| name.0);
        let known = locals.chain(fields.map(|field| field.name)).chain(globals).chain(self.def_names());
        let error = self.with_suggestion(error, name, known);
        self.emit(error)
    }

    pub(super) fn def_names(&self) -> impl Iterator<Item = Sym> {
        self.store.defs.iter().filter(|def| !def.anonymous).map(|def| def.name)
    }

    /// The name to file a global under. It refuses one that a record or a variable has already.
    pub(super) fn new_global(&mut self, name: Sym, span: Span) -> Eval<Sym> {
        let filed = self.claim(Space::Value, name);
        let def = self.store.def_by_name.get(filed).map(|def| self.store.def(def).span);
        match def.or(self.scope.globals.get(&filed).map(|&(_, span)| span)) {
            Some(earlier) => self.redefined(name, span, earlier),
            None => Ok(filed),
        }
    }

    #[cold]
    pub(super) fn redefined<T>(&mut self, name: Sym, span: Span, earlier: Span) -> Eval<T> {
        let error = Diagnostic::error(format!("`{}` is already defined", self.spelling(name)), span);
        Err(self.emit(if earlier == span { error } else { error.with_label(earlier, "first defined here") }))
    }

    pub(super) fn defvar(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let (name_node, value) = (parts.required(), parts.required());
        let (name, span) = (self.name(name_node)?, name_node.span());
        if let Some(earlier) = self.scope.in_block(name) {
            return self.redefined(name, span, earlier.span);
        }
        if self.record.as_ref().is_some_and(|record| self.store.shapes.position(record.draft.shape, name).is_some()) {
            return self.fail(span, format!("`{}` is already a field of this record", self.spelling(name)));
        }
        let global = self.scope.is_top_level().then(|| self.new_global(name, span)).transpose()?;
        let value = self.value(value, None).inspect_err(|_| _ = self.report.lost_names.insert(name))?;
        let kind = if global.is_some() { DefinitionKind::Global } else { DefinitionKind::Local };
        self.note_declaration(kind, span, node.span(), Some(value));
        match global {
            Some(filed) => drop(self.scope.globals.insert(filed, (value, span))),
            None => self.scope.declare(name, value, span, Role::Defvar),
        }
        Ok(())
    }
}
