//! The time from an edit to its diagnostics, beside `tdgen check` on the same file.

use std::io::BufReader;
use std::process::{Command, Stdio};
use std::time::Instant;

use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::measure::{best, tdgen};

const PASSES: usize = 7;

pub(crate) fn latency() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    println!("{:8} {:>8} {:>8} {:>6}", "target", "lsp ms", "check ms", "ratio");
    for target in tdgen_descriptions::targets() {
        for name in tdgen_descriptions::files() {
            // A copy on disk, as its maintainer edits it.
            let path = folder.path().join(target).join(name);
            std::fs::create_dir_all(path.parent().expect("a folder")).expect("room for a folder");
            std::fs::write(path, tdgen_descriptions::file(name).expect("a listed file")).expect("room for a file");
        }
        let root = folder.path().join(format!("{target}/tdgen/{target}.td"));
        let (uri, text) = (format!("file://{}", root.display()), std::fs::read_to_string(&root).expect("the copy"));
        let mut server =
            Command::new(tdgen()).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("a server");
        let (mut input, mut output) =
            (server.stdin.take().expect("a pipe"), BufReader::new(server.stdout.take().expect("a pipe")));
        let mut send = |message: Message| message.write(&mut input).expect("a listening server");
        let mut receive = || Message::read(&mut output).expect("a message").expect("a living server");
        let notice = |method: &str, parameters| Message::from(Notification::new(method.to_owned(), parameters));

        send(Request::new(0.into(), "initialize".to_owned(), json!({"capabilities": {}})).into());
        receive();
        send(notice("initialized", json!({})));
        send(notice(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": "", "version": 0, "text": text}}),
        ));
        receive();
        let (mut edit, mut check) = (f64::MAX, f64::MAX);
        for version in 1..=PASSES {
            let changes = json!([{"text": format!("{text}\ndef Edit{version};")}]);
            let start = Instant::now();
            send(notice(
                "textDocument/didChange",
                json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}),
            ));
            let Message::Notification(published) = receive() else { panic!("expected diagnostics") };
            edit = edit.min(start.elapsed().as_secs_f64());
            assert_eq!(published.params, json!({"uri": uri, "version": version, "diagnostics": []}));
            check = check.min(best(tdgen(), &["check".to_owned(), root.display().to_string()], 1).seconds);
        }
        send(Request::new(1.into(), "shutdown".to_owned(), ()).into());
        send(notice("exit", json!(null)));
        server.wait().expect("an exit");
        println!("{target:8} {:8.1} {:8.1} {:6.2}", 1e3 * edit, 1e3 * check, edit / check);
    }
}
