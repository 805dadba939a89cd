//! Reading types and literals.

use super::shadow::Space;
use super::{Eval, Evaluator, word};
use crate::store::{Kind, Ty, Val};
use crate::syntax::{Node, Rule};

impl Evaluator<'_> {
    pub(super) fn ty(&mut self, node: Node<'_>) -> Eval<Ty> {
        let mut parts = node.children();
        let (name_node, argument) = (parts.required(), parts.next());
        match (self.intern(name_node), argument) {
            (word::BIT, None) => Ok(Ty::BIT),
            (word::INT, None) => Ok(Ty::INT),
            (word::STRING | word::CODE, None) => Ok(Ty::STRING),
            (word::DAG, None) => Ok(Ty::DAG),
            (word::LIST, Some(element)) if element.is(Rule::ty) => {
                self.ty(element).and_then(|element| self.list_type(element))
            }
            (word::LIST, _) => self.fail(node.span(), "a list needs the type of its elements, as in `list<int>`"),
            (word::BITS, width) => {
                let width = width.map(|width| self.number(width)).transpose()?.flatten();
                let Some(width) = width.and_then(|width| self.store.as_int(width)) else {
                    return self.fail(node.span(), "`bits` needs a number for its width, as in `bits<8>`");
                };
                self.site = node.span();
                self.allow_elements(width as u64).map(|width| self.store.types.bits(width))
            }
            (_, Some(argument)) => {
                self.fail(argument.span(), "only `list` and `bits` take something in `< >` as types")
            }
            (name, None) => match self.type_aliases.get(&self.filed(Space::Type, name)) {
                Some(&(ty, definition)) => {
                    self.note_use(name_node.span(), definition);
                    Ok(ty)
                }
                None => self.class_named(name, name_node.span()).map(|class| self.store.class(class).ty),
            },
        }
    }

    /// The number that a word spells, unless it is a name that starts with digits.
    pub(super) fn number(&mut self, node: Node<'_>) -> Eval<Option<Val>> {
        let text = self.text_at(node.span());
        let (digits, radix) = match text.as_bytes() {
            [digit @ b'0'..=b'9'] => return Ok(Some(Val::index((digit - b'0').into()))),
            [b'0', b'x', _, ..] => (&text[2..], 16),
            [b'0', b'b', _, ..] => (&text[2..], 2),
            [b'-' | b'+', ..] => (&text[1..], 10),
            _ => (text, 10),
        };
        if !digits.chars().all(|digit| digit.is_digit(radix)) {
            return Ok(None);
        }
        if radix == 2 {
            let (start, ty) = (self.stack.len(), self.store.types.bits(digits.len()));
            self.stack.extend(digits.bytes().rev().map(|digit| Val::bit(digit == b'1')));
            return self.node_from_stack(Kind::Bits, ty, start).map(Some);
        }
        let int =
            if text.starts_with('-') { text.parse() } else { u64::from_str_radix(digits, radix).map(u64::cast_signed) };
        match int {
            Ok(int) => Ok(Some(self.store.int(int))),
            Err(_) => self.fail(node.span(), "this number does not fit in 64 bits"),
        }
    }

    /// One string, or several in a row.
    pub(super) fn string_literal(&mut self, node: Node<'_>) -> Eval<Val> {
        let text = self.text_at(node.span());
        let inside = &text[1..text.len() - 1];
        if !inside.bytes().any(|byte| byte == b'\\' || byte == b'"') {
            return self.string(inside, false);
        }
        let (mut unescaped, mut chars) = (String::with_capacity(inside.len()), inside.chars());
        while let Some(c) = chars.next() {
            match (c, if c == '\\' { chars.next() } else { None }) {
                ('"', _) => _ = chars.find(|&c| c == '"'),
                (c, None) | (_, Some(c @ ('\\' | '\'' | '"'))) => unescaped.push(c),
                (_, Some('t')) => unescaped.push('\t'),
                (_, Some('n')) => unescaped.push('\n'),
                (_, Some(other)) => {
                    let message =
                        format!(r#"`\{}` is no escape; those are \\, \', \", \t and \n"#, other.escape_debug());
                    return self.fail(node.span(), message);
                }
            }
        }
        self.string(&unescaped, false)
    }

    pub(super) fn dag(&mut self, node: Node<'_>) -> Eval<Val> {
        let (mut parts, start) = (node.children(), self.stack.len());
        let tag = |this: &mut Self, tag: Node<'_>| Val::string(this.store.names.intern(&this.text_at(tag.span())[1..]));
        while let Some(part) = parts.next() {
            let pair = match part.rule() {
                Rule::bare_name => [Val::UNSET, tag(self, part)],
                _ => [self.value(part, None)?, parts.optional(Rule::tag).map_or(Val::UNSET, |name| tag(self, name))],
            };
            let is_literal =
                matches!(self.text.as_bytes()[part.span().start as usize], b'"' | b'(' | b'{' | b'-' | b'0'..=b'9');
            if self.stack.len() == start
                && is_literal
                && self.store.types.classes(self.store.type_of(pair[0])).is_none()
            {
                return self.mismatch(part.span(), pair[0], "a record as the dag's operator");
            }
            self.stack.extend(pair);
        }
        self.site = node.span();
        self.node_from_stack(Kind::Dag, Ty::DAG, start)
    }

    pub(super) fn list(&mut self, node: Node<'_>, expected: Option<Ty>) -> Eval<Val> {
        let wanted = match expected.map(|ty| (ty, self.store.types.element(ty))) {
            Some((ty, None)) => {
                return self.fail(node.span(), format!("expected `{}`, found a list", self.store.type_name(ty)));
            }
            expected => expected.and_then(|(_, element)| element),
        };
        let (start, mut element) = (self.stack.len(), None);
        for part in node.children() {
            if part.is(Rule::ty) {
                let stated = self.ty(part)?;
                if element.is_some_and(|element| !self.store.converts(element, stated)) {
                    return self.fail(part.span(), "the list's elements are not of this type");
                }
                element = Some(stated);
                break;
            }
            let value = self.value(part, wanted)?;
            self.stack.push(value);
            let ty = self.store.type_of(value);
            let common = match element {
                _ if ty == Ty::UNSET => continue,
                Some(earlier) => self.store.common_type(earlier, ty).ok_or(earlier),
                None => Ok(ty),
            };
            // Blames the element itself, where LLVM only sees that the whole list is of a wrong type.
            let misfit =
                wanted.filter(|&wanted| self.store.types.classes(wanted).is_some() && !self.store.is_a(ty, wanted));
            match misfit.map_or(common, Err) {
                Ok(common) => element = Some(common),
                Err(_) if value.as_def().is_some_and(|def| self.broken_defs.contains(&def)) => return Err(super::Stop),
                Err(ty) => {
                    return self.mismatch(part.span(), value, &format!("`{}` in this list", self.store.type_name(ty)));
                }
            }
        }
        self.site = node.span();
        match (element.or(wanted), wanted) {
            (Some(element), Some(wanted)) if !self.store.converts(element, wanted) => {
                let (wanted, found) = (self.store.type_name(wanted), self.store.type_name(element));
                self.fail(node.span(), format!("expected a `list<{wanted}>`, found a `list<{found}>`"))
            }
            (Some(element), _) => self.list_type(element).and_then(|ty| self.node_from_stack(Kind::List, ty, start)),
            (None, _) => {
                self.fail(node.span(), "nothing tells this list's type; write it after the list, as in `[]<int>`")
            }
        }
    }

    pub(super) fn bits(&mut self, node: Node<'_>) -> Eval<Val> {
        let start = self.stack.len();
        for part in node.children() {
            let value = self.value(part, None)?;
            self.site = part.span();
            let is_split = self.store.is(value, Kind::Bits) || self.store.is(value, Kind::Variable);
            match self.store.types.width(self.store.type_of(value)).filter(|&width| is_split || width != 1) {
                Some(width) => {
                    self.allow_elements((self.stack.len() - start + width) as u64)?;
                    for index in (0..width).rev() {
                        let bit = self.bit_of(value, index)?;
                        self.stack.push(bit);
                    }
                }
                None => match self.cast(value, Ty::BIT)? {
                    Some(bit) if !bit.is_open() || value.is_open() => self.stack.push(bit),
                    _ => return self.mismatch(part.span(), value, "a bit"),
                },
            }
        }
        self.stack[start..].reverse();
        let ty = self.store.types.bits(self.stack.len() - start);
        self.node_from_stack(Kind::Bits, ty, start)
    }
}
