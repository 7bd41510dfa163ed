"""Per-object settings in the other slicers' words. PrusaSlicer's are judged on its G-code."""

import json
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from tests.parts import slicers
from tests.parts.kits import build
from tests.parts.plouf.checks import floor_height
from tests.support import thorough

SETTINGS_AS_CURA_READS_THEM = """
import json, sys, zipfile
try:
    import pySavitar as Savitar
except ImportError:
    import Savitar
scene = Savitar.ThreeMFParser().parse(zipfile.ZipFile(sys.argv[1]).read("3D/3dmodel.model"))
print(json.dumps({
    node.getName(): {key: entry.value for key, entry in node.getSettings().items()}
    for top in scene.getSceneNodes()
    for node in top.getChildren() or [top]
}))
"""
SWIMMERS = [f"swimmer-red-{number}" for number in (1, 2, 3)]


def red_plate(folder, printer):
    build(folder, style="kids", colors=["red"], printer=printer)
    slicers.lib3mf_finds_nothing_wrong(folder / "red" / "red.3mf")
    return folder / "red" / "red.3mf"


def side_files(plate):
    with zipfile.ZipFile(plate) as package:
        names = (name for name in package.namelist() if name.endswith(".config"))
        return {name: ElementTree.fromstring(package.read(name)) for name in names}


def object_settings(plate):
    ((name, config),) = side_files(plate).items()
    assert name == "Metadata/model_settings.config"
    return [{m.get("key"): m.get("value") for m in it.findall("metadata")} for it in config]


def as_cura_reads(plate):
    command = ["/usr/bin/python3", "-c", SETTINGS_AS_CURA_READS_THEM, plate]
    done = subprocess.run(command, capture_output=True, text=True)
    if "ModuleNotFoundError" in done.stderr:
        pytest.skip("Cura's 3MF loader, python3-savitar, is not installed")
    return json.loads(done.stdout)


def test_a_bambu_printer_gets_the_seam_and_no_other_setting(kids_kit, tmp_path):
    settings = object_settings(red_plate(tmp_path, "p1s"))
    assert settings == [{"name": swimmer, "seam_position": "back"} for swimmer in SWIMMERS]


def test_curas_own_loader_finds_the_seam(kids_kit, tmp_path):
    seam = {"z_seam_type": "back", "z_seam_position": "back", "z_seam_relative": "True"}
    found = as_cura_reads(red_plate(tmp_path, "ender3"))
    assert found == dict.fromkeys(SWIMMERS, seam) | {"insert-red": {}}


def coin_plates(folder, slicer):
    """A kit of one coin, that coin's plain plate, and its plate in a multi-material kit."""
    options = {"style": "animals", "parts": ["coin-red"], "slicer": slicer}
    kits = (
        build(folder / "plain", **options),
        build(folder / "colored", multi_material=True, extruders=7, **options),
    )
    plates = [coin_plate(kit) for kit in kits]
    for plate in plates:
        slicers.lib3mf_finds_nothing_wrong(plate)
    return kits[0], *plates


def coin_plate(kit):
    (file,) = (plate["file"] for plate in kit.manifest["plates"] if "coin-red" in plate["parts"])
    return kit.folder / file


@pytest.mark.parametrize("slicer", ["bambu", *thorough("orca")])
def test_bambu_and_orca_get_a_solid_floor_for_a_coin(tmp_path, slicer):
    _, plain, colored = coin_plates(tmp_path, slicer)
    floor = {"name": "coin-red", "bottom_shell_layers": "11", "bottom_shell_thickness": "2.2"}
    (bare,) = object_settings(plain)
    assert floor.items() <= bare.items()
    assert object_settings(colored) == [bare | {"extruder": "7"}], "the neutral spool's slot"


def test_a_cached_plate_does_not_keep_the_floor_layers_of_another_layer_height(tmp_path):
    for height, layers in ((0.2, "11"), (0.1, "22")):
        folder = tmp_path / layers
        kit = build(folder, style="animals", parts=["coin-red"], slicer="orca", layer_height=height)
        (coin,) = object_settings(coin_plate(kit))
        assert coin["bottom_shell_layers"] == layers


def test_what_curas_loader_finds_makes_curaengine_fill_a_coins_floor(tmp_path):
    kit, plain, colored = coin_plates(tmp_path / "kit", "cura")
    found = as_cura_reads(plain)["coin-red"]
    assert as_cura_reads(colored)["coin-red"] == found | {"extruder_nr": "6"}

    def first_infill(**settings):
        three = {"bottom_layers": 3, "initial_bottom_layers": 3, "top_layers": 4}
        model = kit.folder / kit.parts["coin-red"]["stl"]
        layers = slicers.cura_gcode(model, tmp_path, **three | settings).split(";LAYER:")
        return 0.2 * next(n for n, layer in enumerate(layers) if ";TYPE:FILL" in layer)

    assert first_infill() < floor_height(kit) < first_infill(**found) - 0.1


def test_in_a_kids_kit_only_parts_with_a_secret_carry_a_setting(kids_kit):
    def set_objects(each):
        plates = (each.folder / plate["file"] for plate in each.manifest["plates"])
        configs = [config for plate in plates for config in side_files(plate).values()]
        return {it.find("metadata").get("value") for config in configs for it in config}

    secret = kids_kit.of_kind("swimmer") + kids_kit.of_kind("coin")
    assert set_objects(kids_kit) == {part["id"] for part in secret}
