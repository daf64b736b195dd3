//! The conversation with the editor: what the server can do, and which message goes where.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hologres_project::{SETTINGS_FILE, language, system_language};
use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidChangeWorkspaceFolders, DidCloseTextDocument,
    DidOpenTextDocument, DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
    ShowMessage,
};
use lsp_types::request::{
    CodeActionRequest, Completion, ExecuteCommand, GotoDefinition, HoverRequest,
    RegisterCapability, Request as _,
};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams, WorkspaceFolder};
use serde_json::{Value, from_value, json};

use crate::Error;
use crate::actions::{self, SHOW_NOTES};
use crate::answers::{Answers, Client};
use crate::workspace::{Workspace, path_of};
use crate::{answers, diagnostics};

/// The files whose changes on disk are worth a look at the whole project.
const WATCHED: &str =
    "**/*.{sql,sql.*,ddl,fsql,flinksql,fql,java,kt,kts,scala,sc,py,md,markdown,env}";

struct Server {
    connection: Connection,
    answers: Answers,
    /// What the editor shows for each document, and for which version.
    published: diagnostics::ByDocument,
    is_up_to_date: bool,
    must_rescan: bool,
}

/// Serves an editor over a connection, until it says to stop.
pub fn serve(connection: Connection) -> Result<(), Error> {
    let mut server = Server::start(connection)?;
    loop {
        // Keystrokes that came while the last was checked are checked together.
        let message = match server.connection.receiver.try_recv() {
            Ok(message) => message,
            Err(_) => {
                server.publish()?;
                server.connection.receiver.recv().map_err(|_| "the editor left without a word")?
            }
        };
        match message {
            Message::Request(request) if server.connection.handle_shutdown(&request)? => {
                return Ok(());
            }
            Message::Request(request) => {
                server.publish()?;
                let response = server.respond(request);
                server.connection.sender.send(response.into())?;
            }
            Message::Notification(it) if it.method == Exit::METHOD => {
                return Err("the editor sent `exit` before `shutdown`".into());
            }
            Message::Notification(notification) => {
                if let Err(error) = server.take_note(notification) {
                    eprintln!("a notification was passed over: {error}");
                }
            }
            Message::Response(_) => {}
        }
    }
}

impl Server {
    fn start(connection: Connection) -> Result<Self, Error> {
        let (id, params) = connection.initialize_start()?;
        let about = json!({ "name": "hologres-with", "version": env!("CARGO_PKG_VERSION") });
        connection.initialize_finish(
            id,
            json!({ "capabilities": capabilities(), "serverInfo": about }),
        )?;

        let can = |path: &str| params["capabilities"].pointer(path) == Some(&Value::Bool(true));
        if can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let watchers =
                [WATCHED, &format!("**/{SETTINGS_FILE}")].map(|it| json!({ "globPattern": it }));
            let registration = json!({
                "id": "files",
                "method": DidChangeWatchedFiles::METHOD,
                "registerOptions": { "watchers": watchers },
            });
            let params = json!({ "registrations": [registration] });
            connection
                .sender
                .send(Request::new(0.into(), RegisterCapability::METHOD.into(), params).into())?;
        }
        let of_locale =
            params["locale"].as_str().and_then(|tag| language(tag).or(language("en")).ok());
        let client = Client {
            language: of_locale.unwrap_or_else(system_language),
            takes_snippets: can("/textDocument/completion/completionItem/snippetSupport"),
        };
        let folders =
            params["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let folders = folders
            .chain([&params["rootUri"]])
            .filter_map(|uri| path_of(&uri.as_str()?.parse().ok()?));
        let mut workspace = Workspace::default();
        workspace.folders.extend(folders);
        let answers = Answers::new(workspace, client);
        Ok(Self {
            connection,
            answers,
            published: HashMap::new(),
            is_up_to_date: true,
            must_rescan: false,
        })
    }

    fn take_note(
        &mut self,
        Notification { method, params }: Notification,
    ) -> serde_json::Result<()> {
        fn read<N: lsp_types::notification::Notification>(
            params: Value,
        ) -> serde_json::Result<N::Params> {
            from_value(params)
        }
        let workspace = &mut self.answers.workspace;
        match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let document = read::<DidOpenTextDocument>(params)?.text_document;
                self.published.remove(&document.uri);
                workspace.open(document);
            }
            DidChangeTextDocument::METHOD => {
                let params = read::<DidChangeTextDocument>(params)?;
                let document = params.text_document;
                workspace.edit(&document.uri, document.version, params.content_changes);
            }
            DidCloseTextDocument::METHOD => {
                workspace.close(&read::<DidCloseTextDocument>(params)?.text_document.uri);
            }
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => self.must_rescan = true,
            DidChangeWorkspaceFolders::METHOD => {
                let event = read::<DidChangeWorkspaceFolders>(params)?.event;
                let paths = |folders: &[WorkspaceFolder]| -> Vec<_> {
                    folders.iter().filter_map(|folder| path_of(&folder.uri)).collect()
                };
                workspace.folders.retain(|folder| !paths(&event.removed).contains(folder));
                workspace.folders.extend(paths(&event.added));
                workspace.reset();
            }
            _ => return Ok(()),
        }
        self.is_up_to_date = false;
        Ok(())
    }

    /// Sends the diagnostics of each document that was edited, or whose diagnostics have changed.
    fn publish(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.is_up_to_date, true) {
            return Ok(());
        }
        let must_rescan = std::mem::take(&mut self.must_rescan);
        let checked = self.guarded(|answers| {
            if must_rescan {
                answers.workspace.rescan();
            }
            answers.workspace.update();
            diagnostics::of_all(answers)
        });
        let now = checked.unwrap_or_else(|| diagnostics::of_failure(&self.answers));
        let before = std::mem::replace(&mut self.published, now);
        let closed = before.keys().filter(|uri| !self.published.contains_key(uri));
        let changed = self.published.iter().filter(|&(uri, now)| before.get(uri) != Some(now));
        let changed = changed.map(|(uri, (version, found))| (uri, found.clone(), Some(*version)));
        for (uri, found, version) in closed.map(|uri| (uri, Vec::new(), None)).chain(changed) {
            self.notify::<PublishDiagnostics>(PublishDiagnosticsParams::new(
                uri.clone(),
                found,
                version,
            ))?;
        }
        Ok(())
    }

    fn respond(&mut self, request: Request) -> Response {
        match request.method.as_str() {
            Completion::METHOD => self.answer::<Completion>(request, answers::complete),
            HoverRequest::METHOD => self.answer::<HoverRequest>(request, answers::hover),
            GotoDefinition::METHOD => self.answer::<GotoDefinition>(request, answers::definition),
            CodeActionRequest::METHOD => self.answer::<CodeActionRequest>(request, actions::offer),
            ExecuteCommand::METHOD => {
                let message =
                    request.params["arguments"][0].as_str().unwrap_or_default().to_owned();
                // If the editor has gone, sending the response says so.
                self.notify::<ShowMessage>(ShowMessageParams {
                    typ: MessageType::WARNING,
                    message,
                })
                .ok();
                Response::new_ok(request.id, ())
            }
            _ => Response::new_err(request.id, ErrorCode::MethodNotFound as i32, request.method),
        }
    }

    fn answer<R: lsp_types::request::Request>(
        &mut self,
        Request { id, params, .. }: Request,
        answer: fn(&mut Answers, R::Params) -> R::Result,
    ) -> Response {
        match from_value(params).map(|params| self.guarded(|answers| answer(answers, params))) {
            Ok(Some(result)) => Response::new_ok(id, result),
            Ok(None) => Response::new_err(
                id,
                ErrorCode::InternalError as i32,
                diagnostics::failure(&self.answers),
            ),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    /// A bug that one text sets off must not end the help with all others.
    fn guarded<T>(&mut self, work: impl FnOnce(&mut Answers) -> T) -> Option<T> {
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut self.answers)));
        result.map_err(|_| self.answers.workspace.reset()).ok()
    }

    fn notify<N: lsp_types::notification::Notification>(
        &self,
        params: N::Params,
    ) -> Result<(), Error> {
        Ok(self.connection.sender.send(Notification::new(N::METHOD.to_owned(), params).into())?)
    }
}

fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": {
            "openClose": true,
            "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
            "save": true,
        },
        "completionProvider": { "triggerCharacters": ["'", ".", "-"] },
        "hoverProvider": true,
        "definitionProvider": true,
        "codeActionProvider": { "codeActionKinds": actions::KINDS },
        "executeCommandProvider": { "commands": [SHOW_NOTES] },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
    })
}
