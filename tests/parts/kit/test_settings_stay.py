"""A run starts from its kit's settings, and every command finds that kit by one rule."""

import contextlib
import json
import shutil
import tomllib
import zipfile

import pytest

from parts import generate_kit
from tests.parts.kit.runs import commands_in, generate, guide_commands, report, succeeds
from tests.parts.kits import Kit, build, contents
from tests.rules_engine.helpers import invoke
from tests.rules_engine.sheets.poppler import Pdf

OWN = {"lid_text": "Zoé", "printer": "prusa-mk3s", "spools": ["white", "blue", "red"]}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("own settings")
    build(home / "output" / "plouf", colors=["red"], rules="open-board", lang="de", **OWN)
    build(home / "cards", game="plumbs", card_size=50)
    return home


@pytest.fixture
def home(made, tmp_path):
    return shutil.copytree(made, tmp_path / "home")


@pytest.fixture
def own(home):
    return home / "output" / "plouf"


def stored(folder):
    return Kit(folder).manifest["settings"]


def test_a_flag_changes_one_setting_and_a_bare_run_completes_the_kit(home, own):
    succeeds("--lang", "fr", "--zip", "gift.zip", cwd=home)
    assert (OWN | {"lang": "fr"}).items() <= stored(own).items() and len(Kit(own).parts) == 34
    with zipfile.ZipFile(home / "gift.zip") as gift:
        assert json.loads(gift.read("plouf/manifest.json"))["settings"] == stored(own)


def test_a_run_that_changes_nothing_writes_nothing(folder):
    def stamps():
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in folder.rglob("*")}

    succeeds("--part", "coin-red", cwd=folder)
    before = stamps()
    for flags in ([], ["--color", "red"], ["--part", "coin-red"], ["--config", "settings.toml"]):
        succeeds(*flags, cwd=folder)
        assert stamps() == before
    succeeds("--paper", "letter", cwd=folder)
    assert stamps() != before


def test_reset_and_config_start_afresh_but_keep_the_game(home):
    cards = home / "cards"
    (home / "mine.toml").write_text('lang = "it"')
    succeeds("--config", "mine.toml", "-o", "cards", cwd=home)
    assert {"game": "plumbs", "lang": "it", "card_size": 63}.items() <= stored(cards).items()
    assert tomllib.loads((cards / "settings-earlier.toml").read_text())["card-size"] == 50
    generate_kit(cards, reset=True)
    assert {"game": "plumbs", "lang": "en"}.items() <= stored(cards).items()
    assert generate("--reset", "--part", "lid", cwd=cards)[0] == 2


def test_another_game_needs_reset(home):
    before = contents(home)
    code, error = generate("--game", "plumbs", "-o", "output/plouf", cwd=home)
    assert code == 2 and contents(home) == before
    for command in commands_in(error):
        succeeds(*command, cwd=home)
    assert {stored(home / "output" / name)["game"] for name in ("plouf", "plumbs")} == {"plumbs"}
    assert (home / "output/plouf/earlier/swimmer-red-1.stl").exists()


@pytest.mark.parametrize(
    ("first", "then", "result"),
    [
        ("", "--printer bambu-a1", {"slicer": None, "project": "kit.3mf"}),
        ("--slicer prusa", "--printer bambu-a1", {"slicer": "prusa", "project": None}),
        ("", "--bed 200x200", {"printer": None, "bed": "200x200"}),
        ("--bed 200x200", "--printer prusa-xl", {"printer": "prusa-xl", "bed": None}),
        ("", "--one-filament", {"spools": []}),
        ("--two-color-lid", "--multi-material", {"two_color_lid": False}),
        ("--spools white,black,red --details eyes", "--one-filament", {"details": "none"}),
        ("--layer-height 0.2", "--nozzle 0.2", {"layer_height": None}),
        ("--shade red=123", "--shade= --spools= --printer=", {"shade": {}, "printer": None}),
    ],
)
def test_a_default_goes_on_following_and_a_flag_replaces_what_it_excludes(own, first, then, result):
    for flags in filter(None, (first, then)):
        succeeds("--color", "red", *flags.split(), cwd=own)
    assert result.items() <= (stored(own) | {"project": Kit(own).manifest["project"]}).items()


def test_an_edit_to_the_kits_settings_file_takes_effect_and_is_not_lost(own):
    file = own / "settings.toml"
    text = "# Ours\n" + file.read_text().replace('"de"', '"es"').replace('lid-text = "Zoé"\n', "")
    file.write_text(text, "utf-8-sig", newline="\r\n")
    edited = file.read_bytes()
    succeeds("--color", "red", cwd=own)
    assert (stored(own)["lang"], stored(own)["lid_text"]) == ("es", None)
    assert file.read_bytes() == edited
    assert "settings-yours.toml" in succeeds("--color", "red", "--lang", "it", cwd=own)
    assert (own / "settings-yours.toml").read_bytes() == edited
    file.write_text("lang = 7")
    code, error = generate(cwd=own)
    assert code == 2 and "settings.toml" in error and file.read_text() == "lang = 7"
    (own / "mine.toml").write_text('rules = "open-board"')
    succeeds("--color", "red", "--config", "mine.toml", cwd=own)
    assert b"lang = 7" in contents(own).values() and stored(own)["lang"] == "en"


def test_the_users_own_settings_file_is_left_alone(tmp_path):
    (tmp_path / "settings.toml").write_text('lang = "en"  # mine')
    for _ in range(2):
        succeeds("--config", "settings.toml", "--color", "red", "-o", ".", cwd=tmp_path)
    assert {it.name for it in tmp_path.glob("*.toml")} == {"settings-kit.toml", "settings.toml"}
    assert (tmp_path / "settings.toml").read_text() == 'lang = "en"  # mine'


@pytest.mark.parametrize(
    ("cwd", "flags", "found"),
    [
        (".", "", "output/plouf"),
        (".", "-o cards", "cards"),
        (".", "--config cards/settings.toml", "cards"),
        ("cards", "", "."),
        ("cards", "--config ../output/plouf/settings.toml", "../output/plouf"),
        ("cards", "--game plouf", "output/plouf"),
    ],
)
def test_one_rule_finds_the_kit(home, cwd, flags, found):
    (home / "manifest.json").write_text('{"name": "some web page"}')
    assert report("--fit-test", *flags.split(), cwd=home / cwd)["folder"] == found


def test_the_python_api_looks_only_at_its_folder(home):
    with contextlib.chdir(home):
        generate_kit("new", parts=["coin-red"])
    assert stored(home / "new")["printer"] is None


def test_the_sheets_and_validate_match_the_kit_with_no_flag(home, own, tmp_path):
    with contextlib.chdir(home):
        done = invoke("plouf", "rules", "-o", "rules.pdf")
        assert "output/plouf" in done.stderr
        assert (home / "rules.pdf").read_bytes() == (own / "rules.pdf").read_bytes()
        invoke("plumbs", "print-and-play", "--kit", "cards", "-o", "cards.pdf")
        assert (home / "cards.pdf").read_bytes() == (home / "cards" / "cards.pdf").read_bytes()
        invoke("plumbs", "rules", "--booklet", "--kit", "cards", "-o", "small.pdf")
        assert (home / "small.pdf").read_bytes() == (home / "cards" / "booklet.pdf").read_bytes()
        assert invoke("plouf", "rules", "--kit", "cards", "-o", "no.pdf").exit_code == 2
        invoke("plouf", "rules", "--lang", "en", "-o", "english.pdf")
        assert "frog" in Pdf((home / "english.pdf").read_bytes()).text
    with contextlib.chdir(home / "cards"):
        assert invoke("plumbs", "validate").exit_code == 0


def test_play_takes_the_kits_language_but_not_its_rules(home, tmp_path):
    def played(folder):
        with contextlib.chdir(folder):
            flags = "--seed", "3", "--pause", "0", "--save", "game.json"
            done = invoke("plouf", "play", *flags, typed="rules\nquit\n")
        return json.loads((folder / "game.json").read_text()), done.stdout

    (record, shown), (plain_record, plain) = played(home), played(tmp_path)
    assert record == plain_record and "Schwimmer" in shown and "Schwimmer" not in plain


@pytest.mark.thorough
def test_the_guides_commands_work_in_the_kits_folder(home):
    cards = home / "cards"
    refit, *thicknesses, looser, tighter = guide_commands(cards)
    for command in (looser, tighter):
        succeeds(*command, cwd=cards)
    assert {path.name for path in cards.glob("spares/*.3mf")} == {
        f"lid-clearance-{clearance}.3mf" for clearance in (0.1, 0.3)
    }
    succeeds(*refit, cwd=cards)
    assert {"clearance": 0.3, "card_size": 50}.items() <= stored(cards).items()
    assert len(thicknesses) == 2
    for command in thicknesses:
        succeeds(*command, cwd=cards)
