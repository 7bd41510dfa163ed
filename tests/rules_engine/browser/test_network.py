"""The table on a network, judged by its responses: who is let in, sees what, and may do what."""

import json
import random
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules_engine.browser import room as rooms
from rules_engine.browser.network_routes import NetworkRoutes
from rules_engine.core.match import Match
from rules_engine.errors import InputError
from rules_engine.games import GAMES
from tests.rules_engine.browser.driving import PATIENCE
from tests.rules_engine.browser.network_table import Client, Table
from tests.rules_engine.plouf.test_secrets import twin
from tests.rules_engine.plumbs.test_properties import reshuffled

HOSTS_ALONE = ("start", "again", "clear", "assign", "remove", "variant", "renew", "record")


@pytest.fixture
def clock(monkeypatch):
    """A list whose one number is the time."""
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return now


def as_seen_by(name, game, seat):
    """A game that looks the same to one seat, and has other secrets everywhere else."""
    own = game.copy()
    own.to_move = seat
    other = twin(own, random.Random(game.turns)) if name == "plouf" else reshuffled(own)
    other.to_move = game.to_move
    return other


def leaks(name):
    """Yield, for each device and turn, whether its responses changed with another's secrets."""
    table = Table(name).start()
    host, match = table.room.host, table.room.host.match
    # Those without a seat are compared where only the bot's secret stays the same.
    viewers = [*enumerate(table.players, 1), (3, table.guest()), (3, table.host)]
    asks = [(route, 1) for route in NetworkRoutes.NAMES if route not in ("renew", "clear")]
    asks += [(route, seat) for route in ("state", "secret", "hint", "act") for seat in (2, 3)]

    def responses(client, game, seed):
        host.match = Match(host.entry, game, match.seats, seed, names=match.names)
        fields = {"ticket": host.ticket, "option": {"action": "?"}}
        table.host.look()
        got = [client.http.post(it, json=fields | {"seat": n, "viewer": n}) for it, n in asks]
        got += [client.http.get(path) for path in ("/", "/looks") if not game.turns]
        return [(it.status, list(it.headers), it.data) for it in got]

    for turns in (0, 1, 3):
        game = table.play(turns).room.host.match.game
        for seat, client in viewers:
            other = as_seen_by(name, game, seat)
            yield responses(client, game, 0) != responses(client, other, 1)
        host.match = match


@pytest.mark.parametrize("name", GAMES)
def test_no_response_changes_with_what_its_device_may_not_know(name, clock):
    assert list(leaks(name)) == [False] * 12


@pytest.mark.parametrize("name", GAMES)
def test_a_seat_that_anyone_could_claim_would_be_found(name, monkeypatch):
    monkeypatch.setattr(NetworkRoutes, "own_seats", lambda self: self.host.latest.people)
    assert any(leaks(name))


@pytest.mark.parametrize("name", GAMES)
def test_a_device_sees_and_moves_only_for_its_own_seats(name):
    table = Table(name).start()
    (first, second), state = table.players, table.host.look()["state"]
    hint = first.send("hint")
    for other in (second, table.guest(), table.host):
        for route in ("secret", "hint", "act"):
            assert other.post(route, seat=1, option=hint).status_code == 409
        assert 1 not in other.sit(1, "me", face=6).look()["mine"]
        assert other.send("state", viewer=1)["legal"] == []
        assert other.send("state", viewer=1)["view"]["player"] != 1
    assert second.send("secret", seat=2)["view"]["player"] == 2
    assert first.send("act", option=hint)["state"] == state + 1


def test_a_tablet_with_two_seats_has_covers_and_a_phone_has_none():
    table = Table("plumbs", "human,human,human")
    tablet, phone = table.guest().sit(1).sit(2), table.guest().sit(3)
    table.host.send("start")
    assert (tablet.look()["covered"], tablet.frame["view"]["hand"]) == (True, [])
    assert len(tablet.send("state", viewer=1)["view"]["hand"]) == 5
    assert tablet.send("state", viewer=2)["view"]["hand"] == []
    assert (phone.look()["covered"], len(phone.frame["view"]["hand"])) == (False, 3)


def test_a_seat_cannot_be_left_once_its_secret_is_dealt():
    table = Table()
    guest = table.guest().sit(1, "Zoé")
    assert guest.send("stand", person=guest.person["id"])["mine"] == []
    guest.sit(2)
    table.host.send("start")
    assert guest.post("stand", person=guest.person["id"]).status_code == 409
    assert table.host.post("assign", seat=2, kind="human", device=0).status_code == 409
    late = table.guest().sit(1, "Léo")
    assert late.look()["mine"] == [1] and guest.told() == [("seated", {"seat": 1, "name": "Léo"})]


def test_nothing_of_the_game_is_served_without_the_code():
    table = Table().start()
    stranger = Client(table.app)
    gets = ("/", "/looks", "/theme.css", "/words/en", "/shared/main.js", "/rules/en/classic", "/x")
    for cookie in ("", "0" * 32, "é", table.link.split("/")[-1]):
        stranger.http.set_cookie(table.host.cookie.key, cookie)
        responses = [stranger.http.get(path) for path in gets]
        responses += [stranger.http.post(name, json={}) for name in NetworkRoutes.NAMES]
        assert {it.status_code for it in responses} == {401}
        assert not any("Plouf" in it.text or "Zoé" in it.text for it in responses)
    assert stranger.http.get(table.link.replace("join", "host")).status_code == 403
    assert "Scanne" in stranger.http.get("/", headers={"Accept-Language": "de"}).text


def test_the_checks_of_host_and_origin_hold_for_a_device_with_a_credential():
    table = Table()
    http, elsewhere = table.host.http, "example.test"
    assert http.get(table.link, headers={"Host": elsewhere}).status_code == 403
    assert (
        http.post("/state", json={}, headers={"Origin": f"http://{elsewhere}"}).status_code == 403
    )
    assert http.post("/renew", data="{}", content_type="text/plain").status_code == 400
    assert table.host.cookie.http_only and table.host.cookie.same_site == "Lax"


def test_only_the_host_runs_the_table_though_a_guest_has_the_same_address():
    table = Table()
    guest = table.guest().sit(1)
    for _ in ("between games", "in a game"):
        before = table.host.look()
        fields = {"seat": 2, "kind": "human", "device": 2, "variant": "classic"}
        assert {guest.post(route, **fields).status_code for route in HOSTS_ALONE} == {403}
        assert {guest.post(route).status_code for route in ("bot", "resume")} == {404}
        assert table.host.look() == before
        seen = guest.post("state").text + guest.http.get("/").text
        assert table.link.split("/")[-1] not in seen and table.host.cookie.value not in seen
        table.host.post("start")


def test_the_host_hands_a_seat_over_and_the_others_are_told():
    table = Table().start()
    (first, second), spare = table.players, table.guest()
    table.host.send("assign", seat=1, kind="human", device=spare.look()["room"]["device"])
    assert [it.post("secret", seat=1).status_code for it in (first, spare)] == [409, 200]
    table.host.send("assign", seat=1, kind="random")
    assert spare.post("secret", seat=1).status_code == 409
    assert second.told() == [
        ("moved", {"seat": 1, "name": "Zoé"}),
        ("to_robot", {"seat": 1, "name": ""}),
    ]
    assert table.play(1).host.look()["mover"] == 2


def test_the_code_and_the_seats_outlast_a_new_game_and_the_deal_does_not():
    table = Table().start().play()
    link, (first, second) = table.link, table.players
    deals = [table.room.host.match.game.first_rim]
    for routes in (["again"], ["clear", "start"]):
        table.host.send(routes[0])
        assert first.told() == [("new_game", {})]
        for route in routes[1:]:
            table.host.send(route)
        assert (first.look()["mine"], second.look()["mine"], table.link) == ([1], [2], link)
        assert first.frame["names"] == ["Zoé", "Léo", ""]
        deal = table.room.host.match.game.first_rim
        assert deal not in deals
        deals.append(deal)


def test_guests_add_seats_between_games_and_each_has_its_own_face():
    table = Table(seats="human,random")
    first, second = table.guest().sit(1, "Zoé", face=2), table.guest()
    assert second.sit(0, "Léo", face=1).look()["faces"] == [2, 3, 1]
    stale = second.frame["ticket"]
    table.host.send("remove", seat=2)
    second.send("sit", seat=3, name="Leon", face=1, person=second.person["id"], ticket=stale)
    assert second.look()["names"] == ["Zoé", "Leon"]
    assert second.post("stand", person=first.person["id"]).status_code == 409
    assert (first.look()["mine"], second.look()["mine"]) == ([1], [2])


def test_those_who_chose_the_same_seat_and_face_at_once_all_get_their_own():
    table = Table(seats="human,random,human")
    guests = [table.guest().sit(1, name, face=1) for name in ("Zoé", "Léo", "Mia")]
    assert [guest.look()["mine"] for guest in guests] == [[1], [3], [4]]
    plan = table.host.look()
    assert (plan["names"], plan["faces"]) == (["Zoé", "", "Léo", "Mia"], [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("route", "fields", "status"),
    [
        ("stand", {"person": "nobody"}, 409),
        ("sit", {"seat": 0, "face": 7}, 422),
        ("sit", {"seat": 0, "face": 4, "name": "x" * 21}, 422),
        ("sit", {"seat": 1, "face": 1, "name": "\ud800"}, 422),
        ("sit", {"seat": 1, "face": True}, 400),
        ("assign", {"seat": 1, "kind": "wizard"}, 422),
        ("assign", {"seat": 1, "kind": "human", "device": 9}, 422),
        ("assign", {"seat": 1, "kind": "random", "device": 1}, 422),
        ("remove", {"seat": 0}, 422),
        ("variant", {"variant": "x"}, 422),
        ("clear", {}, 409),
        ("poll", {"version": 1}, 400),
    ],
)
def test_a_bad_request_changes_nothing(route, fields, status):
    host = Table().host
    before = host.look()
    assert (host.post(route, **fields).status_code, host.look()) == (status, before)


def test_a_new_code_shuts_out_the_old_one_and_those_without_a_seat(capsys):
    table = Table()
    old, seated, watcher = table.link, table.guest().sit(1), table.guest()
    table.host.send("renew")
    assert f"Join: {table.link}\n" in capsys.readouterr().out
    assert (seated.post("state").status_code, watcher.post("state").status_code) == (200, 401)
    assert watcher.http.get(old).status_code == 403
    assert watcher.http.get(f"/join/{table.link[-16:].upper()}").status_code == 302
    assert seated.http.get(old).status_code == 302
    assert seated.look()["mine"] == [1]


def test_wrong_codes_shut_out_their_address_for_a_minute_and_nobody_else(clock):
    table = Table()
    player, http, link = table.guest(), table.app.test_client(), table.link
    assert [http.get(f"/join/{n}").status_code for n in range(11)] == [403] * 10 + [429]
    assert http.get(link).status_code == 429 and player.post("state").status_code == 200
    other = table.app.test_client().get(link, environ_base={"REMOTE_ADDR": "127.0.0.2"})
    clock[0] += 61
    assert (other.status_code, http.get(link).status_code) == (302, 302)


def test_a_thirteenth_device_gets_in_only_when_one_without_a_seat_has_gone(clock):
    table = Table()
    seated, gone, *others = table.guest().sit(1), *(table.guest() for _ in range(10))
    assert table.app.test_client().get(table.link).status_code == 503
    clock[0] += 31
    for other in others:
        other.look()
    assert table.guest().look()["room"]["device"] == 13
    assert (seated.look()["mine"], gone.post("state").status_code) == ([1], 401)


@pytest.mark.parametrize(
    ("flag", "header", "guests", "hosts"),
    [
        ("en", "fr-CA,en;q=0.5", "fr", "fr"),
        ("it", "pl,de;q=0.8", "de", "it"),
        ("es", "pl", "es", "es"),
    ],
)
def test_a_device_starts_in_its_browsers_language(flag, header, guests, hosts):
    table = Table(lang=flag)
    for client, lang in ((table.guest(), guests), (table.host, hosts)):
        assert f'lang="{lang}"' in client.http.get("/", headers={"Accept-Language": header}).text


def test_a_restart_keeps_the_code_and_the_seats_in_a_private_file_beside_the_record(tmp_path):
    file = tmp_path / "game.json"
    table = Table(save=file).start().play(2)
    link, before = table.link, table.players[1].look()
    record, private = file.read_text(), tmp_path / "game.json.devices"
    for secret in (link[-16:], table.host.cookie.value, table.players[1].cookie.value):
        assert secret in private.read_text() and secret not in record
    assert json.loads(record)["format"] == 1
    assert sys.platform == "win32" or stat.S_IMODE(private.stat().st_mode) == 0o600

    again = Table(save=file)
    after = Client(again.app, cookie=table.players[1].cookie).look()
    assert again.link == link and set(tmp_path.iterdir()) == {file, private}
    assert all(after[key] == before[key] for key in ("mine", "names", "faces", "view"))

    again.host.send("clear")
    again.host.send("remove", seat=1)
    between = Client(Table(save=file).app, cookie=table.players[1].cookie).look()
    assert (between["mine"], between["names"], "view" in between) == ([1], ["Léo", ""], False)


def test_a_seat_does_not_open_the_secret_of_someone_else_in_a_replaced_record(tmp_path):
    file = tmp_path / "game.json"
    table = Table(save=file).start()
    record = json.loads(file.read_text())
    record["sitting"]["names"] = ["Zoé", "Mia", ""]
    file.write_text(json.dumps(record))
    assert [player.look()["mine"] for player in table.players] == [[1], []]


@pytest.mark.parametrize("text", ["milk", "[]", '{"credentials": {"1": ""}, "seats": []}'])
def test_another_file_of_that_name_is_not_replaced(tmp_path, text):
    (mine := tmp_path / "game.json.devices").write_text(text)
    with pytest.raises(InputError, match="move it away"):
        Table(save=tmp_path / "game.json")
    assert mine.read_text() == text


def waiting_poll(table, client, threads):
    """Start a long poll, and return its future once the server holds it."""
    frame = client.look()["room"]
    polls = table.room._polls[frame["device"]]
    before, own = list(polls), Client(table.app, cookie=client.cookie)
    future = threads.submit(lambda: own.http.post("/poll", json={"version": frame["version"]}).json)
    with table.room.lock:
        assert table.room.lock.wait_for(lambda: list(polls) != before, PATIENCE)
    return future


def test_a_move_ends_every_poll_and_a_device_holds_only_two(monkeypatch):
    monkeypatch.setattr(rooms, "POLL_SECONDS", PATIENCE)
    table = Table().start()
    first, second = table.players
    with ThreadPoolExecutor(3) as threads:
        oldest, *others = [waiting_poll(table, second, threads) for _ in range(3)]
        assert oldest.result()["displaced"] and not any(it.done() for it in others)
        version = first.send("act", option=first.send("hint"))["room"]["version"]
        assert [it.result() for it in others] == [{"version": version, "displaced": False}] * 2


def test_a_bot_waits_for_its_pause_and_for_a_sleeping_page_only_once(clock):
    table = Table(seats="random,random", pause=0.6)
    with ThreadPoolExecutor(1) as threads:
        waiting_poll(table, table.guest(), threads)
        table.host.send("start")
    states = []
    for seconds in (8, 0.7, 0.5, 0.2):
        clock[0] += seconds
        table.room.tick()
        states.append(table.host.look()["state"])
    assert states == [0, 1, 1, 2]
