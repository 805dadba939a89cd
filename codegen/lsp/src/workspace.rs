//! The open documents, and the analysis of each one's root.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use lsp_types::{PublishDiagnosticsParams, TextDocumentPositionParams, Uri};

use tdgen_dsl::editor::Analysis;
use tdgen_dsl::{Disk, Files, Location, Sources, Span};
use tempfile::TempDir;

use crate::folders::Folders;
use crate::positions::{offset_of, range_of};
use crate::uris::{identity, path_of, uri_of};
use crate::{diagnostics, roots};

struct Document {
    uri: Uri,
    version: i32,
    /// What the search of the nearby folders gave, since the disk last changed.
    nearby_root: Option<PathBuf>,
}

/// Unsaved text, in front of the disk.
#[derive(Clone, Default)]
struct Buffers(BTreeMap<PathBuf, Arc<str>>);

impl Files for Buffers {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.get(&identity(path)).map_or_else(|| Disk.read(path), |text| Ok(text.as_bytes().to_vec()))
    }
}

/// A root file with all that it includes.
struct Project {
    analysis: Analysis,
    /// For each file on disk, its name in the analysis.
    names: BTreeMap<PathBuf, String>,
    /// Where an included file was looked for and not found. A file there would change what is read.
    missed: BTreeSet<PathBuf>,
    /// Checked only when they are to be published, since navigation does not need them.
    diagnostics: Option<Vec<(PathBuf, lsp_types::Diagnostic)>>,
}

impl Project {
    fn depends_on(&self, path: &Path) -> bool {
        self.names.contains_key(path) || self.missed.contains(path)
    }
}

pub(crate) struct Workspace {
    pub folders: Folders,
    documents: BTreeMap<PathBuf, Document>,
    buffers: Buffers,
    projects: BTreeMap<PathBuf, Project>,
    /// Holds copies of bundled files, since an editor can only jump to what is on disk.
    bundled: TempDir,
    published: Vec<PathBuf>,
    changed: bool,
}

impl Workspace {
    pub(crate) fn new(folders: Folders) -> io::Result<Self> {
        let (documents, buffers, projects) = Default::default();
        let bundled = TempDir::with_prefix("tdgen-")?;
        Ok(Self { folders, documents, buffers, projects, bundled, published: Vec::new(), changed: false })
    }

    pub(crate) fn edit(&mut self, path: PathBuf, uri: Uri, version: i32, text: String) {
        let nearby_root = self.documents.remove(&path).and_then(|document| document.nearby_root);
        self.documents.insert(path.clone(), Document { uri, version, nearby_root });
        self.buffers.0.insert(path.clone(), text.into());
        self.invalidate(&path);
    }

    pub(crate) fn close(&mut self, path: &Path) {
        self.documents.remove(path);
        self.buffers.0.remove(path);
        self.invalidate(path);
    }

    /// Files may have changed, and with them what includes what.
    pub(crate) fn forget_disk(&mut self) {
        self.projects.clear();
        self.documents.values_mut().for_each(|document| document.nearby_root = None);
        self.changed = true;
    }

    fn invalidate(&mut self, path: &Path) {
        self.projects.retain(|root, project| root != path && !project.depends_on(path));
        self.changed = true;
    }

    fn project(&mut self, root: &Path) -> Option<&Project> {
        if !self.projects.contains_key(root) {
            let analysis = Analysis::new(&self.folders.loader(root).files(self.buffers.clone()), root).ok()?;
            let sources = analysis.records.sources();
            let names = sources.paths().map(|path| (identity(path), path.display().to_string())).collect();
            let missed = sources.missed_paths().map(identity).collect();
            self.projects.insert(root.to_owned(), Project { analysis, names, missed, diagnostics: None });
        }
        self.projects.get(root)
    }

    /// The open documents, without the copies of bundled files.
    fn checked_documents(&self) -> Vec<PathBuf> {
        let copies = identity(self.bundled.path());
        self.documents.keys().filter(|path| !path.starts_with(&copies)).cloned().collect()
    }

    /// The root in the folders near an open document, or else the document itself, with its analysis up to date.
    fn nearby_root(&mut self, path: &Path) -> Option<PathBuf> {
        let read = |path: &Path| String::from_utf8(self.buffers.read(path).ok()?).ok();
        let known = self.documents.get(path)?.nearby_root.clone();
        let guess = known.unwrap_or_else(|| roots::search_nearby(path, &self.folders.directories(path), &read));
        self.documents.get_mut(path)?.nearby_root = Some(guess.clone());
        let is_read = self.project(&guess).is_some_and(|project| project.names.contains_key(path));
        let root = if is_read { guess } else { path.to_owned() };
        self.project(&root).is_some().then_some(root)
    }

    /// The nearby root of each of these open documents.
    fn nearby_roots(&mut self, documents: &[PathBuf]) -> BTreeMap<PathBuf, PathBuf> {
        documents.iter().filter_map(|path| Some((path.clone(), self.nearby_root(path)?))).collect()
    }

    /// The root of each document, chosen among the nearby roots of them all.
    fn choose_roots(&self, nearby_roots: &BTreeMap<PathBuf, PathBuf>) -> BTreeMap<PathBuf, PathBuf> {
        let candidate = |root| roots::Candidate {
            root,
            is_open: self.documents.contains_key(root),
            files_read: self.projects[root].names.keys().map(PathBuf::as_path).collect(),
        };
        let distinct: BTreeSet<_> = nearby_roots.values().map(PathBuf::as_path).collect();
        let candidates: Vec<_> = distinct.into_iter().map(candidate).collect();
        let chosen = |path, nearby_root| roots::choose(path, nearby_root, &candidates).unwrap_or(nearby_root);
        nearby_roots.iter().map(|(path, nearby_root)| (path.clone(), chosen(path, nearby_root).to_owned())).collect()
    }

    pub(crate) fn view(&mut self, uri: &Uri) -> Option<View<'_>> {
        let path = path_of(uri)?;
        let mut documents = self.checked_documents();
        documents.push(path.clone());
        let nearby_roots = self.nearby_roots(&documents);
        let root = self.choose_roots(&nearby_roots).remove(&path)?;
        let project = &self.projects[&root];
        Some(View { workspace: self, analysis: &project.analysis, name: project.names.get(&path)?, path })
    }

    /// The view of a document, and a position in it as an offset into [`View::text`].
    pub(crate) fn view_at(&mut self, at: &TextDocumentPositionParams) -> Option<(View<'_>, usize)> {
        let view = self.view(&at.text_document.uri)?;
        let offset = offset_of(&view.text(), at.position);
        Some((view, offset))
    }

    fn uri(&self, path: &Path) -> Option<Uri> {
        self.documents.get(path).map(|document| document.uri.clone()).or_else(|| uri_of(path))
    }

    pub(crate) fn link(&self, location: Location<'_>) -> Option<lsp_types::Location> {
        let path = location.path().map_or_else(|| self.bundled.path().join(location.file()), Path::to_owned);
        if location.path().is_none() && !path.exists() {
            fs::create_dir_all(path.parent()?).and_then(|()| fs::write(&path, location.file_text())).ok()?;
        }
        Some(lsp_types::Location::new(self.uri(&identity(&path))?, range_of(location)))
    }

    /// After any change: the diagnostics of every open file, of every file that has some, and of those that had.
    pub(crate) fn diagnostic_updates(&mut self) -> Vec<PublishDiagnosticsParams> {
        if !std::mem::take(&mut self.changed) {
            return Vec::new();
        }
        let open = self.checked_documents();
        let nearby_roots = self.nearby_roots(&open);
        let roots: BTreeSet<_> = self.choose_roots(&nearby_roots).into_values().collect();
        // A root that was not chosen is kept too, since the next choice needs its analysis again.
        self.projects.retain(|root, _| nearby_roots.values().any(|nearby_root| nearby_root == root));
        let mut files: BTreeMap<_, _> = self.published.drain(..).chain(open).map(|path| (path, Vec::new())).collect();
        for root in roots {
            let Some(mut project) = self.projects.remove(&root) else { continue };
            let check = || diagnostics::check(&|location| self.link(location), &project.analysis, &root);
            let found = project.diagnostics.get_or_insert_with(check);
            for (path, diagnostic) in found.iter() {
                let list = files.entry(path.clone()).or_default();
                list.extend((!list.contains(diagnostic)).then(|| diagnostic.clone()));
            }
            self.projects.insert(root, project);
        }
        self.published = files.iter().filter(|(_, list)| !list.is_empty()).map(|(path, _)| path.clone()).collect();
        let version = |path: &Path| self.documents.get(path).map(|document| document.version);
        let update =
            |(path, list): (PathBuf, _)| Some(PublishDiagnosticsParams::new(self.uri(&path)?, list, version(&path)));
        files.into_iter().filter_map(update).collect()
    }
}

/// One open document within the analysis of its root.
pub(crate) struct View<'a> {
    pub workspace: &'a Workspace,
    pub analysis: &'a Analysis,
    name: &'a str,
    path: PathBuf,
}

impl<'a> View<'a> {
    pub(crate) fn sources(&self) -> &'a Sources {
        self.analysis.records.sources()
    }

    /// The document's text as the evaluator sees it.
    pub(crate) fn text(&self) -> String {
        self.workspace.buffers.0[&self.path].trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
    }

    pub(crate) fn holds(&self, location: Location<'_>) -> bool {
        location.file() == self.name
    }

    /// Whether a cursor at `offset` of this document is within `location` or at its end.
    pub(crate) fn touches(&self, location: Location<'_>, offset: usize) -> bool {
        (location.range().start..=location.range().end).contains(&offset) && self.holds(location)
    }

    /// The name under the cursor, and that name in its definition.
    pub(crate) fn name_at(&self, offset: usize) -> Option<(Span, Span)> {
        let index = &self.analysis.index;
        let uses = index.references.iter().map(|(&used, &defined)| (used, defined));
        let names = uses.chain(index.definitions.iter().map(|definition| (definition.name, definition.name)));
        let touched = names.filter(|&(name, _)| self.touches(self.sources().location(name), offset));
        touched.min_by_key(|&(name, defined)| (self.sources().text(name).len(), name == defined, name))
    }
}
