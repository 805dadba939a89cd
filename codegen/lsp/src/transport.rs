//! Messages over standard input and output. One that is malformed gets an error reply, and the server goes on.

use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{ErrorCode, Message};
use serde_json::json;

pub(crate) struct Transport {
    incoming: Receiver<io::Result<Message>>,
    /// What has arrived, and has not been taken yet.
    waiting: Option<io::Result<Message>>,
}

impl Transport {
    pub(crate) fn stdio() -> Self {
        let (sender, incoming) = mpsc::channel();
        thread::spawn(move || {
            let mut input = io::stdin().lock();
            std::iter::from_fn(|| Message::read(&mut input).transpose()).try_for_each(|it| sender.send(it))
        });
        Self { incoming, waiting: None }
    }

    /// The next well-formed message, until the input ends.
    pub(crate) fn receive(&mut self) -> io::Result<Option<Message>> {
        loop {
            match self.waiting.take().or_else(|| self.incoming.recv().ok()).transpose() {
                Err(error) if error.kind() == ErrorKind::InvalidData => self.refuse(&error)?,
                received => return received,
            }
        }
    }

    /// Whether no further message has arrived yet.
    pub(crate) fn is_idle(&mut self) -> bool {
        self.waiting = self.waiting.take().or_else(|| self.incoming.try_recv().ok());
        !matches!(self.waiting, Some(Ok(_)))
    }

    pub(crate) fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut io::stdout().lock())
    }

    /// The reply has `null` for its id, which a `Message` cannot hold.
    fn refuse(&self, error: &io::Error) -> io::Result<()> {
        let error = json!({"code": ErrorCode::ParseError as i32, "message": error.to_string()});
        let (reply, mut output) =
            (json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string(), io::stdout().lock());
        write!(output, "Content-Length: {}\r\n\r\n{reply}", reply.len()).and_then(|()| output.flush())
    }
}
