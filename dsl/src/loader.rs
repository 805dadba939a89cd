//! The way in: options, and where files come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use crate::diagnostics::{Diagnostic, Error, Sources};
use crate::records::Records;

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
        fs::File::open(path)?.take(1 << 28).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Reads and evaluates descriptions.
#[derive(Clone)]
pub struct Loader {
    pub(crate) include_dirs: Vec<PathBuf>,
    pub(crate) defines: Vec<String>,
    pub(crate) bundled: fn(&str) -> Option<&'static str>,
    pub(crate) files: Arc<dyn Files>,
}

impl Default for Loader {
    fn default() -> Self {
        Self { include_dirs: Vec::new(), defines: Vec::new(), bundled: |_| None, files: Arc::new(Disk) }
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

    /// Defines a macro for `#ifdef`, like `-D`.
    #[must_use]
    pub fn define(mut self, name: impl Into<String>) -> Self {
        self.defines.push(name.into());
        self
    }

    /// Supplies text that is not on disk. `lookup` gets each included name as written, such as `tdgen/Target.td`,
    /// before any directory is searched.
    #[must_use]
    pub fn bundled(mut self, lookup: fn(&str) -> Option<&'static str>) -> Self {
        self.bundled = lookup;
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
        self.load_source(&path.as_ref().to_string_lossy(), "")
    }

    /// Evaluates `text`. Diagnostics call it `name`, and includes are also looked for beside that name.
    ///
    /// # Errors
    ///
    /// Every independent fault that was found in it.
    pub fn load_source(&self, name: &str, _text: &str) -> Result<Records, Error> {
        let error = Diagnostic::unplaced_error(format!("cannot evaluate `{name}`: this build has no evaluator"));
        Err(Error::new(Sources::default(), vec![error]))
    }
}
