use std::fs;

use crate::{run, stdout, tdgen};

#[test]
fn a_new_crate_has_a_sound_description_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = |file: &str| folder.path().join("my chip").join(file).display().to_string();
    stdout(&["new", &path(""), "--git", "ssh://git@host/\"a\"@b"]);
    assert_eq!(stdout(&["check", &path("Chip.td")]), "");
    let manifest = fs::read_to_string(path("Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"tdgen = { git = "ssh://git@host/\"a\"@b" }"#), "{manifest}");

    let (status, _, stderr) = run(&mut tdgen(&["new", &path("")]), b"");
    assert!(status == 1 && stderr.contains("not empty"), "{stderr}");
    assert_eq!(fs::read_to_string(path("Cargo.toml")).unwrap(), manifest);
}

#[test]
fn a_wrong_checkout_makes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, stderr) = run(tdgen(&["new", "chip", "--path", "."]).current_dir(&folder), b"");
    assert!(status == 1 && stderr.contains("as a checkout of tdgen"), "{stderr}");
    assert!(!folder.path().join("chip").exists());
}
