"""The routes. Internal: only the page itself may rely on them."""

import os
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, Gone, HTTPException, NotFound, RequestEntityTooLarge

from parts.customiser import form, repairs
from parts.customiser.build_queue import BuildQueue, BusyError
from parts.customiser.messages import error_text
from parts.customiser.opening import OpenKits, as_form, local_kits
from parts.customiser.order import WHOLE_FORM, Order
from parts.customiser.summary import Summary, look_cost
from parts.customiser.uploads import LARGEST_UPLOAD, OwnFile, Uploads
from parts.customiser.words import Words, words_in
from parts.lettering.typesetting import BUNDLED_FONT
from parts.preview.viewer import WEB_FOLDER, viewer_script, viewer_words
from parts.settings import kinds
from parts.settings.command import command_line
from parts.settings.config import config_text
from parts.settings.hardware.printers import CHANGER_WORDS
from parts.settings.registry import SETTINGS, read_values
from parts.settings.spools import LONGEST_NAME
from parts.storage import unpacking
from parts.storage.paths import shown_folder
from parts.storage.stored_kit import StoredKit
from rules_engine.base import input_notes
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.browser import STATIC_FOLDER
from rules_engine.errors import InputError, KitError, Message
from rules_engine.games import GAMES
from rules_engine.serving.local_server import file_response, guarded, scripts_and_styles, sent
from rules_engine.sheets.filament_names import filament_shade
from rules_engine.sheets.options import first_language


def _words() -> Words:
    return words_in(first_language(flask.request.accept_languages.values(), "en"))


def _failure(error: Exception) -> ResponseReturnValue:
    message: str | Message
    if isinstance(error, RequestEntityTooLarge):
        template = "the request is over the limit of {limit:,} bytes; shorten what you typed"
        message, status = Message(template, limit=flask.request.max_content_length), 413
    elif isinstance(error, Gone):
        message, status = Message("the server no longer has your kit; open it again"), 422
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
    static = Path(__file__).parent / "static"
    files = {
        **scripts_and_styles("static", static),
        **scripts_and_styles("static/repair", static / "repair"),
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
            "kitLimits": {
                "size": unpacking.LARGEST_KIT,
                "files": unpacking.MOST_FILES,
                "unneeded": unpacking.UNNEEDED_ENDING,
            },
            "localKits": {game: str(shown_folder(it)) for game, it in local_kits().items()},
            "printers": form.printer_list(),
            "changerWords": CHANGER_WORDS,
            "titles": {name: entry.title for name, entry in GAMES.items()},
            "spools": form.spool_list(words),
            "words": viewer_words(words.lang),
            "texts": {k: it for k, it in words.texts.unfilled().items() if k.startswith("form.")},
        }
        return flask.render_template(
            "page.html",
            form=form,
            palette=PALETTE,
            teams=COLORS,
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

    @app.get("/<any(static, shared):place>/<path:name>")
    def file(place: str, name: str) -> ResponseReturnValue:
        return file_response(files.get(f"{place}/{name}"))


def _sent_files(uploads: Uploads) -> dict[str, OwnFile | str]:
    files: dict[str, OwnFile | str] = {}
    for name, file in sent("files", dict).items():
        if name not in form.FILE_KEYS or not isinstance(file, dict):
            raise BadRequest("expected a name and a token for each setting that takes a file")
        files[name] = uploads.find(str(file.get("token"))) or str(file.get("name"))
    return files


def _sent_order(uploads: Uploads, kits: OpenKits) -> Order:
    typed = {name: it for name, it in sent("settings", dict).items() if name != form.CHANGER}
    kit = kits.find(token) if (token := sent("kit", str)) else StoredKit()
    if kit is None:
        # Going on without it would give spares that do not match.
        raise Gone
    return Order(typed, _sent_files(uploads), kit)


def _add_opening(app: flask.Flask, uploads: Uploads, kits: OpenKits) -> None:
    @app.post("/open")
    def open_kit() -> ResponseReturnValue:
        request, words, names = flask.request, _words(), {}
        request.max_form_parts = unpacking.MOST_FILES
        with input_notes.collected() as noted:
            try:
                if (game := request.args.get("local")) in GAMES:
                    token, opened = kits.open_local(game)
                else:
                    files = {it.filename or "": it.stream for it in request.files.getlist("file")}
                    root = kits.new_root()
                    names[f"{root}{os.sep}"] = ""
                    token, opened = kits.open_sent(files, root)
            except InputError as error:
                return {"errors": {WHOLE_FORM: error_text(error.message, names, words)}}, 422
        notes = [error_text(note.message, names, words) for note in noted]
        return as_form(token, opened, uploads) | {"notes": notes}


def create_app(
    named: Mapping[str, Any],
    port: int,
    build_queue: BuildQueue,
    uploads: Uploads,
    notes: Sequence[input_notes.Note] = (),
    kits: OpenKits | None = None,
) -> flask.Flask:
    """`named` are the settings from the command line, which the form starts with.

    `notes` say how the settings file among them was read.
    """
    app, kits = flask.Flask(__name__, static_folder=None), kits or OpenKits()
    guarded(app, port, upload=LARGEST_UPLOAD, open_kit=unpacking.LARGEST_KIT)
    app.register_error_handler(Exception, _failure)
    _add_page(app, named, uploads, notes)
    _add_opening(app, uploads, kits)

    def ordered(make: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
        """A route that gets the order and the words. Its errors are put at the form's fields."""

        @wraps(make)
        def answer(**path: str) -> ResponseReturnValue:
            order, words = _sent_order(uploads, kits), _words()
            with input_notes.collected() as noted:
                try:
                    made, status = make(order, words, **path), 200
                except InputError as error:
                    made, status = order.explained(error, words), 422
            if isinstance(made, dict):
                return made | {"notes": order.notes_by_field(noted, words)}, status
            return made

        return answer

    @app.post("/file")
    def upload() -> ResponseReturnValue:
        return {"token": uploads.add(flask.request.args.get("name", ""), flask.request.get_data())}

    @app.get("/shade")
    def shade() -> ResponseReturnValue:
        return {"shade": filament_shade(flask.request.args.get("name", "")[:LONGEST_NAME])}

    @app.post("/view")
    @ordered
    def view(order: Order, words: Words) -> ResponseReturnValue:
        loaded = set(map(str, sent("loaded", list)))
        plan, data, costs = build_queue.view(order.plan(), order.kit, loaded, words.lang)
        return data | {
            **Summary(plan, words).data(costs),
            "command": command_line(order.to_save(plan)),
            "printer": plan.settings.printer,
            "measures": plan.design.measures(plan.settings),
            "teams": form.team_pictures(order.readable(plan.settings)),
            "fitTest": repairs.fit_test(plan.settings, words),
        }

    @app.post("/look")
    def look() -> ResponseReturnValue:
        order, texts = _sent_order(uploads, kits).changed(sent("look", dict)), _words().texts
        try:
            return {"cost": look_cost(build_queue.costs(order.plan(), order.kit), texts)}
        except InputError as error:
            # Choosing it shows the whole error, with its fixes.
            lacks_spool = isinstance(error, kinds.SettingError) and error.setting == "spools"
            return {"cost": [texts.plain("form.look.spools" if lacks_spool else "form.look.other")]}

    @app.post("/repairs")
    @ordered
    def offers(order: Order, words: Words) -> ResponseReturnValue:
        return repairs.offers(build_queue, order.kit, order.printed(), words)

    @app.post("/spare")
    @ordered
    def spare(order: Order, words: Words) -> ResponseReturnValue:
        if not (ids := list(map(str, sent("parts", list)))):
            raise BadRequest("expected the ids of some parts")
        refit = read_values({"clearance": sent("clearance", str) or None})
        return repairs.spare(build_queue, order.kit, order.printed(), ids, refit, words)

    @app.post("/settings")
    @ordered
    def saved_settings(order: Order, _: Words) -> ResponseReturnValue:
        text = config_text(order.to_save(order.plan()))
        return flask.Response(text, mimetype="application/toml")

    @app.post("/<any(kit, export):what>")
    @ordered
    def download(order: Order, _: Words, what: str) -> ResponseReturnValue:
        archive = build_queue.zip(order.plan(), order.kit, with_extras=what == "export")
        return flask.Response(archive, mimetype="application/zip")

    @app.post("/test-sheet/<name>")
    @ordered
    def test_sheet(order: Order, _: Words, name: str) -> ResponseReturnValue:
        plan = order.plan()
        if name not in plan.design.test_sheets:
            raise NotFound("that setting has no test sheet")
        pdf = plan.design.test_sheets[name](plan.settings)
        return flask.Response(pdf, mimetype="application/pdf")

    return app
