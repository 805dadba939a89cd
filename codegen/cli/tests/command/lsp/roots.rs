//! Which root a fragment is read through.

use serde_json::Value;

use super::editor::Editor;

const FRAGMENT: &str = "def R : Register;";
const NO_CLASS: &str = "no class is named `Register`";
/// Neither is found by a search from the fragment, for a root at `src/T.td`.
const DISTANT_FRAGMENTS: [&str; 2] = ["td/R.td", "src/a/b/c/R.td"];

fn root_including(name: &str) -> String {
    format!("class Register;\ninclude \"{name}\"\n")
}

#[test]
fn an_open_root_is_used_wherever_it_is() {
    for fragment in DISTANT_FRAGMENTS {
        let mut editor = Editor::new(&[("Cargo.toml", ""), ("src/T.td", ""), (fragment, FRAGMENT)]);
        editor.write("src/T.td", &root_including(fragment));
        assert_eq!(editor.write(fragment, FRAGMENT), [Value::Null; 0], "{fragment}");
        assert_eq!(editor.ask("definition", fragment, 0, 10)["uri"], editor.uri("src/T.td"));
        editor.quit();
    }
}

#[test]
fn a_fragment_is_checked_again_when_its_root_opens_or_changes() {
    for fragment in DISTANT_FRAGMENTS {
        let root = root_including(fragment);
        let mut editor = Editor::new(&[("Cargo.toml", ""), ("src/T.td", &root), (fragment, FRAGMENT)]);
        assert_eq!(editor.write_and_watch(fragment, FRAGMENT, fragment), [NO_CLASS]);
        assert_eq!(editor.write_and_watch("src/T.td", &root, fragment), [""; 0], "{fragment}");
        assert_eq!(editor.write_and_watch("src/T.td", "class Register;", fragment), [NO_CLASS]);
        assert_eq!(editor.write_and_watch("src/T.td", &root, fragment), [""; 0], "{fragment}");
        editor.quit();
    }
}

#[test]
fn a_fragment_between_the_root_and_the_file_is_not_taken_for_the_root() {
    let middle = "include \"td/R.td\"";
    let mut editor = Editor::new(&[("Cargo.toml", ""), ("src/T.td", ""), ("td/All.td", middle), ("td/R.td", FRAGMENT)]);
    editor.write("src/T.td", &root_including("td/All.td"));
    assert_eq!(editor.write("td/R.td", FRAGMENT), [Value::Null; 0]);
    assert_eq!(editor.write_and_watch("td/All.td", middle, "td/R.td"), [""; 0]);
    editor.quit();
}

#[test]
fn an_open_root_comes_before_a_nearby_root() {
    let root = root_including("R.td");
    let mut editor = Editor::new(&[("A.td", "include \"R.td\""), ("B.td", &root), ("R.td", FRAGMENT)]);
    assert_eq!(editor.write_and_watch("R.td", FRAGMENT, "R.td"), [NO_CLASS]);
    assert_eq!(editor.write_and_watch("B.td", &root, "R.td"), [""; 0]);
    assert_eq!(editor.close_and_watch("B.td", "R.td"), [NO_CLASS]);
    editor.quit();
}

#[test]
fn the_root_of_another_open_fragment_is_used() {
    let root = root_including("td/R.td") + "include \"Near.td\"";
    let mut editor =
        Editor::new(&[("Cargo.toml", ""), ("src/T.td", &root), ("src/Near.td", ""), ("td/R.td", FRAGMENT)]);
    editor.write("src/Near.td", "");
    assert_eq!(editor.write("td/R.td", FRAGMENT), [Value::Null; 0]);
    editor.quit();
}

#[test]
fn files_that_include_each_other_still_get_their_error() {
    let (first, second) = ("include \"B.td\"", "include \"A.td\"");
    let mut editor = Editor::new(&[("A.td", first), ("B.td", second)]);
    editor.write("A.td", first);
    assert!(!editor.write("B.td", second).is_empty());
    editor.quit();
}
