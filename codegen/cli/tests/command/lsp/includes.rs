//! Where included files are found, and what happens when they appear later.

use serde_json::{Value, json};

use super::editor::Editor;

#[test]
fn includes_are_found_as_a_build_of_the_package_finds_them() {
    let mut editor =
        Editor::new(&[("member/Cargo.toml", ""), ("member/td/Part.td", "def A;"), ("member/td/Root.td", "")]);
    assert_eq!(editor.write("member/td/Root.td", "include \"td/Part.td\"\ndefvar a = A;"), [Value::Null; 0]);
    editor.quit();
}

#[test]
fn include_directories_follow_the_workspace_folders() {
    let files = [("one/shared/A.td", "def A;"), ("two/shared/B.td", "def B;"), ("one/Root.td", "")];
    let mut editor = Editor::with_options(&files, |editor| {
        let folders = [json!({"uri": editor.uri("one"), "name": "one"})];
        json!({"capabilities": {}, "workspaceFolders": folders, "initializationOptions": {"includeDirs": ["shared"]}})
    });
    assert_eq!(editor.write("one/Root.td", "include \"A.td\""), [Value::Null; 0]);
    assert_eq!(editor.write("one/Root.td", "include \"B.td\"").len(), 1);

    let event = json!({"added": [{"uri": editor.uri("two"), "name": "two"}], "removed": []});
    editor.notify("workspace/didChangeWorkspaceFolders", json!({"event": event}));
    assert_eq!(editor.write("one/Root.td", "include \"B.td\""), [Value::Null; 0]);
    editor.quit();
}

#[test]
fn an_include_error_lasts_only_while_the_file_is_missing() {
    for (included, file) in [("N.td", "td/N.td"), ("new/N.td", "td/new/N.td"), ("../new/N.td", "new/N.td")] {
        let mut editor = Editor::new(&[("td/M.td", "")]);
        assert_eq!(editor.write("td/M.td", &format!("include \"{included}\"")).len(), 1);
        assert_eq!(editor.write_and_watch(file, "class N;", "td/M.td"), [""; 0], "{included}");
        assert!(editor.close_and_watch(file, "td/M.td")[0].starts_with("cannot find the included file"));
        editor.quit();
    }
}

#[test]
fn a_new_file_hides_one_that_is_later_in_the_search() {
    let mut editor = Editor::new(&[("Cargo.toml", ""), ("td/M.td", ""), ("td/N.td", "")]);
    assert_eq!(editor.write("td/M.td", "include \"N.td\"\ndef : N;").len(), 1);
    assert_eq!(editor.write_and_watch("N.td", "class N;", "td/M.td"), [""; 0]);
    editor.quit();
}

#[test]
fn a_file_that_appears_on_disk_is_found_once_the_editor_reports_it() {
    for method in ["textDocument/didSave", "workspace/didChangeWatchedFiles"] {
        let mut editor = Editor::new(&[]);
        assert_eq!(editor.write("M.td", "include \"N.td\"").len(), 1);
        std::fs::write(editor.folder.path().join("N.td"), "").unwrap();
        let uri = editor.uri("N.td");
        editor.notify(method, json!({"textDocument": {"uri": uri}, "changes": [{"uri": uri, "type": 1}]}));
        assert_eq!(editor.next_messages("M.td"), [""; 0], "{method}");
        editor.quit();
    }
}
