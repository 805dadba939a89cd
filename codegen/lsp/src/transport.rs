//! Messages over standard input and output.
//!
//! A malformed body gets an error reply, and the server goes on. A malformed header is an error that ends the input.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use lsp_server::Message;

use crate::decoding::{self, Incoming, Refusal};
use crate::framing;

enum Arrival {
    Message(Incoming),
    Malformed(Refusal),
    Failure(io::Error),
}

pub(crate) struct Transport {
    arrivals: Receiver<Arrival>,
    /// What has arrived, and has not been taken yet.
    waiting: Option<Arrival>,
}

impl Transport {
    pub(crate) fn stdio() -> Self {
        let (sender, arrivals) = mpsc::channel();
        thread::spawn(move || {
            if let Err(error) = forward_input(&sender) {
                _ = sender.send(Arrival::Failure(error));
            }
        });
        Self { arrivals, waiting: None }
    }

    /// The next well-formed message, until the input ends.
    pub(crate) fn receive(&mut self) -> io::Result<Option<Incoming>> {
        while let Some(arrival) = self.waiting.take().or_else(|| self.arrivals.recv().ok()) {
            match arrival {
                Arrival::Message(message) => return Ok(Some(message)),
                Arrival::Malformed(refusal) => {
                    framing::write_body(&mut io::stdout().lock(), &refusal.to_json().to_string())?;
                }
                Arrival::Failure(error) => return Err(error),
            }
        }
        Ok(None)
    }

    /// Whether no further message has arrived yet.
    pub(crate) fn is_idle(&mut self) -> bool {
        self.waiting = self.waiting.take().or_else(|| self.arrivals.try_recv().ok());
        !matches!(self.waiting, Some(Arrival::Message(_)))
    }

    pub(crate) fn send(&self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut io::stdout().lock())
    }
}

fn forward_input(sender: &Sender<Arrival>) -> io::Result<()> {
    let mut input = io::stdin().lock();
    while let Some(body) = framing::read_body(&mut input)? {
        let arrival = match decoding::decode(&body) {
            Ok(Some(message)) => Arrival::Message(message),
            Ok(None) => continue,
            Err(refusal) => Arrival::Malformed(refusal),
        };
        if sender.send(arrival).is_err() {
            break;
        }
    }
    Ok(())
}
