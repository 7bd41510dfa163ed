"""The routes. Internal: only the page itself may rely on them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, RequestEntityTooLarge

from parts.customiser import form
from parts.customiser.builder import Builder, BusyError
from parts.customiser.messages import error_text
from parts.customiser.order import WHOLE_FORM, Order
from parts.customiser.summary import Summary
from parts.customiser.uploads import LARGEST_UPLOAD, OwnFile, Uploads
from parts.customiser.words import Words, words_in
from parts.lettering.typesetting import BUNDLED_FONT
from parts.planning.plan import KitPlan
from parts.preview.viewer import WEB_FOLDER, viewer_script, viewer_words
from parts.settings import kinds
from parts.settings.command import command_line
from parts.settings.config import config_text
from parts.settings.registry import SETTINGS
from rules_engine.base import input_notes
from rules_engine.base.palette import PALETTE
from rules_engine.browser import STATIC_FOLDER
from rules_engine.errors import InputError, KitError, Message
from rules_engine.games import GAMES
from rules_engine.serving.local_server import file_response, guarded, scripts_and_styles, sent
from rules_engine.sheets.options import first_language


def _words() -> Words:
    return words_in(first_language(flask.request.accept_languages.values(), "en"))


def _failure(error: Exception) -> ResponseReturnValue:
    message: str | Message
    if isinstance(error, RequestEntityTooLarge):
        template = "the request is over the limit of {limit:,} bytes; shorten what you typed"
        message, status = Message(template, limit=flask.request.max_content_length), 413
    elif isinstance(error, HTTPException):
        # The page itself never sends such a request.
        message, status = error.description or "", error.code or 400
    elif isinstance(error, KitError) and isinstance(error.message, Message):
        message, status = error.message, 503 if isinstance(error, BusyError) else 500
    else:
        message, status = Message("the build failed: {cause}", cause=str(error) or repr(error)), 500
    return {"errors": {WHOLE_FORM: error_text(message, {}, _words())}}, status


def _add_page(
    app: flask.Flask, named: Mapping[str, Any], uploads: Uploads, notes: Sequence[input_notes.Note]
) -> None:
    files = scripts_and_styles("static", Path(__file__).parent / "static") | {
        "shared/dom.js": STATIC_FOLDER / "dom.js",
        "shared/viewer.css": WEB_FOLDER / "viewer.css",
        "shared/heading.ttf": BUNDLED_FONT,
    }

    @app.get("/")
    def page() -> ResponseReturnValue:
        words = _words()
        settings = {
            "defaults": form.form_state({}),
            "started": form.form_state({"lang": words.lang, **named}),
            "files": uploads.given,
            "largestFile": LARGEST_UPLOAD,
            "printers": form.printer_list(),
            "titles": {name: entry.title for name, entry in GAMES.items()},
            "spools": form.spool_list(words),
            "words": viewer_words(words.lang),
            "texts": {k: it for k, it in words.texts.unfilled().items() if k.startswith("form.")},
        }
        return flask.render_template(
            "page.html",
            form=form,
            palette=PALETTE,
            settings=settings,
            words=words,
            notes=[error_text(note.message, {}, words) for note in notes],
        )

    @app.get("/example/<name>")
    def example(name: str) -> ResponseReturnValue:
        if name not in SETTINGS or not (path := form.Field(SETTINGS[name]).example):
            raise NotFound("that setting has no built-in file")
        return flask.Response(path.read_bytes(), mimetype="application/octet-stream")

    @app.get("/shared/viewer.js")
    def viewer() -> ResponseReturnValue:
        return flask.Response(viewer_script(), mimetype="text/javascript")

    @app.get("/<any(static, shared):place>/<name>")
    def file(place: str, name: str) -> ResponseReturnValue:
        return file_response(files.get(f"{place}/{name}"))


def _sent_files(uploads: Uploads) -> dict[str, OwnFile | str]:
    files: dict[str, OwnFile | str] = {}
    for name, file in sent("files", dict).items():
        takes_a_file = name in SETTINGS and isinstance(SETTINGS[name].type, kinds.File)
        if not takes_a_file or not isinstance(file, dict):
            raise BadRequest("expected a name and a token for each setting that takes a file")
        files[name] = uploads.find(str(file.get("token"))) or str(file.get("name"))
    return files


def create_app(
    named: Mapping[str, Any],
    port: int,
    builder: Builder,
    uploads: Uploads,
    notes: Sequence[input_notes.Note] = (),
) -> flask.Flask:
    """`named` are the settings from the command line, which the form starts with.

    `notes` say how the settings file among them was read.
    """
    app = guarded(flask.Flask(__name__, static_folder=None), port, upload=LARGEST_UPLOAD)
    app.register_error_handler(Exception, _failure)
    _add_page(app, named, uploads, notes)

    def answer(make: Callable[[Order, KitPlan], ResponseReturnValue]) -> ResponseReturnValue:
        order = Order(sent("settings", dict), _sent_files(uploads))
        words = _words()
        with input_notes.collected() as noted:
            try:
                made, status = make(order, order.plan()), 200
            except InputError as error:
                made, status = order.explained(error, words), 422
        if isinstance(made, dict):
            return made | {"notes": order.notes_by_field(noted, words)}, status
        return made

    @app.post("/file")
    def upload() -> ResponseReturnValue:
        return {"token": uploads.add(flask.request.args.get("name", ""), flask.request.get_data())}

    @app.post("/view")
    def view() -> ResponseReturnValue:
        def described(order: Order, plan: KitPlan) -> ResponseReturnValue:
            words = _words()
            loaded = set(map(str, sent("loaded", list)))
            plan, data, costs = builder.view(plan, loaded, words.lang)
            return data | {
                **Summary(plan, words).data(costs),
                "command": command_line(order.to_save(plan)),
                "printer": plan.settings.printer,
            }

        return answer(described)

    @app.post("/settings")
    def saved_settings() -> ResponseReturnValue:
        def toml(order: Order, plan: KitPlan) -> ResponseReturnValue:
            return flask.Response(config_text(order.to_save(plan)), mimetype="application/toml")

        return answer(toml)

    @app.post("/<any(kit, gift):what>")
    def download(what: str) -> ResponseReturnValue:
        make = partial(builder.zip, as_gift=what == "gift")
        return answer(lambda _, plan: flask.Response(make(plan), mimetype="application/zip"))

    @app.post("/test-sheet/<name>")
    def test_sheet(name: str) -> ResponseReturnValue:
        def sheet(_: Order, plan: KitPlan) -> ResponseReturnValue:
            if name not in plan.design.test_sheets:
                raise NotFound("that setting has no test sheet")
            pdf = plan.design.test_sheets[name](plan.settings)
            return flask.Response(pdf, mimetype="application/pdf")

        return answer(sheet)

    return app
