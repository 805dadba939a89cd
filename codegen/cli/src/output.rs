//! Results on standard output, and diagnostics on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use tdgen_dsl::{Diagnostic, Sources};

/// Where results go.
pub(crate) type Out = BufWriter<Stdout>;

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

/// Why a command stops early.
pub(crate) enum Failure {
    /// A fault in the input, as one line. Exit 1.
    Input(String),
    /// Faults in a description. Exit 1.
    Description(tdgen_dsl::Error),
    /// Faults that have been printed. Exit 1.
    Reported,
    /// A wrong call. Exit 2.
    Usage(String),
    /// Nothing is left to do: help was asked for and given, or the reader has gone. Exit 0.
    Done,
}

impl Failure {
    pub(crate) fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    pub(crate) fn report(self) -> ExitCode {
        match &self {
            Self::Input(message) | Self::Usage(message) => error(message),
            Self::Description(error) => diagnostics(error.sources(), error.diagnostics()),
            Self::Reported | Self::Done => {}
        }
        match self {
            Self::Done => ExitCode::SUCCESS,
            Self::Usage(_) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }
}

/// For errors on standard output. One on any other file should name that file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Done,
            _ => Self::Input(format!("cannot write to standard output: {error}")),
        }
    }
}

impl From<tdgen_dsl::Error> for Failure {
    fn from(error: tdgen_dsl::Error) -> Self {
        Self::Description(error)
    }
}

pub(crate) fn error(message: impl Display) {
    level("error", AnsiColor::BrightRed, message);
}

pub(crate) fn warning(message: impl Display) {
    level("warning", AnsiColor::Yellow, message);
}

pub(crate) fn diagnostics(sources: &Sources, diagnostics: &[Diagnostic]) {
    to_stderr(&sources.render(diagnostics, has_color()));
}

fn level(name: &str, color: AnsiColor, message: impl Display) {
    let style = if has_color() { color.on_default().bold() } else { Style::new() };
    to_stderr(&format!("{style}{name}{style:#}: {message}\n"));
}

fn has_color() -> bool {
    anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never
}

fn to_stderr(text: &str) {
    // With standard error gone there is nowhere to say so, and the exit status still tells.
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Prints a value as JSON, on one line.
pub(crate) fn json(out: &mut Out, value: &serde_json::Value) -> Result {
    Ok(writeln!(out, "{value}")?)
}

/// Prints rows as aligned columns.
pub(crate) fn table<const N: usize>(out: &mut Out, rows: impl IntoIterator<Item = [String; N]>) -> Result {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| cell.replace(char::is_control, " "))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    for row in rows {
        let padding = |cell: &str, width: usize| " ".repeat(width + 2 - cell.chars().count());
        let line: String = row.iter().zip(widths).map(|(cell, width)| cell.clone() + &padding(cell, width)).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

/// A bar on standard error, if that is a terminal.
pub(crate) fn progress(count: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}").expect("the template is valid");
    ProgressBar::new(count as u64).with_style(style).with_message(things)
}
