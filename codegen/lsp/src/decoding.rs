//! Turns the body of a message into a request or a notification, or says why it is neither.

use lsp_server::{ErrorCode, Notification, Request};
use serde_json::{Value, json};

use crate::uris::escape_uris;

pub(crate) enum Incoming {
    Request(Request),
    Notification(Notification),
}

/// The error reply to a malformed message. Its id may be one that an `lsp_server::Response` cannot hold.
pub(crate) struct Refusal {
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Refusal {
    fn unparsed(reason: String) -> Self {
        Self { id: Value::Null, code: ErrorCode::ParseError, reason }
    }

    fn invalid(id: Option<&Value>, reason: &str) -> Self {
        // JSON-RPC allows no other types of id in a reply.
        let id = id.filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
        Self { id, code: ErrorCode::InvalidRequest, reason: reason.to_owned() }
    }

    pub(crate) fn to_json(&self) -> Value {
        json!({"jsonrpc": "2.0", "id": self.id, "error": {"code": self.code as i32, "message": self.reason}})
    }
}

/// Gives `None` for a response, since the server sends no requests.
pub(crate) fn decode(body: &[u8]) -> Result<Option<Incoming>, Refusal> {
    let text = str::from_utf8(body).map_err(|_| Refusal::unparsed("the message is not UTF-8 text".to_owned()))?;
    let message = serde_json::from_str(text)
        .map_err(|error| Refusal::unparsed(format!("the message is not valid JSON: {error}")))?;
    let Value::Object(mut fields) = message else {
        return Err(Refusal::invalid(None, "a message must be a JSON object"));
    };
    let method = match fields.remove("method") {
        Some(Value::String(method)) => method,
        None if fields.contains_key("result") || fields.contains_key("error") => return Ok(None),
        _ => return Err(Refusal::invalid(fields.get("id"), "a message must have a `method` that is a string")),
    };
    let mut params = fields.remove("params").unwrap_or_default();
    escape_uris(&mut params);
    let Some(id) = fields.get("id") else { return Ok(Some(Incoming::Notification(Notification { method, params }))) };
    match serde_json::from_value(id.clone()) {
        Ok(id) => Ok(Some(Incoming::Request(Request { id, method, params }))),
        Err(_) => Err(Refusal::invalid(Some(id), "the id of a request must be a string or a signed 32-bit integer")),
    }
}

/// Says that parameters have the wrong shape.
pub(crate) fn describe_bad_parameters(error: &serde_json::Error) -> String {
    let detail = error.to_string();
    // Serde's other messages name Rust types, which mean nothing to a client.
    if let Some(field) = detail.strip_prefix("missing field ") {
        format!("the parameters lack the field {field}")
    } else {
        "the parameters do not have the form that the protocol defines".to_owned()
    }
}
