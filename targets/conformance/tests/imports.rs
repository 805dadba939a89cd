//! Imports run one way: no file depends on itself by way of other files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// The names from a crate's root down to a module or an item.
type ItemPath = Vec<String>;

/// One source file.
#[derive(Default)]
struct Module {
    /// Each name that a `use` brings in, with the path that it stands for.
    imports: BTreeMap<String, ItemPath>,
    /// The paths that its code mentions. A re-export is no dependency, so it is not among them.
    mentions: BTreeSet<ItemPath>,
    /// The paths of one name in its code. Such a name may be an import or a variable, but never a module.
    bare_names: BTreeSet<String>,
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut prefix: ItemPath, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(path) => {
                prefix.push(path.ident.to_string());
                return self.add_use(&path.tree, prefix, is_reexport);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(tree, prefix.clone(), is_reexport));
            }
            UseTree::Glob(_) => return self.mentions.extend((!is_reexport).then_some(prefix)),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        prefix.extend((name != "self").then(|| name.to_string()));
        self.imports.insert(alias.unwrap_or_else(|| prefix[prefix.len() - 1].clone()), prefix.clone());
        self.mentions.extend((!is_reexport).then_some(prefix));
    }
}

impl<'ast> Visit<'ast> for Module {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Use(item) => self.add_use(&item.tree, Vec::new(), !matches!(item.vis, syn::Visibility::Inherited)),
            Item::Mod(module) if module.ident == "tests" => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        let mut names: ItemPath = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
        if names.len() == 1 {
            self.bare_names.extend(names.pop());
        } else {
            self.mentions.insert(names);
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &'ast syn::Visibility) {}
}

struct Crate(BTreeMap<ItemPath, Module>);

impl Crate {
    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().display().to_string();
            let own = [parent, std::slice::from_ref(&name)].concat();
            if path.is_dir() {
                self.read(&path, &own);
            } else if path.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
                let mut module = Module::default();
                module.visit_file(&syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap());
                self.0.insert(if ["lib", "main", "mod"].contains(&&*name) { parent.to_vec() } else { own }, module);
            }
        }
    }

    /// The file that defines what `path` names in `module`. A name from another crate gives `module` itself.
    fn definer(&self, module: &[String], path: &[String]) -> ItemPath {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0.get(module).and_then(|file| file.imports.get(first))) {
            ("crate", _) => self.definer(&[], rest),
            ("super", _) => self.definer(&module[..module.len() - 1], rest),
            ("self", _) => self.definer(module, rest),
            _ if self.0.contains_key(&child) => self.definer(&child, rest),
            (_, Some(imported)) if imported[0] != *first => self.definer(module, &[imported, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// Each set of files that depend on one another.
    fn circles(&self) -> BTreeSet<Vec<String>> {
        let direct = |module: &ItemPath| {
            let Module { imports, mentions, bare_names } = &self.0[module];
            let imported = bare_names.iter().filter_map(|name| imports.get(name));
            mentions.iter().chain(imported).map(|path| self.definer(module, path)).collect()
        };
        let direct: BTreeMap<_, BTreeSet<_>> = self.0.keys().map(|module| (module, direct(module))).collect();
        let reached = |start: &ItemPath| {
            let (mut seen, mut pending) = (BTreeSet::new(), vec![start.clone()]);
            while let Some(module) = pending.pop() {
                pending.extend(direct[&module].iter().filter(|&next| seen.insert(next.clone())).cloned());
            }
            seen
        };
        let reach: BTreeMap<_, _> = self.0.keys().map(|module| (module, reached(module))).collect();
        let circle = |module: &ItemPath| {
            let members = reach[module].iter().filter(|&other| reach[other].contains(module));
            members.map(|member| format!("::{}", member.join("::"))).collect::<Vec<_>>()
        };
        self.0.keys().map(circle).filter(|members| members.len() > 1).collect()
    }
}

fn circles(sources: &Path) -> BTreeSet<Vec<String>> {
    let mut files = Crate(BTreeMap::new());
    files.read(sources, &[]);
    files.circles()
}

#[test]
fn these_crates_have_no_import_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../codegen");
    let sources = ["runtime", "model", "build", "macros", "cli", "lsp"].map(|name| root.join(name).join("src"));
    let described = |sources: &PathBuf| {
        let name = sources.strip_prefix(&root).unwrap().display().to_string();
        circles(sources).into_iter().map(move |circle| format!("{name}: {}", circle.join(" ")))
    };
    let found: Vec<_> = sources.iter().flat_map(described).collect();
    assert!(found.is_empty(), "these files import one another:\n{}", found.join("\n"));
}

#[test]
fn a_circle_is_found_through_a_reexport() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A(super::b::B);"),
        ("b.rs", "use crate::A; pub struct B(Box<A>);"),
        ("c.rs", "use crate::{A, b};"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    assert_eq!(circles(folder.path()), BTreeSet::from([vec!["::a".to_owned(), "::b".to_owned()]]));
}
