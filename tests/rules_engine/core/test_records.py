import json

import pytest

from rules_engine.core import records
from rules_engine.core.definition import Setup, definition_of
from rules_engine.games import GAMES
from tests.rules_engine.helpers import EVERY_WAY_TO_PLAY, FIXTURES, invoke, state, steps

RECORD = json.loads((FIXTURES / "plouf-cases.json").read_text())["right-guess"]["record"]


@pytest.mark.parametrize(("name", "variant"), EVERY_WAY_TO_PLAY)
@pytest.mark.parametrize("players", [2, 6])
def test_any_game_comes_back_from_its_record(name, variant, players, tmp_path):
    listing, path = GAMES[name], tmp_path / "game.json"
    game = definition_of(listing).dealer(Setup(players, variant))(players)
    list(steps(name, game, "random", most=60))
    path.write_text(records.as_text(records.record_of(listing, game)))
    assert game.turns > 10
    assert state(records.replayed(listing, path)[0]) == state(game)


@pytest.mark.parametrize("name", GAMES)
def test_a_saved_game_of_format_1_still_opens(name, tmp_path):
    """Never write these files again: they stand for the ones that users have."""
    saved = FIXTURES / f"{name}-saved-1.json"
    expected = json.loads((FIXTURES / "saved-1-results.json").read_text())[name]
    assert json.loads(invoke(name, "replay", saved, "--json").stdout) == expected
    done = invoke(name, "play", "--resume", saved, "--save", tmp_path / "on.json")
    assert done.exit_code == 0 and "Resuming after turn" in done.stdout


def changed(**fields):
    return json.dumps(RECORD | fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{"format": 1,', "not valid JSON at line 1"),
        ("[1]", "one JSON object"),
        ("[" * 100_000, "nested too deeply"),
        ('{"format": ' + "9" * 5000 + "}", "far too long"),
        (" " * 4_000_001, "limit is 4,000,000 bytes"),
        ('{"format": 1, "Format": 1}', "'format' is given twice"),
        (changed(format=2), "unknown format version 2"),
        (changed(format=True), "whole number"),
        (changed(game="plumbs"), "use the command 'plumbs'"),
        (changed(rules="clasic"), "did you mean 'classic'"),
        (changed(rules="open-board"), "18 spaces, but open-board has 19"),
        (changed(secrets=["red"]), "2 to 6 players"),
        (changed(secrets="red"), "must be a list"),
        (changed(rim=None), "'rim' is missing"),
        (changed(turns=[{"from": 2.5, "direction": "cw"}]), "turn 1: from must be"),
        (changed(turns=[{"from": 2, "direction": "ccw", "gues": {}}]), "did you mean 'guess'"),
        (changed(turns=[{"from": 2, "direction": "ccw", "guess": {"player": 2}}]), "'color' is"),
        (changed(turns=[0] * 20_001), "at most 20,000 turns"),
        (changed(turns=[0] * 900), "and more faults"),
        (changed().replace('"rules"', '"rule"'), "did you mean 'rules'"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_broken_record_gets_its_cause(text, cause, tmp_path):
    path = tmp_path / "record.json"
    path.write_text(text)
    done = invoke("plouf", "replay", path)
    assert done.exit_code == 2 and cause in done.stderr


def test_a_record_as_people_type_it(tmp_path):
    clean, typed = tmp_path / "clean.json", tmp_path / "typed.json"
    clean.write_text(changed())
    turn = {"from": "2", "direction": "Anticlockwise", "guess": {"player": 2.0, "colour": "BLUE "}}
    text = changed(turns=[turn], note="Sunday").replace("red-2", "Red 2").replace("null", '""')
    typed.write_bytes(text.replace('"rim"', '"Rim"').encode("utf-16"))
    first, second = invoke("plouf", "replay", clean, typed, "--json").stdout.splitlines()
    assert first == second


def test_each_file_gets_its_line_in_order(tmp_path):
    good, illegal = tmp_path / "good.json", tmp_path / "illegal.json"
    good.write_text(changed())
    illegal.write_text(changed(turns=[{"from": 7, "direction": "cw"}]))
    done = invoke("plouf", "replay", illegal, tmp_path / "none.json", good, "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert lines[0] == {"illegal_turn": 1, "error": "space 7 is empty"}
    assert ("cannot read" in lines[1]["error"], lines[2]["players_in"]) == (True, [1, 3])
    assert (done.exit_code, invoke("plouf", "replay", illegal, good).exit_code) == (2, 1)
    assert (
        "guesses that player 2 is ☾ blue. Right!"
        in invoke("plouf", "replay", good, "--tell").stdout
    )


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"deck": [{"name": "a", "type": "pipe", "count": 9}]}, 2, "deck: row 1: color is empty"),
        ({"deck": [{"type": "key", "count": 9}]}, 2, "deck: row 1: the field 'name' is missing"),
        ({"pile": ["red cross"] * 2}, 2, "only 1 of 'red cross'"),
        ({"seed": 2**60}, 2, "seed"),
        ({"turns": [[{"card": "wrench"}]]}, 2, "turn 1: a wrench card needs 'source'"),
        ({"turns": [[]]}, 1, "turn 1 is illegal: player 1 holds 5 cards"),
    ],
)
def test_a_broken_plumbs_record_gets_its_cause(fields, code, cause, tmp_path):
    path = tmp_path / "record.json"
    record = json.loads(invoke("plumbs", "setup", "--reveal", "--json", "--seed", 1).stdout)
    path.write_text(json.dumps(record | fields))
    done = invoke("plumbs", "replay", path)
    assert done.exit_code == code and cause in done.output


def test_a_file_name_cannot_steer_the_terminal(tmp_path):
    done = invoke("plouf", "replay", tmp_path / "\x1b[2J.json")
    assert "\x1b" not in done.output and r"\x1b[2J" in done.output
