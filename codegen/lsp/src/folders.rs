//! Where a document's included files are looked for.

use std::path::{Path, PathBuf};

use lsp_types::{WorkspaceFolder, WorkspaceFoldersChangeEvent};
use serde_json::Value;
use tdgen_build::pipeline::Search;
use tdgen_dsl::Loader;

use crate::uris::path_of;

pub(crate) struct Folders {
    /// What the command line gave, and the editor's definitions.
    search: Search,
    /// The editor's include directories, which are relative to each of its folders.
    include_dirs: Vec<PathBuf>,
    open: Vec<PathBuf>,
}

impl Folders {
    /// Takes the folders and options from the parameters of `initialize`.
    pub(crate) fn new(mut search: Search, parameters: &Value) -> Self {
        let option = |name: &str| {
            parameters["initializationOptions"][name].as_array().into_iter().flatten().filter_map(Value::as_str)
        };
        search.defines.extend(option("defines").map(str::to_owned));
        let uris: Vec<_> = match parameters["workspaceFolders"].as_array().filter(|all| !all.is_empty()) {
            Some(folders) => folders.iter().map(|folder| &folder["uri"]).collect(),
            None => vec![&parameters["rootUri"]],
        };
        let open = uris.into_iter().filter_map(|uri| path_of(&uri.as_str()?.parse().ok()?)).collect();
        Self { search, include_dirs: option("includeDirs").map(PathBuf::from).collect(), open }
    }

    pub(crate) fn change(&mut self, event: &WorkspaceFoldersChangeEvent) {
        let paths = |folders: &[WorkspaceFolder]| Vec::from_iter(folders.iter().filter_map(|it| path_of(&it.uri)));
        let removed = paths(&event.removed);
        self.open.retain(|folder| !removed.contains(folder));
        self.open.extend(paths(&event.added));
    }

    /// The directories to look in for a file's includes, in order.
    ///
    /// A build looks in the file's package first. The last is the server's own working directory.
    pub(crate) fn directories(&self, file: &Path) -> Vec<PathBuf> {
        let package = file.ancestors().skip(1).find(|folder| folder.join("Cargo.toml").is_file());
        let mut folders: Vec<_> = self.open.iter().map(PathBuf::as_path).collect();
        folders.sort_by_key(|folder| !file.starts_with(folder));
        folders.push(Path::new(""));
        let of_editor = folders.iter().flat_map(|folder| self.include_dirs.iter().map(|it| folder.join(it)));
        let named = self.search.include_dirs.iter().cloned().chain(of_editor);
        let beside = file.parent().map(Path::to_owned);
        package
            .map(Path::to_owned)
            .into_iter()
            .chain(named)
            .chain(beside)
            .chain(folders.iter().map(PathBuf::from))
            .collect()
    }

    pub(crate) fn loader(&self, root: &Path) -> Loader {
        let search = Search { include_dirs: self.directories(root), ..self.search.clone() };
        search.loader().working_dir(&search.include_dirs[0])
    }
}
