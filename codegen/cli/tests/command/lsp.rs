//! Drives `tdgen lsp` over its real protocol.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    folder: TempDir,
    version: i32,
}

impl Editor {
    fn new(files: &[(&str, &str)]) -> Self {
        Self::with_options(files, |_| json!({"capabilities": {}}))
    }

    fn with_options(files: &[(&str, &str)], options: fn(&Self) -> Value) -> Self {
        let folder = TempDir::with_prefix("my files").unwrap();
        for (path, text) in files.iter().map(|(name, text)| (folder.path().join(name), text)) {
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
        let mut server = crate::tdgen(&["lsp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Self { replies: BufReader::new(server.stdout.take().unwrap()), server, folder, version: 0 };
        editor.request("initialize", options(&editor));
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path().canonicalize().unwrap().join(name).display()).replace(' ', "%20")
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters).into());
    }

    fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let next = || Some(json!(Message::read(&mut self.replies).unwrap().expect("the server is alive")));
        std::iter::from_fn(next).find(is_wanted).unwrap()
    }

    fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), parameters).into());
        let mut reply = self.receive(|message| message["id"] == 1);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    /// Opens or changes a file, and gives its diagnostics.
    fn write(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.write_at(&self.uri(name), text)
    }

    fn write_at(&mut self, uri: &str, text: &str) -> Vec<Value> {
        self.version += 1;
        let version = self.version;
        let document = json!({"uri": uri, "languageId": "tablegen", "version": version, "text": text});
        let method = if version == 1 { "textDocument/didOpen" } else { "textDocument/didChange" };
        self.notify(method, json!({"textDocument": document, "contentChanges": [{"text": text}]}));
        let published =
            self.receive(|message| message["params"]["uri"] == uri && message["params"]["version"] == version);
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    fn ask(&mut self, method: &str, name: &str, line: usize, character: usize) -> Value {
        let (document, position) = (json!({"uri": self.uri(name)}), json!({"line": line, "character": character}));
        let parameters = json!({"textDocument": document, "position": position, "context": {"includeDeclaration": false, "triggerKind": 1}});
        self.request(&format!("textDocument/{method}"), parameters)
    }

    fn quit(mut self) {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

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
fn every_form_of_uri_is_checked() {
    let mut editor = Editor::new(&[("Part.td", "def A;")]);
    for start in ["file:", "file://localhost"] {
        let uri = editor.uri("Root.td").replace("file://", start);
        let found = editor.write_at(&uri, "include \"Part.td\"\ndefvar a = A;\ndef : Missing;");
        assert_eq!(each(&found.into(), "message"), ["no class is named `Missing`"], "{uri}");
    }
    let found = editor.write_at("untitled:Untitled-1", "include \"tdgen/Target.td\"\ndef : Missing;");
    assert_eq!(each(&found.into(), "message"), ["no class is named `Missing`"]);
    editor.quit();
}

#[test]
fn a_broken_message_and_a_late_request_get_error_replies() {
    let mut editor = Editor::new(&[]);
    write!(editor.server.stdin.as_ref().unwrap(), "Content-Length: 5\r\n\r\n{{oops").unwrap();
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        assert_ne!(editor.replies.read_line(&mut head).unwrap(), 0, "the server has ended");
    }
    let length = head.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    let reply: Value = serde_json::from_reader(editor.replies.by_ref().take(length)).unwrap();
    assert_eq!((&reply["id"], &reply["error"]["code"]), (&Value::Null, &json!(-32700)));

    editor.request("shutdown", Value::Null);
    editor.send(Request::new(2.into(), "textDocument/hover".to_owned(), Value::Null).into());
    assert_eq!(editor.receive(|message| message["id"] == 2)["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert!(editor.server.wait().unwrap().success());
}
