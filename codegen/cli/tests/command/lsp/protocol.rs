//! Unusual and malformed headers, messages and URIs.

use lsp_server::{ErrorCode, Request};
use serde_json::{Value, json};

use super::editor::{Editor, each};

fn with_header(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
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
fn raw_characters_in_a_uri_are_accepted() {
    let folders = [("a b", "a%20b"), ("a[1]", "a%5B1%5D"), ("é", "%C3%A9"), ("50%", "50%25"), ("{a|b}", "%7Ba%7Cb%7D")];
    for (raw, encoded) in folders {
        let mut editor = Editor::new(&[(&format!("{raw}/Part.td"), "class Part;")]);
        let raw_uri = |name: &str| editor.uri(name).replace("%20", " ");
        let document = json!({"uri": raw_uri(&format!("{raw}/Root.td"))});
        editor.edit_at(document["uri"].as_str().unwrap(), "include \"Part.td\"\ndef : Part;\ndef : Missing;");
        assert_eq!(editor.next_messages(&format!("{encoded}/Root.td")), ["no class is named `Missing`"]);

        let place = json!({"textDocument": document, "position": {"line": 1, "character": 7}});
        assert_eq!(editor.request("textDocument/definition", place)["uri"], editor.uri(&format!("{encoded}/Part.td")));
        editor.quit();
    }
}

#[test]
fn raw_characters_in_the_uri_of_a_workspace_folder_are_accepted() {
    let mut editor =
        Editor::with_options(&[("é/Part.td", "")], |editor| json!({"capabilities": {}, "rootUri": editor.uri("é")}));
    assert_eq!(editor.write_at("untitled:1", "include \"Part.td\""), [Value::Null; 0]);
    editor.quit();
}

#[test]
fn an_ignored_notification_is_logged() {
    let mut editor = Editor::new(&[]);
    for (uri, reason) in [
        ("Root.td", "`Root.td` names no local file"),
        ("no scheme.td", "the parameters do not have the form that the protocol defines"),
    ] {
        editor.edit_at(uri, "");
        let logged = editor.receive(|message| message["method"] == "window/logMessage");
        assert_eq!(logged["params"]["message"], format!("ignored `textDocument/didOpen`: {reason}"));
    }
    editor.quit();
}

#[test]
fn a_malformed_message_gets_a_plain_error_and_the_server_goes_on() {
    use ErrorCode::{InvalidParams, InvalidRequest, ParseError};
    let bad_id = "the id of a request must be a string or a signed 32-bit integer";
    let bad_method = "a message must have a `method` that is a string";
    let bad_parameters = "the parameters do not have the form that the protocol defines";
    let no_document = "the parameters lack the field `textDocument`";
    let cases: [(&[u8], Value, ErrorCode, &str); _] = [
        (b"{oops", Value::Null, ParseError, "the message is not valid JSON: key must be a string at line 1 column 2"),
        (b"\xff", Value::Null, ParseError, "the message is not UTF-8 text"),
        (b"[]", Value::Null, InvalidRequest, "a message must be a JSON object"),
        (br#"{"id": 7}"#, json!(7), InvalidRequest, bad_method),
        (br#"{"id": "a", "method": 5}"#, json!("a"), InvalidRequest, bad_method),
        (br#"{"id": 1.5, "method": "shutdown"}"#, json!(1.5), InvalidRequest, bad_id),
        (br#"{"id": 4294967296, "method": "shutdown"}"#, json!(1_u64 << 32), InvalidRequest, bad_id),
        (br#"{"id": null, "method": "shutdown"}"#, Value::Null, InvalidRequest, bad_id),
        (br#"{"id": [], "method": "shutdown"}"#, Value::Null, InvalidRequest, bad_id),
        (br#"{"id": 7, "method": "textDocument/hover"}"#, json!(7), InvalidParams, bad_parameters),
        (br#"{"id": 7, "method": "textDocument/hover", "params": {}}"#, json!(7), InvalidParams, no_document),
    ];
    let mut editor = Editor::new(&[]);
    for (body, id, code, message) in cases {
        editor.send_bytes(&with_header(body));
        let expected = json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": message}});
        assert_eq!(editor.receive(|_| true), expected);
    }
    editor.quit();
}

#[test]
fn a_response_gets_no_reply() {
    let mut editor = Editor::new(&[]);
    editor.send_bytes(&with_header(br#"{"id": null, "error": {"code": -32700, "message": ""}}"#));
    editor.send(Request::new(2.into(), "shutdown".to_owned(), Value::Null).into());
    assert_eq!(editor.receive(|_| true)["id"], 2);
    editor.exit();
}

#[test]
fn a_request_after_shutdown_is_refused() {
    let mut editor = Editor::new(&[]);
    editor.request("shutdown", Value::Null);
    editor.send(Request::new(2.into(), "textDocument/hover".to_owned(), Value::Null).into());
    assert_eq!(editor.receive(|message| message["id"] == 2)["error"]["code"], ErrorCode::InvalidRequest as i32);
    editor.exit();
}

#[test]
fn loosely_written_headers_are_accepted() {
    let body = r#"{"id": 2, "method": "unknown"}"#;
    let mut editor = Editor::new(&[]);
    for head in
        ["content-length:#\r\n\r\n", "Content-Length: #\n\n", "\r\nContent-Type: a\r\nContent-Length: #\r\n\r\n"]
    {
        editor.send_bytes((head.replace('#', &body.len().to_string()) + body).as_bytes());
        assert_eq!(editor.receive(|_| true)["id"], 2, "{head}");
    }
    editor.quit();
}

#[test]
fn broken_framing_ends_the_server_with_the_cause() {
    let long_line = "a".repeat(2000);
    for (start, cause) in [
        ("Content-Length: 99999999999999999\r\n\r\n", "the Content-Length 99999999999999999 is over the limit"),
        ("Content-Length: 999999999999999999999999\r\n\r\n", "is over the limit of 256 MiB"),
        ("Content-Length: x\r\n\r\n{}", "the Content-Length `x` is not a number of bytes"),
        ("Content-Type: a\r\n\r\n{}", "a message has no Content-Length header"),
        ("Content-Length: 1\r\n\r\n{}", "found `}Content-Length: 30`; the Content-Length of the previous message"),
        ("Content-Length: 4\r\n\r\n{}", "no Content-Length header; the Content-Length of the previous message"),
        ("Content-Length: 99\r\n\r\n", "the input ended after 52 of the 99 bytes of a message"),
        (&long_line, "a header is longer than 1024 bytes"),
    ] {
        let input = [start.as_bytes(), &with_header(br#"{"id": 2, "method": "unknown"}"#)].concat();
        let (status, replies, said) = crate::run(&mut crate::tdgen(&["lsp"]), &input);
        assert!(status != 0 && said.contains(cause), "{start}: {said}");
        assert!(replies.matches("jsonrpc").count() <= 1, "{start}: {replies}");
    }
}

#[test]
fn a_huge_length_ends_the_server_while_its_input_is_open() {
    let mut editor = Editor::new(&[]);
    editor.send_bytes(b"Content-Length: 300000000\r\n\r\n");
    editor.expect_failure();
}
