//! Compares tdgen's records with llvm-tblgen's.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};
use tdgen_conformance::tools;
use tdgen_dsl::Loader;

/// How the two judged one file.
pub(crate) enum Outcome {
    SameRecords,
    /// Both rejected it, first on the same line if LLVM names one.
    SameRejection,
    /// LLVM rejected it, and tdgen did so elsewhere or not at all.
    OtherRejection(String),
    Different(String),
}

pub(crate) fn compare(file: &Path, include_dirs: &[PathBuf]) -> Outcome {
    let mut tblgen = tools::llvm("llvm-tblgen");
    tblgen.arg("--dump-json").args(include_dirs.iter().map(|dir| format!("-I{}", dir.display()))).arg(file);
    let theirs = tools::try_run(&mut tblgen, "");
    match (include_dirs.iter().fold(Loader::new(), Loader::include_dir).load(file), theirs) {
        (Ok(records), Ok(theirs)) => {
            let mut ours = Vec::new();
            records.write_json(&mut ours).expect("room for the JSON");
            let (ours, theirs) = (without_places(&ours), without_places(theirs.as_bytes()));
            match ours.keys().chain(theirs.keys()).find(|&name| ours.get(name) != theirs.get(name)) {
                Some(name) => Outcome::Different(format!("{name} differs")),
                None => Outcome::SameRecords,
            }
        }
        (Err(error), Ok(_)) => Outcome::Different(error.to_string()),
        (Ok(_), Err(said)) => Outcome::OtherRejection(format!("accepted, but LLVM says {said}")),
        (Err(error), Err(said)) => {
            let first =
                error.diagnostics().iter().find(|diagnostic| diagnostic.is_error()).and_then(|first| first.span());
            let place = first.map(|span| error.sources().location(span));
            let line = place.map_or(String::new(), |place| format!("{}:{}:", place.file(), place.line()));
            // A few of LLVM's errors have no place.
            match said.lines().find(|said| said.contains("error: ")).filter(|said| !said.starts_with("error: ")) {
                Some(theirs) if !theirs.starts_with(&line) => {
                    Outcome::OtherRejection(format!("{line} against {theirs}"))
                }
                _ => Outcome::SameRejection,
            }
        }
    }
}

fn without_places(json: &[u8]) -> Map<String, Value> {
    let mut records: Map<String, Value> = serde_json::from_slice(json).expect("valid JSON");
    records.values_mut().filter_map(Value::as_object_mut).for_each(|record| _ = record.remove("!locs"));
    records
}

/// The `.td` files in a folder, sorted. With `deep`, those below it too.
pub(crate) fn descriptions(folder: &Path, deep: bool) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in folder.read_dir().expect("a readable folder").map(|entry| entry.expect("a folder entry").path()) {
        if deep && path.is_dir() {
            found.extend(descriptions(&path, deep));
        } else if path.extension().is_some_and(|extension| extension == "td") {
            found.push(path);
        }
    }
    found.sort();
    found
}
