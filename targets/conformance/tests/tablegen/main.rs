//! The TableGen language against llvm-tblgen. The `tablegen` benchmark does the same on LLVM's source tree.

mod compare;

use std::path::PathBuf;

use compare::{Outcome, compare, descriptions};
use tdgen_conformance::tools;

#[test]
#[ignore = "needs llvm-tblgen"]
fn the_tour_of_the_language_gives_llvms_records() {
    assert!(matches!(compare(&tools::repository().join("dsl/tests/language/tour.td"), &[]), Outcome::SameRecords));
}

#[test]
#[ignore = "needs llvm-tblgen, and LLVM's and MLIR's headers"]
fn installed_descriptions_give_llvms_records() {
    let include = [PathBuf::from(tools::run(tools::llvm("llvm-config").arg("--includedir"), "").trim())];
    let (mut same, mut rejected, mut faults) = (0, 0, Vec::new());
    for file in descriptions(&include[0], true) {
        match compare(&file, &include) {
            Outcome::SameRecords => same += 1,
            Outcome::SameRejection => rejected += 1,
            // tdgen also looks for an included file beside the includer, which LLVM does not.
            Outcome::OtherRejection(how) if how.contains("could not find include file") => rejected += 1,
            Outcome::OtherRejection(how) if !how.starts_with("accepted") => rejected += 1,
            Outcome::OtherRejection(how) | Outcome::Different(how) => faults.push(format!("{}: {how}", file.display())),
        }
    }
    println!("{same} files give the same records, and LLVM cannot read {rejected} fragments alone");
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(same >= 312, "only {same} files were compared");
}
