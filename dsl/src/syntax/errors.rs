//! Syntax errors in the author's words.

use std::ops::Range;

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{Rule, leading_word};
use crate::diagnostics::{Diagnostic, Span, suggest};

/// What a failed rule stands for. Of several that failed at one place, the first here is reported.
const EXPECTED: &[(Rule, &str)] = &[
    (Rule::missing_statement, "a statement, such as `def` or `class`"),
    (Rule::missing_body_item, "a field, a `let` or the closing `}`"),
    (Rule::missing_value, "a value"),
    (Rule::compound, "a value"),
    (Rule::range, "a number or a range"),
    (Rule::missing_tag, "a name such as `$x`"),
    (Rule::missing_body, "`;` or a body in `{ }`"),
    (Rule::missing_semicolon, "`;`"),
    (Rule::missing_colon, "`:`"),
    (Rule::missing_comma, "`,`"),
    (Rule::missing_equals, "`=`"),
    (Rule::missing_in, "`in`"),
    (Rule::missing_then, "`then`"),
    (Rule::missing_open, "`{`"),
    (Rule::missing_open_paren, "`(`"),
    (Rule::missing_angle, "`>`"),
    (Rule::missing_comma_or_in, "`,` or `in`"),
    (Rule::missing_comma_or_semicolon, "`,` or `;`"),
    (Rule::missing_comma_or_angle, "`,` or `>`"),
    (Rule::missing_comma_or_brace, "`,` or `}`"),
    (Rule::missing_comma_or_bracket, "`,` or `]`"),
    (Rule::missing_comma_or_paren, "`,` or `)`"),
    (Rule::binding, "a field's name"),
    (Rule::name, "a name"),
    (Rule::word, "a value"),
];

const STATEMENTS: [&str; 12] =
    ["def", "defm", "class", "multiclass", "let", "foreach", "if", "defvar", "defset", "deftype", "assert", "include"];

/// The error for an item that starts at `start` of the stream, and the offset at which it went wrong.
pub(super) fn describe(failure: Option<Error<Rule>>, text: &str, start: usize) -> (Diagnostic, usize) {
    let (offset, failed) = match failure.map(|error| (error.location, error.variant)) {
        Some((InputLocation::Pos(offset), ErrorVariant::ParsingError { positives, .. })) => (offset, positives),
        _ => (0, Vec::new()),
    };
    let at = start + offset;
    let (before, rest) = (text[..at].trim_end(), text[at..].trim_start_matches(' '));
    let token = match leading_word(rest) {
        "" => &rest[..rest.ceil_char_boundary(1)],
        word => word,
    };
    let span = |start: usize, len: usize| Span { start: start as u32, end: (start + len) as u32 };
    let previous = span(before.floor_char_boundary(before.len().saturating_sub(1)), 1);
    let here = if token.is_empty() { previous } else { span(text.len() - rest.len(), token.len()) };
    let (rule, expected) = *EXPECTED.iter().find(|(rule, _)| failed.contains(rule)).unwrap_or(&EXPECTED[0]);
    if let Some(float) = float_around(text, at) {
        let message = format!("TableGen has no floats, so `{}` is not a value", &text[float.clone()]);
        return (Diagnostic::error(message, span(float.start, float.len())), at);
    }
    let found = match token {
        "" => "the end of the file".to_owned(),
        "\"" if is_unclosed(rest) => return (Diagnostic::error("this string is not closed on its line", here), at),
        "\"" => "a string".to_owned(),
        _ if token.starts_with(|c: char| !c.is_ascii_graphic()) => {
            format!("the character `{}`", token.escape_default())
        }
        _ => format!("`{}`", &token[..token.len().min(100)]),
    };
    let error = Diagnostic::error(format!("expected {expected}, found {found}"), here);
    let error = match (rule, suggest(token, STATEMENTS)) {
        (Rule::missing_statement, _) if token == ";" && before.ends_with('}') => {
            error.with_help("no `;` follows a `}`")
        }
        (Rule::missing_statement, _) if token == "#" => error.with_help(
            "the directives are `#ifdef`, `#ifndef`, `#else`, `#endif` and `#define`, each first on its line",
        ),
        (Rule::missing_statement, Some(near)) => error.with_help(format!("did you mean `{near}`?")),
        (Rule::missing_semicolon | Rule::missing_body | Rule::missing_comma_or_semicolon, _) if here != previous => {
            error.with_label(previous, "a `;` may be missing after this")
        }
        _ => error,
    };
    (error, at)
}

/// The float literal, such as `2.5f` or `1e-3`, in which the parser stopped.
fn float_around(text: &str, at: usize) -> Option<Range<usize>> {
    let may_be_part = |it: char| it.is_ascii_alphanumeric() || "_.+-".contains(it);
    let start = text[..at].trim_end_matches(may_be_part).len();
    let end = text.len() - text[at..].trim_start_matches(may_be_part).len();
    let number = text[start..end].trim_end_matches('f');
    (number.contains(['.', 'e', 'E']) && number.parse::<f64>().is_ok()).then_some(start..end)
}

fn is_unclosed(string: &str) -> bool {
    let mut bytes = string.bytes().skip(1);
    loop {
        match bytes.next() {
            Some(b'"') => return false,
            Some(b'\\') => _ = bytes.next(),
            Some(b'\n') | None => return true,
            Some(_) => {}
        }
    }
}
