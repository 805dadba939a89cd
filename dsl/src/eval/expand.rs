//! Loops and multiclasses: bodies that are read once and expanded many times.

use std::rc::Rc;

use super::arguments::{Passing, Signature};
use super::draft::{Check, Draft};
use super::resolve::Pass;
use super::shadow::Space;
use super::{Eval, Evaluator, Stop};
use crate::diagnostics::{Diagnostic, Span};
use crate::editor::DefinitionKind;
use crate::store::{Context, Expansion, Kind, Sym, Val};
use crate::syntax::{Node, Rule};

#[derive(Clone)]
pub(super) enum Entry {
    Record(Draft),
    Loop(Loop),
    Check(Check),
}

/// A `foreach`, or a branch of an `if`, which is a loop of one turn or none.
#[derive(Clone)]
pub(super) struct Loop {
    pub span: Span,
    pub variable: Option<Sym>,
    pub list: Val,
    pub body: Vec<Entry>,
}

pub(super) struct Multiclass {
    pub span: Span,
    pub signature: Signature,
    pub body: Rc<Vec<Entry>>,
    /// Its body had an error, so it may lack records.
    pub incomplete: bool,
}

/// One expansion as it runs.
#[derive(Clone, Copy)]
struct Run<'p> {
    pass: &'p Pass<'p>,
    context: Context,
    /// Whether no loop or multiclass encloses it, so that every inner loop's list must be known.
    outermost: bool,
}

/// Where expanded entries go: into a list, or without one into the final records.
type Output<'o> = Option<&'o mut Vec<Entry>>;

impl Evaluator<'_> {
    pub(super) fn is_outermost(&self) -> bool {
        self.loops.is_empty() && self.multiclass.is_none()
    }

    /// Hands a statement's result to whatever encloses the statement.
    pub(super) fn add(&mut self, entry: Entry) -> Eval<()> {
        if let Entry::Record(draft) = &entry {
            self.budget.held += draft.bytes();
        }
        if let Some(body) = self.loops.last_mut() {
            body.push(entry);
            return Ok(());
        }
        let mut entries = Vec::new();
        match entry {
            Entry::Loop(body) => {
                let pass = self.passes.substitution(self.passes.mark(), 0);
                let run = Run { pass: &pass, context: Context::default(), outermost: self.multiclass.is_none() };
                self.expand_loop(&body, run, (!run.outermost).then_some(&mut entries))?;
            }
            entry if self.multiclass.is_some() => entries.push(entry),
            Entry::Record(draft) => self.commit(draft)?,
            Entry::Check(check) => {
                let pass = self.passes.substitution(self.passes.mark(), 0);
                let last = self.passes.made_last(&pass);
                self.resolve_check(check, &last).and_then(|check| self.check(check))?;
            }
        }
        if let Some(multiclass) = self.multiclass.and_then(|name| self.multiclasses.get_mut(&name)) {
            Rc::make_mut(&mut multiclass.body).append(&mut entries);
        }
        Ok(())
    }

    fn expand(&mut self, entries: &[Entry], run: Run<'_>, mut output: Output<'_>) -> Eval<()> {
        self.descend()?;
        for entry in entries {
            let output = output.as_deref_mut();
            self.spend(1)?;
            self.attempt(|this| match entry {
                Entry::Record(draft) => this.expand_record(draft.clone(), run, output),
                Entry::Loop(inner) => this.expand_loop(inner, run, output),
                Entry::Check(check) => {
                    let check = this.resolve_check(*check, run.pass)?;
                    if output.is_none() {
                        return this.check(check);
                    }
                    this.keep(Entry::Check(check), output);
                    Ok(())
                }
            })?;
        }
        self.budget.depth -= 1;
        Ok(())
    }

    fn keep(&mut self, entry: Entry, output: Output<'_>) {
        self.budget.held += if let Entry::Record(draft) = &entry { draft.bytes() } else { 2 * size_of::<Entry>() };
        output.into_iter().zip([entry]).for_each(|(output, entry)| output.push(entry));
    }

    fn expand_record(&mut self, mut draft: Draft, run: Run<'_>, output: Output<'_>) -> Eval<()> {
        draft.trail = self.store.provenance.trail(draft.trail, run.context);
        self.subjects.push(draft.subject());
        draft.broken |= self.attempt(|this| this.substitute(&mut draft, run.pass))?.is_none();
        self.subjects.pop();
        if output.is_none() {
            return self.commit(draft);
        }
        self.keep(Entry::Record(draft), output);
        Ok(())
    }

    fn expand_loop(&mut self, source: &Loop, run: Run<'_>, mut output: Output<'_>) -> Eval<()> {
        let mut list = self.resolve(source.list, run.pass)?;
        if run.outermost && source.variable.is_none() && list.is_open() {
            // The number of records cannot wait for them, so a test such as `!exists` is decided now.
            let last = self.passes.made_last(run.pass);
            list = self.resolve(list, &last)?;
        }
        let Some(count) = self.store.parts(list, Kind::List).map(<[Val]>::len) else {
            if run.outermost {
                return match self.store.parts(list, Kind::If).filter(|_| source.variable.is_none()) {
                    Some(&[test, ..]) => self.mismatch(source.span, test, "a condition that is known here"),
                    _ => self.mismatch(source.span, list, "a list that is known here"),
                };
            }
            let mut body = Vec::new();
            self.expand(&source.body, run, Some(&mut body))?;
            self.keep(Entry::Loop(Loop { list, body, ..*source }), output);
            return Ok(());
        };
        for index in 0..count {
            self.spend(2)?;
            let Some(variable) = source.variable else {
                self.expand(&source.body, run, output.as_deref_mut())?;
                continue;
            };
            let (mark, value) = (self.passes.mark(), self.store.operand(list, index));
            self.passes.bind(variable, value);
            let pass = self.passes.extended(run.pass, self.scope.needs_of(variable));
            let context =
                self.store.provenance.context(run.context, Expansion::Iteration { variable, value }, source.span);
            self.expand(&source.body, Run { pass: &pass, context, ..run }, output.as_deref_mut())?;
            self.passes.rewind(mark);
        }
        Ok(())
    }

    /// Expands the multiclass that `parent` names into `output`, with `name` for its `NAME`.
    pub(super) fn expand_multiclass(
        &mut self,
        parent: Node<'_>,
        name: Val,
        passing: Passing,
        output: &mut Vec<Entry>,
    ) -> Eval<()> {
        let mut parts = parent.children();
        let name_node = parts.required();
        let (written, span) = (self.name(name_node)?, name_node.span());
        let multiclass = self.filed(Space::Multiclass, written);
        let Some(Multiclass { signature, body, incomplete, .. }) = self.multiclasses.get(&multiclass) else {
            return Err(self.unknown_multiclass(multiclass, span));
        };
        let (signature, body, incomplete, start) = (signature.clone(), Rc::clone(body), *incomplete, self.stack.len());
        self.note_use(span, self.multiclasses[&multiclass].span);
        if incomplete {
            self.lose_records(name);
        }
        self.push_arguments(&signature, parts.next(), span, passing)?;
        let mark = self.passes.mark();
        let pass = signature.bind(&mut self.passes, &self.store, &self.stack[start..], Some(name));
        self.stack.truncate(start);
        let context = self.store.provenance.context(Context::default(), Expansion::Defm, span);
        self.expand(&body, Run { pass: &pass, context, outermost: self.is_outermost() }, Some(output))?;
        self.passes.rewind(mark);
        Ok(())
    }

    #[cold]
    fn unknown_multiclass(&mut self, name: Sym, span: Span) -> Stop {
        if self.is_lost(name) {
            return Stop;
        }
        let error = Diagnostic::error(format!("no multiclass is named `{}`", self.spelling(name)), span);
        let mut known: Vec<_> = self.multiclasses.keys().copied().collect();
        known.sort_by_key(|name| name.0);
        let error = match self.store.class_by_name.contains_key(&name) {
            true => error.with_help("this is a class: use it with `def`, or list it after the multiclasses"),
            false => self.with_suggestion(error, name, known.into_iter()),
        };
        self.emit(error)
    }

    /// Notes that records whose names start like `name` are missing because of an error.
    pub(super) fn lose_records(&mut self, mut name: Val) {
        while let Some(parts) = self.store.parts(name, Kind::StrConcat) {
            name = parts[0];
        }
        match (self.multiclass.and_then(|name| self.multiclasses.get_mut(&name)), name.as_text()) {
            (Some(multiclass), _) => multiclass.incomplete = true,
            (None, Some(prefix)) if self.report.lost_prefixes.len() < crate::limits::ERRORS => {
                self.report.lost_prefixes.push(self.spelling(prefix).to_owned());
            }
            _ => {}
        }
    }

    pub(super) fn defm(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let name_node =
            parts.optional(Rule::record_name).inspect(|name| self.note_definition(DefinitionKind::Defm, name.span()));
        let name = match self.record_name(name_node)? {
            Some(name) => name,
            None => self.anonymous_name().and_then(|name| self.prefixed_with_name(name))?,
        };
        let mut entries = Vec::new();
        self.defm_parents(parts.required(), name, &mut entries).inspect_err(|_| self.lose_records(name))?;
        for mut entry in entries {
            self.attempt(|this| {
                if !this.lets.is_empty() {
                    this.edit_drafts(&mut entry, &|this, draft| this.apply_lets(draft))?;
                }
                if let Entry::Record(draft) = &entry {
                    this.budget.held = this.budget.held.saturating_sub(draft.bytes());
                }
                this.add(entry)
            })?;
        }
        Ok(())
    }

    /// A class wins over a multiclass of the same name, unless only the multiclass is on this statement's side.
    fn names_class(&self, name: Sym) -> bool {
        let is_near = |span| self.sources.is_bundled(span) == self.sources.is_bundled(self.statement);
        let multiclass = self.multiclasses.get(&self.filed(Space::Multiclass, name));
        self.store.class_by_name.get(&self.filed(Space::Type, name)).is_some_and(|&class| {
            multiclass.is_none_or(|multiclass| is_near(self.store.class(class).span) || !is_near(multiclass.span))
        })
    }

    fn defm_parents(&mut self, parents: Node<'_>, name: Val, entries: &mut Vec<Entry>) -> Eval<()> {
        let mut in_classes = false;
        for (index, parent) in parents.children().enumerate() {
            let parent_name = self.intern(parent.children().required());
            in_classes |= index > 0 && self.names_class(parent_name);
            if !in_classes {
                self.expand_multiclass(parent, name, Passing::Converted, entries)?;
                continue;
            }
            let class = self.class_ref(parent)?;
            for entry in entries.iter_mut() {
                self.edit_drafts(entry, &|this, draft| {
                    let before = draft.bytes();
                    this.inherit(draft, &class)?;
                    this.budget.held += draft.bytes() - before;
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    fn edit_drafts(&mut self, entry: &mut Entry, edit: &impl Fn(&mut Self, &mut Draft) -> Eval<()>) -> Eval<()> {
        match entry {
            Entry::Record(draft) => {
                self.subjects.push(draft.subject());
                edit(self, draft)?;
                self.subjects.pop();
                Ok(())
            }
            Entry::Loop(inner) => inner.body.iter_mut().try_for_each(|entry| self.edit_drafts(entry, edit)),
            Entry::Check(_) => Ok(()),
        }
    }
}
