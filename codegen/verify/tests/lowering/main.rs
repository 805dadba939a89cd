//! The lowering engine, judged by running its sequences.

mod cases;
mod division;
mod proved_rules;
mod refinement;
mod sequences;
mod state;
mod templates;
mod transfers;

use std::path::Path;

use tdgen_dsl::Loader;
use tdgen_model::Target;
use tdgen_runtime::FeatureRequest;

/// A description, which may include `Plain.td` and `Toy.td`.
fn load(source: &str) -> Target {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let loader = Loader::new().bundled(tdgen_descriptions::file);
    let loader = loader.include_dir(here.join("tests/lowering")).include_dir(here.join("../cli/tests/cases"));
    let records = loader.load_source("test.td", source).unwrap_or_else(|error| panic!("{error}"));
    Target::from_records(&records).unwrap_or_else(|errors| panic!("{}", records.sources().render(&errors, false)))
}

/// The words of a feature set, unless it breaks a constraint.
fn features(target: &Target, cpu: &str, flags: &str) -> Option<Vec<u64>> {
    let arena = bumpalo::Bump::new();
    let tables = target.features.tables(&arena);
    let set: Vec<u64> = tables.resolve(FeatureRequest::new(cpu, flags)).unwrap();
    (tables.broken_constraints(&set).count() == 0).then_some(set)
}
