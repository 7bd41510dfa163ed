"""Every command that a run or a guide prints is complete, and gives parts that fit."""

import shutil
from dataclasses import replace

import pytest

from parts.settings.config import read_config
from parts.validation.kit_checks import validate, validate_kit
from rules_engine.art.fonts import FONTS
from rules_engine.errors import InputError
from tests.parts.kit.runs import (
    commands_in,
    earlier_release,
    generate,
    guide_commands,
    guide_text,
    succeeds,
)
from tests.parts.kits import Kit, build, contents
from tests.support import run


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("own settings")
    font = shutil.copy(FONTS[-1].path, home / "bold.ttf")
    options = {"scale": 0.85, "rules": "open-board", "lid_text": "Zoé's", "lid_font": font}
    build(home / "output" / "plouf", parts=["lid", "trampoline"], **options)
    return home


@pytest.fixture
def home(made, tmp_path):
    return shutil.copytree(made, tmp_path / "home")


@pytest.fixture
def own(home):
    return home / "output" / "plouf"


def assert_only_the_clearance_differs(folder, kit, clearance):
    assert Kit(folder).settings.to_save == replace(Kit(kit).settings, clearance=clearance).to_save


@pytest.mark.parametrize("has_settings_file", [True, False])
def test_a_refused_clearance_comes_with_commands_that_work(home, own, has_settings_file):
    if not has_settings_file:
        (own / "settings.toml").unlink()
    code, error = generate("--part", "lid", "--clearance", "0.3", cwd=home)
    assert code == 2
    apart, whole = commands_in(error)
    assert "Warning" not in succeeds(*apart, cwd=home)
    assert_only_the_clearance_differs(home / "looser", own, 0.3)
    assert "--part" not in whole and whole[-1] == "output/plouf"


def test_an_errors_commands_can_be_copied(home):
    lines = run("generate-parts", "--part", "lid", "--scale", "1", cwd=home).stderr.splitlines()
    assert "  generate-parts --part lid" in lines


def test_a_part_in_a_new_folder_is_compared_with_the_usual_kit(home, own):
    notes = succeeds("--part", "lid", "--clearance", "0.3", "-o", "refit", cwd=home)
    assert "will not match" in notes and "--scale 0.85" in notes and "--rules open-board" in notes
    (command,) = commands_in(notes)
    assert "Warning" not in succeeds(*command, cwd=home)
    assert_only_the_clearance_differs(home / command[-1], own, 0.3)
    assert "--scale 0.85" in succeeds("--color", "red", "-o", "reds", cwd=home)


def test_and_with_the_shapes_of_the_kit_beside_its_settings(tmp_path):
    old = earlier_release(tmp_path / "old", colors=["red"])
    notes = succeeds("--config", "old/settings.toml", "--color", "red", "-o", "new", cwd=tmp_path)
    assert "will not match the kit in old" in notes and "a different shape" in notes
    before = contents(old.folder / "red")
    succeeds(*commands_in(notes)[0], cwd=tmp_path)
    assert before.items() < contents(old.folder / "red").items()
    assert "Warning" not in succeeds(
        "--config", "old/settings.toml", "--part", "insert-red", "-o", "same", cwd=tmp_path
    )


def test_the_guides_commands_keep_the_name_and_the_font_even_after_a_move(home, own):
    moved = home / "fonts gone"
    test, looser, tighter = guide_commands(own)
    assert " ".join(looser) == "--config settings.toml --part lid --clearance 0.3 -o looser"
    assert test[:3] == ["--config", "settings.toml", "--fit-test"] and tighter[-1] == "tighter"
    assert "Warning" not in succeeds(*looser, cwd=own)
    assert_only_the_clearance_differs(own / "looser", own, 0.3)
    build(own, parts=["lid"], lid_font=home / "bold.ttf")
    shutil.rmtree(own / "looser")
    own = home.rename(moved := home.with_name(moved.name)) / "output" / "plouf"
    succeeds(*looser, cwd=own)
    assert Kit(own / "looser").settings.lid_font == str((moved / "bold.ttf").resolve())


def test_a_whole_kit_lists_the_settings_that_it_resets_and_keeps_them(home, own):
    before = read_config(own / "settings.toml")
    notes = succeeds(cwd=home)
    for change in ("--scale 0.85 is now 1", "--rules open-board is now classic", "Zoé's"):
        assert change in notes
    assert read_config(own / "settings-earlier.toml") == before
    assert commands_in(notes) == [
        ["--config", "output/plouf/settings-earlier.toml", "-o", "output/plouf"]
    ]
    assert "other settings" not in succeeds(cwd=home)


def test_a_kit_is_made_again_from_its_own_settings(folder):
    before = contents(folder)
    assert succeeds("--config", "settings.toml", "-o", ".", cwd=folder) == ""
    assert contents(folder) == before
    succeeds("--config", "settings.toml", "--lang", "fr", "--part", "lid", "-o", ".", cwd=folder)
    assert read_config(folder / "settings.toml")["lang"] == "fr"


@pytest.mark.parametrize("was_ours", [False, True])
def test_the_users_own_settings_file_is_left_alone(tmp_path, was_ours):
    if was_ours:
        build(tmp_path, colors=["red"])
    (tmp_path / "settings.toml").write_text('lang = "en"  # mine')
    for _ in range(2):
        succeeds("--config", "settings.toml", "--color", "red", "-o", ".", cwd=tmp_path)
        assert sorted(path.name for path in tmp_path.glob("*.toml")) == [
            "settings-kit.toml",
            "settings.toml",
        ]
    assert (tmp_path / "settings.toml").read_text() == 'lang = "en"  # mine'
    assert {command[1] for command in guide_commands(tmp_path)} == {"settings-kit.toml"}
    assert not validate_kit(tmp_path, "plouf", ["red"]).faults


def test_the_fit_test_does_not_stand_in_the_way_of_its_result(tmp_path):
    build(tmp_path, parts=["fit-test"])
    before = contents(tmp_path / "neutral")
    succeeds("--color", "red", "--clearance", "0.3", "-o", ".", cwd=tmp_path)
    assert contents(tmp_path / "neutral") == before
    faults = validate_kit(tmp_path, "plouf").faults
    assert all(fault.startswith("missing from the kit") for fault in faults)
    succeeds("--fit-test", "-o", ".", cwd=tmp_path)
    fresh = build(tmp_path / "fresh", parts=["fit-test"], clearance=0.3).folder
    assert contents(tmp_path / "neutral") == contents(fresh / "neutral")


def test_every_whole_kit_holds_the_fit_test_and_its_guide_points_there(each_kit):
    plate = "extras/fit-test/fit-test.3mf"
    assert plate in each_kit.manifest["files"] and (each_kit.folder / plate).is_file()
    assert not each_kit.of_kind("fit-test") and "extras" not in str(each_kit.manifest["plates"])
    assert plate in guide_text(each_kit.folder) and "--fit-test" not in guide_text(each_kit.folder)


def test_validate_says_to_unpack_a_zip(tmp_path):
    (tmp_path / "kit.zip").write_bytes(b"PK\3\4" + bytes(6_000_000))
    with pytest.raises(InputError, match="is a zip file; unpack it"):
        validate("plouf", tmp_path / "kit.zip", None, ())
