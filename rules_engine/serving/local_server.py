"""Any server's socket, request checks and size limits, and the server on the loopback address."""

import contextlib
import errno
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

from rules_engine.errors import InputError, KitError

LARGEST_REQUEST = 32_000
_THIS_COMPUTER = "127.0.0.1"
#: Windows may have any type registered for these endings, and a browser runs only the right one.
_TYPES = {".js": "text/javascript", ".css": "text/css"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def authority(address: str, port: int) -> str:
    """Return an address and a port as a URL and the `Host` header spell them."""
    return (f"[{address}]" if ":" in address else address) + (f":{port}" if port != 80 else "")


def _guard(address: str, port: int, limits: Mapping[str, int]) -> None:
    """Reject a cross-site request, DNS rebinding, or a request over its size limit."""
    request = flask.request
    names = (address, "localhost") if address == _THIS_COMPUTER else (address,)
    hosts = [authority(name, port) for name in names]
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


def guarded(
    app: flask.Flask, port: int, address: str = _THIS_COMPUTER, **limits: int
) -> flask.Flask:
    """Return the app with request checks and security headers added.

    `limits` gives, by endpoint, a size limit in bytes to use in place of `LARGEST_REQUEST`.
    """
    app.before_request(lambda: _guard(address, port, limits))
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
    if type(value) is not kind:
        raise BadRequest(f"expected a JSON object whose '{field}' is a {kind.__name__}")
    return value


def open_in_browser(url: str) -> None:
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


class Listener:
    def __init__(self, bound: socket.socket) -> None:
        self.socket = bound
        self.port: int = bound.getsockname()[1]

    def serve(self, app: flask.Flask, what: str) -> None:
        """Say where `what` is, open it in the user's browser, and answer until Ctrl-C."""
        server = make_server(_THIS_COMPUTER, self.port, app, threaded=True, fd=self.socket.fileno())
        address = f"http://{_THIS_COMPUTER}:{self.port}/"
        print(f"{what} is at {address} (Ctrl-C stops it)", flush=True)
        open_in_browser(address)
        server.serve_forever()


@contextlib.contextmanager
def listening(port: int, address: str = _THIS_COMPUTER) -> Iterator[Listener]:
    """Bind a port and yield its `Listener`. Ctrl-C or SIGTERM ends the block quietly.

    Raises `KitError` if the port cannot be bound, and `InputError` if the address is not ours.
    """
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        bound = socket.create_server((address, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL and address != _THIS_COMPUTER:
            raise InputError(
                f"--host {address} is not an address of this computer; "
                "use --network without --host to look for one"
            ) from error
        reason = (error.strerror or str(error)).split(" (")[0].lower()
        raise KitError(
            f"cannot listen on port {port}: {reason}; choose another with --port, or 0 for any"
        ) from error
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), bound:
        yield Listener(bound)
