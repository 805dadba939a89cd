//! The language, through the public API.

mod api;
mod diagnostics;
mod files;
mod fuzz;
mod limits;
mod semantics;
mod shadowing;

use tdgen_dsl::{Error, Loader, Records};

fn try_load(text: &str) -> Result<Records, Error> {
    Loader::new().load_source("test.td", text)
}

#[track_caller]
fn load(text: &str) -> Records {
    try_load(text).unwrap()
}

/// Each error's message, with the text that it points at.
#[track_caller]
fn errors(text: &str) -> Vec<(String, String)> {
    let error = try_load(text).unwrap_err();
    let at = |span: Option<_>| span.map_or("", |span| error.sources().text(span)).to_owned();
    error.diagnostics().iter().filter(|d| d.is_error()).map(|d| (d.message().to_owned(), at(d.span()))).collect()
}

fn json(records: &Records) -> serde_json::Value {
    let mut bytes = Vec::new();
    records.write_json(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}
