"""A stand-in for a static host, on loopback: it can compress, count bytes, and misbehave as real hosts do."""

import gzip
import mimetypes
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import unquote, urlsplit

_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_compressed = cache(gzip.compress)


@dataclass
class Reply:
    body: bytes
    kind: str = "text/html"
    status: int = 200


@dataclass
class Host:
    """Serves each folder under its path. `meddle` may replace the reply to any path."""

    folders: Mapping[str, Path]
    meddle: Callable[[str, Reply], Reply] = lambda path, reply: reply
    compress: bool = False
    sent: list[tuple[str, int]] = field(default_factory=list)
    origin: str = ""

    def reply(self, path: str) -> Reply:
        for prefix, folder in self.folders.items():
            if f"{path}/".startswith(prefix) and ".." not in path:
                file = folder / (path[len(prefix) :] or "index.html")
                if file.is_file():
                    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
                    return self.meddle(path, Reply(file.read_bytes(), kind))
        return self.meddle(path, Reply(b"Not found", status=404))

    @contextmanager
    def running(self) -> Iterator["Host"]:
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                path = unquote(urlsplit(self.path).path)
                reply = host.reply(path)
                body = _compressed(reply.body) if host.compress else reply.body
                host.sent.append((path, len(body)))
                self.send_response(reply.status)
                self.send_header("Content-Type", reply.kind)
                self.send_header("Content-Length", str(len(body)))
                if host.compress:
                    self.send_header("Content-Encoding", "gzip")
                with suppress(ConnectionError):
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False) as server:
            server.request_queue_size = 64
            server.server_bind()
            server.server_activate()
            self.origin = f"http://127.0.0.1:{server.server_port}"
            Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            try:
                yield self
            finally:
                server.shutdown()
