//! The feature model, and the resolver on its tables.

mod errors;
mod naive;
mod properties;
mod scale;

use tdgen_dsl::{Loader, Records};
use tdgen_model::Target;

fn records(text: &str) -> Records {
    let text = format!("include \"tdgen/Target.td\"\n{text}");
    Loader::new().bundled(tdgen_descriptions::file).load_source("test.td", &text).unwrap_or_else(|e| panic!("{e}"))
}

fn target(text: &str) -> Target {
    Target::from_records(&records(text)).unwrap()
}
