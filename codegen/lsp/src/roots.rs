//! Finds the file through which a fragment is meant to be read.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::uris::identity;

/// How many folders above a file's own may hold what includes it.
const FOLDERS_UP: usize = 2;

/// The nearby root of some open document, after evaluation.
pub(crate) struct Candidate<'a> {
    pub root: &'a Path,
    pub is_open: bool,
    pub files_read: BTreeSet<&'a Path>,
}

impl Candidate<'_> {
    fn reads(&self, path: &Path) -> bool {
        self.files_read.contains(path)
    }
}

/// The root to read `path` through: an open root first, then the file's own nearby root, then any other by name.
///
/// A candidate that another one includes comes last. It is a fragment itself, whose root is not nearby.
pub(crate) fn choose<'a>(path: &Path, nearby_root: &Path, candidates: &[Candidate<'a>]) -> Option<&'a Path> {
    let readers = || candidates.iter().filter(|candidate| candidate.reads(path));
    let is_fragment =
        |inner: &Candidate<'_>| readers().any(|outer| outer.reads(inner.root) && !inner.reads(outer.root));
    let rank =
        |reader: &&Candidate<'a>| (is_fragment(reader), !reader.is_open, reader.root != nearby_root, reader.root);
    readers().min_by_key(rank).map(|reader| reader.root)
}

/// The top of the chain of files that include `path`, as far as a search of the nearby folders shows.
///
/// The chain ends at a library: a file that several others include, and that brings in what it needs itself.
pub(crate) fn search_nearby(path: &Path, include_dirs: &[PathBuf], read: &dyn Fn(&Path) -> Option<String>) -> PathBuf {
    let mut chain = vec![path.to_owned()];
    loop {
        let file = &chain[chain.len() - 1];
        let includers = includers(file, include_dirs, read);
        let is_library = includers.len() > 1 && read(file).is_some_and(|text| included_names(&text).next().is_some());
        match includers.into_iter().find(|includer| !is_library && !chain.contains(includer)) {
            Some(includer) => chain.push(includer),
            None => return file.clone(),
        }
    }
}

/// Nearest first, then by name.
fn includers(file: &Path, include_dirs: &[PathBuf], read: &dyn Fn(&Path) -> Option<String>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for folder in file.ancestors().skip(1).take(1 + FOLDERS_UP) {
        let names_file = |name: &str| {
            let mut bases = folder.ancestors().take(1 + FOLDERS_UP).chain(include_dirs.iter().map(PathBuf::as_path));
            Path::new(name).file_name() == file.file_name() && bases.any(|base| identity(&base.join(name)) == file)
        };
        let mut candidates: Vec<_> =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        candidates.retain(|path| path.extension().is_some_and(|extension| extension == "td") && path.is_file());
        candidates.sort();
        found.extend(
            candidates.into_iter().filter(|path| read(path).is_some_and(|text| included_names(&text).any(names_file))),
        );
    }
    found
}

/// A guess from the look of each line. Evaluation then shows whether the file is really read.
fn included_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter_map(|line| line.trim_start().strip_prefix("include")?.trim_start().strip_prefix('"')?.split('"').next())
}
