//! Assembly as tokens, so that an instruction's `Asm` and an opcode's syntax can be compared.

use tdgen_runtime::isa::{AsmPiece, asm_pieces, split_view};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    Number(i64),
    /// Any other character but a blank.
    Mark(char),
    /// A `$name`, by its position among those of the text.
    Mention(usize),
}

/// A `$name` in assembly.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mention<'a> {
    pub name: &'a str,
    /// What follows a colon after the name.
    pub view: Option<&'a str>,
    /// The text after that.
    pub rest: &'a str,
}

pub(super) fn tokenize(text: &str) -> (Vec<Token<'_>>, Vec<Mention<'_>>) {
    let (mut tokens, mut mentions) = (Vec::new(), Vec::<Mention<'_>>::new());
    for piece in asm_pieces(text) {
        match (piece, tokens.last(), mentions.last_mut()) {
            (AsmPiece::Slot(name), ..) => {
                tokens.push(Token::Mention(mentions.len()));
                mentions.push(Mention { name, view: None, rest: "" });
            }
            (AsmPiece::Text(text), Some(Token::Mention(_)), Some(mention)) => {
                (mention.view, mention.rest) = split_view(text);
                push_plain(mention.rest, &mut tokens);
            }
            (AsmPiece::Text(text), ..) => push_plain(text, &mut tokens),
        }
    }
    (tokens, mentions)
}

fn push_plain<'a>(mut text: &'a str, tokens: &mut Vec<Token<'a>>) {
    while let Some(first) = text.chars().next() {
        let length = word_length(text);
        if length > 0 {
            tokens.push(number(&text[..length]).map_or(Token::Word(&text[..length]), Token::Number));
        } else if !first.is_whitespace() {
            tokens.push(Token::Mark(first));
        }
        text = &text[length.max(first.len_utf8())..];
    }
}

fn word_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

fn number(word: &str) -> Option<i64> {
    word.as_bytes()[0].is_ascii_digit().then_some(())?;
    word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| i64::from_str_radix(digits, 16)).ok()
}

/// The first word of a syntax, under which its opcode is filed.
pub(super) fn first_word(text: &str) -> &str {
    let text = text.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic() && letter != '$');
    &text[..word_length(text)]
}
