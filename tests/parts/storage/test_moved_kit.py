"""A kit that was moved or given away can be added to, with its font and deck or without."""

import json
import shutil
from dataclasses import replace

import pytest

from parts.kit.pipeline import build_kit
from parts.kit.request import Request
from parts.settings.registry import AllSettings
from parts.storage.manifest import read_manifest
from parts.validation.kit_checks import validate_kit
from rules_engine.art.fonts import FONTS
from rules_engine.errors import InputError
from tests.parts.kits import Kit, build, contents

DECK = "name,type,color,shape,points,count\na,pipe,red,bend,100,9\n"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A card box with a font and a deck of the user's, in a folder that has moved since."""
    home = tmp_path_factory.mktemp("moved") / "before"
    (home / "fonts").mkdir(parents=True)
    font = shutil.copy(FONTS[-1].path, home / "fonts" / "bold.ttf")
    (home / "deck.csv").write_text(DECK)
    inputs = {"lid_font": font, "deck": home / "deck.csv"}
    build(home / "kits" / "cards", game="plumbs", lid_text="Юля", **inputs)
    return home.rename(home.with_name("after"))


@pytest.fixture
def home(made, tmp_path):
    return shutil.copytree(made, tmp_path / "elsewhere").resolve()


def edit_manifest(kit, inputs=True, **settings):
    manifest = Kit(kit).manifest
    manifest["settings"] |= settings
    if not inputs:
        del manifest["inputs"]
    (kit / "manifest.json").write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    "stored",
    [{}, {"inputs": False}, {"deck": "../../deck.csv"}, {"deck": r"C:\Users\Zoé\deck.csv"}],
    ids=["as made", "without checksums", "relative", "from Windows"],
)
def test_files_that_moved_with_the_kit_are_found(home, stored):
    edit_manifest(home / "kits" / "cards", **stored)
    settings = read_manifest(home / "kits" / "cards").settings
    assert settings["deck"] == str(home / "deck.csv")
    assert settings["lid_font"] == str(home / "fonts" / "bold.ttf")


def test_another_file_of_the_same_name_is_not_taken(home):
    (home / "kits" / "deck.csv").write_text(DECK.replace("9", "90"))
    assert read_manifest(home / "kits" / "cards").settings["deck"] == str(home / "deck.csv")


def test_a_part_that_is_not_rebuilt_needs_no_font_and_no_deck(home, tmp_path):
    kit = shutil.copytree(home / "kits" / "cards", tmp_path / "gift")
    before, stored = contents(kit), Kit(kit).manifest
    (kit / "neutral" / "lid.stl").unlink()
    added = build(kit, parts=["lid", "box", "fit-test"], printer="prusa-mk4").manifest
    kept = {name: before[name] for name in ("neutral/lid.stl", "neutral/box.stl", "cards.pdf")}
    assert kept.items() < contents(kit).items()
    assert set(contents(kit)) == {*added["files"], "manifest.json"}
    assert added["settings"].items() >= {(k, stored["settings"][k]) for k in ("lid_text", "deck")}
    assert added["scenes"] == stored["scenes"] and added["inputs"] == stored["inputs"]
    assert not validate_kit(kit, "plumbs").faults

    for part, flag in (("lid", "--lid-font FILE"), ("box", "--deck FILE")):
        with pytest.raises(
            InputError, match=f"{part} cannot be made: [^;]* is gone; give it again with {flag}$"
        ):
            build_kit(Request({}, kit, parts=[part], use_cache=False, jobs=0))
    build(kit, parts=["lid"], lid_font=home / "fonts" / "bold.ttf", lid_text="Юлия")
    assert contents(kit)["neutral/lid.stl"] != kept["neutral/lid.stl"]
    assert not validate_kit(kit, "plumbs").faults


def test_colours_add_up_without_the_font_that_they_never_needed(tmp_path):
    font = shutil.copy(FONTS[-1].path, tmp_path / "bold.ttf")
    build(tmp_path / "kit", colors=["red"], style="kids", lid_font=font)
    font.unlink()
    kit = build(tmp_path / "kit", parts=["swimmer-blue-1"])
    assert kit.settings.lid_font == str(font.resolve()) and kit.settings.lid_text is None
    assert {"red/red.3mf", "blue/swimmer-blue-1.3mf", "preview.png"} < set(kit.manifest["files"])


def test_a_colour_is_repaired_and_laid_out_anew_beside_a_lid_whose_font_is_gone(kids_folder):
    stored = read_manifest(kids_folder)
    gone = {**AllSettings(**stored.settings).values, "lid_font": str(kids_folder / "gone.ttf")}
    (kids_folder / "manifest.json").write_bytes(replace(stored, settings=gone).to_bytes())
    before = {name: data for name, data in contents(kids_folder).items() if "/" in name}
    shutil.rmtree(kids_folder / "red")
    build(kids_folder, colors=["red"])
    assert before.items() < contents(kids_folder).items()
    build(kids_folder, colors=["red"], one_filament=True, printer="prusa-xl")
    assert not validate_kit(kids_folder, "plouf").faults


def test_validate_points_to_the_kit_below(home):
    for above in (home, home / "kits"):
        with pytest.raises(InputError, match=r"check it with: plumbs validate .*cards"):
            validate_kit(above, "plouf")
