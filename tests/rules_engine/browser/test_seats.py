"""Coming late, and changing seats: neither changes anything else."""

import json

import pytest

from rules_engine.browser.roster import MOST_WAITING
from rules_engine.core import records, seating
from rules_engine.core.definition import GameOptions
from rules_engine.core.match import TURNS_TO_UNDO
from rules_engine.games import GAMES
from tests.rules_engine.browser.network_table import Client, Table
from tests.rules_engine.browser.test_true_words import locked_game
from tests.rules_engine.helpers import invoke


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def give(table, seat, to):
    fields = {"kind": to} if isinstance(to, str) else {"kind": "human", "device": to.device}
    return table.host.send("assign", seat=seat, **fields)


def test_a_locked_game_can_be_taken_back_from_a_robot_until_it_shows_its_secrets(file):
    file.write_text(json.dumps(records.record_of(GAMES["plouf"], locked_game())))
    table = Table(seats="human,random", save=file, resume=file)
    phone = table.guest().sit(1, "Zoé")
    assert give(table, 1, "random")["end"] is None
    assert give(table, 1, phone)["names"] == ["Zoé", ""] and phone.look()["legal"]

    give(table, 1, "random")
    table.players = []
    assert table.play().host.look()["end"]["coins"] == ["blue", "red"]
    assert table.host.frame["turns"] == locked_game().turns + TURNS_TO_UNDO
    assert give(table, 1, phone)["end"] and not phone.look()["legal"]
    assert seating.resumed_match(GameOptions(GAMES["plouf"]), "human", None, file).is_over


@pytest.mark.parametrize("name", GAMES)
def test_a_finished_game_keeps_its_players_and_the_next_has_the_new_ones(name, file):
    table = Table(name, save=file).start().play()
    before, saved, late = table.host.look(), file.read_text(), table.guest().sit(0, "Mia", 6)
    give(table, 1, "random")
    after = give(table, 2, late)
    assert all(after[key] == before[key] for key in ("seats", "names", "faces", "end"))
    invoke(name, "play", "--resume", file, "--seats", "random")
    assert file.read_text() == saved
    again = Table(name, save=file).host.send("again")
    assert (again["seats"], again["names"]) == (["random", "human", "greedy"], ["", "Mia", ""])


def test_a_device_that_loses_one_of_two_seats_keeps_its_cover_until_it_is_lifted():
    table = Table("plumbs", "human,human,human")
    tablet = table.guest().sit(1).sit(2)
    table.host.send("start")
    give(table, 2, "random")
    assert (tablet.look()["covered"], tablet.frame["view"]["hand"]) == (True, [])
    assert len(tablet.send("state", viewer=1)["view"]["hand"]) == 5
    assert not tablet.look()["covered"]


def test_a_newcomer_never_gets_the_name_that_the_seat_had():
    table = Table().start()
    stranger, known = table.guest(), table.guest().sit(0, "Mia", 5)
    assert give(table, 1, stranger)["names"][0] == "" and stranger.person["is_unnamed"]
    stranger.send("sit", name="Ana", face=4, person=stranger.person["id"])
    frame = give(table, 2, known)
    assert (frame["names"], frame["faces"][:2]) == (["Ana", "Mia", ""], [4, 5])
    assert not (stranger.person["is_unnamed"] or frame["room"]["waiting"])


@pytest.mark.parametrize("route", ["again", "clear"])
def test_those_who_wait_get_new_seats_and_then_the_robots(route):
    table = Table().start()
    late = [table.guest().sit(0, name, 1) for name in "ABCDEF"]
    assert [it["name"] for it in table.host.look()["room"]["waiting"]] == list("ABCDEF")
    table.host.send("stand", person=late[1].person["id"])
    assert table.host.post("again").status_code == 409 and len(table.host.look()["seats"]) == 3
    frame = table.play().host.send(route)
    assert frame["names"] == ["Zoé", "Léo", "E", "A", "C", "D"] and set(frame["seats"]) == {"human"}
    assert [it["name"] for it in frame["room"]["waiting"]] == ["F"]
    assert late[0].look()["mine"] == [4] and len(set(frame["faces"])) == 6


def test_only_so_many_may_wait():
    guest = Table().start().guest()
    statuses = [guest.post("sit", face=1).status_code for _ in range(MOST_WAITING + 1)]
    assert statuses == [200] * MOST_WAITING + [422]


def test_the_slower_of_two_gets_another_seat_of_a_resumed_game_and_not_the_others_name(file):
    seating.new_match(GameOptions(GAMES["plouf"]), "human,human", file, ["Zoé", "Léo"]).begin(print)
    table = Table(seats=None, save=file)
    first, second = (table.guest().sit(1, "Zoé") for _ in range(2))
    assert (first.look()["mine"], second.look()["mine"]) == ([1], [2])
    assert second.frame["names"] == ["Zoé", ""] and second.person["is_unnamed"]


def test_a_device_is_online_while_it_asks(monkeypatch):
    table = Table().start()
    assert table.host.look()["room"]["connected"] == [1, 2, 3]
    version = table.room.version
    monkeypatch.setitem(table.room.devices._last_seen, 2, -1e9)
    assert table.host.look()["room"]["connected"] == [1, 3] and table.room.version != version


def test_a_seat_outlasts_another_game_on_the_same_port(file):
    table, other = Table(save=file).start(), Table("plumbs")
    phone = Client(other.app, cookie=table.players[0].cookie)
    phone.http.get(other.link)
    back = Client(Table(save=file).app)
    for name in {table.host.cookie.key, other.host.cookie.key}:
        back.http.set_cookie(name, phone.http.get_cookie(name).value)
    assert back.look()["mine"] == [1]


def test_the_seats_of_an_earlier_release_are_read(file):
    table = Table(save=file).start()
    private = file.with_name("game.json.devices")
    fields = json.loads(private.read_text())
    del fields["guests"]
    fields["seats"] = [
        {k: it[k] for k in ("kind", "name", "face", "device")} for it in fields["seats"]
    ]
    private.write_text(json.dumps(fields))
    phone = Client(Table(save=file).app)
    phone.http.set_cookie("table-80", table.players[1].cookie.value)
    assert phone.look()["mine"] == [2]
