"""No command loses a saved game, a field of the user's, or one of its own inputs."""

import json
import stat
import sys

import pytest

from rules_engine.core.saving import SaveFile
from rules_engine.games import GAMES
from tests.rules_engine.helpers import FIXTURES, invoke


@pytest.mark.parametrize("second", GAMES)
def test_a_new_game_keeps_the_one_that_its_file_held(tmp_path, second):
    path, games = tmp_path / "g.json", []
    for seed in (3, 4, 3):
        invoke("plouf", "play", "--seats", "greedy", "--seed", seed, "--save", path)
        games.append(path.read_bytes())
    done = invoke(second, "play", "--save", path, typed="quit\n")
    kept = {each.name: each.read_bytes() for each in tmp_path.iterdir() if each != path}
    assert kept == {"g-earlier.json": games[0], "g-earlier-2.json": games[1]}
    assert done.exit_code == 0 and json.loads(path.read_text())["turns"] == []
    assert "plouf play --resume" in done.stderr and "g-earlier.json" in done.stderr


def test_only_its_owner_may_read_a_saved_game_or_its_copy(tmp_path):
    path = tmp_path / "g.json"
    for flag in ("--save", "--resume", "--save"):
        invoke("plouf", "play", flag, path)
        modes = {stat.S_IMODE(it.stat().st_mode) for it in tmp_path.iterdir()}
        assert sys.platform == "win32" or modes == {0o600}
        path.chmod(0o644)
    assert len(list(tmp_path.iterdir())) == 2


def test_resuming_keeps_a_copy_only_of_another_game(tmp_path):
    one, other = tmp_path / "one.json", tmp_path / "other.json"
    for seed, path in enumerate((one, other)):
        invoke("plouf", "play", "--seed", seed, "--save", path)
    before = other.read_bytes()
    assert not invoke("plouf", "play", "--resume", one, "--save", tmp_path / "." / one.name).stderr
    invoke("plouf", "play", "--resume", one, "--save", other)
    assert (tmp_path / "other-earlier.json").read_bytes() == before
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("content", [b"milk", b'{"game": "chess", "format": 1}', b"\0\1", b"[]"])
def test_what_is_no_record_is_never_replaced(tmp_path, content):
    (path := tmp_path / "mine").write_bytes(content)
    done = invoke("plouf", "play", "--save", path)
    assert done.exit_code == 2 and "not a saved game" in done.stderr
    assert path.read_bytes() == content


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf\r\n"])
def test_an_empty_file_is_simply_used(tmp_path, content):
    (path := tmp_path / "g.json").write_bytes(content)
    assert invoke("plouf", "play", "--save", path).exit_code == 0
    assert list(tmp_path.iterdir()) == [path] and json.loads(path.read_text())["game"] == "plouf"


def test_a_file_that_changes_during_the_game_is_left_so(tmp_path):
    file, said = SaveFile(tmp_path / "g.json"), []
    file.write({"turns": [1]}, said.append)
    (tmp_path / "g.json").write_text("edited")
    file.write({"turns": [1, 2]}, said.append)
    file.write({"turns": [1, 2, 3]}, said.append)
    assert (tmp_path / "g.json").read_text() == "edited" and len(said) == 1
    assert json.loads((tmp_path / "g-continued.json").read_text()) == {"turns": [1, 2, 3]}


@pytest.mark.parametrize("name", GAMES)
def test_the_users_own_fields_outlast_a_resumed_game(tmp_path, name):
    record = json.loads((FIXTURES / f"{name}-saved-1.json").read_text())
    notes = {'My "Notes"': {"Who_Won": "Zoé"}, "tags": [{"A b": 1}]}
    record |= notes
    record["turns"] = record["turns"][:2]
    record["sitting"]["Where"] = "kitchen"
    (record["turns"][0] if name == "plouf" else record["turns"][0][0])["Why"] = "a bluff"
    if name == "plumbs":
        record["deck"].insert(0, {"name": "lost", "type": "key", "count": 0, "Shop": "none"})
    (path := tmp_path / "g.json").write_text(json.dumps(record))
    invoke(name, "play", "--resume", path, "--seats", "greedy")
    saved = json.loads(path.read_text())
    assert {key: saved[key] for key in notes} == notes and saved["sitting"]["Where"] == "kitchen"
    assert saved["turns"][:2] == record["turns"] and len(saved["turns"]) > 2
    assert saved.get("deck") == record.get("deck")
    assert json.loads(invoke(name, "replay", "--json", path).stdout)["ending"]


@pytest.mark.parametrize(
    "command",
    [
        "play --deck d.txt --save d.txt",
        "rules --deck d.txt -o sub/../d.txt",
        "rules --config s.txt -o s.txt",
        "rules --config s.txt -o d.txt",
        "print-and-play --config s.txt -o font.pdf",
        "simulate --games 1 --deck d.svg --plot d.svg",
    ],
)
def test_no_command_writes_over_its_input(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    deck = invoke("plumbs", "components", "--csv").stdout
    settings = 'deck = "d.txt"\nlid-font = "font.pdf"'
    given = {"d.txt": deck, "d.svg": deck, "s.txt": settings, "font.pdf": "a font"}
    (tmp_path / "sub").mkdir()
    for name, text in given.items():
        (tmp_path / name).write_text(text)
    done = invoke("plumbs", *command.split())
    assert done.exit_code == 2 and "would replace" in done.stderr
    assert {name: (tmp_path / name).read_text() for name in given} == given
