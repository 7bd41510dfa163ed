"""The routes. Internal: only the page itself may rely on them."""

import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from rules_engine.art import fonts
from rules_engine.art.shades import INK
from rules_engine.base import checks
from rules_engine.base.palette import COLORS
from rules_engine.browser import STATIC_FOLDER, frames
from rules_engine.browser.host import Host
from rules_engine.browser.pictures import shared_pictures
from rules_engine.core import records, seating
from rules_engine.core.match import Match
from rules_engine.core.tagged import tagged
from rules_engine.errors import IllegalMoveError, InputError, KitError
from rules_engine.serving.local_server import (
    file_response,
    guarded,
    listening,
    scripts_and_styles,
    sent,
)
from rules_engine.sheets.edition import Edition, language_names, sheets_of
from rules_engine.sheets.options import SheetOptions

#: The rule sheet has its style and fonts inside, and no script. Our own page shows it in a frame.
_SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; frame-ancestors 'self'"
)


def _refusal(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 400
    if isinstance(error, IllegalMoveError):
        return {"error": str(error)}, 409
    if isinstance(error, InputError):
        return {"error": str(error)}, 422
    return {"error": str(error) if isinstance(error, KitError) else repr(error)}, 500


def _add_page(app: flask.Flask, host: Host, options: SheetOptions, pause: float) -> None:
    """The page with its scripts, words and pictures, none of which holds anything of a deal."""
    entry, sheets = host.entry, sheets_of(host.entry)
    files = scripts_and_styles("shared", STATIC_FOLDER)
    files |= scripts_and_styles("game", host.adapter.static_folder)
    files |= {f"font/{index}": font.path for index, font in enumerate(fonts.FONTS)}

    def edition(lang: str) -> Edition:
        return Edition.of(replace(options, lang=lang), sheets.text_folder)

    def deck() -> object:
        return host.latest.companion.deck_of(host.latest.game)

    @app.get("/")
    def page() -> ResponseReturnValue:
        settings = {
            "game": entry.name,
            "lang": options.lang,
            "languages": language_names(),
            "variants": entry.variants,
            "levels": host.adapter.levels,
            "players": [min(checks.PLAYER_COUNTS), max(checks.PLAYER_COUNTS)],
            "longestName": seating.LONGEST_NAME,
            "pause": round(pause * 1000),
            "labels": {name: options.palette[name].label for name in COLORS},
        }
        return flask.render_template("table.html", title=entry.title, settings=settings)

    @app.get("/theme.css")
    def theme() -> ResponseReturnValue:
        faces = "".join(
            f'@font-face{{font-family:"{font.family}";font-weight:{font.weight};'
            f"src:url(font/{index})}}"
            for index, font in enumerate(fonts.FONTS)
        )
        values = {"ink": INK, "display": f'"{fonts.DISPLAY}"', "body": f'"{fonts.BODY}"'}
        variables = (f"--{name}:{value}" for name, value in (values | vars(sheets.theme)).items())
        style = f"{faces}:root{{{';'.join(variables)}}}"
        return flask.Response(style, mimetype="text/css")

    @app.get("/<any(shared, game, font):place>/<name>")
    def file(place: str, name: str) -> ResponseReturnValue:
        return file_response(files.get(f"{place}/{name}"))

    @app.get("/words/<lang>")
    def words(lang: str) -> ResponseReturnValue:
        return edition(lang).texts.unfilled()

    @app.get("/looks")
    def looks() -> ResponseReturnValue:
        ours = edition(options.lang)
        own, layout = host.adapter.assets(ours, deck())
        pictures = {**shared_pictures(ours.palette), "banner": sheets.banner(ours), **own}
        return {"pictures": {k: v.data.decode() for k, v in pictures.items()}, "layout": layout}

    @app.get("/rules/<lang>/<variant>")
    def rules(lang: str, variant: str) -> ResponseReturnValue:
        from rules_engine.sheets.documents import rules_html

        sheet = rules_html(entry.name, replace(options, lang=lang), variant=variant, deck=deck())
        return sheet, {"Content-Security-Policy": _SHEET_POLICY}


def _add_play(app: flask.Flask, host: Host) -> None:
    one_at_a_time = threading.Lock()

    def current() -> Match:
        return host.current(sent("ticket", str))

    def standing() -> dict[str, Any]:
        if not host.match:
            left_off = host.left_off and frames.seating_plan(host.left_off)
            return {"ticket": host.ticket, **frames.seating_plan(host.latest), "left_off": left_off}
        is_same_game = sent("ticket", str) == host.ticket
        viewer, seen = (sent("viewer", int), sent("seen", int)) if is_same_game else (0, None)
        return {"ticket": host.ticket, **frames.frame(host.match, host.adapter, viewer, seen)}

    def route(function: Callable[[], dict[str, Any] | None]) -> None:
        """One that has no answer of its own answers with how things stand after it."""

        def answer() -> ResponseReturnValue:
            # A malformed request is refused before it changes anything.
            for field in ("viewer", "seen"):
                sent(field, int)
            with one_at_a_time:
                return function() or standing()

        app.add_url_rule(f"/{function.__name__}", function.__name__, answer, methods=["POST"])

    @route
    def state() -> None: ...

    @route
    def pulse() -> dict[str, Any]:
        return {"ticket": host.ticket, "state": host.match.state if host.match else None}

    @route
    def start() -> None:
        seats, names = sent("seats", list), sent("names", list)
        host.start(sent("ticket", str), seats, names, sent("variant", str))

    @route
    def resume() -> None:
        host.go_on(sent("ticket", str))

    @route
    def again() -> None:
        host.play_again(sent("ticket", str))

    @route
    def act() -> None:
        match, seat, state = current(), sent("seat", int), sent("state", int)
        match.check_turn(seat, state)
        wanted = sent("option", dict).get("action", "missing")
        found = [action for action in match.legal_actions(seat) if tagged(action) == wanted]
        if not found:
            raise IllegalMoveError("that is not one of the legal actions")
        match.act(seat, state, found[0])

    @route
    def bot() -> None:
        match = current()
        match.check_state(sent("state", int))
        if not match.is_over:
            match.bot_step()

    @route
    def skip() -> None:
        match = current()
        if not match.only_bots_left:
            raise IllegalMoveError("a person is still playing")
        while not match.is_over:
            match.bot_turn()

    @route
    def secret() -> dict[str, Any]:
        return frames.secret(current(), host.adapter, sent("seat", int))

    @route
    def hint() -> dict[str, Any]:
        return frames.hint(current(), host.adapter, sent("seat", int), sent("state", int))

    @route
    def review() -> dict[str, Any]:
        return frames.looking_back(current(), host.adapter, sent("turns", int))

    @route
    def record() -> dict[str, Any]:
        return {"text": records.as_text(frames.finished_record(current()))}


def create_app(host: Host, options: SheetOptions, pause: float, port: int) -> flask.Flask:
    app = guarded(flask.Flask(__name__, static_folder=None), port)
    app.register_error_handler(Exception, _refusal)
    _add_page(app, host, options, pause)
    _add_play(app, host)
    return app


def serve(host: Host, options: SheetOptions, pause: float, port: int) -> None:
    """Until Ctrl-C."""
    with listening(port) as listener:
        listener.serve(create_app(host, options, pause, listener.port), host.entry.title)
