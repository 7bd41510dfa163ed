"""The table's server for `--network`: joining, and the credential that every other route needs."""

import threading

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, Unauthorized

from rules_engine.browser.app import table_app
from rules_engine.browser.devices import HOST, MOST_DEVICES
from rules_engine.browser.host import Host
from rules_engine.browser.network_routes import NetworkRoutes, browser_language
from rules_engine.browser.room import POLLS_PER_DEVICE, Room
from rules_engine.serving.local_server import authority, guarded, listening, open_in_browser
from rules_engine.serving.network_server import serve_devices
from rules_engine.sheets.locale import Locale, sheets_of
from rules_engine.sheets.options import SheetOptions

#: Every long poll holds a thread, and these are left for all other requests.
_SPARE_THREADS = 8
_COOKIE_SECONDS = 30 * 24 * 3600
_ERROR_TEXTS = {429: "table.shut.wait", 503: "table.shut.full"}
_ERROR_PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def create_network_app(
    room: Room, routes: NetworkRoutes, options: SheetOptions, port: int, address: str
) -> flask.Flask:
    app = guarded(table_app(routes, options, room.pause), port, address)
    cookie, devices = room.devices.cookie_name, room.devices

    def error_page(status: int) -> ResponseReturnValue:
        """A page with one sentence, and nothing of the game."""
        lang = browser_language(options.lang)
        texts = Locale.of(SheetOptions(lang), sheets_of(room.host.entry).text_folder).texts
        words = texts.unfilled()[_ERROR_TEXTS.get(status, "table.shut.scan")]
        page = flask.render_template("shut.html", lang=lang, words=words, status=status)
        return page, status, {"Content-Security-Policy": _ERROR_PAGE_POLICY}

    @app.before_request
    def identify() -> ResponseReturnValue | None:
        with room.lock:
            flask.g.device = devices.identify(list(flask.request.cookies.values()))
        if flask.g.device or flask.request.endpoint == "enter":
            return None
        if flask.request.method == "GET":
            return error_page(Unauthorized.code)
        raise Unauthorized("scan the QR code again")

    @app.get("/<any(join, host):role>/<code>")
    def enter(role: str, code: str) -> ResponseReturnValue:
        """Exchange a code for a credential. A device that has one needs no code to get back."""
        with room.changing():
            secret = devices.credentials[HOST] if role == "host" else devices.code
            try:
                if role == "host" or flask.g.device not in devices.credentials:
                    devices.check_code(code, secret, flask.request.remote_addr or "")
                device = HOST if role == "host" else flask.g.device
                if device not in devices.credentials:
                    device = devices.admit(set(room.roster.holders))
            except HTTPException as error:
                return error_page(error.code or 403)
            credential = devices.credentials[device]
        response = flask.redirect("/")
        # With `Strict`, a link opened from the camera app would arrive without the cookie.
        response.set_cookie(cookie, credential, _COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response

    return app


def serve_network(host: Host, options: SheetOptions, pause: float, port: int, address: str) -> None:
    """Print the links and the QR code, and serve the game at `address` until Ctrl-C."""
    with listening(port, address) as listener:
        origin = f"http://{authority(address, listener.port)}"
        room = Room(host, pause)
        routes = NetworkRoutes(room, origin)
        app = create_network_app(room, routes, options, listener.port, address)
        own_link = f"{origin}/host/{room.devices.credentials[HOST]}"
        print(f"{host.entry.title} is at {own_link} (Ctrl-C stops it)")
        print("That link is the host's alone. The players scan this code:", flush=True)
        routes.print_invitation()
        open_in_browser(own_link)
        threading.Thread(target=room.run_bots, daemon=True).start()
        try:
            serve_devices(app, listener.socket, MOST_DEVICES * POLLS_PER_DEVICE + _SPARE_THREADS)
        finally:
            # Held until the process ends, so that no thread is stopped half way through saving.
            room.lock.acquire()
