"""The table's server, judged by its responses."""

import json
import random
import socket
import subprocess
import sys
from collections import Counter

import pytest

from rules_engine.browser import frames
from rules_engine.browser.adapter import adapter_of
from rules_engine.browser.app import create_app
from rules_engine.browser.host import Host
from rules_engine.core.definition import GameOptions
from rules_engine.core.match import Match
from rules_engine.core.rng import Rng
from rules_engine.games import GAMES
from rules_engine.plouf import Game
from rules_engine.plouf.moves import Turn
from rules_engine.sheets.options import SheetOptions, languages
from tests.rules_engine.helpers import invoke, pool
from tests.rules_engine.plouf.test_secrets import twin
from tests.rules_engine.plumbs.test_properties import reshuffled


class Tab:
    def __init__(self, name, seats=None, save=None, resume=None, seed=1):
        asked = GameOptions(GAMES[name], seed=None if resume else seed)
        self.host = Host(asked, seats, save, resume, print)
        self.client = create_app(self.host, SheetOptions(), 0, 80).test_client()
        self.frame = self.client.post("/state", json={}).json

    def post(self, path, **fields):
        mover = self.frame.get("mover") or 0
        standing = {"ticket": self.frame["ticket"], "state": self.frame.get("state", 0)}
        return self.client.post(path, json=standing | {"seat": mover, "viewer": mover} | fields)

    def send(self, path, **fields):
        response = self.post(path, **fields)
        assert response.status_code == 200, response.text
        self.frame = response.json
        return self

    def start(self):
        return self.send(
            "/start", **{key: self.frame[key] for key in ("seats", "names", "variant")}
        )

    def step(self):
        if self.frame["covered"]:
            self.send("/state")
        if self.frame["legal"]:
            self.send("/act", option=self.post("/hint").json)
        else:
            self.send("/bot")

    def play(self, turns=10**6):
        while not self.frame["end"] and self.frame["turns"] < turns:
            self.step()
        return self

    def seat(self, game, seats, seed=0):
        self.host.match = Match(self.host.entry, game, seats, seed)
        return self.send("/state")


def everything(tab, game, seats, seed):
    """Each response that the page of the player to move can get, byte for byte."""
    tab.seat(game, seats, seed)
    paths = ("/state", "/pulse", "/secret", "/hint", "/record", "/review", "/skip", "/again")
    responses = [tab.post(path, seen=0) for path in paths] + [tab.post("/state", viewer=0)]
    if game.turns == 0:
        responses += [tab.client.get(path) for path in ("/", "/looks")]
    return [(response.status, list(response.headers), response.data) for response in responses]


def leaks(name, seats):
    tab = Tab(name, seats).start()
    match, found, tried = tab.host.match, 0, 0
    while match.game.turns < 14 and not match.is_over:
        if match.game.to_move in match.people:
            game = match.game
            other = twin(game, random.Random(game.turns)) if name == "plouf" else reshuffled(game)
            ours, theirs = (
                everything(tab, it, match.seats, n) for n, it in enumerate((game, other))
            )
            found, tried = found + (ours != theirs), tried + 1
        tab.host.match = match
        tab.send("/state").play(match.game.turns + 1)
    assert tried > 3
    return found


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seats", ["human,greedy,random", "human,human,greedy"])
def test_what_is_hidden_changes_no_byte_of_any_response(name, seats):
    assert leaks(name, seats) == 0


@pytest.mark.parametrize("name", GAMES)
def test_a_leak_would_be_found(name, monkeypatch):
    frame = frames.frame
    monkeypatch.setattr(
        frames,
        "frame",
        lambda match, adapter, *more: frame(match, adapter, *more) | adapter.reveal(match.game),
    )
    assert leaks(name, "human,greedy,random") > 0


def test_a_coin_comes_only_when_a_person_asks_for_their_own():
    tab = Tab("plouf", "human,human,greedy").start()
    assert tab.frame["view"]["color"] is None
    assert tab.post("/secret", seat=2).json["view"]["color"] == tab.host.match.game.secrets[1]
    assert [tab.post("/secret", seat=seat).status_code for seat in (0, 3, 9)] == [409] * 3


def test_on_a_shared_screen_a_hand_comes_only_in_its_own_turn():
    tab = Tab("plumbs", "human,human,greedy").start()
    assert (tab.frame["covered"], tab.frame["view"]["hand"], tab.frame["legal"]) == (True, [], [])
    for seat in (2, 3):
        assert tab.post("/state", viewer=seat).json["view"]["hand"] == []
        assert tab.post("/secret", seat=seat).status_code == 409
        assert tab.post("/hint", seat=seat).status_code == 409
    assert len(tab.send("/state").frame["view"]["hand"]) == 5
    assert (tab.play(1).frame["covered"], tab.frame["view"]["hand"]) == (True, [])


@pytest.mark.parametrize("name", GAMES)
def test_no_request_that_is_sent_twice_acts_twice(name):
    tab = Tab(name)
    plan = {key: tab.frame[key] for key in ("seats", "names", "variant")}
    assert [tab.post("/start", **plan).status_code for _ in range(2)] == [200, 409]
    while tab.send("/state").frame["turns"] < 4:
        legal, state = tab.frame["legal"], tab.frame["state"]
        path, fields = ("/act", {"option": legal[-1]}) if legal else ("/bot", {})
        assert [tab.post(path, **fields).status_code for _ in range(2)] == [200, 409]
        assert tab.host.match.state == state + 1


@pytest.mark.parametrize("name", GAMES)
def test_bots_play_the_same_game_here_as_in_the_terminal_and_either_goes_on(name, tmp_path):
    whole, part = tmp_path / "whole.json", tmp_path / "part.json"
    invoke(name, "play", "--seats", "greedy,random,greedy", "--seed", 1, "--save", whole)
    Tab(name, "greedy,random,greedy", part).start().play(5)
    restarted = Tab(name, save=part).send("/resume")
    assert restarted.frame["turns"] == 5
    restarted.play(7)
    assert Tab(name, resume=part).play(9).frame["turns"] == 9
    invoke(name, "play", "--resume", part)
    assert part.read_text() == whole.read_text()
    assert {path.name for path in tmp_path.iterdir()} == {"whole.json", "part.json"}

    finished = Tab(name, resume=whole)
    assert finished.post("/record").json["text"] == whole.read_text()
    turns = finished.frame["turns"]
    assert finished.post("/review", turns=turns).json["view"] == finished.frame["view"]
    assert finished.post("/review", turns=turns + 1).status_code == 422


def test_a_new_game_keeps_the_one_that_its_file_held(tmp_path):
    file = tmp_path / "game.json"
    Tab("plouf", save=file).start().play(3)
    earlier = file.read_text()
    Tab("plouf", save=file).start()
    assert (tmp_path / "game-earlier.json").read_text() == earlier != file.read_text()


def test_without_a_seed_one_record_does_not_give_the_next_deal_away():
    def second_deal(seed):
        tab = Tab("plouf", "random", seed=seed).start()
        tab.host.match.seed = 5
        return tab.send("/skip").send("/again").frame["view"]["colors"]

    assert second_deal(None) != second_deal(None)
    assert second_deal(1) == second_deal(1)


def test_a_lock_is_told_only_once_the_numbers_shown_prove_it():
    game = pool("red yellow", {4: "red-3", 8: "yellow-3", 15: "purple-3"})
    tab, told = Tab("plouf"), []
    for space in (4, 8, 15):
        game.play(Turn(space, "ccw"))
        told.append(tab.seat(game, ["human"] * 2).frame["facts"]["locked"])
    assert game.locked and told == [False, False, True]


def test_someone_who_is_out_may_skip_to_the_end():
    swimmers = {1: "blue-1", 2: "red-1", 7: "green-2", 11: "yellow-1", 12: "purple-3"}
    tab = Tab("plouf").seat(pool("red blue green", swimmers), ("human", "greedy", "greedy"))
    assert not tab.frame["may_skip"]
    for action in ({"tag": "Pick", "space": 1}, {"tag": "Move", "direction": "cw"}):
        tab.send("/act", option={"action": action})
    assert tab.frame["may_skip"] and tab.post("/record").status_code == 409
    assert tab.send("/skip").frame["end"]["coins"] == ["red", "blue", "green"]


def test_a_hint_is_legal_has_its_words_and_is_true():
    reasons = Counter()
    for name, seed in [("plumbs", 1), *(("plouf", seed) for seed in range(6))]:
        tab = Tab(name, "human,human", seed=seed).start()
        words, game = tab.client.get("/words/en").json, tab.host.match.game
        while not game.ending:
            view, seen = game.view(game.to_move), len(game.events)
            action, why, values = adapter_of(GAMES[name]).hint(view, Rng(seed, game.turns))
            game.apply(action)
            reason = why.split(".")[-1]
            reasons[reason] += 1
            assert why in words
            if reason in ("push", "dry"):
                assert game.events[seen].pushed == values.get("color") != view.color
            if reason == "set":
                assert sum(card.points for card in game.events[seen].taken) == values["points"]
    assert all(reasons[reason] for reason in ("push", "dry", "set", "sure", "chance", "stop"))


def test_hints_beat_easy_bots():
    def wins(seed):
        game, rng = Game.deal(3, seed=seed), Rng(seed)
        match = Match(GAMES["plouf"], game, ("human", "random", "random"), seed)
        while not match.is_over:
            if game.to_move == 1:
                match.act(1, match.state, adapter_of(match.entry).hint(game.view(1), rng).action)
            else:
                match.bot_step()
        return game.winners == (1,)

    assert sum(map(wins, range(30))) >= 20


def test_the_middle_bot_of_plumbs_is_between_the_others():
    def share(bots):
        flags = ("--bots", bots, "--rotate", "--games", 20, "--seed", 1, "--jobs", 1, "--json")
        return json.loads(invoke("plumbs", "simulate", *flags).stdout)["by_bot"]

    assert share("casual,greedy")["casual"]["rate"] < 0.5 < share("casual,random")["casual"]["rate"]


@pytest.mark.parametrize(
    ("path", "fields", "status"),
    [
        ("/act", {"option": {"action": {"tag": "Pick", "space": 99}}}, 409),
        ("/act", {"option": {}}, 409),
        ("/act", {"option": []}, 400),
        ("/act", {"option": {"action": {"tag": "Pick", "space": 1}}, "seen": "x"}, 400),
        ("/act", {"option": {"action": {"tag": "Pick", "space": 1}}, "ticket": "old"}, 409),
        ("/bot", {}, 409),
        ("/skip", {}, 409),
        ("/resume", {}, 409),
        ("/start", {"seats": ["human"], "names": [""], "variant": "classic"}, 422),
        ("/start", {"seats": ["human", "x"], "names": ["", ""], "variant": "classic"}, 422),
        ("/start", {"seats": ["human"] * 2, "names": ["", ""], "variant": "x"}, 422),
        ("/state", {"padding": "x" * 32_000}, 413),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(path, fields, status):
    tab = Tab("plouf").start()
    before, response = tab.frame, tab.post(path, **fields)
    assert (response.status_code, list(response.json)) == (status, ["error"])
    assert tab.send("/state").frame == before


def test_the_guards_hold_and_no_request_names_a_file():
    client = Tab("plouf").client
    assert client.get("/", headers={"Host": "example.test"}).status_code == 403
    assert (
        client.post("/state", json={}, headers={"Origin": "http://example.test"}).status_code == 403
    )
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    for path in ("/shared/../app.py", "/game/..%2Fface.py", "/font/99", "/static/main.js"):
        assert client.get(path).status_code == 404
    assert client.get("/words/..").status_code == 422
    assert all(client.get(f"/words/{lang}").json["table.play"] for lang in languages())


def test_bad_flags_are_refused_before_anything_is_served(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("milk")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        serve = ("--serve", "--port", taken.getsockname()[1])
        for flags, code, message in (
            (("--port", 0), 2, "add --serve"),
            ((*serve, "--seats", "human,gredy"), 2, "did you mean 'greedy'"),
            ((*serve, "--save", notes), 2, "not a saved game"),
            ((*serve, "--players", 9), 2, "2 to 6 players"),
            (serve, 1, "choose another with --port"),
        ):
            done = invoke("plouf", "play", *flags)
            assert (done.exit_code, message in done.stderr) == (code, True), done.stderr
    assert notes.read_text() == "milk"


def test_the_table_loads_no_cad():
    code = (
        "import sys; from tests.rules_engine.browser.test_routes import GAMES, Tab\n"
        "for name in GAMES:\n"
        "    tab = Tab(name).start().play(2)\n"
        "    assert tab.client.get('/looks').status_code == 200\n"
        "    assert tab.client.get('/rules/en/' + tab.frame['variant']).status_code == 200\n"
        "print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {"flask", "cadquery", "OCP"} & set(done.stdout.split()) == {"flask"}
