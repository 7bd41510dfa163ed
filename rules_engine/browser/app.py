"""The page, its files and its server. Internal: only the page itself may rely on the routes."""

from dataclasses import replace
from functools import partial

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from rules_engine.art import fonts
from rules_engine.art.shades import INK
from rules_engine.base import checks
from rules_engine.base.palette import COLORS
from rules_engine.browser import STATIC_FOLDER
from rules_engine.browser.host import Host
from rules_engine.browser.pictures import shared_pictures
from rules_engine.browser.routes import Routes
from rules_engine.core import seating
from rules_engine.errors import IllegalMoveError, InputError, KitError
from rules_engine.serving.local_server import (
    file_response,
    guarded,
    listening,
    scripts_and_styles,
)
from rules_engine.sheets.locale import Locale, language_names, sheets_of
from rules_engine.sheets.options import SheetOptions

#: The rule sheet has its style and fonts inside, and no script. Our own page shows it in a frame.
_SHEET_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; frame-ancestors 'self'"
)


def _error_response(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 400
    if isinstance(error, IllegalMoveError):
        return {"error": str(error)}, 409
    if isinstance(error, InputError):
        return {"error": str(error)}, 422
    return {"error": str(error) if isinstance(error, KitError) else repr(error)}, 500


def _add_page(app: flask.Flask, routes: Routes, options: SheetOptions, pause: float) -> None:
    """The page with its scripts, words and pictures, none of which holds anything of a deal."""
    host = routes.host
    entry, sheets = host.entry, sheets_of(host.entry)
    files = scripts_and_styles("shared", STATIC_FOLDER)
    files |= scripts_and_styles("game", host.adapter.static_folder)
    files |= {f"font/{index}": font.path for index, font in enumerate(fonts.FONTS)}

    def locale(lang: str) -> Locale:
        return sheets.for_players(Locale.of(replace(options, lang=lang), sheets.text_folder))

    def deck() -> object:
        return host.latest.definition.deck_of(host.latest.game)

    @app.get("/")
    def page() -> ResponseReturnValue:
        settings = {
            "game": entry.name,
            "title": entry.title,
            "lang": routes.language(options.lang),
            "languages": language_names(),
            "variants": entry.variants,
            "levels": host.adapter.levels,
            "players": [min(checks.PLAYER_COUNTS), max(checks.PLAYER_COUNTS)],
            "longestName": seating.LONGEST_NAME,
            "network": "poll" in routes.NAMES,
            "pause": round(pause * 1000),
            "labels": {name: locale(options.lang).palette[name].label for name in COLORS},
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
        variables = (f"--{name}:{value}" for name, value in (values | vars(sheets.colors)).items())
        style = f"{faces}:root{{{';'.join(variables)}}}"
        return flask.Response(style, mimetype="text/css")

    @app.get("/<any(shared, game, font):place>/<name>")
    def file(place: str, name: str) -> ResponseReturnValue:
        return file_response(files.get(f"{place}/{name}"))

    @app.get("/words/<lang>")
    def words(lang: str) -> ResponseReturnValue:
        return locale(lang).texts.unfilled()

    @app.get("/looks")
    def assets() -> ResponseReturnValue:
        ours = locale(options.lang)
        own, layout = host.adapter.assets(ours, deck())
        pictures = {**shared_pictures(ours.palette), "banner": sheets.banner(ours), **own}
        return {"pictures": {k: v.data.decode() for k, v in pictures.items()}, "layout": layout}

    @app.get("/rules/<lang>/<variant>")
    def rules(lang: str, variant: str) -> ResponseReturnValue:
        from rules_engine.sheets.documents import rules_html

        sheet = rules_html(entry.name, replace(options, lang=lang), variant=variant, deck=deck())
        return sheet, {"Content-Security-Policy": _SHEET_POLICY}


def table_app(routes: Routes, options: SheetOptions, pause: float) -> flask.Flask:
    """Return the page and its routes, as yet without any check of who is asking."""
    app = flask.Flask(__name__, static_folder=None)
    app.register_error_handler(Exception, _error_response)
    _add_page(app, routes, options, pause)
    for name in routes.NAMES:
        app.add_url_rule(f"/{name}", name, partial(routes.answer, name), methods=["POST"])
    return app


def create_app(host: Host, options: SheetOptions, pause: float, port: int) -> flask.Flask:
    return guarded(table_app(Routes(host), options, pause), port)


def serve(host: Host, options: SheetOptions, pause: float, port: int) -> None:
    """Serve the game to this computer until Ctrl-C."""
    with listening(port) as listener:
        listener.serve(create_app(host, options, pause, listener.port), host.entry.title)
