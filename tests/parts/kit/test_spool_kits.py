"""Kits from the user's own spools, as they lie on disk and as the run and the sheets tell them."""

import json
import re
import shutil
import zipfile

import pytest
from click.testing import CliRunner

import cli
from parts.validation.kit_checks import validate_kit
from rules_engine.base.palette import FILAMENTS
from tests.parts import checks, slicers
from tests.parts.kit.runs import commands_in, guide_text, succeeds
from tests.parts.kits import Kit, build
from tests.rules_engine.sheets.poppler import Pdf
from tests.support import thorough


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spools")
    flags = ["--spools", "white,blue,red", "-o", str(folder), "--jobs", "1"]
    done = CliRunner().invoke(cli.generate_parts, flags, env={"COLUMNS": "200"})
    assert done.exit_code == 0, done.output
    return Kit(folder), " ".join(done.stdout.split())


def shade_in(plate):
    with zipfile.ZipFile(plate) as package:
        return re.findall(r'displaycolor="(#\w+)"', package.read("3D/3dmodel.model").decode())


def test_plates_are_merged_by_spool_and_the_stls_stay_where_they_are(made, kit):
    own, _ = made
    plates = own.manifest["plates"]
    assert len(plates) <= 6 and {plate["filament"] for plate in plates} == {"white", "blue", "red"}
    shades = {"white": "#FFFFFF", "blue": "#2386E0", "red": "#E03131"}
    for plate in plates:
        assert re.fullmatch(rf"spools/{plate['filament']}-\d\.3mf", plate["file"])
        assert shade_in(own.folder / plate["file"]) == [shades[plate["filament"]]]
    assert {part["filament"] for part in own.parts.values()} == set(FILAMENTS)
    for part in kit.parts.values():
        assert (own.folder / part["stl"]).read_bytes() == (kit.folder / part["stl"]).read_bytes()
    checks.plates_lie_on_the_bed(own)
    assert validate_kit(own.folder, "plouf", ()).faults == []


def test_the_run_and_the_guide_say_what_was_chosen_and_the_rules_name_animals(made):
    own, summary = made
    assert "white the duck (yellow), the frog (green), 6 coins, board, lid" in summary
    guide = guide_text(own.folder)
    assert re.search(r"White .{0,3}the duck, .{0,3}the frog, 6 × Coin", guide)
    assert "cream or grey" not in guide and "paint helps" not in guide
    rules = Pdf((own.folder / "rules.pdf").read_bytes()).text
    assert "frog" in rules and not re.search(r"\b(Green|Purple|Orange)\b", rules)


def test_a_colour_and_a_spare_print_from_their_own_spools(made, tmp_path):
    shutil.copytree(made[0].folder, tmp_path / "kit")
    notes = succeeds("--color", "green", "-o", "kit", cwd=tmp_path)
    assert "Other parts share spools/white-1.3mf" in notes
    succeeds(*commands_in(notes)[0], cwd=tmp_path)
    spares = [plate for plate in Kit(tmp_path / "kit").manifest["plates"] if plate.get("spare")]
    assert {plate["filament"]: len(plate["parts"]) for plate in spares} == {"white": 3, "blue": 1}
    assert validate_kit(tmp_path / "kit", "plouf", ()).faults == []


def test_a_stored_kit_takes_spools_without_a_new_shape(folder):
    before = (folder / "red/swimmer-red-1.stl").read_bytes()
    succeeds("--part", "lid", "--spools", "white,blue", "-o", folder, cwd=folder)
    assert not (folder / "red/red.3mf").exists() and (folder / "spools/blue-1.3mf").exists()
    assert (folder / "red/swimmer-red-1.stl").read_bytes() == before
    assert validate_kit(folder, "plouf", ()).faults == []


def test_one_spool_gets_paint_and_no_colour_change(tmp_path):
    notes = succeeds("--spools", "green", "--multi-material", "--color", "neutral", cwd=tmp_path)
    guide = guide_text(tmp_path / "output/plouf")
    assert "adds no plates" in notes and not (tmp_path / "output/plouf/multi-material").exists()
    assert "paint helps" in guide and "Two colours, one nozzle" not in guide


@pytest.mark.parametrize(
    ("flags", "in_run", "in_guide"),
    [
        (["--printer", "bambu-a1-mini"], "needs 7 filament slots", "your printer usually has 4"),
        (["--extruders", "4"], "split over 2 plates", "split over several plates"),
    ],
)
def test_coins_that_cannot_share_a_plate_are_written_but_not_recommended(
    tmp_path, flags, in_run, in_guide
):
    notes = succeeds("--multi-material", *flags, cwd=tmp_path)
    guide = guide_text(tmp_path / "output/plouf")
    assert list(tmp_path.glob("output/plouf/multi-material/coins*.3mf"))
    assert in_run in notes and in_guide in guide
    assert all("We recommend the plain coins with inserts" in text for text in (notes, guide))
    assert "replaced by multi-material/coins" not in guide
    assert "Plain coins only. Press in the inserts" in guide


def test_two_teams_with_one_name_get_a_warning_and_a_named_neutral_no_nonsense(tmp_path):
    names = ["--color-name", "red=BLEU", "--color-name", "neutral=Black", "--part", "coin-red"]
    assert "both red and blue 'BLEU'" in succeeds(*names, "--lang", "fr", cwd=tmp_path)
    assert "call both" not in succeeds(*names, "--lang", "en", cwd=tmp_path)
    assert "Black prints the coins" in guide_text(tmp_path / "output/plouf")


def test_a_stored_plate_keeps_the_order_of_its_slots_in_the_guide(tmp_path):
    """Release 1b604f8 had the lid's own filament first."""
    own = build(tmp_path, game="plumbs", multi_material=True)
    assert own.manifest["multi_material"][0]["filaments"] == ["blue", "neutral"]
    own.manifest["multi_material"][0]["filaments"].reverse()
    (tmp_path / "manifest.json").write_text(json.dumps(own.manifest))
    build(tmp_path, game="plumbs", parts="box")
    assert "1: Neutral" in guide_text(tmp_path)


@pytest.mark.parametrize(
    "flags",
    [
        ["--multi-material", "--color", "neutral"],
        *thorough(["--details", "eyes", "--color", "green"]),
    ],
)
def test_the_changes_that_a_run_foretells_are_those_that_prusaslicer_makes(tmp_path, flags):
    done = CliRunner().invoke(
        cli.generate_parts, [*flags, "-o", str(tmp_path), "--json", "--jobs", "1"]
    )
    own, costs = Kit(tmp_path), json.loads(done.stdout)["purging"]
    for plate in own.manifest["multi_material"]:
        nozzles = "--nozzle-diameter=" + ",".join(["0.4"] * len(plate["filaments"]))
        gcode = slicers.prusa_gcode(own.folder / plate["file"], own, tmp_path, nozzles)
        changes = len(re.findall(r"(?m)^T\d+$", gcode)) - 1
        assert costs[plate["file"]]["changes"] == pytest.approx(changes, rel=0.1, abs=1)
        assert f"Changes: {costs[plate['file']]['changes']}" in guide_text(tmp_path)


@pytest.mark.thorough
def test_a_zip_holds_the_spools_plates(made, tmp_path):
    shutil.copytree(made[0].folder, tmp_path / "kit")
    succeeds("--config", "kit/settings.toml", "-o", "kit", "--zip", "gift.zip", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "gift.zip") as gift:
        gift.extractall(tmp_path / "gift")
    (manifest,) = (tmp_path / "gift").rglob("manifest.json")
    assert (manifest.parent / "spools/white-1.3mf").exists()
    assert validate_kit(manifest.parent, "plouf", ()).faults == []
