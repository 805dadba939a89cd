//! A language server for TableGen. In a target description, its diagnostics are those of `tdgen check`.

mod completion;
mod diagnostics;
mod hover;
mod navigation;
mod positions;
mod roots;
mod workspace;

use std::io;
use std::path::PathBuf;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notices, Notification as _};
use lsp_types::request::{self as requests, Request as _};
use lsp_types::{CompletionOptions, OneOf, ServerCapabilities, TextDocumentSyncKind, TextDocumentSyncOptions};
use serde_json::Value;
use tdgen_build::pipeline::Search;

use positions::path_of;
use workspace::Workspace;

/// Serves one editor over standard input and output, until it asks to exit.
///
/// # Errors
///
/// If the editor breaks the protocol, or leaves without asking to shut down.
pub fn serve(include_dirs: Vec<PathBuf>, defines: Vec<String>) -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    run(&connection, Search { include_dirs, defines })?;
    drop(connection);
    threads.join()
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let trigger_characters = Some(vec!["!".to_owned(), ".".to_owned()]);
    ServerCapabilities {
        text_document_sync: Some(sync.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        ..Default::default()
    }
}

fn run(connection: &Connection, mut search: Search) -> io::Result<()> {
    let parameters = connection.initialize(serde_json::to_value(capabilities())?).map_err(io::Error::other)?;
    let option = |name: &str| {
        parameters["initializationOptions"][name].as_array().into_iter().flatten().filter_map(Value::as_str)
    };
    let folder = parameters["rootUri"].as_str().and_then(|uri| path_of(&uri.parse().ok()?)).unwrap_or_default();
    search.include_dirs.extend(option("includeDirs").map(|directory| folder.join(directory)));
    search.defines.extend(option("defines").map(str::to_owned));

    let mut workspace = Workspace::new(search)?;
    let send = |message: Message| connection.sender.send(message).map_err(io::Error::other);
    for message in &connection.receiver {
        match message {
            Message::Request(request) if connection.handle_shutdown(&request).map_err(io::Error::other)? => {
                return Ok(());
            }
            Message::Request(request) => send(answer(&mut workspace, request).into())?,
            Message::Notification(notice) if notice.method == notices::Exit::METHOD => break,
            Message::Notification(notice) => _ = take_notice(&mut workspace, notice),
            Message::Response(_) => {}
        }
        // While keys come faster than checks, only the latest text is checked.
        if connection.receiver.is_empty() {
            for update in workspace.diagnostic_updates() {
                send(Notification::new(notices::PublishDiagnostics::METHOD.to_owned(), update).into())?;
            }
        }
    }
    Err(io::Error::other("the editor left without a shutdown request"))
}

/// `None` if the notice is malformed, or about something that is not a file. Neither has an answer in the protocol.
fn take_notice(workspace: &mut Workspace, notice: Notification) -> Option<()> {
    fn read<N: notices::Notification>(notice: Notification) -> Option<N::Params> {
        notice.extract(N::METHOD).ok()
    }
    match notice.method.as_str() {
        notices::DidOpenTextDocument::METHOD => {
            let document = read::<notices::DidOpenTextDocument>(notice)?.text_document;
            workspace.edit(document.uri, document.version, document.text)
        }
        notices::DidChangeTextDocument::METHOD => {
            let mut change = read::<notices::DidChangeTextDocument>(notice)?;
            workspace.edit(change.text_document.uri, change.text_document.version, change.content_changes.pop()?.text)
        }
        notices::DidCloseTextDocument::METHOD => {
            workspace.close(&read::<notices::DidCloseTextDocument>(notice)?.text_document.uri)
        }
        notices::DidSaveTextDocument::METHOD | notices::DidChangeWatchedFiles::METHOD => {
            workspace.forget_disk();
            Some(())
        }
        _ => Some(()),
    }
}

fn answer(workspace: &mut Workspace, request: Request) -> Response {
    fn with<R: requests::Request>(request: Request, handle: impl FnOnce(R::Params) -> R::Result) -> Response {
        match serde_json::from_value(request.params) {
            Ok(parameters) => Response::new_ok(request.id, handle(parameters)),
            Err(error) => Response::new_err(request.id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
    match request.method.as_str() {
        requests::GotoDefinition::METHOD => with::<requests::GotoDefinition>(request, |asked| {
            let (view, offset) = workspace.view_at(&asked.text_document_position_params)?;
            navigation::definition(&view, offset).map(Into::into)
        }),
        requests::References::METHOD => with::<requests::References>(request, |asked| {
            let (view, offset) = workspace.view_at(&asked.text_document_position)?;
            navigation::references(&view, offset, asked.context.include_declaration)
        }),
        requests::HoverRequest::METHOD => with::<requests::HoverRequest>(request, |asked| {
            let (view, offset) = workspace.view_at(&asked.text_document_position_params)?;
            hover::hover(&view, offset)
        }),
        requests::Completion::METHOD => with::<requests::Completion>(request, |asked| {
            let (view, offset) = workspace.view_at(&asked.text_document_position)?;
            Some(completion::complete(&view, offset).into())
        }),
        requests::DocumentSymbolRequest::METHOD => with::<requests::DocumentSymbolRequest>(request, |asked| {
            Some(navigation::outline(&workspace.view(&asked.text_document.uri)?).into())
        }),
        method => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, format!("no such method: {method}")),
    }
}
