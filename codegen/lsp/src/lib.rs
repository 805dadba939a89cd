//! A language server for TableGen. In a target description, its diagnostics are those of `tdgen check`.

mod completion;
mod decoding;
mod diagnostics;
mod folders;
mod framing;
mod hover;
mod navigation;
mod positions;
mod roots;
mod transport;
mod uris;
mod workspace;

use std::io;
use std::path::PathBuf;

use lsp_server::{ErrorCode, Notification, Request, Response};
use lsp_types::notification::{self as notices, Notification as _};
use lsp_types::request::{self as requests, Request as _};
use lsp_types::{
    CompletionOptions, LogMessageParams, MessageType, OneOf, ServerCapabilities, TextDocumentSyncKind,
    TextDocumentSyncOptions, Uri, WorkspaceFoldersServerCapabilities, WorkspaceServerCapabilities,
};
use serde_json::{Value, json};
use tdgen_build::pipeline::Search;

use decoding::{Incoming, describe_bad_parameters};
use folders::Folders;
use transport::Transport;
use workspace::Workspace;

/// Serves one editor over standard input and output, until it asks to exit.
///
/// # Errors
///
/// If a stream fails, the headers of a message are malformed, or the editor leaves without asking to shut down.
pub fn serve(include_dirs: Vec<PathBuf>, defines: Vec<String>) -> io::Result<()> {
    let mut transport = Transport::stdio();
    let mut phase = Phase::Starting(Search { include_dirs, defines });
    while let Some(message) = transport.receive()? {
        match (message, &mut phase) {
            (Incoming::Notification(notice), _) if notice.method == notices::Exit::METHOD => break,
            (Incoming::Notification(notice), Phase::Serving(workspace)) => {
                if let Err(reason) = take_notice(workspace, &notice.method, notice.params) {
                    transport.send(log_error(format!("ignored `{}`: {reason}", notice.method)))?;
                }
            }
            (Incoming::Notification(_), _) => {}
            (Incoming::Request(request), phase) => transport.send(phase.answer(request)?)?,
        }
        // While keys come faster than checks, only the latest text is checked.
        if let Phase::Serving(workspace) = &mut phase
            && transport.is_idle()
        {
            for update in workspace.diagnostic_updates() {
                transport.send(Notification::new(notices::PublishDiagnostics::METHOD.to_owned(), update))?;
            }
        }
    }
    match phase {
        Phase::ShutDown => Ok(()),
        _ => Err(io::Error::other("the editor left without a shutdown request")),
    }
}

enum Phase {
    Starting(Search),
    Serving(Box<Workspace>),
    ShutDown,
}

impl Phase {
    fn answer(&mut self, request: Request) -> io::Result<Response> {
        let refuse =
            |code: ErrorCode, reason: &str| Response::new_err(request.id.clone(), code as i32, reason.to_owned());
        Ok(match (&mut *self, request.method.as_str()) {
            (Self::Starting(search), requests::Initialize::METHOD) => {
                *self = Self::Serving(Box::new(Workspace::new(Folders::new(search.clone(), &request.params))?));
                Response::new_ok(request.id, json!({"capabilities": capabilities()}))
            }
            (Self::Starting(_), _) => refuse(ErrorCode::ServerNotInitialized, "the first request must be `initialize`"),
            (Self::Serving(_), requests::Initialize::METHOD) => {
                refuse(ErrorCode::InvalidRequest, "it has started already")
            }
            (Self::Serving(_), requests::Shutdown::METHOD) => {
                *self = Self::ShutDown;
                Response::new_ok(request.id, ())
            }
            (Self::Serving(workspace), _) => answer(workspace, request),
            (Self::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
        })
    }
}

fn capabilities() -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..Default::default()
    };
    let trigger_characters = Some(vec!["!".to_owned(), ".".to_owned()]);
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    ServerCapabilities {
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        text_document_sync: Some(sync.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        hover_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions { trigger_characters, ..Default::default() }),
        ..Default::default()
    }
}

/// A notification has no reply, so the editor's log is the place to say what was wrong with it.
fn log_error(message: String) -> Notification {
    Notification::new(notices::LogMessage::METHOD.to_owned(), LogMessageParams { typ: MessageType::ERROR, message })
}

/// The error says why the notice was ignored.
fn take_notice(workspace: &mut Workspace, method: &str, parameters: Value) -> Result<(), String> {
    fn read<N: notices::Notification>(parameters: Value) -> Result<N::Params, String> {
        serde_json::from_value(parameters).map_err(|error| describe_bad_parameters(&error))
    }
    let local_path = |uri: &Uri| uris::path_of(uri).ok_or_else(|| format!("`{}` names no local file", uri.as_str()));
    match method {
        notices::DidOpenTextDocument::METHOD => {
            let document = read::<notices::DidOpenTextDocument>(parameters)?.text_document;
            workspace.edit(local_path(&document.uri)?, document.uri, document.version, document.text);
        }
        notices::DidChangeTextDocument::METHOD => {
            let mut changes = read::<notices::DidChangeTextDocument>(parameters)?;
            let document = changes.text_document;
            if let Some(change) = changes.content_changes.pop() {
                workspace.edit(local_path(&document.uri)?, document.uri, document.version, change.text);
            }
        }
        notices::DidCloseTextDocument::METHOD => {
            workspace.close(&local_path(&read::<notices::DidCloseTextDocument>(parameters)?.text_document.uri)?);
        }
        notices::DidSaveTextDocument::METHOD | notices::DidChangeWatchedFiles::METHOD => workspace.forget_disk(),
        notices::DidChangeWorkspaceFolders::METHOD => {
            workspace.folders.change(&read::<notices::DidChangeWorkspaceFolders>(parameters)?.event);
            workspace.forget_disk();
        }
        _ => {}
    }
    Ok(())
}

fn answer(workspace: &mut Workspace, request: Request) -> Response {
    fn with<R: requests::Request>(request: Request, handle: impl FnOnce(R::Params) -> R::Result) -> Response {
        match serde_json::from_value(request.params) {
            Ok(parameters) => Response::new_ok(request.id, handle(parameters)),
            Err(error) => {
                Response::new_err(request.id, ErrorCode::InvalidParams as i32, describe_bad_parameters(&error))
            }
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
