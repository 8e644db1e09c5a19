//! The least of an MCP client: lines of JSON to and from a running server.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::harness::Project;

pub struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    last_id: u64,
}

impl Client {
    pub fn of(project: &Project) -> Self {
        Self::initialized(project.command(&["mcp"]))
    }

    pub fn initialized(command: Command) -> Self {
        let mut client = Self::spawn(command);
        client.initialize("2025-11-25");
        client
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap());
        Self { server, replies, last_id: 0 }
    }

    pub fn initialize(&mut self, version: &str) -> Value {
        let about = json!({"name": "test", "version": "1"});
        let reply = self.request(
            "initialize",
            json!({"protocolVersion": version, "capabilities": {}, "clientInfo": about}),
        );
        self.send(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
        reply
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        self.server.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The reply to one request. Anything but JSON-RPC on standard output fails the test.
    pub fn request(&mut self, method: &str, parameters: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send(format!(r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{parameters}}}"#));
        loop {
            let mut line = String::new();
            self.replies.read_line(&mut line).unwrap();
            let reply: Value = serde_json::from_str(&line).unwrap();
            assert_eq!(reply["jsonrpc"], "2.0");
            if reply["id"] == id {
                return reply;
            }
        }
    }

    #[track_caller]
    fn call(&mut self, tool: &str, arguments: Value, is_error: bool) -> String {
        let reply = self.request("tools/call", json!({"name": tool, "arguments": arguments}));
        assert_eq!(reply["result"]["isError"], is_error, "{reply:#}");
        // Some hosts would show their model this in place of the text.
        assert!(reply["result"].get("structuredContent").is_none());
        reply["result"]["content"][0]["text"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn ok(&mut self, tool: &str, arguments: Value) -> String {
        self.call(tool, arguments, false)
    }

    #[track_caller]
    pub fn says(&mut self, tool: &str, arguments: Value, words: &str) -> String {
        let text = self.ok(tool, arguments);
        assert!(text.contains(words), "no `{words}` in:\n{text}");
        text
    }

    #[track_caller]
    pub fn refuses(&mut self, tool: &str, arguments: Value, words: &str) -> String {
        let text = self.call(tool, arguments, true);
        assert!(text.contains(words), "no `{words}` in:\n{text}");
        text
    }

    /// Makes a call that ends in a preview, and returns the plan's id.
    #[track_caller]
    pub fn preview(&mut self, tool: &str, arguments: Value) -> String {
        let text = self.says(tool, arguments, "call apply with this plan id");
        text.lines().find_map(|line| line.strip_prefix("Plan: ")).unwrap().to_owned()
    }
}

impl Drop for Client {
    /// The server must end with its input.
    fn drop(&mut self) {
        let status = self.server.wait().unwrap();
        assert!(status.success() || std::thread::panicking());
    }
}
