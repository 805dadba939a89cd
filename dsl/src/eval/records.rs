//! Reading `class` and `def` statements.

use super::draft::{Check, Draft, Let, Mode};
use super::expand::Entry;
use super::shadow::Space;
use super::{Eval, Evaluator, Stop, Template, word};
use crate::diagnostics::Span;
use crate::editor::DefinitionKind;
use crate::store::{Class, ClassId, Edit, Field, History, Kind, LineageId, Shape, Sym, Ty, Val};
use crate::syntax::{Children, Node, Rule};

/// The class or def whose text is being read.
pub(super) struct OpenRecord {
    pub draft: Draft,
    pub class: Option<ClassId>,
    /// Where its template arguments start among the locals, and where those of its body do.
    pub first_parameter: usize,
    pub first_local: usize,
}

impl Evaluator<'_> {
    pub(super) fn def(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let name_node =
            parts.optional(Rule::record_name).inspect(|name| self.note_definition(DefinitionKind::Def, name.span()));
        let span = name_node.map_or(self.statement_keyword(), Node::span);
        let draft = match self.record_name(name_node)? {
            Some(name) => Draft::new(name, span, false),
            None => Draft::new(self.anonymous_name()?, span, true),
        };
        let draft = self.record_body(draft, None, self.scope.len(), parts)?;
        self.add(Entry::Record(draft))
    }

    /// The name of a `def` or `defm`, unless it is anonymous.
    pub(super) fn record_name(&mut self, node: Option<Node<'_>>) -> Eval<Option<Val>> {
        let Some(node) = node else { return Ok(None) };
        match self.name_value(node)? {
            Val::UNSET => Ok(None),
            name if self.store.type_of(name) == Ty::STRING => self.prefixed_with_name(name).map(Some),
            name => self.mismatch(node.span(), name, "a record's name, which is a string"),
        }
    }

    /// In a multiclass, a name that does not mention `NAME` starts with it.
    pub(super) fn prefixed_with_name(&mut self, name: Val) -> Eval<Val> {
        let Some(signature) = self.multiclass.map(|name| &self.multiclasses[&name].signature) else { return Ok(name) };
        let (prefix, need) = (signature.name, signature.need);
        if self.mentions(name, need, Some(prefix))? {
            Ok(name)
        } else {
            self.node(Kind::StrConcat, Ty::STRING, &[prefix, name])
        }
    }

    pub(super) fn class(&mut self, node: Node<'_>) -> Eval<()> {
        let mut parts = node.children();
        let name_node = parts.required();
        let (written, span) = (self.name(name_node)?, name_node.span());
        let name = self.claim(Space::Type, written);
        let known = self.store.class_by_name.get(&name).copied();
        let defined = known.filter(|class| self.templates[class.0 as usize].defined);
        let earlier = defined.map(|class| self.store.class(class).span);
        if let Some(earlier) = earlier.or(self.type_aliases.get(&name).map(|&(_, span)| span)) {
            return self.redefined(name, span, earlier);
        }
        self.note_definition(DefinitionKind::Class, span);
        let (scope, first_parameter) = (self.scope.enter(), self.scope.len());
        let class = known.unwrap_or(ClassId(self.templates.len() as u32));
        let mut signature = self.open_signature(name, span, class.0 as usize, false)?;
        let draft = Draft::new(signature.name, span, false);
        if known.is_none() {
            self.declare_class(name, span);
            self.templates.push(Template {
                signature: signature.clone(),
                body: draft.clone(),
                defined: false,
                active: 0,
            });
        }
        // A declaration ahead counts as a use of the definition.
        self.note_use(self.store.class(class).span, span);
        self.store.classes[class.0 as usize].span = span;
        if let Some(list) = parts.optional(Rule::parameters) {
            self.subjects.push(draft.subject());
            self.parameters(&mut signature, list, false)?;
            self.subjects.pop();
        }
        let has_parameters = !signature.is_empty();
        self.templates[class.0 as usize].signature = signature;
        let body = self.record_body(draft, Some(class), first_parameter, parts)?;
        self.scope.rewind(scope);
        self.budget.kept += body.bytes();
        self.store.classes[class.0 as usize].history = body.history;
        let template = &mut self.templates[class.0 as usize];
        template.defined = has_parameters || !body.values.is_empty() || body.lineage != LineageId::default();
        template.body = body;
        Ok(())
    }

    fn declare_class(&mut self, name: Sym, span: Span) {
        let id = ClassId(self.store.classes.len() as u32);
        let (shape, lineage, history) = (Shape::default(), LineageId::default(), History::default());
        self.store.classes.push(Class { name, span, ty: Ty::RECORD, shape, lineage, ancestors: Vec::new(), history });
        self.store.classes[id.0 as usize].ty = self.store.record_type(vec![id]);
        self.store.class_by_name.insert(name, id);
    }

    /// Reads parents and body into `draft`. An error in one part marks the draft, and the others are still read.
    fn record_body(
        &mut self,
        draft: Draft,
        class: Option<ClassId>,
        first_parameter: usize,
        mut parts: Children<'_>,
    ) -> Eval<Draft> {
        let (scope, first_local) = (self.scope.enter(), self.scope.len());
        self.subjects.push(draft.subject());
        self.record = Some(OpenRecord { draft, class, first_parameter, first_local });
        for parent in parts.optional(Rule::parents).into_iter().flat_map(Node::children) {
            self.record_part(true, |this| this.parent(parent, class))?;
        }
        if !self.lets.is_empty() {
            self.edit_open(Self::apply_lets)?;
        }
        while let Some(part) = parts.next() {
            match part.rule() {
                Rule::binding => self.record_part(false, |this| this.body_let(part))?,
                Rule::defvar => self.record_part(false, |this| this.defvar(part))?,
                Rule::declaration => self.record_part(true, |this| this.declaration(part, false))?,
                Rule::field_keyword => {
                    let declaration = parts.required();
                    self.record_part(true, |this| this.declaration(declaration, true))?;
                }
                _ => self.record_part(false, |this| {
                    let check = this.read_check(part)?;
                    this.record.iter_mut().for_each(|record| record.draft.checks.push(check));
                    Ok(())
                })?,
            }
        }
        self.subjects.pop();
        self.scope.rewind(scope);
        self.record.take().map(|record| record.draft).ok_or(Stop)
    }

    fn record_part(&mut self, adds_fields: bool, read: impl FnOnce(&mut Self) -> Eval<()>) -> Eval<()> {
        if let (None, Some(record)) = (self.attempt(read)?, &mut self.record) {
            record.draft.broken = true;
            record.draft.lacks_fields |= adds_fields;
        }
        Ok(())
    }

    /// Changes the open record. A class's changes show at once, since its own body may use it as a type.
    fn edit_open(&mut self, edit: impl FnOnce(&mut Self, &mut Draft) -> Eval<()>) -> Eval<()> {
        let mut record = self.record.take().ok_or(Stop)?;
        let result = edit(self, &mut record.draft);
        if let Some(class) = record.class {
            let class = &mut self.store.classes[class.0 as usize];
            (class.shape, class.lineage, class.history) =
                (record.draft.shape, record.draft.lineage, record.draft.history);
        }
        self.record = Some(record);
        result
    }

    fn parent(&mut self, node: Node<'_>, heir: Option<ClassId>) -> Eval<()> {
        let parent = self.class_ref(node)?;
        if let Some(heir) = heir {
            if self.store.derives_from(parent.class, heir) {
                return self.fail(parent.span, format!("`{}` cannot derive from itself", self.store.class_name(heir)));
            }
            let added = self.store.add_ancestors(heir, parent.class);
            self.spend(added / 4)?;
        }
        self.edit_open(|this, draft| this.inherit(draft, &parent))
    }

    /// The name of a new field or template argument.
    pub(super) fn check_declared_name(&mut self, node: Node<'_>) -> Eval<Sym> {
        let name = self.name(node)?;
        match self.scope.in_block(name) {
            _ if name == word::NAME => self.fail(node.span(), "`NAME` is reserved for the record's name"),
            Some(earlier) => self.redefined(name, node.span(), earlier.span),
            None => Ok(name),
        }
    }

    fn declaration(&mut self, node: Node<'_>, keyword: bool) -> Eval<()> {
        let mut parts = node.children();
        let (ty, name_node) = (self.ty(parts.required())?, parts.required());
        let (name, span) = (self.check_declared_name(name_node)?, name_node.span());
        self.note_declaration(DefinitionKind::Field, span, node.span(), None);
        let unset = self.stored(Val::UNSET, ty)?.unwrap_or(Val::UNSET);
        self.edit_open(|this, draft| {
            this.store.provenance.edit(&mut draft.history, Edit::Declare(name, span));
            this.add_field(draft, Field { name, ty, keyword }, unset, span)
        })?;
        let Some(value) = parts.next() else { return Ok(()) };
        self.record_part(false, |this| {
            let (value, span_of_value) = (this.value(value, Some(ty))?, value.span());
            let written = this.written(value, span_of_value);
            let binding = Let { field: name, field_span: span, mode: Mode::Replace, bits: None, value, written };
            this.edit_open(|this, draft| this.assign(draft, &binding))
        })
    }

    fn body_let(&mut self, node: Node<'_>) -> Eval<()> {
        let binding = self.binding(node)?;
        let replaced = self.replaced_by(&binding)?;
        self.edit_open(|this, draft| {
            let is_news =
                |lost: &crate::store::Overridden| draft.overridden.last().is_none_or(|last| last.span != lost.span);
            draft.overridden.extend(replaced.filter(is_news));
            this.assign(draft, &binding)
        })
    }

    /// One `field = value` of a `let`, in a record's body or around statements.
    pub(super) fn binding(&mut self, node: Node<'_>) -> Eval<Let> {
        let mut parts = node.children();
        let mode = match parts.optional(Rule::let_mode).map(|mode| self.text_at(mode.span())) {
            None => Mode::Replace,
            Some("append") => Mode::Append,
            Some(_) => Mode::Prepend,
        };
        let name_node = parts.required();
        let (field, field_span) = (self.name(name_node)?, name_node.span());
        let range = parts.optional(Rule::bit_range).or_else(|| parts.optional(Rule::angle_range));
        let bits = range.map(|range| self.distinct_bits(range)).transpose()?;
        if mode != Mode::Replace && bits.is_some() {
            return self.fail(node.span(), "`append` and `prepend` cannot be used on a range of bits");
        }
        let mut expected = None;
        if let Some(record) = &self.record {
            let Some(index) = self.store.shapes.position(record.draft.shape, field) else {
                return self.edit_open(|this, draft| Err(this.unknown_field(draft, field, field_span))).and(Err(Stop));
            };
            let ty = self.store.shapes.field(record.draft.shape, index).ty;
            expected = Some(bits.as_ref().map_or(ty, |bits| self.store.types.bits(bits.len())));
        }
        let value_node = parts.required();
        let value = self.value(value_node, expected)?;
        Ok(Let {
            field,
            field_span,
            mode,
            bits: bits.map(Into::into),
            value,
            written: self.written(value, value_node.span()),
        })
    }

    fn distinct_bits(&mut self, range: Node<'_>) -> Eval<Vec<usize>> {
        let bits = self.bit_positions(range)?;
        if range.children().nth(1).is_some() {
            let mut sorted = bits.clone();
            sorted.sort_unstable();
            if let Some(twice) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
                return self.fail(range.span(), format!("bit {} is set twice", twice[0]));
            }
        }
        Ok(bits)
    }

    /// An `assert` or a `dump`.
    pub(super) fn read_check(&mut self, node: Node<'_>) -> Eval<Check> {
        let mut parts = node.children();
        let first = parts.required();
        let value = self.value(first, None)?;
        let (condition, message) = match parts.next() {
            Some(message) => (Some(value), self.value(message, None)?),
            None if value.as_def().is_some() => (None, self.fold(Kind::Repr, Ty::STRING, &[value])?),
            None => (None, value),
        };
        Ok(Check { span: first.span(), condition, message })
    }
}
