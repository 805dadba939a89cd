//! The stages that the macro, build scripts, the command and the language server share.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tdgen_dsl::{Diagnostic, Error, Loader, Records};
use tdgen_model::Target;
pub use tdgen_verify::Proof;
use tdgen_verify::check_rules;

pub use crate::emit::identifiers::{camel_case, verbatim};
pub use crate::emit::tokens;
#[cfg(feature = "script")]
pub use crate::format::{default_runtime, source_text};

/// Where includes are found, and what `#ifdef` sees.
#[derive(Clone, Debug, Default)]
pub struct Search {
    /// Directories to look in, in order.
    pub include_dirs: Vec<PathBuf>,
    /// Names that count as defined.
    pub defines: Vec<String>,
}

impl Search {
    /// A loader that also knows the prelude and the shipped targets.
    pub fn loader(&self) -> Loader {
        let loader = Loader::new().bundled(tdgen_descriptions::file).hints(crate::hints::hint_for);
        let loader = self.include_dirs.iter().fold(loader, Loader::include_dir);
        self.defines.iter().fold(loader, Loader::define)
    }

    /// Evaluates a file, or bundled text such as `tdgen/x86.td`.
    pub fn load(&self, path: &Path) -> Result<Records, Error> {
        self.loader().load(path)
    }
}

/// The model of a description, with its rules taken on trust. Its warnings include those of evaluation.
pub fn model(records: &Records) -> Result<Target, Error> {
    let with_earlier = |later: Vec<Diagnostic>| [records.warnings().to_vec(), later].concat();
    match Target::from_records(records) {
        Ok(target) => Ok(Target { warnings: with_earlier(target.warnings), ..target }),
        Err(diagnostics) => Err(Error::new(records.sources().clone(), with_earlier(diagnostics))),
    }
}

/// All that a compile checks.
pub fn check(records: &Records, proof: Proof) -> Result<Target, Error> {
    let mut target = model(records)?;
    let found = [check_rules(&target.lowerings, proof), tdgen_model::coverage::check(records, &target)];
    target.warnings.extend(found.into_iter().flatten());
    if target.warnings.iter().any(Diagnostic::is_error) {
        return Err(Error::new(records.sources().clone(), target.warnings));
    }
    Ok(target)
}

/// Replaces a file whole or not at all, and keeps its time stamp if its contents would not change.
pub fn write_if_changed(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A pipe or a device cannot be replaced, and reading it may never end.
    if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        return fs::write(path, contents);
    }
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let draft = path.with_added_extension("new");
    fs::write(&draft, contents)?;
    fs::rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}
