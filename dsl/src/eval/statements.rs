//! Statements, and the blocks that the flat items of the grammar form.

use super::arguments::Passing;
use super::commit::Defset;
use super::expand::{Entry, Loop, Multiclass};
use super::scope::Role;
use super::shadow::Space;
use super::{Eval, Evaluator, Stop};
use crate::diagnostics::{Diagnostic, Span};
use crate::editor::DefinitionKind;
use crate::limits;
use crate::store::{Kind, Sym, Ty, Val};
use crate::syntax::{Item, Node, Rule, leading_word};

impl Evaluator<'_> {
    pub(super) fn file(&mut self) -> Eval<()> {
        while let Some(item) = self.items.next() {
            self.statement(&item)?;
        }
        Ok(())
    }

    /// Runs one statement with its block. It stops only if all evaluation must.
    fn statement(&mut self, item: &Item) -> Eval<()> {
        let node = item.node();
        (self.statement, self.site) = (node.span(), Span::NONE);
        if self.is_outermost() {
            self.budget.start_statement();
        }
        self.budget.nesting += 1;
        if self.budget.nesting > limits::NESTING {
            return self.halt(limits::passed("the nesting of statements", limits::NESTING));
        }
        self.attempt(|this| match node.rule() {
            Rule::def => this.def(node),
            Rule::defm => this.defm(node),
            Rule::class => this.require_outermost("class").and_then(|()| this.class(node)),
            Rule::defvar => this.defvar(node),
            Rule::deftype => this.require_outermost("deftype").and_then(|()| this.deftype(node)),
            Rule::assert | Rule::dump => this.read_check(node).and_then(|check| this.add(Entry::Check(check))),
            Rule::let_in => this.let_in(node),
            Rule::foreach => this.foreach(node),
            Rule::if_then => this.if_then(node),
            Rule::multiclass => this.multiclass(node),
            Rule::defset => this.defset(node),
            Rule::missing_statement => {
                this.syntax_error(item);
                Ok(())
            }
            _ => {
                let found = this.text_at(node.span());
                let stop = this.fail(node.span(), format!("expected a statement, found `{found}`"));
                this.report.muted = true;
                stop
            }
        })?;
        self.record = None;
        self.budget.nesting -= 1;
        Ok(())
    }

    /// Reports an item that did not parse. If it was a whole definition, only uses of its name need to be forgiven.
    fn syntax_error(&mut self, item: &Item) {
        item.error.iter().for_each(|error| self.report.error(error.clone()));
        let text = self.text_at(self.statement);
        let keyword = leading_word(text);
        let is_whole = text.matches('}').count() <= text.matches('{').count();
        if is_whole && matches!(keyword, "def" | "defm" | "class" | "defvar" | "deftype" | "assert" | "dump") {
            let rest = text[keyword.len()..].trim_start();
            let name = self.store.names.intern(leading_word(rest));
            self.report.lost_names.insert(name);
            if keyword == "defm" || !self.is_outermost() {
                self.lose_records(Val::string(name));
            }
        } else {
            self.report.muted = true;
        }
    }

    fn require_outermost(&mut self, keyword: &str) -> Eval<()> {
        if self.is_outermost() {
            return Ok(());
        }
        let place = if self.multiclass.is_some() { "a multiclass" } else { "a `foreach` or an `if`" };
        let stop = self.fail(self.statement_keyword(), format!("`{keyword}` is not allowed inside {place}"));
        self.report.muted = true;
        stop
    }

    /// The statement or the block in braces after a head. Braces open a scope if `scoped`.
    fn block(&mut self, scoped: bool) -> Eval<()> {
        let head = self.statement;
        let Some(open) = self.items.optional(Rule::open) else {
            return match self.items.next() {
                Some(item) => self.statement(&item),
                None => self
                    .soft_fail(Diagnostic::error("expected a statement after this, found the end of the file", head)),
            };
        };
        let scope = scoped.then(|| self.scope.enter());
        loop {
            if let Some(close) = self.items.optional(Rule::close) {
                self.block_end = close.node().span().end;
                break;
            }
            let Some(item) = self.items.next() else {
                self.soft_fail(Diagnostic::error("this `{` is never closed", open.node().span()))?;
                break;
            };
            self.statement(&item)?;
        }
        scope.into_iter().for_each(|scope| self.scope.rewind(scope));
        self.statement = head;
        Ok(())
    }

    fn soft_fail(&mut self, error: Diagnostic) -> Eval<()> {
        self.emit(error);
        if self.report.halted { Err(Stop) } else { Ok(()) }
    }

    fn let_in(&mut self, node: Node<'_>) -> Eval<()> {
        let outer = self.lets.len();
        for binding in node.children() {
            if let Some(binding) = self.attempt(|this| this.binding(binding))? {
                let replaced = self.replaced_by(&binding)?;
                self.lets.push((binding, replaced));
            }
        }
        self.block(true)?;
        self.lets.truncate(outer);
        Ok(())
    }

    fn foreach(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let (name, range) = (parts.required(), parts.required());
        let list = self.attempt(|this| this.loop_list(range))?;
        let scope = self.scope.enter();
        let element = list.and_then(|list| self.store.types.element(self.store.type_of(list))).unwrap_or(Ty::INT);
        let variable = self.attempt(|this| this.declare_variable(name, element, Role::Iterator))?;
        self.loop_body(list.filter(|_| variable.is_some()), variable, name.span().to(range.span()))?;
        self.scope.rewind(scope);
        Ok(())
    }

    fn loop_list(&mut self, node: Node<'_>) -> Eval<Val> {
        let start = self.stack.len();
        if node.is(Rule::bit_range) {
            node.children().try_for_each(|range| self.push_range(range, None))?;
        } else {
            let first = self.value(node.children().required(), None)?;
            if node.children().count() == 1 && self.store.types.element(self.store.type_of(first)).is_some() {
                return Ok(first);
            }
            self.push_range(node, Some(first))?;
        }
        self.node_from_stack(Kind::List, Ty::INTS, start)
    }

    /// Reads a loop's block, and adds the loop. Without a list, which had an error, the block is only skipped.
    fn loop_body(&mut self, list: Option<Val>, variable: Option<Sym>, span: Span) -> Eval<()> {
        let scope = self.scope.enter();
        // Without its variable's type, or the records of a branch, all that follows may be wrong.
        self.report.muted |= list.is_none();
        self.loops.push(Vec::new());
        self.block(false)?;
        let body = self.loops.pop().unwrap_or_default();
        self.scope.rewind(scope);
        self.statement = span;
        match list {
            Some(list) => self.attempt(|this| this.add(Entry::Loop(Loop { span, variable, list, body }))).map(drop),
            None => Ok(()),
        }
    }

    fn if_then(&mut self, node: Node<'_>) -> Eval<()> {
        let test_node = node.children().required();
        let test = self.attempt(|this| this.value(test_node, None))?;
        let (once, never) = (self.node(Kind::List, Ty::INTS, &[Val::index(1)])?, self.node(Kind::List, Ty::INTS, &[])?);
        let branch = |this: &mut Self, if_true, if_false| {
            let list = test.map(|test| this.fold(Kind::If, Ty::INTS, &[test, if_true, if_false])).transpose()?;
            this.loop_body(list, None, test_node.span())
        };
        branch(self, once, never)?;
        let Some(otherwise) = self.items.optional(Rule::otherwise) else { return Ok(()) };
        self.statement = otherwise.node().span();
        branch(self, never, once)
    }

    fn multiclass(&mut self, node: Node<'_>) -> Eval<()> {
        self.require_outermost("multiclass")?;
        let mut parts = node.children();
        let name_node = parts.required();
        let (written, span) = (self.intern(name_node), name_node.span());
        let name = self.claim(Space::Multiclass, written);
        self.attempt(|this| match this.multiclasses.get(&name) {
            Some(earlier) => this.redefined(name, span, earlier.span),
            None => this.name(name_node),
        })?;
        self.note_definition(DefinitionKind::Multiclass, span);
        let scope = self.scope.enter();
        let mut signature = self.open_signature(name, span, self.multiclasses.len(), true)?;
        if let Some(list) = parts.optional(Rule::parameters) {
            self.parameters(&mut signature, list, true)?;
        }
        let own_name = signature.name;
        self.multiclasses.insert(name, Multiclass { span, signature, body: Default::default(), incomplete: false });
        self.multiclass = Some(name);
        for parent in parts.flat_map(Node::children) {
            let mut entries = Vec::new();
            if self
                .attempt(|this| this.expand_multiclass(parent, own_name, Passing::AsWritten, &mut entries))?
                .is_none()
            {
                self.lose_records(own_name);
            }
            let body = self.multiclasses.get_mut(&name).map(|multiclass| &mut multiclass.body);
            body.into_iter().for_each(|body| std::rc::Rc::make_mut(body).append(&mut entries));
        }
        if !self.text_at(node.span()).ends_with(';') {
            if self.text[node.span().end as usize..].bytes().filter(|&byte| byte != b' ').take(2).eq(*b"{}") {
                self.soft_fail(Diagnostic::error("a multiclass needs at least one statement", span))?;
            }
            self.block(true)?;
        }
        self.note_block(span);
        self.multiclass = None;
        self.scope.rewind(scope);
        self.budget.kept += std::mem::take(&mut self.budget.held);
        Ok(())
    }

    fn defset(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let (type_node, name_node) = (parts.required(), parts.required());
        let (name, span) = (self.intern(name_node), name_node.span());
        let head = |this: &mut Self| {
            if this.multiclass.is_some() {
                return this.fail(this.statement_keyword(), "`defset` is not allowed inside a multiclass");
            }
            let ty = this.ty(type_node)?;
            this.name(name_node)?;
            let filed = this.new_global(name, span)?;
            match this.store.types.element(ty) {
                Some(element) => Ok((filed, ty, element)),
                None => this.fail(type_node.span(), "the type of a `defset` must be a list of records"),
            }
        };
        let Some((filed, ty, element)) = self.attempt(head)? else {
            self.report.lost_names.insert(name);
            return self.block(false);
        };
        self.defsets.push(Defset { element, span, members: Vec::new() });
        self.note_definition(DefinitionKind::Global, span);
        self.block(false)?;
        self.note_block(span);
        let members = self.defsets.pop().map(|set| set.members).unwrap_or_default();
        let list = self.node(Kind::List, ty, &members)?;
        self.scope.globals.insert(filed, (list, span));
        Ok(())
    }

    fn deftype(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let (name_node, type_node) = (parts.required(), parts.required());
        let (written, span) = (self.name(name_node)?, name_node.span());
        let name = self.claim(Space::Type, written);
        let class = self.store.class_by_name.get(&name).map(|&class| self.store.class(class).span);
        if let Some(earlier) = class.or(self.type_aliases.get(&name).map(|&(_, span)| span)) {
            return self.redefined(name, span, earlier);
        }
        let ty = self.ty(type_node).inspect_err(|_| _ = self.report.lost_names.insert(name))?;
        if self.store.types.classes(ty).is_some() {
            return self.fail(type_node.span(), "`deftype` cannot give a class another name");
        }
        self.note_definition(DefinitionKind::Type, span);
        self.type_aliases.insert(name, (ty, span));
        Ok(())
    }
}
