//! Loads descriptions into the model.

use bumpalo::Bump;
use tdgen_dsl::{Loader, Records};
use tdgen_model::Target;
use tdgen_runtime::lower::Machine;
use tdgen_runtime::{FeatureRequest, RegId};

/// A shipped target by name, or a description by path. An error is a panic.
pub fn load(target: &str) -> Target {
    try_load(target).unwrap_or_else(|error| panic!("{error}"))
}

/// A shipped target by name, or a description by path, or else its rendered errors.
pub fn try_load(target: &str) -> Result<Target, String> {
    model(records(target))
}

/// The records of a shipped target by name, or of a description by path.
pub(crate) fn records(target: &str) -> Result<Records, tdgen_dsl::Error> {
    if tdgen_descriptions::targets().any(|name| name == target) {
        return loader().load_source(target, &format!("include \"tdgen/{target}.td\"\n"));
    }
    loader().load(target)
}

/// A description from its text. An error is a panic.
pub fn load_source(text: &str) -> Target {
    model(loader().load_source("test.td", text)).unwrap_or_else(|error| panic!("{error}"))
}

/// The features of a request under a triple, and their machine. An error is a panic.
pub fn machine_for<'a>(
    target: &'a Target,
    triple: &str,
    request: FeatureRequest<'_>,
    arena: &'a Bump,
) -> (Vec<u64>, Machine<'a>) {
    let tables = target.features.tables(arena);
    let features: Vec<u64> = tables.resolve(request.triple(triple)).unwrap_or_else(|error| panic!("{error}"));
    let machine = target.machine_for(tables.triple_named(triple).expect("the request has resolved"), &features, arena);
    (features, machine)
}

/// The register that LLVM's machine IR calls by this name.
pub fn register_of_llvm(target: &Target, name: &str) -> Option<RegId> {
    let name = match (target.name.as_str(), name) {
        ("aarch64", "fp") => "x29",
        ("aarch64", "lr") => "x30",
        ("x86", "fp0") => "st0",
        ("riscv", _) => name.split('_').next()?,
        ("systemz", _) => name.trim_end_matches(['d', 'h', 'l', 's']),
        _ => name,
    };
    target.registers.named(name)
}

fn loader() -> Loader {
    Loader::new().bundled(tdgen_descriptions::file)
}

fn model(records: Result<Records, tdgen_dsl::Error>) -> Result<Target, String> {
    let records = records.map_err(|error| error.render(false))?;
    Target::from_records(&records).map_err(|diagnostics| records.sources().render(&diagnostics, false))
}
