//! Template arguments: declaring them, and matching what a use gives against them.

use std::rc::Rc;

use super::resolve::{Pass, Passes};
use super::scope::Role;
use super::shadow::Space;
use super::{Eval, Evaluator, Stop, word};
use crate::diagnostics::{Diagnostic, Span};
use crate::editor::DefinitionKind;
use crate::store::{ClassId, Edit, Kind, Store, Sym, Ty, Val, Written, needs};
use crate::syntax::{Node, Rule};

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    name: Sym,
    /// `Class:name`, which is what its variable is called.
    qualified: Sym,
    ty: Ty,
    span: Span,
    default: Val,
    required: bool,
}

#[derive(Clone)]
pub(super) struct Signature {
    owner: Sym,
    parameters: Rc<[Parameter]>,
    /// The variable of the implicit `NAME`.
    pub name: Val,
    /// The bit that its variables have in `needs`.
    pub need: u32,
    /// Its declaration had an error, so its uses cannot be checked.
    pub broken: bool,
}

impl Signature {
    pub(super) fn is_empty(&self) -> bool {
        self.parameters.is_empty()
    }

    /// A pass that substitutes `arguments`, the defaults of the others, and `NAME`.
    pub(super) fn bind(
        &self,
        passes: &mut Passes,
        store: &Store,
        arguments: &[Val],
        name: Option<Val>,
    ) -> Pass<'static> {
        let mark = passes.mark();
        // The name comes first, since its position must be known before the parameters are.
        passes.bind(store.operand(self.name, 0).sym(), name.unwrap_or(self.name));
        for parameter in self.parameters.iter() {
            passes.bind(parameter.qualified, parameter.default);
        }
        for (index, &argument) in arguments.iter().enumerate() {
            match store.parts(argument, Kind::NamedArgument) {
                Some(named) => passes.rebind(mark, 1 + named[0].payload(), named[2]),
                None => passes.rebind(mark, 1 + index, argument),
            }
        }
        passes.substitution(mark, self.need)
    }
}

/// Whether arguments take their parameters' types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Converted,
    /// LLVM does not convert for the parents of a multiclass, which shows in the numbers of anonymous records.
    AsWritten,
}

/// A class with its arguments, as a parent.
pub(super) struct ClassRef {
    pub class: ClassId,
    pub span: Span,
    pub arguments: Vec<Val>,
    pub edit: Edit,
}

impl Evaluator<'_> {
    /// The signature of the `number`th class or multiclass, so far without parameters. Declares `NAME`.
    pub(super) fn open_signature(
        &mut self,
        owner: Sym,
        span: Span,
        number: usize,
        multiclass: bool,
    ) -> Eval<Signature> {
        let need = needs::argument(number, multiclass);
        let qualified = self.qualified(owner, word::NAME, multiclass);
        let name = self.variable(qualified, Ty::STRING, need, 0)?;
        self.scope.declare(word::NAME, name, span, Role::Parameter);
        Ok(Signature { owner, parameters: Rc::default(), name, need, broken: false })
    }

    fn qualified(&mut self, owner: Sym, name: Sym, multiclass: bool) -> Sym {
        self.buffer.clear();
        self.buffer.extend([
            self.store.names.text(owner),
            if multiclass { "::" } else { ":" },
            self.store.names.text(name),
        ]);
        self.store.names.intern(&self.buffer)
    }

    /// Reads the parameters into `signature`, and declares them.
    pub(super) fn parameters(&mut self, signature: &mut Signature, list: Node<'_>, multiclass: bool) -> Eval<()> {
        let mut parameters = Vec::new();
        for declaration in list.children() {
            let mut parts = declaration.children();
            let (ty, name_node) = (parts.required(), parts.required());
            let (name, span) = (self.intern(name_node), name_node.span());
            let read = |this: &mut Self| {
                let ty = this.ty(ty)?;
                this.check_declared_name(name_node)?;
                this.spend(this.store.names.len(signature.owner) / 8)?;
                let default = parts.next().map_or(Ok(Val::UNSET), |node| this.argument(node, name, ty))?;
                Ok((ty, this.stored(default, ty)?.unwrap_or(default)))
            };
            let Some((ty, default)) = self.attempt(read)? else {
                self.report.lost_names.insert(name);
                signature.broken = true;
                continue;
            };
            let qualified = self.qualified(signature.owner, name, multiclass);
            let variable = self.variable(qualified, ty, signature.need, 1 + parameters.len())?;
            self.scope.declare(name, variable, span, Role::Parameter);
            self.note_declaration(DefinitionKind::Local, span, declaration.span(), None);
            parameters.push(Parameter { name, qualified, ty, span, default, required: !self.is_complete(default) });
        }
        signature.parameters = parameters.into();
        Ok(())
    }

    fn argument(&mut self, node: Node<'_>, name: Sym, ty: Ty) -> Eval<Val> {
        let value = self.value(node, Some(ty))?;
        self.site = node.span();
        match self.cast(value, ty)? {
            Some(value) => Ok(value),
            None => self.fail(node.span(), self.misfit(value, &format!("the argument `{}`", self.spelling(name)), ty)),
        }
    }

    /// Pushes the arguments of a use onto the stack, and says how each parameter's was written.
    pub(super) fn push_arguments(
        &mut self,
        signature: &Signature,
        list: Option<Node<'_>>,
        at: Span,
        passing: Passing,
    ) -> Eval<Vec<Written>> {
        if signature.broken {
            return Err(Stop);
        }
        let parameters = &*signature.parameters;
        self.spend(parameters.len())?;
        let mut written = vec![Written { span: Span::NONE, parameter: None }; parameters.len()];
        let (mut nodes, mut position, mut any_named) = (list.map(Node::children), 0, false);
        while let Some(nodes) = nodes.as_mut().filter(|nodes| !nodes.is_empty()) {
            let first = nodes.required();
            let named = nodes.optional(Rule::named_value).map(|named| named.children().required());
            let index = match named {
                Some(_) => self.parameter_named(signature, first)?,
                None if any_named => return self.fail(first.span(), "a positional argument cannot follow a named one"),
                None if position == parameters.len() => {
                    let message = format!("too many arguments: `{}` takes {position}", self.spelling(signature.owner));
                    return self.fail(first.span(), message);
                }
                None => position,
            };
            let (parameter, node) = (parameters[index], named.unwrap_or(first));
            if written[index].span != Span::NONE {
                return self
                    .fail(first.span(), format!("the argument `{}` is given twice", self.spelling(parameter.name)));
            }
            let mut value = match passing {
                Passing::Converted => self.argument(node, parameter.name, parameter.ty)?,
                Passing::AsWritten => self.value(node, Some(parameter.ty))?,
            };
            written[index] = self.written(value, node.span());
            if named.is_some() {
                self.note_use(first.span(), parameter.span);
                if value == Val::UNSET {
                    return self.fail(node.span(), "a named argument cannot be `?`");
                }
                value = self.node(
                    Kind::NamedArgument,
                    Ty::UNSET,
                    &[Val::index(index), Val::string(parameter.qualified), value],
                )?;
            }
            self.stack.push(value);
            (position, any_named) = (position + 1, named.is_some());
        }
        match parameters
            .iter()
            .zip(&written)
            .find(|(parameter, written)| parameter.required && written.span == Span::NONE)
        {
            Some((missing, _)) => {
                let (owner, name) = (self.spelling(signature.owner), self.spelling(missing.name));
                let error = Diagnostic::error(format!("`{owner}` needs a value for its argument `{name}`"), at);
                Err(self.emit(error.with_label(missing.span, "declared here")))
            }
            None => Ok(written),
        }
    }

    fn parameter_named(&mut self, signature: &Signature, node: Node<'_>) -> Eval<usize> {
        let name = if node.is(Rule::word) {
            Val::string(self.intern(node))
        } else {
            match node.children().next() {
                Some(word) if word.is(Rule::word) && word.span() == node.span() => Val::string(self.intern(word)),
                _ => self.value(node, None)?,
            }
        };
        let Some(name) = name.as_text() else { return self.mismatch(node.span(), name, "an argument's name") };
        self.spend(signature.parameters.len() / 4)?;
        let names = || signature.parameters.iter().map(|parameter| parameter.name);
        names().position(|known| known == name).ok_or_else(|| {
            let message = format!("`{}` has no argument `{}`", self.spelling(signature.owner), self.spelling(name));
            let error = self.with_suggestion(Diagnostic::error(message, node.span()), name, names());
            self.emit(error)
        })
    }

    /// Notes whether `value` merely hands on a template argument of the class being read.
    pub(super) fn written(&self, value: Val, span: Span) -> Written {
        let in_class = self.record.as_ref().is_some_and(|record| record.class.is_some());
        let is_argument =
            in_class && self.store.is(value, Kind::Variable) && self.store.node(value).needs & needs::ARGUMENTS != 0;
        let position = is_argument.then(|| self.store.operand(value, 2).payload());
        Written { span, parameter: position.and_then(|position| position.checked_sub(1)?.try_into().ok()) }
    }

    pub(super) fn class_named(&mut self, name: Sym, span: Span) -> Eval<ClassId> {
        if let Some(&class) = self.store.class_by_name.get(&self.filed(Space::Type, name)) {
            self.note_use(span, self.store.class(class).span);
            return Ok(class);
        }
        if self.is_lost(name) {
            return Err(Stop);
        }
        let error = Diagnostic::error(format!("no class is named `{}`", self.spelling(name)), span);
        let error = if self.multiclasses.contains_key(&name) {
            error.with_help("this is a multiclass, which only `defm` can use")
        } else {
            let types = [word::BIT, word::BITS, word::INT, word::STRING, word::CODE, word::DAG, word::LIST];
            self.with_suggestion(error, name, self.store.classes.iter().map(|class| class.name).chain(types))
        };
        Err(self.emit(error))
    }

    pub(super) fn class_ref(&mut self, parent: Node<'_>) -> Eval<ClassRef> {
        let mut parts = parent.children();
        let name_node = parts.required();
        let (name, span) = (self.name(name_node)?, name_node.span());
        let class = self.class_named(name, span)?;
        let (signature, start) = (self.templates[class.0 as usize].signature.clone(), self.stack.len());
        let written = self.push_arguments(&signature, parts.next(), span, Passing::Converted)?;
        let first_argument = self.store.provenance.arguments.len() as u32;
        let edit = Edit::Inherit { class, first_argument, arguments: written.len() as u32 };
        self.store.provenance.arguments.extend(written);
        Ok(ClassRef { class, span, arguments: self.stack.split_off(start), edit })
    }

    /// `Class<...>` as a value.
    pub(super) fn instance_expression(&mut self, name_node: Node<'_>, arguments: Node<'_>) -> Eval<Val> {
        let name = self.name(name_node)?;
        let class = self.class_named(name, name_node.span())?;
        let (signature, start) = (self.templates[class.0 as usize].signature.clone(), self.stack.len());
        self.stack.push(Val::index(class.0 as usize));
        self.push_arguments(&signature, Some(arguments), name_node.span(), Passing::Converted)?;
        self.site = name_node.span().to(arguments.span());
        self.fold_from_stack(Kind::Instance, self.store.class(class).ty, start, false)
    }
}
