"""The font, the picture's outline and the deck are copied into the kit, and nothing else is."""

import io
import shutil
import zipfile

import pytest

from parts.lettering import installed_fonts
from parts.validation.kit_checks import validate_kit
from rules_engine.art.fonts import FONTS
from tests.parts.kit.runs import generate, succeeds
from tests.parts.kits import Kit, contents
from tests.parts.pictures import drawings
from tests.rules_engine.helpers import invoke

DECK = "name,type,color,shape,points,count,secret\na,pipe,red,bend,100,{},birthday\n"


def everything_in(data):
    """A file's bytes and, if it is a zip, all of its names and files."""
    yield data
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            for name in package.namelist():
                yield name.encode()
                yield from everything_in(package.read(name))


def leaks(home, *words):
    files = {**contents(home / "kit"), "gift.zip": (home / "gift.zip").read_bytes()}
    pieces = ((name, it) for name, data in files.items() for it in everything_in(data))
    return {name for name, it in pieces if any(word.encode() in it for word in words)}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("private-home")
    shutil.copy(FONTS[-1].path, home / "granny.TTF")
    (home / "cousins.csv").write_text(DECK.format(40))
    flags = ["--lid-font", "granny.TTF", "--deck", "cousins.csv", "--zip", "gift.zip"]
    succeeds("--game", "plumbs", *flags, "-o", "kit", cwd=home)
    return home


@pytest.fixture
def cards(made, tmp_path):
    """The kit alone, far from the files that it was made with."""
    return shutil.copytree(made / "kit", tmp_path / "cards")


def test_no_file_names_the_users_folders_or_files(made):
    assert leaks(made, "private-home", "granny", "cousins", "birthday") == set()
    assert leaks(made, "inputs/deck.csv") == {"manifest.json", "settings.toml", "gift.zip"}


def test_a_photo_leaves_only_its_outline_which_gives_the_same_lid(tmp_path):
    photo = tmp_path / "zoe-at-the-beach.png"
    drawings.swimmer().image().save(photo)
    flags = ["--part", "lid", "-o", "kit"]
    succeeds(*flags, "--lid-picture", photo, "--zip", "gift.zip", cwd=tmp_path)
    assert leaks(tmp_path, "beach", tmp_path.name) == set()
    before = contents(tmp_path / "kit")
    photo.unlink()
    assert "inputs/lid-picture.svg" in succeeds(*flags, "--rebuild", cwd=tmp_path)
    assert contents(tmp_path / "kit") == before
    succeeds(*flags, "--lid-picture", "", cwd=tmp_path)
    assert contents(tmp_path / "kit")["earlier/lid-picture.svg"] == before["inputs/lid-picture.svg"]


def test_the_copies_rebuild_the_same_parts_and_the_run_says_so(cards):
    before = contents(cards)
    notes = succeeds("--rebuild", cwd=cards)
    assert "inputs/deck.csv" in notes and "inputs/lid-font.ttf" in notes
    assert contents(cards) == before and not validate_kit(cards, "plumbs").notes


def test_an_installed_font_is_copied_too(cards, tmp_path, monkeypatch):
    (tmp_path / "fonts").mkdir()
    shutil.copy(FONTS[0].path, tmp_path / "fonts")
    monkeypatch.setattr(installed_fonts, "_folders", lambda: [tmp_path / "fonts"])
    succeeds("--lid-font", FONTS[0].family, cwd=cards)
    lid = (cards / "neutral/lid.stl").read_bytes()
    shutil.rmtree(tmp_path / "fonts")
    succeeds("--rebuild", cwd=cards)
    assert (
        (cards / "neutral/lid.stl").read_bytes() == lid != (cards / "earlier/lid.stl").read_bytes()
    )


def test_the_original_is_read_again_only_when_it_is_named(cards, tmp_path):
    (deck := tmp_path / "deck.csv").write_text(DECK.format(40))
    before = contents(cards)
    succeeds("--deck", deck, cwd=cards)
    deck.write_text(DECK.format(70))
    succeeds(cwd=cards)
    assert contents(cards) == before
    succeeds("--deck", deck, cwd=cards)
    assert contents(cards)["earlier/deck.csv"] == before["inputs/deck.csv"]
    assert contents(cards)["cards.pdf"] != before["cards.pdf"]


def test_an_edit_to_the_kits_deck_takes_effect_and_is_not_lost(cards, tmp_path):
    height, deck = Kit(cards).meshes["box"].extents[2], cards / "inputs" / "deck.csv"
    deck.write_text(edited := DECK.format(70).replace(",", ";"))
    succeeds("--zip", tmp_path / "gift.zip", cwd=cards)
    assert Kit(cards).meshes["box"].extents[2] == pytest.approx(height + 30 * 0.32, abs=0.6)
    assert deck.read_text() == edited and not validate_kit(cards, "plumbs").faults
    assert not any(b"birthday" in it for it in everything_in((tmp_path / "gift.zip").read_bytes()))
    before = contents(cards)
    succeeds(cwd=cards)
    assert contents(cards) == before
    deck.write_text("name\n")
    assert generate(cwd=cards)[0] == 2
    deck.write_text(edited)
    succeeds("--deck", "", cwd=cards)
    assert edited.encode() in contents(cards).values() and not deck.exists()


def test_an_empty_deck_gives_a_sheet_the_built_in_one(cards, tmp_path):
    def rules(*flags):
        assert invoke("plumbs", "rules", *flags, "-o", tmp_path / "rules.txt").exit_code == 0
        return (tmp_path / "rules.txt").read_text("utf-8")

    assert rules("--kit", cards, "--deck", "") == rules() != rules("--kit", cards)
