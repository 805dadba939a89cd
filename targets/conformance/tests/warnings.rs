//! The shipped targets get no warning, even where they are read as an author's own files.

use tdgen_build::pipeline::{self, Proof, Search};
use tdgen_conformance::tools;

#[test]
#[ignore = "slow unless optimized"]
fn no_shipped_target_gets_a_warning() {
    for name in tdgen_descriptions::targets() {
        let path = tools::repository().join(format!("targets/descriptions/td/{name}.td"));
        let records = Search::default().load(&path).unwrap();
        let warnings = pipeline::check(&records, Proof::Off).unwrap().warnings;
        assert!(warnings.is_empty(), "{}", records.sources().render(&warnings, false));
    }
}
