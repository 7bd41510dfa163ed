"""The lid's own G-code, which stops for a second colour."""

import json
import shutil

import pytest

from parts import generate_kit
from parts.kit.gcode import two_color_notes, why_no_color_change
from parts.kit.request import Request
from parts.kit.run_plan import plan_for
from parts.mesh.mesh import Mesh
from parts.planning.two_color import two_color_plates
from parts.settings.registry import read_values
from parts.slicing.own_profile import read_profile
from parts.validation.kit_checks import validate_kit
from tests.parts.gcode import read_layers
from tests.parts.kit.runs import guide_text
from tests.parts.slicing.profiles import sliced, stops, thumbnails, written
from tests.support import program, run, thorough

FILE = "neutral/lid-two-color.gcode"
#: Few lines, since only the layers matter here.
QUICK = {"extrusion_width": 0.8, "perimeter_generator": "classic"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    program("prusa-slicer")
    home = tmp_path_factory.mktemp("two-color")
    change = r"M600 B3\nM117 Mine"
    profile = written(home, color_change_gcode=change, thumbnails="200x200", **QUICK)
    flags = ["--part", "lid", "--spools", "white,red", "--profile", profile, "--gcode", "--json"]
    done = run("generate-parts", *flags, "-o", home / "kit")
    assert done.returncode == 0, done.stderr
    return home / "kit", json.loads(done.stdout)


def test_it_stops_between_the_plate_and_the_name_with_the_profiles_own_command(made):
    folder, report = made
    gcode = (folder / FILE).read_text()
    assert "\nM600 B3\nM117 Mine\n" in gcode and stops(gcode) == [(1.0, 1.2)]
    assert stops((folder / "neutral/lid.gcode").read_text()) == []
    ((_, picture),) = thumbnails(gcode)
    colors = picture.getcolors(200 * 200)
    assert sum(count for count, (r, g, _, a) in colors if a == 255 and r > 2 * g) > 300
    assert any("Start with white" in it and "(1.2 mm) for red" in it for it in report["notes"])
    assert list(report["estimate"]["plates"]) == ["neutral/lid.3mf"]


def test_the_guide_lists_it_first(made):
    text = " ".join(guide_text(made[0]).split())
    assert f"print {FILE} and skip neutral/lid.gcode" in text
    cards = text[text.index("Colour change") :]
    assert cards.index(FILE) < cards.index("neutral/lid.3mf")


def test_it_is_checked_and_stays_only_while_the_lid_does(made, tmp_path):
    folder = shutil.copytree(made[0], tmp_path / "kit")
    generate_kit(folder, parts=["insert-red"])
    assert FILE in json.loads((folder / "manifest.json").read_text())["profiles"]
    data = (folder / FILE).read_bytes()
    (folder / FILE).write_text("G28")
    assert any(f"{FILE} is damaged" in it for it in validate_kit(folder, "plouf").faults)
    (folder / FILE).write_bytes(data)
    generate_kit(folder, parts=["lid"], lid_text="Zoé")
    assert not (folder / FILE).exists()


@pytest.mark.parametrize("first", thorough(0.2, 0.3, 0.35))
def test_with_any_first_layer_the_plate_stays_white_and_all_the_name_is_blue(kit, tmp_path, first):
    profile = written(tmp_path, first_layer_height=first, **QUICK)
    gcode = sliced(kit, profile, "lid", two_color=True)[0]
    ((below, above),) = stops(gcode)
    layers = {layer.z: layer for layer in read_layers(gcode)}
    assert layers[above].plastic.area < 0.5 * layers[below].plastic.area
    # Where the plate's face lies in the middle of a layer, that layer stays white.
    assert 1.0 - 0.1 < below <= 1.0 + 0.1


@pytest.mark.thorough
def test_an_engraved_lid_stops_twice_round_the_layers_behind_its_letters(plumbs_kit, tmp_path):
    gcode = sliced(plumbs_kit, written(tmp_path, **QUICK), "lid", two_color=True)[0]
    assert stops(gcode) == [(0.4, 0.6), (0.8, 1.0)]


def planned(kit, **settings):
    plan = plan_for(Request(read_values(settings), parts=["lid"]))
    meshes = {plan.parts[0].recipe.key: Mesh(kit.meshes["lid"].vertices, kit.meshes["lid"].faces)}
    return plan, two_color_plates(plan, meshes)


@pytest.mark.parametrize("settings", [{"one_filament": True}, {"spools": "white"}])
def test_a_kit_of_one_spool_has_none(kit, settings):
    assert planned(kit, **settings)[1] == []


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"color_change_gcode": ""}, "has no command for a colour change"),
        ({"color_change_gcode": r"; none yet\n"}, "has no command for a colour change"),
        ({"nozzle_diameter": "0.4,0.4", "infill_extruder": 2}, "prints with several extruders"),
    ],
)
def test_a_printer_that_cannot_stop_is_told_so(kit, tmp_path, changes, reason):
    own = read_profile(written(tmp_path, **changes))
    (note,) = two_color_notes(own, *planned(kit))
    assert why_no_color_change(own) and reason in note and FILE not in note
