//! An editor for the tests. In a text that it is given, `▮` marks the cursor.

use std::collections::HashMap;
use std::path::PathBuf;
use std::{fs, thread};

use lsp_server::{Connection, Message, Notification, Request, Response};
use lsp_types::{Position, TextEdit, Url};
use serde_json::{Value, from_value, json};
use tempfile::TempDir;

pub(crate) struct Editor {
    folder: TempDir,
    connection: Connection,
    texts: HashMap<Url, String>,
    diagnostics: HashMap<Url, Vec<Value>>,
    /// The document that was edited last, and the cursor in it.
    cursor: Option<(Url, Position)>,
    version: i32,
    /// What the server had the editor show.
    pub(crate) messages: Vec<String>,
}

impl Editor {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with(files, json!({ "locale": "en", "capabilities": {} }))
    }

    pub(crate) fn with(files: &[(&str, &str)], mut params: Value) -> Self {
        let (connection, of_server) = Connection::memory();
        thread::spawn(move || hologres_server::serve(of_server));
        let mut editor = Self {
            folder: tempfile::Builder::new().prefix("作业 ").tempdir().unwrap(),
            connection,
            texts: HashMap::new(),
            diagnostics: HashMap::new(),
            cursor: None,
            version: 0,
            messages: Vec::new(),
        };
        files.iter().for_each(|(name, text)| editor.write(name, text));
        params["rootUri"] = json!(editor.uri(""));
        editor.ask("initialize", params);
        editor.tell("initialized", json!({}));
        editor
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn uri(&self, name: &str) -> Url {
        name.parse().unwrap_or_else(|_| Url::from_file_path(self.path(name)).unwrap())
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn delete(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    pub(crate) fn report_change_on_disk(&self, name: &str) {
        let changes = json!({ "changes": [{ "uri": self.uri(name), "type": 2 }] });
        self.tell("workspace/didChangeWatchedFiles", changes);
    }

    /// Opens a document with this text, or gives an open one this text.
    pub(crate) fn edit(&mut self, name: &str, marked: &str) -> &mut Self {
        let (uri, text) = (self.uri(name), marked.replacen('▮', "", 1));
        self.version += 1;
        let document =
            json!({ "uri": uri, "version": self.version, "languageId": "", "text": text });
        let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
        let is_open = self.texts.insert(uri.clone(), text).is_some();
        self.tell(if is_open { "textDocument/didChange" } else { "textDocument/didOpen" }, params);
        self.cursor = Some((uri, end_of(marked.split('▮').next().unwrap())));
        self
    }

    /// Types at the cursor, and tells the server only of that.
    pub(crate) fn press(&mut self, key: char) {
        let (uri, at) = self.cursor.take().unwrap();
        let text = self.texts.get_mut(&uri).unwrap();
        let offset = offset_of(text, at);
        text.insert(offset, key);
        self.cursor = Some((uri.clone(), end_of(&text[..offset + key.len_utf8()])));
        self.version += 1;
        let params = json!({
            "textDocument": { "uri": uri, "version": self.version },
            "contentChanges": [{ "range": { "start": at, "end": at }, "text": key }],
        });
        self.tell("textDocument/didChange", params);
    }

    pub(crate) fn close(&mut self, name: &str) {
        self.texts.remove(&self.uri(name));
        self.tell("textDocument/didClose", json!({ "textDocument": { "uri": self.uri(name) } }));
    }

    pub(crate) fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        // The server answers only once it has published what came before.
        assert!(self.request("$/nothing", Value::Null).error.is_some());
        self.diagnostics[&self.uri(name)].clone()
    }

    pub(crate) fn rules(&mut self, name: &str) -> Vec<String> {
        let rule = |it: &Value| it["code"].as_str().or(it["message"].as_str()).unwrap().to_owned();
        self.diagnostics(name).iter().map(rule).collect()
    }

    /// Makes a request about the cursor.
    pub(crate) fn at_cursor(&mut self, method: &str) -> Value {
        let (uri, at) = self.cursor.clone().unwrap();
        let params = json!({
            "textDocument": { "uri": uri },
            "position": at,
            "range": { "start": at, "end": at },
            "context": { "diagnostics": [], "triggerKind": 1 },
        });
        self.ask(&format!("textDocument/{method}"), params)
    }

    pub(crate) fn list(&mut self, method: &str) -> Vec<Value> {
        self.at_cursor(method).as_array().cloned().unwrap_or_default()
    }

    /// The text of the document that was edited last, after these edits.
    pub(crate) fn text_after(&self, edits: &Value) -> String {
        let old = &self.texts[&self.cursor.as_ref().unwrap().0];
        let mut text = old.clone();
        for edit in from_value::<Vec<TextEdit>>(edits.clone()).unwrap().iter().rev() {
            let range = offset_of(old, edit.range.start)..offset_of(old, edit.range.end);
            text.replace_range(range, &edit.new_text);
        }
        text
    }

    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Value {
        let response = self.request(method, params);
        assert!(response.error.is_none(), "{method}: {response:?} in {:?}", self.texts);
        response.result.unwrap_or_default()
    }

    pub(crate) fn request(&mut self, method: &str, params: Value) -> Response {
        self.connection.sender.send(Request::new(1.into(), method.into(), params).into()).unwrap();
        loop {
            match self.connection.receiver.recv().unwrap() {
                Message::Response(response) => return response,
                Message::Notification(Notification { params, .. }) => match params["message"]
                    .as_str()
                {
                    Some(message) => self.messages.push(message.to_owned()),
                    None => {
                        let found = from_value(params["diagnostics"].clone()).unwrap();
                        self.diagnostics.insert(from_value(params["uri"].clone()).unwrap(), found);
                    }
                },
                Message::Request(_) => {}
            }
        }
    }

    pub(crate) fn tell(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }
}

fn end_of(text: &str) -> Position {
    let last_line = text.rsplit('\n').next().unwrap();
    Position::new(text.matches('\n').count() as u32, last_line.encode_utf16().count() as u32)
}

/// Fails for a position that is not in the text.
fn offset_of(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line as usize).map(str::len).sum();
    let line = text[start..].split('\n').next().unwrap();
    let before: Vec<_> = line.encode_utf16().take(position.character as usize).collect();
    let offset = start + String::from_utf16(&before).unwrap().len();
    assert_eq!(end_of(&text[..offset]), position, "in {text:?}");
    offset
}
