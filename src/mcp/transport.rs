//! One message to a line, on standard input and output. The SDK's own transport drops a request
//! that it cannot parse, which leaves the client waiting, and it names no limit.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Write};

use rmcp::RoleServer;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, ErrorCode, JsonRpcError, JsonRpcMessage,
    JsonRpcNotification, JsonRpcRequest, JsonRpcResponse, RequestId, ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::mpsc;

use crate::limits::{self, MESSAGE_BYTES};

pub(super) struct Lines {
    incoming: mpsc::UnboundedReceiver<ClientJsonRpcMessage>,
    /// Tool calls that are owed an answer. Once input ends, the SDK would give them only seconds.
    open_calls: HashSet<RequestId>,
}

impl Lines {
    /// Input is read on its own thread, so that a client may write on while a reply waits for it.
    pub(super) fn open() -> io::Result<Self> {
        let (sender, incoming) = mpsc::unbounded_channel();
        std::thread::Builder::new().stack_size(super::STACK_BYTES).spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(message)) = next_message(&mut input)
                && sender.send(message).is_ok()
            {}
        })?;
        Ok(Self { incoming, open_calls: HashSet::new() })
    }
}

impl Transport<RoleServer> for Lines {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        match &message {
            JsonRpcMessage::Response(JsonRpcResponse { id, .. })
            | JsonRpcMessage::Error(JsonRpcError { id: Some(id), .. }) => _ = self.open_calls.remove(id),
            _ => {}
        }
        std::future::ready(write(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let message = self.incoming.recv().await;
        match &message {
            Some(JsonRpcMessage::Request(JsonRpcRequest {
                id,
                request: ClientRequest::CallToolRequest(_),
                ..
            })) => _ = self.open_calls.insert(id.clone()),
            Some(JsonRpcMessage::Notification(JsonRpcNotification {
                notification: ClientNotification::CancelledNotification(cancelled),
                ..
            })) => self.open_calls.retain(|id| Some(id) != cancelled.params.request_id.as_ref()),
            // The SDK asks again after each answer that it sends.
            None if !self.open_calls.is_empty() => std::future::pending().await,
            _ => {}
        }
        message
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(message: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    let mut output = io::stdout().lock();
    output.write_all(line.as_bytes()).and_then(|()| output.flush())
}

fn refuse(id: Option<RequestId>, message: &str) -> io::Result<()> {
    write(
        &json!({"jsonrpc": "2.0", "id": id, "error": {"code": ErrorCode::INVALID_REQUEST, "message": message}}),
    )
}

/// What tells a request from the rest. Other keys are skipped at any depth or size.
#[derive(Deserialize)]
struct Envelope {
    id: RequestId,
    #[serde(rename = "method")]
    _method: String,
}

/// Refuses each bad request on the way, and skips other lines that are no message.
fn next_message(input: &mut impl BufRead) -> io::Result<Option<ClientJsonRpcMessage>> {
    while !input.fill_buf()?.is_empty() {
        let (mut line, mut start) = (Line { input, is_ended: false }, Vec::new());
        (&mut line).take(MESSAGE_BYTES as u64 + 1).read_to_end(&mut start)?;
        let is_too_large = start.len() > MESSAGE_BYTES;
        let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start);
        let complaint = match (!is_too_large).then(|| serde_json::from_slice(start)) {
            Some(Ok(message)) => return Ok(Some(message)),
            Some(Err(error)) => limits::named_in(&error),
            None => limits::message_too_large("message"),
        };
        if start.trim_ascii_start().starts_with(b"[") {
            refuse(None, "batches are not served; send one message to a line")?;
        } else if let Ok(Envelope { id, .. }) =
            serde_json::from_reader(BufReader::new(start.chain(&mut line)))
        {
            refuse(Some(id), &complaint)?;
        }
        io::copy(&mut line, &mut io::sink())?;
    }
    Ok(None)
}

/// The input up to the end of the current line.
struct Line<'a, R> {
    input: &'a mut R,
    is_ended: bool,
}

impl<R: BufRead> Read for Line<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.is_ended {
            return Ok(0);
        }
        let ready = self.input.fill_buf()?;
        let mut own = ready.split(|byte| *byte == b'\n').next().unwrap_or(ready);
        let count = own.read(buffer)?;
        self.is_ended = ready.get(count) == Some(&b'\n');
        self.input.consume(count + usize::from(self.is_ended));
        Ok(count)
    }
}
