//! Finding, reading and decoding files.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::diagnostics::File;
use crate::{Loader, limits};

/// Where a description starts.
#[derive(Clone, Copy)]
pub(crate) enum Root<'a> {
    Path(&'a Path),
    Text { name: &'a str, text: &'a str },
}

/// Why a file could not be had.
pub(super) struct Fault {
    pub message: String,
    pub note: Option<String>,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, note: None }
    }
}

/// Reads each file once. A file's id is its index in `files`.
pub(super) struct Library<'a> {
    loader: &'a Loader,
    pub files: Vec<File>,
    /// The paths at which an included file was looked for in vain.
    pub missed: Vec<PathBuf>,
    bundled: FxHashMap<String, u32>,
    /// Every path that was tried, and the canonical form of those that exist.
    by_path: FxHashMap<PathBuf, Option<u32>>,
}

impl<'a> Library<'a> {
    pub(super) fn new(loader: &'a Loader) -> Self {
        Self {
            loader,
            files: Vec::new(),
            missed: Vec::new(),
            bundled: FxHashMap::default(),
            by_path: FxHashMap::default(),
        }
    }

    pub(super) fn root(&mut self, root: Root<'_>) -> Result<u32, Fault> {
        match root {
            Root::Text { name, text } => {
                let bundled = (self.loader.bundled)(name) == Some(text);
                Ok(self.add(name.to_owned(), None, bundled, text))
            }
            Root::Path(path) => match self.open(path)? {
                Some(file) => Ok(file),
                None => self.open_bundled(&path.to_string_lossy()).ok_or_else(|| {
                    let reason = if path.is_dir() { "it is a directory" } else { "there is no such file" };
                    format!("cannot read `{}`: {reason}", path.display()).into()
                }),
            },
        }
    }

    /// Looks in the bundled text, the working directory, the include directories, and beside the including file.
    pub(super) fn include(&mut self, name: &str, from: u32) -> Result<u32, Fault> {
        let including = &self.files[from as usize];
        let beside = including.path.as_deref().unwrap_or(Path::new(&including.name)).parent().unwrap_or(Path::new(""));
        let bundled_beside = including.bundled.then(|| format!("{}/{name}", beside.display()));
        let beside = beside.to_owned();
        if let Some(file) = bundled_beside.and_then(|name| self.open_bundled(&name)).or_else(|| self.open_bundled(name))
        {
            return Ok(file);
        }
        if self.files[from as usize].bundled {
            return Err(format!("cannot find the included file `{name}` in the bundled text").into());
        }
        let include_dirs = self.loader.include_dirs.iter().map(PathBuf::as_path);
        let mut directories: Vec<_> =
            [&*self.loader.working_dir].into_iter().chain(include_dirs).chain([&*beside]).collect();
        directories.dedup();
        for directory in &directories {
            if let Some(file) = self.open(&directory.join(name))? {
                return Ok(file);
            }
        }
        let describe = |dir: &&Path| match dir.as_os_str().is_empty() {
            true => "the working directory".to_owned(),
            false => format!("`{}`", dir.display()),
        };
        let searched: Vec<_> = directories.iter().map(describe).collect();
        Err(Fault {
            message: format!("cannot find the included file `{name}`"),
            note: Some(format!("looked in {}", searched.join(", "))),
        })
    }

    fn open_bundled(&mut self, name: &str) -> Option<u32> {
        if let Some(&known) = self.bundled.get(name) {
            return Some(known);
        }
        let file = self.add(name.to_owned(), None, true, (self.loader.bundled)(name)?);
        self.bundled.insert(name.to_owned(), file);
        Some(file)
    }

    fn open(&mut self, path: &Path) -> Result<Option<u32>, Fault> {
        if let Some(&known) = self.by_path.get(path) {
            return Ok(known);
        }
        let file = match self.loader.files.read(path) {
            Ok(bytes) => Some(self.decode(path, &bytes)?),
            Err(error) => match error.kind() {
                ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::IsADirectory => None,
                _ => return Err(format!("cannot read `{}`: {error}", path.display()).into()),
            },
        };
        self.missed.extend(file.is_none().then(|| path.to_owned()));
        self.by_path.insert(path.to_owned(), file);
        Ok(file)
    }

    fn decode(&mut self, path: &Path, bytes: &[u8]) -> Result<u32, Fault> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&Some(known)) = self.by_path.get(&identity) {
            return Ok(known);
        }
        let name = path.display().to_string();
        if bytes.len() > limits::TEXT {
            return Err(limits::passed_size(&format!("the size of `{name}`"), limits::TEXT).into());
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count() + 1;
            // A build must still watch this file, to notice when it is mended.
            self.add(name.clone(), Some(path.to_owned()), false, "");
            Fault {
                message: format!("`{name}` is not UTF-8 text"),
                note: Some(format!("the first bad byte is at {name}:{line}; save the file as UTF-8")),
            }
        })?;
        let file = self.add(name, Some(path.to_owned()), false, text);
        self.by_path.insert(identity, Some(file));
        Ok(file)
    }

    fn add(&mut self, name: String, path: Option<PathBuf>, bundled: bool, text: &str) -> u32 {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() };
        self.files.push(File { name, path, bundled, text, ..File::default() });
        self.files.len() as u32 - 1
    }
}
