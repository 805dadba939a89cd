//! An editor with a temporary folder and a server of its own.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A server that stays silent fails its test after this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Editor {
    server: Child,
    replies: Receiver<Value>,
    pub folder: TempDir,
    version: i32,
    open_uris: BTreeSet<String>,
}

impl Editor {
    pub(super) fn new(files: &[(&str, &str)]) -> Self {
        Self::with_options(files, |_| json!({"capabilities": {}}))
    }

    pub(super) fn with_options(files: &[(&str, &str)], options: fn(&Self) -> Value) -> Self {
        let folder = TempDir::with_prefix("my files").unwrap();
        for (path, text) in files.iter().map(|(name, text)| (folder.path().join(name), text)) {
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
        let mut command = crate::tdgen(&["lsp"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Text printed from here is shown only if the test fails.
        let errors = BufReader::new(server.stderr.take().unwrap());
        thread::spawn(move || errors.lines().map_while(Result::ok).for_each(|line| eprintln!("{line}")));
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || {
            std::iter::from_fn(|| read_message(&mut output)).try_for_each(|reply| sender.send(reply))
        });
        let mut editor = Self { server, replies, folder, version: 0, open_uris: BTreeSet::new() };
        editor.request("initialize", options(&editor));
        editor.notify("initialized", json!({}));
        editor
    }

    pub(super) fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path().canonicalize().unwrap().join(name).display()).replace(' ', "%20")
    }

    pub(super) fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    pub(super) fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub(super) fn notify(&mut self, method: &str, parameters: Value) {
        self.send(Notification::new(method.to_owned(), parameters).into());
    }

    pub(super) fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let next = || Some(self.replies.recv_timeout(PATIENCE).expect("the server answers"));
        std::iter::from_fn(next).find(is_wanted).unwrap()
    }

    pub(super) fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.send(Request::new(1.into(), method.to_owned(), parameters).into());
        let mut reply = self.receive(|message| message["id"] == 1);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    /// Opens or changes a file, and gives its diagnostics.
    pub(super) fn write(&mut self, name: &str, text: &str) -> Vec<Value> {
        self.write_at(&self.uri(name), text)
    }

    pub(super) fn write_at(&mut self, uri: &str, text: &str) -> Vec<Value> {
        self.edit_at(uri, text);
        let version = self.version;
        let published =
            self.receive(|message| message["params"]["uri"] == uri && message["params"]["version"] == version);
        published["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Opens or changes a file, and does not wait for the server.
    pub(super) fn edit_at(&mut self, uri: &str, text: &str) {
        self.version += 1;
        let document = json!({"uri": uri, "languageId": "tablegen", "version": self.version, "text": text});
        let is_new = self.open_uris.insert(uri.to_owned());
        let method = if is_new { "textDocument/didOpen" } else { "textDocument/didChange" };
        self.notify(method, json!({"textDocument": document, "contentChanges": [{"text": text}]}));
    }

    /// Opens or changes one file, and gives the messages that another file then has.
    pub(super) fn write_and_watch(&mut self, written: &str, text: &str, watched: &str) -> Vec<String> {
        self.skip_earlier_messages();
        self.edit_at(&self.uri(written), text);
        self.next_messages(watched)
    }

    /// Closes one file, and gives the messages that another file then has.
    pub(super) fn close_and_watch(&mut self, closed: &str, watched: &str) -> Vec<String> {
        self.skip_earlier_messages();
        let uri = self.uri(closed);
        self.open_uris.remove(&uri);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri}}));
        self.next_messages(watched)
    }

    /// The messages of the diagnostics that are next published for a file.
    pub(super) fn next_messages(&mut self, name: &str) -> Vec<String> {
        let uri = self.uri(name);
        each(&self.receive(|message| message["params"]["uri"] == uri)["params"]["diagnostics"], "message")
    }

    /// The reply to a request comes after all that the server has begun to publish.
    fn skip_earlier_messages(&mut self) {
        self.ask("hover", "Unopened.td", 0, 0);
    }

    pub(super) fn ask(&mut self, method: &str, name: &str, line: usize, character: usize) -> Value {
        let (document, position) = (json!({"uri": self.uri(name)}), json!({"line": line, "character": character}));
        let context = json!({"includeDeclaration": false, "triggerKind": 1});
        let parameters = json!({"textDocument": document, "position": position, "context": context});
        self.request(&format!("textDocument/{method}"), parameters)
    }

    pub(super) fn quit(mut self) {
        self.request("shutdown", Value::Null);
        self.exit();
    }

    pub(super) fn expect_failure(mut self) {
        assert_eq!(self.replies.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
        assert!(self.server.wait().unwrap().code().is_some_and(|code| code != 0));
    }

    pub(super) fn exit(mut self) {
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

pub(super) fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

/// Reads plain JSON, since a `Message` cannot hold the id of every error reply.
fn read_message(output: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") {
        if output.read_line(&mut head).unwrap() == 0 {
            return None;
        }
    }
    let length = head.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
    Some(serde_json::from_reader(output.take(length)).unwrap())
}
