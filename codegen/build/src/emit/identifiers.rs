//! Rust identifiers for the names in a description.

use std::collections::HashSet;

use proc_macro2::{Ident, Span};

/// Keywords of any edition, and the items of generated enums that generated code names by their paths.
const RESERVED: &str = "_ ALL Self abstract as async at await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self \
    static struct super trait true try type typeof unsafe unsized use virtual where while yield";

/// A name in upper camel case: `cortex-a9` gives `CortexA9`, `sse4.2` gives `Sse4_2` and `64bit` gives `_64bit`.
pub fn camel_case(name: &str) -> String {
    let mut camel = String::new();
    for word in name.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphanumeric()) {
        let word = ascii(word);
        let Some(first) = word.chars().next() else { continue };
        if first.is_ascii_digit() && camel.ends_with(|last: char| last.is_ascii_digit()) {
            camel.push('_');
        }
        camel.push(first.to_ascii_uppercase());
        camel.push_str(&word[1..]);
    }
    usable(camel)
}

/// A name with as few changes as make it an identifier: `VADDv4f32` stays, and `type` gives `type_`.
pub fn verbatim(name: &str) -> String {
    usable(ascii(name))
}

fn ascii(name: &str) -> String {
    let mut ascii = String::with_capacity(name.len());
    for letter in name.chars() {
        match letter {
            'a'..='z' | 'A'..='Z' | '0'..='9' => ascii.push(letter),
            ..='\x7f' => ascii.push('_'),
            _ => ascii.push_str(&format!("U{:04X}", u32::from(letter))),
        }
    }
    ascii
}

fn usable(name: String) -> String {
    static WORDS: std::sync::LazyLock<HashSet<&str>> = std::sync::LazyLock::new(|| RESERVED.split(' ').collect());
    match name.as_bytes().first() {
        None => "Unnamed".to_owned(),
        Some(b'0'..=b'9') => format!("_{name}"),
        _ if WORDS.contains(name.as_str()) => name + "_",
        _ => name,
    }
}

/// Identifiers for `wanted`, which [`camel_case`] or [`verbatim`] gave, in order of declaration.
///
/// The first to want an identifier keeps it, and each later one gets the first of `_2`, `_3`, ... that no other name
/// wants. So declaring another name renames an earlier one only if it wants that one's suffixed form.
pub(crate) fn distinct(wanted: impl IntoIterator<Item = String>) -> Vec<Ident> {
    let wanted: Vec<_> = wanted.into_iter().collect();
    let mut unclaimed: HashSet<_> = wanted.iter().map(String::as_str).collect();
    let mut taken: HashSet<_> = wanted.iter().cloned().collect();
    let identifiers = wanted.iter().map(|name| {
        if unclaimed.remove(name.as_str()) {
            return Ident::new(name, Span::call_site());
        }
        let stem = name.trim_end_matches('_');
        let free = (2..).map(|suffix| format!("{stem}_{suffix}")).find(|it| taken.insert(it.clone()));
        Ident::new(&free.expect("suffixes do not run out"), Span::call_site())
    });
    identifiers.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn awkward_names_become_identifiers() {
        let names = ["sse4.2", "64bit", "type", "Self", "ALL", "x86-64-v2", "v8.1a", "...", "é", "a*/b"];
        let expected = ["Sse4_2", "_64bit", "Type", "Self_", "ALL_", "X86_64V2", "V8_1a", "Unnamed", "U00E9", "AB"];
        assert_eq!(names.map(camel_case), expected);
        assert_eq!(["VADDv4f32", "type", "_", "2x"].map(verbatim), ["VADDv4f32", "type_", "__", "_2x"]);
    }

    #[test]
    fn a_suffix_never_takes_another_name() {
        let identifiers = distinct(["p4", "p_4", "p4.2", "p-4"].map(camel_case));
        assert_eq!(identifiers, ["P4", "P4_3", "P4_2", "P4_4"]);
    }
}
