//! Folding the operators on strings.

use std::fmt::Write;

use regex_lite::RegexBuilder;

use super::fold::{Folded, known};
use super::{Eval, Evaluator};
use crate::store::{Kind, Sym, Ty, Val};

impl Evaluator<'_> {
    pub(super) fn fold_string(&mut self, kind: Kind, ty: Ty, operands: &[Val]) -> Folded {
        let first = operands[0];
        match kind {
            Kind::StrConcat => self.join(operands, None),
            Kind::Interleave => self.fold_interleave(first, operands[1]),
            Kind::Subst => self.fold_subst(first, operands[1], operands[2], ty),
            Kind::Substr | Kind::Find => self.fold_search(kind, operands),
            Kind::Match => {
                let is_match = self.matches(known!(first.as_text()), known!(operands[1].as_text()))?;
                Ok(Some(Val::bit(is_match)))
            }
            Kind::Repr if first.is_open() => Ok(None),
            Kind::Repr => {
                let fields = first.as_def().into_iter().flat_map(|def| self.store.fields(def));
                let size =
                    fields.map(|(field, value)| self.store.names.len(field.name) as u64 + self.store.weight(value));
                self.allow_text((size.sum::<u64>() + self.store.weight(first)).try_into().unwrap_or(usize::MAX))?;
                let mut text = String::new();
                // Writing to a string cannot fail.
                _ = match first.as_def() {
                    Some(def) => self.store.print_def(def, &mut text),
                    None => self.store.print(first, &mut text),
                };
                self.spend(text.len())?;
                self.string(&text, false).map(Some)
            }
            _ => {
                let text = self.spelling(known!(first.as_text()));
                let text = if kind == Kind::ToLower { text.to_ascii_lowercase() } else { text.to_ascii_uppercase() };
                self.string(&text, false).map(Some)
            }
        }
    }

    /// The strings as one, which is code if any of them is.
    pub(super) fn join(&mut self, parts: &[Val], separator: Option<Sym>) -> Folded {
        let (mut size, mut code) = (0usize, false);
        for part in parts {
            size = size.saturating_add(self.store.names.len(known!(part.as_text())));
            code |= part.is_code();
        }
        let gap = separator.map_or(0, |separator| self.store.names.len(separator));
        self.allow_text(size.saturating_add(gap.saturating_mul(parts.len().saturating_sub(1))))?;
        self.buffer.clear();
        for (index, part) in parts.iter().enumerate() {
            if let (Some(separator), 1..) = (separator, index) {
                self.buffer.push_str(self.store.names.text(separator));
            }
            self.buffer.push_str(self.store.names.text(part.sym()));
        }
        Ok(Some(Val::text(self.store.names.intern(&self.buffer), code)))
    }

    fn fold_interleave(&mut self, list: Val, separator: Val) -> Folded {
        let (items, separator) = (known!(self.store.parts(list, Kind::List)).to_vec(), known!(separator.as_text()));
        self.spend(items.len())?;
        if self.store.type_of(list) == Ty::STRINGS {
            return self.join(&items, Some(separator));
        }
        self.allow_text(items.len().saturating_mul(self.store.names.len(separator)))?;
        let mut text = String::new();
        for (index, &item) in items.iter().enumerate() {
            let gap = if index == 0 { "" } else { self.spelling(separator) };
            _ = write!(text, "{gap}{}", known!(self.store.as_int(item)));
        }
        self.string(&text, false).map(Some)
    }

    fn fold_subst(&mut self, target: Val, replacement: Val, value: Val, ty: Ty) -> Folded {
        let all = [target, replacement, value];
        if all.iter().all(|operand| operand.as_def().is_some()) {
            return Ok(Some(if value == target { replacement } else { value }));
        }
        // LLVM takes three variables to mean the variables themselves, and not their later values.
        if all.iter().all(|&operand| self.store.is(operand, Kind::Variable)) {
            let chosen =
                if self.store.operand(value, 0) == self.store.operand(target, 0) { replacement } else { value };
            let (operands, needs) = (self.store.operands(chosen).to_vec(), self.store.node(chosen).needs);
            return self.node_needing(Kind::Variable, ty, &operands, needs).map(Some);
        }
        let [target, replacement, text] =
            [known!(target.as_text()), known!(replacement.as_text()), known!(value.as_text())];
        if self.spelling(target).is_empty() {
            return self.fail_fold("`!subst` cannot replace the empty string");
        }
        let hits = self.spelling(text).matches(self.spelling(target)).count();
        self.spend(hits + self.store.names.len(text) / 8)?;
        if hits == 0 {
            return Ok(Some(Val::string(text)));
        }
        self.allow_text(hits.saturating_mul(self.store.names.len(replacement)))?;
        let replaced = self.spelling(text).replace(self.spelling(target), self.spelling(replacement));
        self.string(&replaced, false).map(Some)
    }

    /// `!substr` and `!find`, which count bytes.
    fn fold_search(&mut self, kind: Kind, operands: &[Val]) -> Folded {
        let text = known!(operands[0].as_text());
        let (start, length, needle) = match kind {
            Kind::Substr => (known!(self.store.as_int(operands[1])), known!(self.store.as_int(operands[2])), text),
            _ => (known!(self.store.as_int(operands[2])), 0, known!(operands[1].as_text())),
        };
        let size = self.store.names.len(text);
        let Some(start) = usize::try_from(start).ok().filter(|&start| start <= size) else {
            return self.fail_fold(format!("`!{}` cannot start at {start} in a string of length {size}", kind.name()));
        };
        if kind == Kind::Find {
            self.spend(size / 8)?;
            let start = self.spelling(text).ceil_char_boundary(start);
            let found = self.spelling(text)[start..].find(self.spelling(needle));
            return Ok(Some(self.store.int(found.map_or(-1, |offset| (start + offset) as i64))));
        }
        let Ok(length) = u64::try_from(length) else {
            return self.fail_fold(format!("`!substr` cannot take {length} bytes"));
        };
        match self.spelling(text).get(start..start + length.min((size - start) as u64) as usize) {
            Some(part) => self.string(&String::from(part), operands[0].is_code()).map(Some),
            None => self.fail_fold("`!substr` counts bytes, and this would cut a character in two"),
        }
    }

    pub(super) fn matches(&mut self, text: Sym, pattern: Sym) -> Eval<bool> {
        // Together these bound the memory that compiled patterns take.
        const MOST_PATTERNS: usize = 64;
        const PATTERN_BYTES: usize = 1 << 18;
        let source = self.store.names.text(pattern);
        // Counted repetition makes a short pattern a large one.
        let size = if source.contains('{') { source.len() + 1024 } else { source.len() };
        self.spend(size.saturating_mul(self.store.names.len(text) + 1))?;
        if !self.patterns.contains_key(&pattern) {
            if self.patterns.len() == MOST_PATTERNS {
                self.patterns.clear();
            }
            self.spend(size + 100)?;
            let source = from_posix(self.spelling(pattern));
            match RegexBuilder::new(&source).dot_matches_new_line(true).size_limit(PATTERN_BYTES).build() {
                Ok(regex) => self.patterns.insert(pattern, regex),
                Err(error) => {
                    let pattern = self.store.brief(Val::string(pattern));
                    return self.fail_fold(format!("{pattern} is not a valid regular expression: {error}"));
                }
            };
        }
        Ok(self.patterns[&pattern].is_match(self.spelling(text)))
    }
}

/// Respells a POSIX extended expression. There, an escaped letter is that letter, and brackets have no escapes.
fn from_posix(pattern: &str) -> String {
    let (mut out, mut rest) = (String::new(), pattern);
    // Where in `out` the members of the open bracket start.
    let mut members = None;
    while let Some(c) = rest.chars().next() {
        let mut taken = c.len_utf8();
        match (c, members) {
            ('\\', None) => {
                let escaped = &rest[1..rest.ceil_char_boundary(2)];
                out += &if escaped.is_empty() { "\\".to_owned() } else { regex_lite::escape(escaped) };
                taken += escaped.len();
            }
            ('[', None) => {
                taken += usize::from(rest.starts_with("[^"));
                out += &rest[..taken];
                members = Some(out.len());
            }
            ('[', Some(_)) if rest.starts_with("[:") => {
                taken = rest.find(":]").map_or(rest.len(), |end| end + 2);
                out += &rest[..taken];
            }
            (']', Some(first)) if out.len() > first => {
                out.push(c);
                members = None;
            }
            ('\\' | '[' | ']' | '&' | '~', Some(_)) => out.extend(['\\', c]),
            _ => out.push(c),
        }
        rest = &rest[taken..];
    }
    out
}
