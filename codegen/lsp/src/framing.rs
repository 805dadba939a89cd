//! The headers that divide a stream into messages.
//!
//! `lsp_server` reads them too, but it allocates whatever length they claim, and reports a bad header as it does a bad
//! body. Only after a bad body is it known where the next message starts.

use std::io::{self, BufRead, ErrorKind, Read, Write};

const MAX_HEADER_LINE_BYTES: u64 = 1024;
const MAX_BODY_MEBIBYTES: u64 = 256;

/// The body of the next message, or `None` at the end of the input. After an error, nothing more can be read.
pub(crate) fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let Some(length) = read_content_length(input)? else { return Ok(None) };
    let mut body = Vec::new();
    let received = input.take(length).read_to_end(&mut body)?;
    if (received as u64) < length {
        return Err(invalid(format!("the input ended after {received} of the {length} bytes of a message")));
    }
    Ok(Some(body))
}

pub(crate) fn write_body(output: &mut impl Write, body: &str) -> io::Result<()> {
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// Reads all the headers of a message, and the blank line that ends them.
fn read_content_length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    let mut has_headers = false;
    while let Some(line) = read_header_line(input)? {
        if line.is_empty() && has_headers {
            return length.map(Some).ok_or_else(|| misplaced("a message has no Content-Length header"));
        }
        // Some clients end a body with a line break that they do not count.
        if line.is_empty() {
            continue;
        }
        let Some((name, value)) = line.split_once(':').filter(|(name, _)| is_header_name(name)) else {
            return Err(misplaced(&format!("expected a header, but found `{line}`")));
        };
        has_headers = true;
        if name.eq_ignore_ascii_case("Content-Length") {
            length = Some(parse_length(value.trim())?);
        }
    }
    if has_headers { Err(invalid("the input ended within the headers of a message".to_owned())) } else { Ok(None) }
}

fn read_header_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(MAX_HEADER_LINE_BYTES).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        MAX_HEADER_LINE_BYTES if !line.ends_with(b"\n") => {
            Err(misplaced(&format!("a header is longer than {MAX_HEADER_LINE_BYTES} bytes")))
        }
        _ => Ok(Some(String::from_utf8_lossy(&line).trim().to_owned())),
    }
}

fn is_header_name(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

fn parse_length(text: &str) -> io::Result<u64> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(invalid(format!("the Content-Length `{text}` is not a number of bytes")));
    }
    let length = text.parse().ok().filter(|&length| length <= MAX_BODY_MEBIBYTES << 20);
    length.ok_or_else(|| invalid(format!("the Content-Length {text} is over the limit of {MAX_BODY_MEBIBYTES} MiB")))
}

/// An error that also arises when reading starts at the wrong byte.
fn misplaced(fault: &str) -> io::Error {
    invalid(format!("{fault}; the Content-Length of the previous message may be wrong"))
}

fn invalid(reason: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, reason)
}
