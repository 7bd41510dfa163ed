"""A kit that an earlier release made opens whole, and keeps the shapes that were printed."""

import json
import shutil
import zipfile

import pytest

from parts.formats.archive import zipped
from parts.formats.own_meshes import stl_mesh
from parts.validation.kit_checks import validate_kit
from rules_engine.art.fonts import FONTS
from tests.parts.customiser.client import customiser
from tests.parts.kit.releases import RELEASES, released
from tests.parts.kit.runs import commands_in, generate, guide_text, report, succeeds
from tests.parts.kits import Kit, contents
from tests.parts.slicing import profiles
from tests.rules_engine.tables.test_workbooks import xlsx
from tests.support import program

pytestmark = pytest.mark.thorough

FLAGS = ["--printer", "prusa-mk3s", "--scale", "0.9", "--lid-text", "Zoé", "--lang", "de"]


@pytest.fixture(scope="module")
def code(tmp_path_factory):
    return tmp_path_factory.mktemp("releases")


@pytest.fixture(scope="module", params=RELEASES)
def made(request, code, tmp_path_factory):
    """A home with a font of the user's, and a kit that has had a spare."""
    home = tmp_path_factory.mktemp("family")
    shutil.copy(FONTS[-1].path, home / "granny.ttf")
    released(request.param, *FLAGS, "--lid-font", "granny.ttf", cwd=home, code=code)
    released(request.param, "--part", "swimmer-blue-1", cwd=home, code=code)
    return home.rename(home.with_name(f"moved-{request.param}"))


@pytest.fixture
def home(made, tmp_path):
    return shutil.copytree(made, tmp_path / "home")


@pytest.fixture
def old(home):
    return home / "output" / "plouf"


def stls(folder):
    return {part["stl"]: (folder / part["stl"]).read_bytes() for part in Kit(folder).parts.values()}


def test_a_second_run_keeps_the_settings_the_font_and_every_shape(home, old):
    before, style = stls(old), Kit(old).manifest["settings"].get("style", "kids")
    assert not validate_kit(old, "plouf").faults
    notes = succeeds("--lang", "fr", cwd=home)
    kit = Kit(old)
    assert stls(old) == before and not list(old.glob("earlier/*.stl"))
    assert notes.count("--rebuild") == 1
    wanted = {"printer": "prusa-mk3s", "scale": 0.9, "lid_text": "Zoé", "style": style}
    wanted |= {"lang": "fr", "lid_font": "inputs/lid-font.ttf", "slicer": None, "extruders": None}
    assert wanted.items() <= kit.manifest["settings"].items()
    assert (old / "inputs/lid-font.ttf").read_bytes() == FONTS[-1].path.read_bytes()
    printed = [name for plate in kit.manifest["plates"] for name in plate["parts"]]
    assert sorted(printed) == sorted(kit.parts), "the old spare is no part of the list"
    assert not validate_kit(old, "plouf").faults
    written = contents(old)
    assert not [name for name, data in written.items() if b"granny" in data]
    succeeds(cwd=home)
    assert contents(old) == written


def test_a_spare_is_the_printed_shape_in_the_kit_and_in_another_folder(home, old):
    before = contents(old)
    stored = before["green/swimmer-green-2.stl"]
    (plate,) = report("--part", "frog 2", cwd=home)["print"]
    assert plate["files"] == ["spares/swimmer-green-2.3mf"]
    assert (old / "spares/swimmer-green-2.stl").read_bytes() == stored
    changed = {name for name, data in before.items() if contents(old)[name] != data}
    assert changed <= {"manifest.json", "settings.toml"}
    assert "output/plouf" in succeeds("--part", "swimmer-green-2", "-o", "spare", cwd=home)
    assert (home / "spare/green/swimmer-green-2.stl").read_bytes() == stored
    assert not validate_kit(old, "plouf").faults


def test_without_its_font_only_the_lid_cannot_be_made_again(home, old):
    before = stls(old)
    (home / "granny.ttf").rename(home / "elsewhere.otf")
    succeeds("--printer", "prusa-mk4", cwd=home)
    assert stls(old) == before
    assert not [name for name, data in contents(old).items() if b"granny" in data]
    code, error = generate("--part", "lid", "--clearance", "0.3", cwd=home)
    assert code == 2 and "--lid-font FILE" in error
    has_checksum = bool(Kit(old).manifest["inputs"]["lid_font"])
    succeeds("--part", "lid", "--clearance", "0.3", "--lid-font", "elsewhere.otf", cwd=home)
    # The first release recorded nothing by which to know the font again.
    lid = old / ("neutral" if has_checksum else "earlier") / "lid.stl"
    assert lid.read_bytes() == before["neutral/lid.stl"]
    assert (old / "spares/lid-clearance-0.3.stl").read_bytes() != before["neutral/lid.stl"]


def test_rebuilding_one_swimmer_takes_its_team_along_and_keeps_the_old_ones(home, old):
    before = stls(old)
    printed = report("--part", "crab 1", "--rebuild", cwd=home)["print"]
    now = stls(old)
    changed = {it for it in now if stl_mesh(now[it]).digest != stl_mesh(before[it]).digest}
    reds = {f"red/swimmer-red-{number}.stl" for number in (1, 2, 3)}
    assert changed in (set(), reds)
    assert len(printed[0]["parts"]) == (3 if changed else 1)
    for name in changed:
        assert (old / name.replace("red/", "earlier/")).read_bytes() == before[name]
    assert not validate_kit(old, "plouf").faults


@pytest.mark.parametrize("release", [RELEASES[-1], RELEASES[1]])
def test_a_card_kit_stays_one_and_keeps_only_the_cards_of_its_workbook(release, code, tmp_path):
    workbook = xlsx(tmp_path)
    released(
        release, "--game", "plumbs", "--deck", workbook, "-o", "cards", cwd=tmp_path, code=code
    )
    lid = (tmp_path / "cards/neutral/lid.stl").read_bytes()
    succeeds("--card-thickness", "sleeved", "-o", "cards", "--zip", "gift.zip", cwd=tmp_path)
    assert Kit(tmp_path / "cards").parts.keys() == {"box", "lid"}
    assert (tmp_path / "cards/neutral/lid.stl").read_bytes() == lid
    assert Kit(tmp_path / "cards").settings.card_thickness == 0.65
    with zipfile.ZipFile(tmp_path / "gift.zip") as gift:
        assert [name for name in gift.namelist() if "deck" in name] == ["plumbs/inputs/deck.csv"]
        deck = gift.read("plumbs/inputs/deck.csv").decode()
    assert "Größeres" in deck and "margin" not in deck and "Our deck" not in deck


def test_a_card_kit_whose_deck_is_gone_keeps_its_cards(code, tmp_path):
    workbook = xlsx(tmp_path)
    released(RELEASES[-1], "--game", "plumbs", "--deck", workbook, cwd=tmp_path, code=code)
    workbook.unlink()
    folder = tmp_path / "output" / "plumbs"
    kept = {name: contents(folder)[name] for name in ("cards.pdf", "neutral/box.stl")}
    succeeds("--game", "plumbs", "--lid-text", "Mia", cwd=tmp_path)
    assert kept.items() < contents(folder).items()
    before = contents(folder)
    for flags in (["--lang", "fr"], ["--card-thickness", "0.5"]):
        status, error = generate(*flags, cwd=folder)
        assert status == 2 and "--deck FILE" in error and contents(folder) == before
    succeeds("--lang", "fr", "--deck", "", cwd=folder)
    assert contents(folder)["cards.pdf"] != kept["cards.pdf"]


@pytest.mark.parametrize("release", RELEASES[1:])
def test_gcode_stays_with_its_printer_and_loses_a_stored_login(release, code, tmp_path):
    program("prusa-slicer")
    profile = profiles.written(
        tmp_path, bed_shape="0x0,250x0,250x210,0x210", printhost_user="alice"
    )
    flags = ["--printer", "prusa-mk3s", "--profile", profile, "--gcode"]
    released(release, "--color", "red", "--part", "insert-blue", *flags, cwd=tmp_path, code=code)
    folder = tmp_path / "output" / "plouf"
    assert sum(b"alice" in data for data in contents(folder).values()) == 2
    gcode = (folder / "red/red.gcode").read_bytes()
    (listed,) = report("--color", "red", "--lang", "fr", cwd=tmp_path)["print"]
    assert listed["gcode"] == "red/red.gcode" and (folder / "blue/insert-blue.gcode").exists()
    assert not any(b"alice" in data for data in contents(folder).values())
    (listed,) = report("--color", "red", "--printer", "prusa-mk4", cwd=tmp_path)["print"]
    assert listed["gcode"] is None and "gcode" not in guide_text(folder)
    kept = (folder / "earlier/red.gcode").read_bytes()
    assert kept[:100_000] == gcode[:100_000] and b"printhost" not in kept


def test_a_step_file_is_never_paired_with_another_shape(code, tmp_path):
    released(RELEASES[1], "--part", "lid", cwd=tmp_path, code=code)
    folder = tmp_path / "output" / "plouf"
    before = contents(folder)
    status, error = generate("--part", "lid", "--format", "step", cwd=tmp_path)
    assert status == 2 and "a different shape" in error and contents(folder) == before
    (command,) = commands_in(error)
    succeeds(*command, cwd=tmp_path)
    assert (folder / "earlier/lid.stl").read_bytes() == before["neutral/lid.stl"]
    assert json.loads((folder / "manifest.json").read_text())["parts"][0]["step"]


def test_the_page_opens_a_zip_of_it_and_finds_the_font_only_if_that_is_inside(home, old):
    before = contents(old)
    with customiser() as page:
        page.open(before)
        files, _ = page.spare("swimmer-green-2")
        assert files["swimmer-green-2.stl"] == before["green/swimmer-green-2.stl"]
        assert page.post("/spare", parts=["lid"], clearance="0.3").json["lost"] == ["lid_font"]
        page.open({"family.zip": zipped(contents(home))})
        assert page.post("/view").json["plates"]
        assert "lid-clearance-0.3.3mf" in page.spare("lid", clearance="0.3")[0]


@pytest.mark.parametrize("release", ["45c1d76", RELEASES[-1]])
def test_a_kit_keeps_the_shades_and_the_choice_of_its_spools(release, code, tmp_path):
    spools = "natural=#ffffff,azure,flieder,light yellow,red"
    released(release, "--game", "plumbs", "--spools", spools, "-o", ".", cwd=tmp_path, code=code)
    shades = {"natural": "#ffffff", "azure": "#f0ffff", "flieder": "#dda0dd"}
    shades |= {"light-yellow": "#ffffe0", "red": "#e03131"}
    settings = tmp_path / "settings.toml"
    settings.write_text(settings.read_text() + 'lang = "fr"\n')
    # With the edit, from the manifest that this release wrote, and with the same flag again.
    for flags in ([], [], ["--spools", spools]):
        said = report(*flags, cwd=tmp_path)
        assert {name: it["shade"] for name, it in said["spools"].items()} == shades
        assert [plate["filaments"] for plate in said["print"]] == [["natural"]]
    said = report("--spools", "natural=#ffffff,azure", cwd=tmp_path)
    assert said["spools"]["azure"]["shade"] != shades["azure"] and said["spools"]["azure"]["parts"]
    assert report(cwd=tmp_path)["spools"] == said["spools"]
