//! A buffer of JSON text.

use std::fmt::{self, Write as _};

/// Output that waits to be written. Through `fmt::Write` it takes the inside of a JSON string.
#[derive(Default)]
pub(super) struct Block(pub Vec<u8>);

impl Block {
    #[inline]
    pub(super) fn raw(&mut self, json: &str) {
        self.0.extend_from_slice(json.as_bytes());
    }

    #[inline]
    pub(super) fn escaped(&mut self, text: &str) {
        let special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
        // Without an early exit this test vectorizes, and most text passes it.
        if !text.bytes().fold(false, |any, byte| any | special(byte)) {
            return self.raw(text);
        }
        for byte in text.bytes() {
            match byte {
                b'\n' => self.raw("\\n"),
                b'\t' => self.raw("\\t"),
                b'"' | b'\\' => self.0.extend([b'\\', byte]),
                ..b' ' => self.raw(&format!("\\u{byte:04x}")),
                _ => self.0.push(byte),
            }
        }
    }

    pub(super) fn string(&mut self, text: &str) {
        self.raw("\"");
        self.escaped(text);
        self.raw("\"");
    }

    pub(super) fn int(&mut self, int: i64) {
        match int {
            0..=9 => self.0.push(b'0' + int as u8),
            _ => drop(write!(self, "{int}")),
        }
    }

    pub(super) fn strings<'a>(&mut self, texts: impl Iterator<Item = &'a str>) {
        self.raw("[");
        for (index, text) in texts.enumerate() {
            self.raw(if index == 0 { "" } else { "," });
            self.string(text);
        }
        self.raw("]");
    }
}

impl fmt::Write for Block {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.escaped(text);
        Ok(())
    }
}
