//! The interface for build scripts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fmt};

use quote::ToTokens;
use tdgen_dsl::Records;

use crate::pipeline::{self, Proof, Search};
use crate::programs::Source;
use crate::watch::watch_for_new_files;

/// Each file that this process has written, with the description that it came from.
static WRITTEN: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());

/// Compiles the description at `path` with the default options. See [`Builder::compile`].
pub fn compile(path: impl AsRef<Path>) -> Result<(), Error> {
    Builder::new().compile(path)
}

/// Options for compiling descriptions.
///
/// ```no_run
/// tdgen_build::Builder::new().include_dir("td").define("WIDE").compile("td/Toy.td")?;
/// # Ok::<(), tdgen_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    search: Search,
    proof: Proof,
    programs: Source,
    crate_path: Option<String>,
    out_dir: Option<PathBuf>,
    out_file: Option<PathBuf>,
}

impl Builder {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also looks for included files in `dir`.
    pub fn include_dir(mut self, dir: impl Into<PathBuf>) -> Self {
        self.search.include_dirs.push(dir.into());
        self
    }

    /// Makes `#ifdef name` hold.
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.search.defines.push(name.into());
        self
    }

    /// Whether to prove each of the description's own rules, which is the default.
    ///
    /// A refuted rule is an error. One that its budget leaves unproved is a warning. With `false`, rules are only tried
    /// on edge values. With `true`, every rule gets a whole budget, however many are hard.
    pub fn verify(self, verify: bool) -> Self {
        Self { proof: if verify { Proof::Whole } else { Proof::Off }, ..self }
    }

    /// The feature sets that get a table of sequences, in place of the default choice.
    ///
    /// Each is a CPU, flags, or both: `"big"`, `"+simd"` or `"small,+simd"`. The CPU `*` stands for every CPU. Any
    /// other set searches for each sequence on its first use.
    pub fn precompute(self, sets: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { programs: Source::Sets(sets.into_iter().map(Into::into).collect()), ..self }
    }

    /// Takes the table of sequences from a file that `tdgen precompute` has written, in place of searching.
    ///
    /// A file that is out of date gives a warning, and is not used.
    pub fn programs(self, file: impl Into<PathBuf>) -> Self {
        Self { programs: Source::File(file.into()), ..self }
    }

    /// Where generated code finds the `tdgen` crate, if not at `::tdgen`.
    pub fn crate_path(self, path: impl Into<String>) -> Self {
        Self { crate_path: Some(path.into()), ..self }
    }

    /// Where to write, if not in `OUT_DIR`.
    pub fn out_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { out_dir: Some(dir.into()), ..self }
    }

    /// The name of the file to write, if it is not to follow from the description's.
    pub fn out_file(self, name: impl Into<PathBuf>) -> Self {
        Self { out_file: Some(name.into()), ..self }
    }

    /// Compiles the description at `path`: `Toy.td` becomes `toy.rs`. `tdgen/x86.td` names a shipped description.
    ///
    /// It tells cargo to run the script again when any included file changes, and passes on any warnings. It is an
    /// error if another description has been written to the same file; see [`out_file`](Self::out_file).
    pub fn compile(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write(path.as_ref(), &self.search.load(path.as_ref())?)
    }

    /// Compiles `text` as [`compile`](Self::compile) would a file called `name` that held it.
    pub fn compile_source(&self, name: &str, text: &str) -> Result<(), Error> {
        self.write(name.as_ref(), &self.search.loader().load_source(name, text)?)
    }

    /// Checks the description at `path`, and fails unless every rule is proved. It writes nothing, so it suits a test.
    pub fn prove(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let records = self.search.load(path.as_ref())?;
        let unproved = tdgen_verify::check_rules(&pipeline::check(&records, Proof::Off)?.lowerings, Proof::Whole);
        if unproved.is_empty() {
            return Ok(());
        }
        Err(Error(format!("not every rule is proved\n{}", records.sources().render(&unproved, false).trim_end())))
    }

    fn write(&self, description: &Path, records: &Records) -> Result<(), Error> {
        let runtime = match &self.crate_path {
            None => pipeline::default_runtime(),
            Some(path) => syn::parse_str::<syn::Path>(path)
                .map_err(|error| Error(format!("`{path}` is not the path of a crate: {error}")))?
                .into_token_stream(),
        };
        let out_dir = (self.out_dir.clone().or_else(|| env::var_os("OUT_DIR").map(PathBuf::from)))
            .ok_or_else(|| Error("OUT_DIR is not set: outside a build script, call `Builder::out_dir`".to_owned()))?;

        let stem = description.file_stem().unwrap_or_default().display().to_string();
        let path = out_dir.join(self.out_file.clone().unwrap_or_else(|| (stem.to_lowercase() + ".rs").into()));
        claim(&path, description)?;

        if self.out_dir.is_none() {
            let links = path.with_added_extension("missing");
            let missing = records.sources().missed_paths().filter(|&missed| missed != description);
            watch_for_new_files(&links, missing)
                .map_err(|error| Error(format!("cannot write {}: {error}", links.display())))?;
        }
        for path in records.sources().paths() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        if let Source::File(path) = &self.programs {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        // With no such line, cargo would watch every file of the package.
        println!("cargo::rerun-if-env-changed=OUT_DIR");

        let target = pipeline::check(records, self.proof)?;
        for line in records.sources().render(&target.warnings, false).lines() {
            println!("cargo::warning={line}");
        }

        let programs = self.programs.programs(&target, |text| println!("cargo::warning={text}")).map_err(Error)?;

        pipeline::write_if_changed(&path, pipeline::source_text(&target, &programs, &runtime).as_bytes())
            .map_err(|error| Error(format!("cannot write {}: {error}", path.display())))
    }
}

/// Refuses to let one description overwrite the code of another.
fn claim(output: &Path, description: &Path) -> Result<(), Error> {
    let mut written = WRITTEN.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = written.entry(output.to_owned()).or_insert_with(|| description.to_owned());
    let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if identity(earlier) == identity(description) {
        return Ok(());
    }
    let [earlier, later, output] = [earlier.as_path(), description, output].map(Path::display);
    Err(Error(format!(
        "{earlier} and {later} would both be written to {output}; give one another name with `Builder::out_file`"
    )))
}

/// Why a description did not compile. `Debug` prints the diagnostics too, so `main` can return it.
pub struct Error(String);

impl From<tdgen_dsl::Error> for Error {
    fn from(error: tdgen_dsl::Error) -> Self {
        Self(format!("the description does not compile\n{}", error.render(false).trim_end()))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
