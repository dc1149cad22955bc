//! An editor's side of the protocol, sharing no code with the server.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Project;

/// Only a server that has hung takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client<'a> {
    project: &'a Project,
    server: Child,
    incoming: Receiver<Value>,
    /// Notifications that came before a response.
    unread: VecDeque<Value>,
    version: i32,
}

impl<'a> Client<'a> {
    pub fn start(project: &'a Project, root: &str, arguments: &[&str]) -> Self {
        let mut command = project.command(&[&["lsp"], arguments].concat());
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, incoming)) = (BufReader::new(server.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length: usize = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
                let mut body = vec![0; length + 2];
                output.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice::<Value>(&body).unwrap());
                header.clear();
            }
        });
        let mut client = Self { project, server, incoming, unread: VecDeque::new(), version: 0 };
        let capabilities =
            json!({ "textDocument": { "completion": { "completionItem": { "snippetSupport": true } } } });
        client.request(
            "initialize",
            json!({ "processId": null, "rootUri": client.uri(root), "capabilities": capabilities }),
        );
        client.notify("initialized", json!({}));
        client
    }

    pub fn uri(&self, file: &str) -> String {
        gen_lsp_types::Uri::from_file_path(self.project.path(file)).unwrap().into()
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    fn send(&mut self, message: &Value) {
        let body = message.to_string();
        write!(self.server.stdin.as_ref().unwrap(), "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    /// The result, or else the error.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }));
        loop {
            let message = self.incoming.recv_timeout(PATIENCE).unwrap();
            if message["id"] == 1 {
                return message.get("error").unwrap_or(&message["result"]).clone();
            }
            self.unread.push_back(message);
        }
    }

    /// A request about a position, with any `more` parameters.
    pub fn at(&mut self, method: &str, file: &str, [line, character]: [u32; 2], mut more: Value) -> Value {
        more["textDocument"] = json!({ "uri": self.uri(file) });
        more["position"] = json!({ "line": line, "character": character });
        self.request(&format!("textDocument/{method}"), more)
    }

    /// The parameters of the next notification that are as wanted.
    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.unread.pop_front().unwrap_or_else(|| self.incoming.recv_timeout(PATIENCE).unwrap());
            if is_wanted(&message["params"]) {
                return message["params"].clone();
            }
        }
    }

    /// Returns the file's diagnostics.
    pub fn open(&mut self, file: &str, text: &str) -> Value {
        self.version += 1;
        let document = json!({ "uri": self.uri(file), "languageId": "ron", "version": self.version, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
        self.diagnostics(file)
    }

    pub fn replace(&mut self, file: &str, range: &Value, text: &str) {
        self.version += 1;
        let document = json!({ "uri": self.uri(file), "version": self.version });
        let change = json!({ "range": range, "text": text });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// Of the latest version.
    pub fn diagnostics(&mut self, file: &str) -> Value {
        let (uri, version) = (self.uri(file), self.version);
        self.wait_for(|params| params["uri"] == uri && params["version"] == version)["diagnostics"].clone()
    }

    pub fn exit(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn range(line: u32, start: u32, end: u32) -> Value {
    json!({ "start": { "line": line, "character": start }, "end": { "line": line, "character": end } })
}
