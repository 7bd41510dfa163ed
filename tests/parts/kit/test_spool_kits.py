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
from tests.parts.kit.runs import guide_text, report, succeeds
from tests.parts.kits import Kit
from tests.rules_engine.sheets.poppler import Pdf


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


def test_a_colour_that_shares_its_spool_gets_plates_of_its_own(made, tmp_path):
    folder = shutil.copytree(made[0].folder, tmp_path / "kit")
    plates = report("--color", "green", cwd=folder)["print"]
    assert {it["filaments"][0]: len(it["parts"]) for it in plates} == {"white": 4}
    assert Kit(folder).manifest["plates"] == made[0].manifest["plates"]
    assert validate_kit(folder, "plouf", ()).faults == []


def test_a_stored_kit_takes_spools_without_a_new_shape(folder):
    before = (folder / "red/swimmer-red-1.stl").read_bytes()
    succeeds("--spools", "white,blue", cwd=folder)
    assert not (folder / "red/red.3mf").exists() and (folder / "spools/blue-1.3mf").exists()
    assert (folder / "red/swimmer-red-1.stl").read_bytes() == before
    assert validate_kit(folder, "plouf", ()).faults == []


def test_one_spool_gets_paint_and_no_colour_change(tmp_path):
    notes = succeeds("--spools", "green", "--multi-material", "--color", "neutral", cwd=tmp_path)
    guide = guide_text(tmp_path / "output/plouf")
    assert "adds no plates" in notes and not (tmp_path / "output/plouf/multi-material").exists()
    assert "paint helps" in guide and "another spool" not in guide


def test_two_teams_with_one_name_get_a_warning_and_a_named_neutral_no_nonsense(tmp_path):
    names = ["--color-name", "red=BLEU", "--color-name", "neutral=Black", "--part", "coin-red"]
    assert "both red and blue 'BLEU'" in succeeds(*names, "--lang", "fr", cwd=tmp_path)
    assert "call both" not in succeeds(*names, "--lang", "en", cwd=tmp_path)
    assert "Black prints the coins" in guide_text(tmp_path / "output/plouf")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "flags",
    [
        ["--multi-material", "--extruders", "7", "--color", "neutral"],
        ["--details", "eyes", "--color", "green"],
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
