//! Reading expressions: names, suffixes and pastes.

use super::{Eval, Evaluator, Stop, word};
use crate::diagnostics::{Diagnostic, Span};
use crate::store::{Kind, Ty, Val, View};
use crate::syntax::{Children, Node, Rule};

/// What a word means that is no local variable, template argument or field.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Words {
    /// A record or a global variable.
    Global,
    /// Its own spelling, as in a record's name and after a `#`.
    Verbatim,
}

impl Evaluator<'_> {
    /// `expected` is the type of the value's place. It types empty lists; the caller still converts the result.
    #[inline]
    pub(super) fn value(&mut self, node: Node<'_>, expected: Option<Ty>) -> Eval<Val> {
        match node.rule() {
            Rule::compound => self.chain(node, expected, Words::Global),
            _ => self.primary(node, expected, Words::Global),
        }
    }

    pub(super) fn name_value(&mut self, node: Node<'_>) -> Eval<Val> {
        self.chain(node, Some(Ty::STRING), Words::Verbatim)
    }

    /// An operand and the pastes after it, which group from the right.
    fn chain(&mut self, node: Node<'_>, mut expected: Option<Ty>, mut words: Words) -> Eval<Val> {
        let mut parts = node.children();
        let mut value = self.operand(&mut parts, expected, words)?;
        if parts.is_empty() {
            return Ok(value);
        }
        let (start, mut span) = (self.stack.len(), node.children().required().span());
        for paste in parts {
            let is_list = self.store.types.element(self.store.type_of(value)).is_some();
            let left = if is_list { value } else { self.pasted_text(value, span)? };
            (expected, words) = if is_list { (expected, Words::Global) } else { (None, Words::Verbatim) };
            let mut operand = paste.children();
            if operand.is_empty() && is_list {
                break;
            }
            self.stack.push(left);
            value =
                if operand.is_empty() { self.string("", false)? } else { self.operand(&mut operand, expected, words)? };
            span = paste.span();
        }
        while let Some(&left) = self.stack[start..].last() {
            let ty = self.store.type_of(left);
            let kind = if ty == Ty::STRING { Kind::StrConcat } else { Kind::ListConcat };
            if kind == Kind::StrConcat {
                value = self.pasted_text(value, span)?;
            } else if self.store.types.element(self.store.type_of(value)).is_none() {
                return self.mismatch(span, value, "a list to paste to a list");
            }
            let run = self.stack[start..]
                .iter()
                .rev()
                .take_while(|&&other| (self.store.type_of(other) == Ty::STRING) == (ty == Ty::STRING));
            let first = self.stack.len() - run.count();
            self.stack.push(value);
            self.site = node.span();
            value = self.fold_right(kind, None, first)?;
        }
        Ok(value)
    }

    /// Folds the operands on the stack from `start` on with a binary operator, from the right. Without `ty`, each
    /// step has its left operand's type.
    pub(super) fn fold_right(&mut self, kind: Kind, ty: Option<Ty>, start: usize) -> Eval<Val> {
        // A known tail is joined in one step, which keeps long concatenations linear.
        let is_known = |this: &Self, value: Val| match kind {
            Kind::StrConcat => value.as_text().is_some(),
            _ => kind == Kind::ListConcat && this.store.is(value, Kind::List),
        };
        let known = self.stack[start..].iter().rev().take_while(|&&value| is_known(self, value)).count();
        let mut result = match known {
            2.. => self.fold_from_stack(kind, Ty::UNSET, self.stack.len() - known, false)?,
            _ => self.stack.pop().ok_or(Stop)?,
        };
        while let Some(&left) = self.stack[start..].last() {
            self.stack.pop();
            result = self.fold(kind, ty.unwrap_or(self.store.type_of(left)), &[left, result])?;
        }
        Ok(result)
    }

    fn pasted_text(&mut self, value: Val, span: Span) -> Eval<Val> {
        self.site = span;
        match self.store.type_of(value) {
            Ty::STRING => Ok(value),
            Ty::UNSET => self.fail(span, "`?` cannot be pasted"),
            _ => self.fold(Kind::Cast, Ty::STRING, &[value]),
        }
    }

    /// A primary value and its suffixes.
    fn operand(&mut self, parts: &mut Children<'_>, expected: Option<Ty>, words: Words) -> Eval<Val> {
        let first = parts.required();
        let mut span = first.span();
        let mut value = match parts.optional(Rule::arguments) {
            Some(arguments) if first.is(Rule::word) => {
                span = span.to(arguments.span());
                self.instance_expression(first, arguments)?
            }
            Some(arguments) => return self.fail(arguments.span(), "only a class takes template arguments"),
            None => self.primary(first, expected, words)?,
        };
        while !parts.is_empty() && !parts.next_is(Rule::paste) && !parts.next_is(Rule::name_paste) {
            let suffix = parts.required();
            let whole = span.to(suffix.span());
            value = match suffix.rule() {
                Rule::field_of => self.field_of(value, suffix.children().required(), span)?,
                Rule::slice => self.slice(value, suffix, span)?,
                Rule::bit_range => self.bits_of(value, suffix, span)?,
                _ => return self.fail(suffix.span(), "only a class takes template arguments"),
            };
            span = whole;
        }
        Ok(value)
    }

    fn primary(&mut self, node: Node<'_>, expected: Option<Ty>, words: Words) -> Eval<Val> {
        match node.rule() {
            Rule::word => self.word(node, words),
            Rule::string => self.string_literal(node),
            Rule::dag => self.dag(node),
            Rule::operator => self.operator(node, expected),
            Rule::list => self.list(node, expected),
            Rule::bits => self.bits(node),
            Rule::cond => self.cond(node, expected),
            Rule::negative => self.number(node)?.ok_or(Stop),
            Rule::code => {
                let text = self.text_at(node.span());
                self.string(&text[2..text.len() - 2], true)
            }
            _ => Ok(Val::UNSET),
        }
    }

    fn word(&mut self, node: Node<'_>, words: Words) -> Eval<Val> {
        if self.text.as_bytes()[node.span().start as usize].is_ascii_digit()
            && let Some(number) = self.number(node)?
        {
            return Ok(number);
        }
        let name = self.intern(node);
        match name {
            word::TRUE => Ok(Val::index(1)),
            word::FALSE => Ok(Val::index(0)),
            _ if word::is_keyword(name) => {
                self.fail(node.span(), format!("expected a value, found the keyword `{}`", self.spelling(name)))
            }
            _ => match self.local(name, node.span())? {
                Some(value) => Ok(value),
                None if words == Words::Verbatim => Ok(Val::string(name)),
                None => self.global(name, node.span()),
            },
        }
    }

    fn field_of(&mut self, record: Val, name_node: Node<'_>, span: Span) -> Eval<Val> {
        let (name, store) = (self.intern(name_node), &self.store);
        let Some(classes) = store.types.classes(store.type_of(record)) else {
            return self.mismatch(span, record, "a record");
        };
        let own = record.as_def().map(|def| store.def(def).shape);
        let shapes =
            || own.into_iter().chain(classes.iter().filter(|_| own.is_none()).map(|&class| store.class(class).shape));
        let Some(field) =
            shapes().find_map(|shape| Some(store.shapes.field(shape, store.shapes.position(shape, name)?)))
        else {
            let is_broken = record.as_def().is_some_and(|def| self.broken_defs.contains(&def));
            if is_broken || classes.iter().any(|class| self.templates[class.0 as usize].body.lacks_fields) {
                return Err(Stop);
            }
            let message = format!("{} has no field `{}`", self.describe(record), self.spelling(name));
            let known = shapes().flat_map(|shape| store.shapes.fields(shape)).map(|field| field.name);
            let error = self.with_suggestion(Diagnostic::error(message, name_node.span()), name, known);
            return Err(self.emit(error));
        };
        let declaring = classes
            .iter()
            .map(|&class| store.class(class))
            .find(|class| store.shapes.position(class.shape, name).is_some());
        if let Some(history) =
            record.as_def().map(|def| store.def(def).history).or(declaring.map(|class| class.history))
        {
            self.note_field_use(name_node.span(), history, name);
        }
        self.site = span.to(name_node.span());
        self.fold(Kind::FieldOf, field.ty, &[record, Val::string(name)])
    }

    fn bits_of(&mut self, value: Val, range: Node<'_>, span: Span) -> Eval<Val> {
        let width = match (self.store.view(value), self.store.types.width(self.store.type_of(value))) {
            (View::Int(_), _) => i64::BITS as usize,
            (_, Some(width)) => width,
            _ => return self.mismatch(span, value, "`bits` or a known integer to take bits from"),
        };
        let (positions, start) = (self.bit_positions(range)?, self.stack.len());
        self.site = span.to(range.span());
        for &position in &positions {
            if position >= width {
                return self.fail(range.span(), format!("a value of type `bits<{width}>` has no bit {position}"));
            }
            let bit = self.bit_of(value, position)?;
            self.stack.push(bit);
        }
        let ty = self.store.types.bits(positions.len());
        self.node_from_stack(Kind::Bits, ty, start)
    }

    /// The bits that a list of ranges names, the last written first.
    pub(super) fn bit_positions(&mut self, ranges: Node<'_>) -> Eval<Vec<usize>> {
        let start = self.stack.len();
        for range in ranges.children() {
            self.push_range(range, None)?;
            self.allow_elements((self.stack.len() - start) as u64)?;
        }
        let position = |int| self.store.as_int(int).and_then(|int| int.try_into().ok()).unwrap_or(usize::MAX);
        Ok(self.stack.drain(start..).rev().map(position).collect())
    }

    /// Pushes the numbers of a range whose ends are known. `first` is its start, if that was read already.
    pub(super) fn push_range(&mut self, range: Node<'_>, first: Option<Val>) -> Eval<()> {
        let mut ends = range.children();
        let end = |this: &mut Self, node: Node<'_>, known: Option<Val>| {
            let value = known.map_or_else(|| this.range_end(node), Ok)?;
            match this.store.as_int(value).filter(|_| !this.store.is(value, Kind::Bits)) {
                Some(int @ 0..) => Ok(int),
                Some(_) => this.fail(node.span(), "a range cannot have negative numbers"),
                None => this.mismatch(node.span(), value, "a known integer or a range"),
            }
        };
        let first = end(self, ends.required(), first)?;
        let last = ends.next().map_or(Ok(first), |node| end(self, node, None))?;
        self.site = range.span();
        self.push_inclusive(first, last)
    }

    fn range_end(&mut self, node: Node<'_>) -> Eval<Val> {
        if !node.is(Rule::negative) {
            return self.value(node, None);
        }
        let after_hyphen = self.number(node)?.and_then(|number| self.store.as_int(number)).ok_or(Stop)?;
        Ok(self.store.int(after_hyphen.wrapping_neg()))
    }

    fn slice(&mut self, list: Val, slice: Node<'_>, span: Span) -> Eval<Val> {
        let ty = self.store.type_of(list);
        let Some(element) = self.store.types.element(ty) else { return self.mismatch(span, list, "a list to index") };
        let start = self.stack.len();
        for range in slice.children().filter(|part| part.is(Rule::range)) {
            let mut ends = Vec::new();
            for node in range.children() {
                let end = self.range_end(node)?;
                let is_list = self.store.type_of(end) == Ty::INTS && range.children().count() == 1;
                if !is_list && self.store.type_of(end) != Ty::INT {
                    return self.mismatch(node.span(), end, "an `int` or a `list<int>` as an index");
                }
                ends.push(end);
            }
            self.site = span.to(slice.span());
            let indices = match ends[..] {
                [indices] if self.store.type_of(indices) == Ty::INTS => indices,
                [index] if slice.children().nth(1).is_none() => {
                    return self.fold(Kind::Element, element, &[list, index]);
                }
                [index] => self.node(Kind::List, Ty::INTS, &[index])?,
                _ => self.fold(Kind::InclusiveRange, Ty::INTS, &ends)?,
            };
            self.stack.push(indices);
        }
        let indices = self.fold_right(Kind::ListConcat, Some(Ty::INTS), start)?;
        self.fold(Kind::Slice, ty, &[list, indices])
    }
}
