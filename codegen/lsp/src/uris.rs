//! Between the protocol's URIs and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use serde_json::Value;
use url::{Position, Url};

/// A URL may leave these as they are after its host, and a URI may not.
const FORBIDDEN_IN_URI: &str = " \"<>[\\]^`{|}";

/// The path of a file. A buffer that is no file, such as `untitled:1`, gets a name that is in no folder.
pub(crate) fn path_of(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_str()).ok()?;
    match url.scheme() {
        "file" => Some(identity(&url.to_file_path().ok()?)),
        _ => Some(uri.as_str().replace(['/', '\\'], "%2F").into()),
    }
}

pub(crate) fn uri_of(path: &Path) -> Option<Uri> {
    escape(&Url::from_file_path(path).ok()?).parse().ok()
}

/// One spelling for all paths to a file. Neither the file nor its folder need be saved yet.
pub(crate) fn identity(path: &Path) -> PathBuf {
    let through_ancestor = |ancestor: &Path| {
        let mut resolved = ancestor.canonicalize().ok()?;
        resolved.extend(path.strip_prefix(ancestor).ok()?);
        Some(resolved)
    };
    path.ancestors().find_map(through_ancestor).unwrap_or_else(|| path.to_owned())
}

/// Percent-encodes what a client left raw in the URIs of a message, since `Uri` would refuse it.
pub(crate) fn escape_uris(parameters: &mut Value) {
    match parameters {
        Value::Array(items) => items.iter_mut().for_each(escape_uris),
        Value::Object(fields) => {
            for (name, value) in fields {
                if let ("uri" | "rootUri", Value::String(text)) = (name.as_str(), &mut *value)
                    && text.parse::<Uri>().is_err()
                    && let Ok(url) = Url::parse(text)
                {
                    *text = escape(&url);
                }
                escape_uris(value);
            }
        }
        _ => {}
    }
}

fn escape(url: &Url) -> String {
    let mut escaped = url[..Position::BeforePath].to_owned();
    let rest = &url[Position::BeforePath..];
    let starts_escape =
        |at: usize| rest.as_bytes().get(at + 1..at + 3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    for (at, character) in rest.char_indices() {
        if FORBIDDEN_IN_URI.contains(character) || character == '%' && !starts_escape(at) {
            escaped.push_str(&format!("%{:02X}", character as u8));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
