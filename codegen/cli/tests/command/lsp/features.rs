//! Diagnostics, navigation, hover and completion.

use std::fs;

use serde_json::{Value, json};

use super::editor::{Editor, each};

const ROOT: &str =
    "// A unit of work.\nclass Rule<int cost> { int Cost = cost; int Twice = !mul(Cost, 2); }\ninclude \"Part.td\"\n";
const PART: &str = "/* 🦀 */ def Add : Rule<3>;\nmulticlass Pair { def _a : Rule<1> { let Cost = Add.Twice; } }\n";

#[test]
fn a_fragment_is_read_through_its_root() {
    let mut editor = Editor::new(&[("Root.td", ROOT), ("Part.td", "")]);
    assert_eq!(editor.write("Part.td", PART), [Value::Null; 0]);

    let class = editor.ask("definition", "Part.td", 0, 20);
    assert_eq!(
        (&class["uri"], &class["range"]["start"]),
        (&json!(editor.uri("Root.td")), &json!({"line": 1, "character": 6}))
    );
    assert_eq!(editor.ask("definition", "Part.td", 1, 42)["range"]["start"], json!({"line": 1, "character": 27}));
    let uses = editor.ask("references", "Part.td", 0, 20);
    assert_eq!([&uses[0]["range"]["start"]["character"], &uses[1]["range"]["start"]["line"]], [19, 1]);
    assert!(editor.ask("hover", "Part.td", 1, 49)["contents"]["value"].as_str().unwrap().contains("int Twice = 6;"));
    assert!(editor.ask("hover", "Part.td", 0, 20)["contents"]["value"].as_str().unwrap().contains("A unit of work."));
    let outline = editor.ask("documentSymbol", "Part.td", 0, 0);
    assert_eq!([each(&outline, "name"), each(&outline[1]["children"], "name")], [vec!["Add", "Pair"], vec!["_a"]]);

    let found = editor.write("Part.td", "def Add : Rule<3> { let Cots = 1; }");
    assert_eq!(found[0]["message"], "`Add` has no field `Cots`\ndid you mean `Cost`?");
    editor.quit();
}

#[test]
fn half_typed_text_is_completed() {
    let mut editor = Editor::new(&[("Root.td", ROOT), ("Part.td", "")]);
    for (typed, offered) in
        [("def A : Ru", "Rule"), ("def A : Rule<1> { let Tw", "Twice"), ("defvar x = !lists", "listsplat")]
    {
        assert_eq!(editor.write("Part.td", typed).len(), 1);
        assert_eq!(each(&editor.ask("completion", "Part.td", 0, typed.len())["items"], "label")[0], offered);
    }
    for (end, _) in PART.char_indices() {
        editor.write("Part.td", &PART[..end]);
        ["hover", "completion", "references", "documentSymbol"]
            .iter()
            .for_each(|method| _ = editor.ask(method, "Part.td", 1, end / 2));
    }
    editor.quit();
}

#[test]
fn a_target_gets_the_diagnostics_of_check() {
    let mut editor = Editor::new(&[]);
    let head = "include \"tdgen/Target.td\"\ndef A : Feature<\"a\">; def B : Feature<\"b\", \"\", [A]>;\ndef C : Feature<\"c\", \"\", [B]>;\n";
    let wrong = format!("{head}def : Lowering<(add i8:$x, i8:$y), (xor $x, $y)>;");
    let found = editor.write("New.td", &wrong);
    assert_eq!((&found[0]["range"]["start"]["line"], &found[0]["severity"]), (&json!(3), &json!(1)));

    let saved = editor.folder.path().join("Saved.td");
    fs::write(&saved, wrong).unwrap();
    let (_, _, said) = crate::run(crate::tdgen(&["check"]).arg(saved), b"");
    assert!(said.contains(found[0]["message"].as_str().unwrap().lines().next().unwrap()), "{said}");

    assert_eq!(editor.write("New.td", head), [Value::Null; 0]);
    assert!(editor.ask("hover", "New.td", 2, 4)["contents"]["value"].as_str().unwrap().starts_with("Implies `a`, `b`"));
    let prelude = editor.ask("definition", "New.td", 2, 10);
    assert!(
        fs::read_to_string(&prelude["uri"].as_str().unwrap()["file://".len()..]).unwrap().contains("class Feature<")
    );
    editor.quit();
}
