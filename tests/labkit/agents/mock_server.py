"""A stand-in for an OpenAI-compatible server, on a free loopback port."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Request:
    path: str
    headers: dict
    raw: str

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


@dataclass(frozen=True)
class Answer:
    """A whole HTTP response, in place of a stream."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Stream:
    """Events, each a dict or raw text. `then` is "end", "drop" (the connection) or "stall"."""

    events: object
    then: str = "end"


def error(status, message, headers=None, **fields):
    return Answer(status, {"error": {"message": message, **fields}}, headers or {})


def chunk(finish=None, **delta):
    return {"model": "mock", "choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def pieces(text, size=7):
    return [chunk(content=text[start : start + size]) for start in range(0, len(text), size)]


class MockModel:
    """Gives `replies` in order and repeats the last, or calls `replies(prompt)`.

    A reply is text, an `Answer` or a `Stream`. `requests` holds everything that was received, and `hung_up`
    is set when a client leaves a stalled stream.
    """

    def __init__(self, replies, models=("mock",)):
        self.replies = replies if callable(replies) else list(replies)
        self.models = models
        self.requests = []
        self.hung_up = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.mock = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def answer(self, request):
        self.requests.append(request)
        if request.path == "/v1/models":
            return Answer(200, {"object": "list", "data": [{"id": name} for name in self.models]})
        if request.path != "/v1/chat/completions":
            return Answer(404, "404 page not found")
        if callable(self.replies):
            reply = self.replies(request.prompt)
        else:
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if isinstance(reply, str):
            return Stream([chunk(role="assistant"), *pieces(reply), chunk("stop"), "[DONE]"])
        return reply


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = 200

    def log_message(self, *_):
        pass

    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode("utf-8")
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.mock.answer(Request(self.path, headers, raw))
        self.close_connection = True
        with suppress(OSError):
            (self._stream if isinstance(answer, Stream) else self._answer)(answer)

    do_GET = do_POST

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, str(value))
        self.end_headers()

    def _answer(self, answer):
        is_text = isinstance(answer.body, str)
        data = (answer.body if is_text else json.dumps(answer.body)).encode("utf-8")
        kind = "text/html" if is_text else "application/json"
        self._head(answer.status, {"Content-Type": kind, "Content-Length": len(data), **answer.headers})
        self.wfile.write(data)

    def _stream(self, stream):
        self._head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        for event in stream.events:
            data = f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))
        if stream.then == "end":
            self.wfile.write(b"0\r\n\r\n")
        elif stream.then == "stall":
            with suppress(ConnectionError):
                self.rfile.read(1)
            self.server.mock.hung_up.set()
