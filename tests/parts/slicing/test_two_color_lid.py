"""`--two-color-lid`: the lid's own plate and its G-code, which stop for a second colour."""

import json
import shutil

import pytest

from parts import generate_kit
from parts.mesh.mesh import Mesh
from parts.settings.registry import read_values
from parts.validation.kit_checks import validate_kit
from rules_engine.errors import InputError
from tests.parts import slicers
from tests.parts.gcode import read_layers
from tests.parts.kit.runs import guide_text
from tests.parts.kits import plan_for
from tests.parts.slicing.profiles import sliced, stops, thumbnails, written
from tests.support import program, run, thorough

FILE = "spools/white-1.gcode"
#: Few lines, since only the layers matter here.
QUICK = {"extrusion_width": 0.8, "perimeter_generator": "classic"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    program("prusa-slicer")
    home = tmp_path_factory.mktemp("two-color")
    change = r"M600 B3\nM117 Mine"
    profile = written(home, color_change_gcode=change, thumbnails="200x200", **QUICK)
    flags = ["--part", "lid", "--spools", "white,red", "--two-color-lid"]
    flags += ["--profile", profile, "--gcode", "--json"]
    done = run("generate-parts", *flags, "-o", home / "kit")
    assert done.returncode == 0, done.stderr
    return home / "kit", json.loads(done.stdout)


def test_it_stops_between_the_plate_and_the_name_with_the_profiles_own_command(made):
    folder, report = made
    gcode = (folder / FILE).read_text()
    assert "\nM600 B3\nM117 Mine\n" in gcode and stops(gcode) == [(0.8, 1.0)]
    assert list(folder.rglob("*.gcode")) == [folder / FILE]
    ((_, picture),) = thumbnails(gcode)
    colors = picture.getcolors(200 * 200)
    assert sum(count for count, (r, g, _, a) in colors if a == 255 and r > 2 * g) > 300
    assert [(it["gcode"], it["filaments"]) for it in report["print"]] == [(FILE, ["white", "red"])]


def test_the_guide_lists_it_and_gives_the_layer(made):
    text = guide_text(made[0])
    assert FILE in text and "Plate 1 stops for another spool" in text
    assert "Load Red for layer 5, at 1 mm" in text


def test_the_lid_gets_a_plate_of_its_own_even_where_it_could_share_one():
    def lids_plate(**settings):
        plates = plan_for({"printer": "prusa-xl"} | settings).plates
        return next(plate.part_ids for plate in plates if "lid" in plate.part_ids)

    assert lids_plate(two_color_lid=True) == ("lid",) != lids_plate()


def test_prusaslicer_takes_the_change_from_the_plate_itself(made, kit, tmp_path):
    plate, profile = (made[0] / FILE).with_suffix(".3mf"), written(tmp_path, **QUICK)
    assert stops(slicers.gcode_with_profile(plate, profile, tmp_path)) == [(0.8, 1.0)]
    plain = next(it for it in kit.manifest["plates"] if "lid" in it["parts"])
    assert stops(slicers.plate_gcode(kit, plain)) == []


def test_it_is_checked_and_stays_only_while_the_lid_does(made, tmp_path):
    folder = shutil.copytree(made[0], tmp_path / "kit")
    generate_kit(folder, parts=["insert-red"])
    assert FILE in json.loads((folder / "manifest.json").read_text())["gcode"]
    data = (folder / FILE).read_bytes()
    (folder / FILE).write_text("G28")
    assert any(f"{FILE} is damaged" in it for it in validate_kit(folder, "plouf").faults)
    (folder / FILE).write_bytes(data)
    generate_kit(folder, parts=["lid"], lid_text="Zoé")
    assert not (folder / FILE).exists()


@pytest.mark.parametrize("first", thorough(0.2, 0.3, 0.35))
def test_with_any_first_layer_the_plate_stays_white_and_all_the_name_is_blue(kit, tmp_path, first):
    profile = written(tmp_path, first_layer_height=first, **QUICK)
    gcode = sliced(kit, profile, "lid", two_color_lid=True)[0]
    ((below, above),) = stops(gcode)
    layers = {layer.z: layer for layer in read_layers(gcode)}
    assert layers[above].plastic.area < 0.5 * layers[first].plastic.area
    # Where the plate's face lies in the middle of a layer, that layer stays white.
    assert 0.8 - 0.1 < below <= 0.8 + 0.1


@pytest.mark.thorough
def test_an_engraved_lid_stops_twice_round_the_layers_behind_its_letters(plumbs_kit, tmp_path):
    gcode = sliced(plumbs_kit, written(tmp_path, **QUICK), "lid", two_color_lid=True)[0]
    assert stops(gcode) == [(0.4, 0.6), (0.8, 1.0)]


@pytest.mark.parametrize("settings", [{"one_filament": True}, {"spools": "white"}])
def test_a_kit_of_one_spool_has_none(kit, settings):
    def swaps(values):
        plan = plan_for(read_values(values | {"two_color_lid": True}), parts=["lid"])
        lid = Mesh(kit.meshes["lid"].vertices, kit.meshes["lid"].faces)
        return plan.with_swaps({"lid": lid}).plates[0].swaps

    assert swaps({}) and not swaps(settings)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"color_change_gcode": ""}, "has no command for a colour change"),
        ({"color_change_gcode": r"; none yet\n"}, "has no command for a colour change"),
        ({"nozzle_diameter": "0.4,0.4", "infill_extruder": 2}, "prints with several extruders"),
    ],
)
def test_a_printer_that_cannot_stop_is_told_so(kit, tmp_path, changes, reason):
    with pytest.raises(InputError, match=f"{reason}.*--no-two-color-lid"):
        sliced(kit, written(tmp_path, **changes), "lid", two_color_lid=True)
