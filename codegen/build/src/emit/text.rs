//! Literals and documentation. Text from a description passes through here, so that it stays text.

use std::fmt::{Debug, Display, Write};

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tdgen_runtime::condition::Condition;
use tdgen_runtime::isa::tables::Run;

/// `&[1, 2, 3]`. One string for the compiler to lex is much faster than a token each in an unoptimized macro.
pub(crate) fn numbers<T: Display>(values: impl IntoIterator<Item = T>) -> TokenStream {
    lex(&list(values))
}

/// `&[1, 2, 3]`, as text.
pub(crate) fn list<T: Display>(values: impl IntoIterator<Item = T>) -> String {
    let mut text = String::from("&[");
    for value in values {
        write!(text, "{value},").expect("strings take any text");
    }
    text + "]"
}

/// The tokens of Rust that an emitter has written as text.
pub(crate) fn lex(text: &str) -> TokenStream {
    // In a macro, proc-macro2 would first check the text with its own lexer, which runs unoptimized.
    if proc_macro::is_available() {
        return text.parse::<proc_macro::TokenStream>().expect("emitters write whole tokens").into();
    }
    text.parse().expect("emitters write whole tokens")
}

/// A value whose `{:?}` is Rust.
pub(crate) fn debug(value: impl Debug) -> String {
    format!("{value:?}")
}

/// A `Run`.
pub(crate) fn run(Run(start, len): Run) -> String {
    format!("Run({start},{len})")
}

/// A number without a type suffix.
pub(crate) fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// An `rt::features::Strings` of these.
pub(crate) fn strings<'a>(items: impl IntoIterator<Item = &'a str>) -> TokenStream {
    let (mut text, mut starts) = (String::new(), vec![0]);
    for item in items {
        text.push_str(item);
        starts.push(text.len());
    }
    let starts = numbers(starts);
    quote! { rt::features::Strings { text: #text, starts: #starts } }
}

/// A `Condition`, as text.
pub(crate) fn condition(condition: &Condition<'_>) -> String {
    match condition {
        Condition::Feature(bit) => format!("Condition::Feature({bit})"),
        Condition::Not(inner) => format!("Condition::Not(&{})", self::condition(inner)),
        Condition::All(parts) => format!("Condition::All({})", list(parts.iter().map(self::condition))),
        Condition::Any(parts) => format!("Condition::Any({})", list(parts.iter().map(self::condition))),
    }
}

/// A doc attribute of this Markdown, in which a description's text has been through [`prose`] or [`code`].
pub(crate) fn doc(markdown: impl Display) -> TokenStream {
    let line = format!(" {markdown}");
    quote! { #[doc = #line] }
}

/// Markdown that shows `text` on one line as it is, with no link, markup or doctest.
pub(crate) fn prose(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for letter in text.trim().chars() {
        if matches!(letter, '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '|' | ':' | '#') {
            markdown.push('\\');
        }
        markdown.push(if is_visible(letter) { letter } else { ' ' });
    }
    markdown
}

/// Markdown that shows `text` as code, if a code span can hold it.
pub(crate) fn code(text: &str) -> String {
    let fits = !text.is_empty() && text.chars().all(|letter| letter != '`' && is_visible(letter));
    if fits { format!("`{text}`") } else { prose(text) }
}

/// rustc rejects a comment that changes the direction of text, and a line break would start new Markdown.
fn is_visible(letter: char) -> bool {
    matches!(letter, ' '..='~') || letter.escape_debug().len() == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_not_markup() {
        assert_eq!(prose("a\n```\n[b]<i>\u{202e}é"), r"a \`\`\` \[b\]\<i\> é");
        assert_eq!(code("sse4.2"), "`sse4.2`");
        assert_eq!(code("a`b"), r"a\`b");
    }
}
