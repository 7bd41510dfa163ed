import json
import re
import shlex
import shutil
import zipfile

import pytest
import trimesh

from parts.kit.jobs.request import Request
from parts.kit.run import build_kit
from parts.lettering.typesetting import BUNDLED_FONT
from parts.settings.registry import read_values
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError, KitError
from tests.parts.kit.runs import guide_text
from tests.parts.kits import build, contents
from tests.support import ROOT, run


def give(home, colors=(), **settings):
    request = Request(read_values(settings), home / "kit", colors, jobs=0, zip=home / "gift.zip")
    result = build_kit(request)
    shutil.unpack_archive(home / "gift.zip", home / "friend")
    return result, home / "friend" / result.job.settings.game


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Of the card game, with a font and a deck that are then deleted."""
    home = tmp_path_factory.mktemp("givers-home")
    font = shutil.copy(BUNDLED_FONT, home / "mine.TTF")
    deck = shutil.copy(ROOT / "rules_engine" / "plumbs" / "deck.csv", home / "mine.csv")
    _, folder = give(home, game="plumbs", lid_font=font, deck=deck)
    font.unlink()
    deck.unlink()
    return folder


def test_it_carries_the_givers_font_and_deck_and_our_notices(exported):
    settings = json.loads((exported / "manifest.json").read_text())["settings"]
    assert (exported / settings["lid_font"]).read_bytes() == BUNDLED_FONT.read_bytes()
    assert settings["deck"] == "inputs/deck.csv" and (exported / settings["deck"]).is_file()
    assert (exported / "LICENSE.txt").read_text() == (ROOT / "LICENSE").read_text()
    assert "Marco Del Gatto" in (exported / "CREDITS.txt").read_text("utf-8")


def test_its_guide_names_files_that_are_there_and_no_command(exported):
    assert "generate-parts" in guide_text(exported.parent.parent / "kit")
    text = guide_text(exported)
    assert "generate-parts" not in text and "--" not in text
    named = set(re.findall(r"extras/[\w/-]+(?:\.3mf)?", text))
    assert named == {"extras/fit-test/fit-test.3mf", "extras/looser/", "extras/tighter/"}
    assert all((exported / name).exists() for name in named)


def test_the_spare_lids_differ_by_the_clearance_that_the_guide_states(exported):
    looser, own, tighter = (
        trimesh.load_mesh(exported / folder / "lid.stl").extents[:2].min()
        for folder in ("extras/looser", "neutral", "extras/tighter")
    )
    assert (own - looser, tighter - own) == pytest.approx((0.2, 0.2), abs=0.01)
    assert re.findall(r"with a clearance of (\S+)", guide_text(exported)) == ["0.3", "0.1"]


def test_it_is_a_valid_kit_that_can_be_mended_elsewhere(exported, tmp_path):
    folder = shutil.copytree(exported, tmp_path / "elsewhere")
    assert validate_kit(folder, "plumbs").faults == []
    before = contents(folder)
    (folder / "neutral" / "lid.stl").unlink()
    (remedy,) = validate_kit(folder, "plumbs").remedies
    assert run(*shlex.split(remedy.command), cwd=tmp_path).returncode == 0
    kept = {name: data for name, data in before.items() if name.startswith(("extras", "neutral"))}
    assert kept.items() <= contents(folder).items()


def test_the_animals_spares_and_a_gift_that_is_no_whole_game(kit, tmp_path):
    result, folder = give(tmp_path, ["red"], format="stl")
    inserts = {part["id"] for part in kit.of_kind("insert")}
    for name in ("looser", "tighter"):
        spares = {path.stem: path for path in (folder / "extras" / name).iterdir()}
        assert set(spares) == inserts | {"board", "trampoline", "lid"}
        for part, path in spares.items():
            assert path.read_bytes() != (kit.folder / kit.parts[part]["stl"]).read_bytes()
    assert "--" not in guide_text(folder)
    assert any("not a whole game" in note for note in result.notes)


def test_a_spare_that_outgrows_a_full_bed_is_still_made(tmp_path):
    typed = {"style": "kids", "lid_text": "", "clearance": 0.4}
    width = build(tmp_path / "lid", parts=["lid"], **typed).meshes["lid"].extents[0]
    _, folder = give(tmp_path, ["red"], bed=f"{width + 6.03:.2f}x160", **typed)
    looser = trimesh.load_mesh(folder / "extras/looser/lid.stl").extents[0]
    assert looser == pytest.approx(width + 0.2, abs=0.01)


def test_a_zip_that_the_user_added_to_is_kept(plumbs_kit, tmp_path):
    def give_as():
        request = Request({"game": "plumbs"}, tmp_path / "kit", jobs=0, zip=tmp_path / "gift.zip")
        return [note for note in build_kit(request).notes if "gift-earlier.zip" in note]

    assert give_as() == []
    with zipfile.ZipFile(tmp_path / "gift.zip", "a") as exported:
        exported.writestr("letter.txt", "Happy birthday")
    assert len(give_as()) == 1
    assert zipfile.Path(tmp_path / "gift-earlier.zip", "letter.txt").read_text() == "Happy birthday"


def test_a_bad_name_is_refused_at_once_and_a_failed_write_leaves_the_kit(plumbs_kit, tmp_path):
    def give_as(name):
        build_kit(Request({"game": "plumbs"}, tmp_path / "kit", jobs=0, zip=tmp_path / name))

    (tmp_path / "deck.csv").write_text("mine")
    with pytest.raises(InputError, match="not the name of a zip file"):
        give_as("deck.csv")
    assert contents(tmp_path) == {"deck.csv": b"mine"}
    with pytest.raises(KitError, match=r"(?s)cannot write .*\n.*was written, despite this error"):
        give_as("deck.csv/gift.zip")
    assert validate_kit(tmp_path / "kit", "plumbs").faults == []
