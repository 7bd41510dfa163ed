"""The routes. Internal: only the page itself may rely on them."""

from collections.abc import Mapping
from typing import Any

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from parts.customiser.builder import Builder, BusyError
from parts.customiser.form import FILE_SETTINGS, WHOLE_FORM, FormError, read_form, sections
from parts.kit.request import Request, plan_for
from parts.planning.plan import KitPlan
from parts.preview.viewer import WEB_FOLDER
from parts.settings.command import command_line
from parts.settings.config import config_text
from parts.shapes.lettering import BUNDLED_FONT
from rules_engine.base.local_server import guarded, sent
from rules_engine.base.names import counted
from rules_engine.base.palette import PALETTE
from rules_engine.errors import InputError, KitError

_SHARED_FILES = {
    "viewer.js": WEB_FOLDER / "viewer.js",
    "viewer.css": WEB_FOLDER / "viewer.css",
    "heading.ttf": BUNDLED_FONT,
}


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
    app = guarded(flask.Flask(__name__), port)
    app.register_error_handler(Exception, _refusal)
    files = {name: named[name] for name in FILE_SETTINGS if name in named}

    def asked_plan() -> KitPlan:
        return plan_for(Request(read_form(sent("settings", dict)) | files), None)[0]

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
        data = builder.view(plan, set(map(str, sent("loaded", list))))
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
