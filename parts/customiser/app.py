"""The routes, and the guards before them. Internal: only the page itself may rely on them."""

from collections.abc import Mapping
from typing import Any

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, RequestEntityTooLarge

from parts.customiser.builder import Builder, BusyError
from parts.customiser.form import FILE_SETTINGS, WHOLE_FORM, FormError, read_form, sections
from parts.kit.request import Request, plan_for
from parts.planning.plan import KitPlan
from parts.preview.viewer import WEB_FOLDER
from parts.settings.command import command_line
from parts.settings.config import config_text
from parts.shapes.lettering import BUNDLED_FONT
from rules_engine.base.names import counted
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError, KitError

LARGEST_REQUEST = 32_000
_SHARED_FILES = {
    "viewer.js": WEB_FOLDER / "viewer.js",
    "viewer.css": WEB_FOLDER / "viewer.css",
    "heading.ttf": BUNDLED_FONT,
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _guard(port: int) -> None:
    """Another site's page can send requests here, also by pointing its own name at 127.0.0.1."""
    request = flask.request
    hosts = [name + (f":{port}" if port != 80 else "") for name in ("127.0.0.1", "localhost")]
    if request.headers.get("Host", "").lower() not in hosts:
        raise Forbidden(f"this page answers only at http://{hosts[0]}/")
    if request.headers.get("Origin") not in (None, *(f"http://{host}" for host in hosts)):
        raise Forbidden("requests from other sites are refused")
    if max(request.content_length or 0, len(request.query_string)) > LARGEST_REQUEST:
        raise RequestEntityTooLarge(f"the request is over the limit of {LARGEST_REQUEST:,} bytes")


def _sent(field: str, kind: type) -> Any:
    try:
        body = flask.request.get_json(silent=True)
    except RecursionError:
        body = None
    value = body.get(field, kind()) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        raise BadRequest(f"expected a JSON object whose '{field}' is a {kind.__name__}")
    return value


def _refusal(error: Exception) -> ResponseReturnValue:
    if isinstance(error, InputError):
        form_error = error if isinstance(error, FormError) else FormError.of(error)
        return {"errors": form_error.messages}, 422
    if isinstance(error, HTTPException):
        return {"errors": {WHOLE_FORM: error.description}}, error.code or 400
    message = str(error) if isinstance(error, KitError) else f"the build failed: {error!r}"
    return {"errors": {WHOLE_FORM: message}}, 503 if isinstance(error, BusyError) else 500


def create_app(named: Mapping[str, Any], port: int, builder: Builder) -> flask.Flask:
    """`named` are the settings from the command line, which the form starts with."""
    app = flask.Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    app.before_request(lambda: _guard(port))
    app.register_error_handler(Exception, _refusal)
    files = {name: named[name] for name in FILE_SETTINGS if name in named}

    def asked_plan() -> KitPlan:
        return plan_for(Request(read_form(_sent("settings", dict)) | files), None)[0]

    @app.after_request
    def add_headers(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    @app.get("/")
    def page() -> ResponseReturnValue:
        return flask.render_template("page.html", sections=sections(named), palette=PALETTE)

    @app.get("/shared/<name>")
    def shared(name: str) -> ResponseReturnValue:
        return flask.send_file(_SHARED_FILES[name]) if name in _SHARED_FILES else flask.abort(404)

    @app.post("/view")
    def view() -> ResponseReturnValue:
        plan = asked_plan()
        chosen = plan.settings.to_save
        data = builder.view(plan, set(map(str, _sent("loaded", list))))
        summary = f"{counted(len(plan.parts), 'part')} on {counted(len(plan.plates), 'plate')}"
        return data | {
            "summary": summary,
            "command": command_line(chosen),
            "toml": config_text(chosen),
        }

    @app.post("/kit")
    def kit() -> ResponseReturnValue:
        return flask.Response(builder.kit(asked_plan()), mimetype="application/zip")

    return app
