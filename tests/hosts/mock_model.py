"""A scripted model on loopback that speaks the Anthropic, OpenAI and Gemini streaming APIs."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

Frame = dict[str, Any]


@dataclass(frozen=True)
class Write:
    """A turn in which the model writes a file of one line. In any other, it ends its work."""

    path: Path
    line: str


@dataclass
class Model:
    script: Sequence[Write]
    url: str = ""
    requests: list[str] = field(default_factory=list)
    """The body of each request of the main conversation."""

    def answer(self, path: str, body: str) -> str | None:
        """The event stream for a request, or None for a route that no model serves."""
        routes = {"/v1/messages": anthropic, "/v1/responses": openai, "streamGenerate": gemini}
        speak = next((speak for route, speak in routes.items() if route in path), None)
        if speak is None or "count_tokens" in path:
            return None
        request = json.loads(body)
        turn, write = len(self.requests), None
        # Hosts also ask for titles and the like, without offering tools.
        if request.get("tools"):
            write = self.script[turn] if turn < len(self.script) else None
            self.requests.append(json.dumps(request, ensure_ascii=False))
        return "".join(
            (f"event: {frame['type']}\n" if "type" in frame else "")
            + f"data: {json.dumps(frame)}\n\n"
            for frame in speak(write, f"turn{turn}")
        )


def anthropic(write: Write | None, name: str) -> list[Frame]:
    block: Frame = {"type": "text", "text": ""}
    delta: Frame = {"type": "text_delta", "text": "Done."}
    if write:
        arguments = {"file_path": str(write.path), "content": f"{write.line}\n"}
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": "Write", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "model": "mock"}
    ending = {"stop_reason": "tool_use" if write else "end_turn"}
    return [
        {"type": "message_start", "message": {**message, "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": ending, "usage": usage},
        {"type": "message_stop"},
    ]


def openai(write: Write | None, name: str) -> list[Frame]:
    text = [{"type": "output_text", "text": "Done."}]
    item: Frame = {"type": "message", "role": "assistant", "id": f"msg_{name}", "content": text}
    if write:
        patch = f"*** Begin Patch\n*** Add File: {write.path}\n+{write.line}\n*** End Patch\n"
        item = {"type": "custom_tool_call", "call_id": name, "name": "apply_patch", "input": patch}
    usage = {"input_tokens": 10, "output_tokens": 1, "total_tokens": 11}
    return [
        {"type": "response.created", "response": {"id": name}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": name, "usage": usage}},
    ]


def gemini(write: Write | None, _name: str) -> list[Frame]:
    part: Frame = {"text": "Done."}
    if write:
        arguments = {"file_path": str(write.path), "content": f"{write.line}\n"}
        part = {"functionCall": {"name": "write_file", "args": arguments}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 10, "totalTokenCount": 11}
    return [{"candidates": [candidate], "usageMetadata": usage}]


@contextmanager
def serving(script: Sequence[Write]) -> Iterator[Model]:
    model = Model(script)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            stream = model.answer(self.path, body)
            self.send_response(404 if stream is None else 200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write((stream or "").encode())

        def log_message(self, *_arguments: object) -> None:
            """Keeps requests out of the suite's output."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield model
        finally:
            server.shutdown()
