"""A network table and its devices in this process, on Flask's test client."""

from rules_engine.browser import devices
from rules_engine.browser import room as rooms
from rules_engine.browser.host import Host
from rules_engine.browser.network_app import create_network_app
from rules_engine.browser.network_routes import NetworkRoutes
from rules_engine.core.definition import GameOptions
from rules_engine.games import GAMES
from rules_engine.sheets.options import SheetOptions


class Client:
    def __init__(self, app, link=None, cookie=None):
        self.http, self.frame = app.test_client(), {"ticket": ""}
        if link:
            assert self.http.get(link).status_code == 302
        if cookie:
            self.http.set_cookie(cookie.key, cookie.value)
        self.cookie = self.http.get_cookie(app.config["COOKIE"])

    def look(self):
        self.frame = self.http.post("/state", json={}).json
        return self.frame

    def post(self, route, **fields):
        frame = self.look()
        mover = frame.get("mover") or 0
        standing = {"ticket": frame.get("ticket", ""), "state": frame.get("state", 0)}
        return self.http.post(route, json=standing | {"seat": mover, "viewer": mover} | fields)

    def send(self, route, **fields):
        response = self.post(route, **fields)
        assert response.status_code == 200, response.text
        return response.json

    def sit(self, seat, name="", face=None):
        self.send("sit", seat=seat, name=name, face=face or seat)
        return self

    @property
    def device(self):
        return self.look()["room"]["device"]

    @property
    def person(self):
        """The first at this device."""
        return self.look()["room"]["people"][str(self.device)][0]

    def told(self):
        return [(it["key"].split(".")[-1], it["values"]) for it in self.look()["notices"]]


class Table:
    def __init__(
        self, name="plouf", seats="human,human,greedy", save=None, pause=0, lang="en", resume=None
    ):
        asked = GameOptions(GAMES[name], seed=None if resume else 1)
        self.room = rooms.Room(Host(asked, seats, save, resume, print), pause)
        routes = NetworkRoutes(self.room, "")
        self.app = create_network_app(self.room, routes, SheetOptions(lang), 80, "127.0.0.1")
        self.app.config["COOKIE"] = self.room.devices.cookie_name
        self.host = Client(self.app, f"/host/{self.room.devices.credentials[devices.HOST]}")

    @property
    def link(self):
        return self.host.look()["room"]["link"]

    def guest(self):
        return Client(self.app, self.link)

    def start(self):
        self.players = [self.guest().sit(1, "Zoé"), self.guest().sit(2, "Léo")]
        self.host.send("start")
        return self

    def play(self, turns=10**6):
        match = self.room.host.match
        while not match.is_over and match.game.turns < turns:
            if match.game.to_move in match.people:
                mover = self.players[match.game.to_move - 1]
                mover.send("act", option=mover.send("hint"))
            else:
                assert self.room.tick() == 0
        return self
