"""A web server on the loopback address: its socket, request checks and size limits."""

import contextlib
import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import flask
from werkzeug.exceptions import BadRequest, Forbidden, RequestEntityTooLarge
from werkzeug.serving import make_server

from rules_engine.errors import KitError

LARGEST_REQUEST = 32_000
_THIS_COMPUTER = "127.0.0.1"
#: Windows may have any type registered for these endings, and a browser runs only the right one.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _guard(port: int, limits: Mapping[str, int]) -> None:
    """Reject a cross-site request, DNS rebinding, or a request over its size limit."""
    request = flask.request
    hosts = [name + (f":{port}" if port != 80 else "") for name in (_THIS_COMPUTER, "localhost")]
    if request.headers.get("Host", "").lower() not in hosts:
        raise Forbidden(f"this page answers only at http://{hosts[0]}/")
    if request.headers.get("Origin") not in (None, *(f"http://{host}" for host in hosts)):
        raise Forbidden("requests from other sites are refused")
    request.max_content_length = limit = limits.get(request.endpoint or "", LARGEST_REQUEST)
    if max(request.content_length or 0, len(request.query_string)) > limit:
        raise RequestEntityTooLarge(f"the request is over the limit of {limit:,} bytes")


def _add_headers(response: flask.Response) -> flask.Response:
    """Add the security headers. A route's own Content-Security-Policy is kept."""
    own = {name: value for name, value in response.headers if name == "Content-Security-Policy"}
    response.headers.update(_HEADERS | own)
    return response


def guarded(app: flask.Flask, port: int, **limits: int) -> flask.Flask:
    """Return the app with request checks and security headers added.

    `limits` gives, by endpoint, a size limit in bytes to use in place of `LARGEST_REQUEST`.
    """
    app.before_request(lambda: _guard(port, limits))
    app.after_request(_add_headers)
    return app


def scripts_and_styles(place: str, folder: Path) -> dict[str, Path]:
    """Return a folder's scripts and style sheets, keyed by their URL path under `place`."""
    return {f"{place}/{path.name}": path for path in folder.iterdir() if path.suffix in _TYPES}


def file_response(path: Path | None) -> flask.Response:
    """Return the response for a script, a style sheet or a font. Aborts with 404 for None."""
    if path is None:
        flask.abort(404)
    return flask.Response(path.read_bytes(), mimetype=_TYPES.get(path.suffix, "font/ttf"))


def sent(field: str, kind: type) -> Any:
    """Return a field of the request's JSON object, or an empty `kind` if it is missing.

    Raises `BadRequest` if the body is not an object, or the field has another type.
    """
    try:
        body = flask.request.get_json(silent=True)
    except RecursionError:
        body = None
    value = body.get(field, kind()) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        raise BadRequest(f"expected a JSON object whose '{field}' is a {kind.__name__}")
    return value


class Listener:
    def __init__(self, bound: socket.socket) -> None:
        self._socket = bound
        self.port: int = bound.getsockname()[1]

    def serve(self, app: flask.Flask, what: str) -> None:
        """Say where `what` is, open it in the user's browser, and answer until Ctrl-C."""
        server = make_server(
            _THIS_COMPUTER, self.port, app, threaded=True, fd=self._socket.fileno()
        )
        address = f"http://{_THIS_COMPUTER}:{self.port}/"
        print(f"{what} is at {address} (Ctrl-C stops it)", flush=True)
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()


@contextlib.contextmanager
def listening(port: int) -> Iterator[Listener]:
    """Bind a port and yield its `Listener`. Ctrl-C or SIGTERM ends the block quietly.

    Raises `KitError` if the port cannot be bound.
    """
    try:
        bound = socket.create_server((_THIS_COMPUTER, port))
    except OSError as error:
        reason = (error.strerror or str(error)).split(" (")[0].lower()
        raise KitError(
            f"cannot listen on port {port}: {reason}; choose another with --port, or 0 for any"
        ) from error
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), bound:
        yield Listener(bound)
