//! The order of work, the protocol's life cycle, and notifications.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::Result;
use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidChangeWorkspaceFoldersParams,
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value as Json, from_value, json};

use super::diagnostics::Published;
use super::requests::{self, Client};
use super::workspace::Workspace;
use super::{Event, Inbox, send};
use crate::failure::{Failure, Outcome};

/// An editor asks for completions just after it sends a keystroke, and those come first.
const PAUSE_BEFORE_CHECK: Duration = Duration::from_millis(5);

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

pub struct Server {
    phase: Phase,
    client: Client,
    workspace: Workspace,
    published: Published,
    inbox: Inbox,
    /// Events that have come and are not yet handled.
    queue: VecDeque<Event>,
    /// Requests that wait for the check to finish, so that others need not wait behind them.
    deferred: Vec<Request>,
}

impl Server {
    pub fn new(folders: Vec<PathBuf>, inbox: Inbox) -> Self {
        Self {
            phase: Phase::Starting,
            client: Client::default(),
            workspace: Workspace::new(folders, inbox.clone()),
            published: Published::default(),
            inbox,
            queue: VecDeque::new(),
            deferred: Vec::new(),
        }
    }

    pub fn run(&mut self, events: &Receiver<Event>) -> Outcome {
        loop {
            self.queue.extend(self.inbox.take_all(events));
            let message = match self.queue.pop_front() {
                Some(Event::Editor(Ok(message))) => message,
                Some(Event::Editor(Err(error))) => {
                    return Err(Failure::call(format!("the input is not the Language Server Protocol: {error}")));
                }
                Some(Event::Saved(paths)) => {
                    paths.iter().for_each(|path| self.workspace.saved(path));
                    continue;
                }
                None => {
                    self.work_or_wait(events);
                    continue;
                }
            };
            match message {
                Some(Message::Request(request)) => self.request(request),
                Some(Message::Response(_)) => {}
                Some(Message::Notification(notification)) if notification.method != "exit" => {
                    let method = notification.method.clone();
                    if let Err(error) = self.notification(notification) {
                        warning!("{method}: {error}");
                    }
                }
                _ if self.phase == Phase::ShutDown => return Ok(()),
                // The protocol asks for status 1.
                _ => return Err(Failure::content("the editor left without a `shutdown` request")),
            }
        }
    }

    fn work_or_wait(&mut self, events: &Receiver<Event>) {
        if self.phase == Phase::Running && self.workspace.has_work() {
            if let Ok(event) = events.recv_timeout(PAUSE_BEFORE_CHECK) {
                self.queue.push_back(event);
            } else if self.workspace.check_next(&self.inbox.cancel) {
                self.published.update(&self.workspace);
            }
        } else if self.deferred.is_empty() {
            self.queue.extend(events.recv());
        } else {
            self.answer_deferred();
        }
    }

    fn request(&mut self, request: Request) {
        match (self.phase, request.method.as_str()) {
            (Phase::Starting, "initialize") => {
                self.client = Client::new(&request.params["capabilities"]);
                self.workspace.set_roots(roots(&request.params));
                self.phase = Phase::Running;
                let server = json!({ "name": "fwc", "version": env!("CARGO_PKG_VERSION") });
                send(Response::new_ok(
                    request.id,
                    json!({ "capabilities": requests::capabilities(), "serverInfo": server }),
                ));
            }
            (Phase::Starting, _) => refuse(request.id, ErrorCode::ServerNotInitialized, "send `initialize` first"),
            (Phase::ShutDown, _) => refuse(request.id, ErrorCode::InvalidRequest, "the server has shut down"),
            (Phase::Running, "initialize") => refuse(request.id, ErrorCode::InvalidRequest, "the server has started"),
            (Phase::Running, "shutdown") => {
                self.answer_deferred();
                self.phase = Phase::ShutDown;
                send(Response::new_ok(request.id, ()));
            }
            _ if self.is_cancelled(&request.id) => refuse(request.id, ErrorCode::RequestCanceled, "cancelled"),
            (_, "textDocument/hover" | "textDocument/codeAction") if self.workspace.has_work() => {
                self.deferred.push(request);
            }
            _ => send(requests::answer(&mut self.workspace, self.client, request)),
        }
    }

    fn is_cancelled(&self, id: &RequestId) -> bool {
        self.queue.iter().any(|event| {
            matches!(event, Event::Editor(Ok(Some(Message::Notification(later))))
                if later.method == "$/cancelRequest" && later.params["id"] == json!(id))
        })
    }

    fn answer_deferred(&mut self) {
        for request in std::mem::take(&mut self.deferred) {
            send(requests::answer(&mut self.workspace, self.client, request));
        }
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> Result<()> {
        if self.phase != Phase::Running {
            return Ok(());
        }
        match method.as_str() {
            "$/cancelRequest" => {
                for request in self.deferred.extract_if(.., |request| json!(request.id) == params["id"]) {
                    refuse(request.id, ErrorCode::RequestCanceled, "cancelled");
                }
            }
            "textDocument/didOpen" => {
                self.workspace.open(from_value::<DidOpenTextDocumentParams>(params)?.text_document)
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let uri = text_document.text_document_identifier.uri;
                // Their positions are in the text as it was.
                let is_outdated = |request: &mut Request| {
                    request.params["textDocument"]["uri"].as_str().and_then(|it| Uri::parse(it).ok()).as_ref()
                        == Some(&uri)
                };
                for request in self.deferred.extract_if(.., is_outdated) {
                    refuse(request.id, ErrorCode::ContentModified, "the file has changed");
                }
                self.workspace.change(&uri, text_document.version, content_changes);
            }
            "textDocument/didClose" => {
                self.workspace.close(&from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri);
            }
            "textDocument/didSave" => self.saved(&from_value::<DidSaveTextDocumentParams>(params)?.text_document.uri),
            "workspace/didChangeWatchedFiles" => {
                from_value::<DidChangeWatchedFilesParams>(params)?
                    .changes
                    .iter()
                    .for_each(|file| self.saved(&file.uri));
            }
            "workspace/didChangeWorkspaceFolders" => {
                let change = from_value::<DidChangeWorkspaceFoldersParams>(params)?.event;
                let mut roots = self.workspace.roots().to_vec();
                roots
                    .retain(|root| !change.removed.iter().any(|folder| folder.uri.to_file_path().as_ref() == Ok(root)));
                roots.extend(change.added.iter().filter_map(|folder| folder.uri.to_file_path().ok()));
                self.workspace.set_roots(roots);
            }
            _ => {}
        }
        Ok(())
    }

    fn saved(&mut self, uri: &Uri) {
        if let Ok(path) = uri.to_file_path() {
            self.workspace.saved(&path);
        }
    }
}

fn refuse(id: RequestId, code: ErrorCode, message: &str) {
    send(Response::new_err(id, code as i32, message.into()));
}

/// Read loosely, as are the client's capabilities, since editors written in Lua send an empty object as a list.
fn roots(params: &Json) -> Vec<PathBuf> {
    let path = |uri: &Json| Uri::parse(uri.as_str()?).ok()?.to_file_path().ok();
    let folders = params["workspaceFolders"].as_array().into_iter().flatten();
    let roots: Vec<_> = folders.filter_map(|folder| path(&folder["uri"])).collect();
    if roots.is_empty() { Vec::from_iter(path(&params["rootUri"])) } else { roots }
}
