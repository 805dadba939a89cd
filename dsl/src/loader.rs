//! The way in: options, and where files come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io, thread};

use crate::diagnostics::{Diagnostic, Error, Sources};
use crate::editor::Analysis;
use crate::records::Records;
use crate::syntax::Root;
use crate::{eval, limits, syntax};

/// Where the text of files comes from. An editor implements it to put unsaved buffers before the disk.
pub trait Files: Send + Sync {
    /// The contents of a file.
    ///
    /// # Errors
    ///
    /// [`io::ErrorKind::NotFound`] makes an `include` try its next directory. Any other error is reported.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// The file system.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        use io::Read;
        let mut bytes = Vec::new();
        let file = fs::File::open(path)?;
        bytes.reserve(limits::TEXT.min(file.metadata()?.len() as usize));
        // One byte more than the limit is enough to report it.
        file.take(limits::TEXT as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Reads and evaluates descriptions.
#[derive(Clone)]
pub struct Loader {
    pub(crate) working_dir: PathBuf,
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
    pub(crate) bundled: fn(&str) -> Option<&'static str>,
    pub(crate) files: Arc<dyn Files>,
    hints: fn(&Diagnostic) -> Option<String>,
}

impl Default for Loader {
    fn default() -> Self {
        Self {
            working_dir: PathBuf::new(),
            include_dirs: Vec::new(),
            defines: Vec::new(),
            bundled: |_| None,
            files: Arc::new(Disk),
            hints: |_| None,
        }
    }
}

impl fmt::Debug for Loader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut loader = f.debug_struct("Loader");
        loader.field("include_dirs", &self.include_dirs).field("defines", &self.defines).finish_non_exhaustive()
    }
}

impl Loader {
    /// A loader that reads from disk, with no include directory and no macro defined.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a directory in which to look for included files, like `-I`.
    #[must_use]
    pub fn include_dir(mut self, path: impl AsRef<Path>) -> Self {
        self.include_dirs.push(path.as_ref().to_owned());
        self
    }

    /// Sets where an included name is looked for first, before the include directories. By default that is the
    /// process's working directory, as in LLVM. Other relative paths are not affected.
    #[must_use]
    pub fn working_dir(mut self, path: impl AsRef<Path>) -> Self {
        self.working_dir = path.as_ref().to_owned();
        self
    }

    /// Defines a macro for `#ifdef`, like `-D`.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Supplies text that is not on disk. `lookup` gets each included name as written, such as `tdgen/Target.td`,
    /// before any directory is searched.
    ///
    /// A name that other text declares shadows the same name in this text, which is then known as `tdgen.NAME`.
    #[must_use]
    pub fn bundled(mut self, lookup: fn(&str) -> Option<&'static str>) -> Self {
        self.bundled = lookup;
        self
    }

    /// Lets a vocabulary give its own advice on an error, in place of the language's.
    #[doc(hidden)]
    #[must_use]
    pub fn hints(mut self, hint_for: fn(&Diagnostic) -> Option<String>) -> Self {
        self.hints = hint_for;
        self
    }

    /// Reads files through `files`, in place of the disk.
    #[must_use]
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.files = Arc::new(files);
        self
    }

    /// Evaluates a file.
    ///
    /// # Errors
    ///
    /// Every independent fault that was found in it.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Records, Error> {
        self.run(Root::Path(path.as_ref()))
    }

    /// Evaluates `text`. Diagnostics call it `name`, and includes are also looked for beside that name.
    ///
    /// # Errors
    ///
    /// Every independent fault that was found in it.
    pub fn load_source(&self, name: &str, text: &str) -> Result<Records, Error> {
        self.run(Root::Text { name, text })
    }

    fn run(&self, root: Root<'_>) -> Result<Records, Error> {
        let records = self.evaluate(root, false)?.records;
        match records.warnings.iter().any(Diagnostic::is_error) {
            true => Err(Error::new(records.sources, records.warnings)),
            false => Ok(records),
        }
    }

    /// The records that could be made, with any errors among their warnings.
    pub(crate) fn evaluate(&self, root: Root<'_>, indexed: bool) -> Result<Analysis, Error> {
        let work = || {
            let text = syntax::preprocess(self, root);
            let eval::Outcome { store, index, diagnostics } =
                eval::evaluate(&text.stream, &text.sources, &text.errors, indexed);
            let with_hint = |it: Diagnostic| (self.hints)(&it).into_iter().fold(it, Diagnostic::with_only_help);
            let diagnostics = diagnostics.into_iter().map(with_hint).collect();
            Ok(Analysis { records: Records { store, sources: text.sources, warnings: diagnostics }, index })
        };
        // On a thread of its own, the limits on depth hold whatever stack the caller has.
        thread::scope(|scope| {
            match thread::Builder::new().stack_size(limits::EVALUATOR_STACK).spawn_scoped(scope, work) {
                Ok(evaluator) => evaluator.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(error) => {
                    let error = Diagnostic::unplaced_error(format!("cannot start a thread to evaluate on: {error}"));
                    Err(Error::new(Sources::default(), vec![error]))
                }
            }
        })
    }
}
