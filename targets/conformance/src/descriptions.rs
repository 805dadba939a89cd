//! Loads descriptions into the model.

use tdgen_dsl::{Loader, Records};
use tdgen_model::Target;

/// A shipped target by name, or a description by path. An error is a panic.
pub fn load(target: &str) -> Target {
    try_load(target).unwrap_or_else(|error| panic!("{error}"))
}

/// A shipped target by name, or a description by path, or else its rendered errors.
pub fn try_load(target: &str) -> Result<Target, String> {
    if tdgen_descriptions::targets().any(|name| name == target) {
        return model(loader().load_source(target, &format!("include \"tdgen/{target}.td\"\n")));
    }
    model(loader().load(target))
}

/// A description from its text. An error is a panic.
pub fn load_source(text: &str) -> Target {
    model(loader().load_source("test.td", text)).unwrap_or_else(|error| panic!("{error}"))
}

fn loader() -> Loader {
    Loader::new().bundled(tdgen_descriptions::file)
}

fn model(records: Result<Records, tdgen_dsl::Error>) -> Result<Target, String> {
    let records = records.map_err(|error| error.render(false))?;
    Target::from_records(&records).map_err(|diagnostics| records.sources().render(&diagnostics, false))
}
