use std::fs;

use tdgen_dsl::Loader;
use tempfile::TempDir;

use crate::{json, load};

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::with_prefix("día de ").unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }
    folder
}

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let clean = "#ifndef G\n// größe\ndef A { code C = [{a\nb}]; string S = \"µ→\"; }\n#endif\n";
    for saved in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.trim_end().to_owned(),
    ] {
        let folder = folder(&[("test.td", saved.as_bytes())]);
        assert_eq!(json(&Loader::new().load(folder.path().join("test.td")).unwrap()), json(&load(clean)));
    }
}

#[test]
fn an_error_names_the_file_that_is_not_utf8_and_who_included_it() {
    let folder = folder(&[("a.td", b"include \"b.td\""), ("b.td", b"\ninclude \"c.td\""), ("c.td", b"\n// \xe9\n")]);
    let said = Loader::new().load(folder.path().join("a.td")).unwrap_err().to_string();
    for part in ["c.td` is not UTF-8", "c.td:2", "b.td:2:9", "included from"] {
        assert!(said.contains(part), "{part} is not in\n{said}");
    }
}

#[test]
fn includes_are_found_in_directories_then_beside_the_includer() {
    let folder = folder(&[
        ("src/main.td", b"include \"x.td\"\ninclude \"kit/Kit.td\"\ndef A { list<int> L = [X, include \"y.td\", K]; }"),
        ("src/x.td", b"defvar X = 0;"),
        ("lib/x.td", b"defvar X = 1;"),
        ("src/y.td", b"#ifdef TWO\n2\n#endif"),
    ]);
    let bundled = |name: &str| match name {
        "kit/Kit.td" => Some("include \"Part.td\""),
        "kit/Part.td" => Some("defvar K = 3;"),
        _ => None,
    };
    let loader = Loader::new().include_dir(folder.path().join("lib")).define("TWO").bundled(bundled);
    let records = loader.load(folder.path().join("src/main.td")).unwrap();
    assert_eq!(records.def("A").unwrap().get("L"), Ok(vec![1, 2, 3]));
    assert_eq!(records.sources().paths().count(), 3);
}

#[test]
fn only_an_unguarded_cycle_is_an_error() {
    let folder =
        folder(&[("a.td", b"#ifndef A\n#define A\ninclude \"a.td\"\ndef X;\n#endif"), ("b.td", b"include \"./b.td\"")]);
    assert_eq!(Loader::new().load(folder.path().join("a.td")).unwrap().defs().len(), 1);
    assert!(Loader::new().load(folder.path().join("b.td")).unwrap_err().to_string().contains("include cycle"));
}
