"""The rear seam in the other slicers' words. PrusaSlicer's is judged on its G-code."""

import json
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from tests.parts import slicers
from tests.parts.kits import build

SETTINGS_AS_CURA_READS_THEM = """
import json, sys, zipfile
try:
    import pySavitar as Savitar
except ImportError:
    import Savitar
scene = Savitar.ThreeMFParser().parse(zipfile.ZipFile(sys.argv[1]).read("3D/3dmodel.model"))
print(json.dumps({
    node.getName(): {key: entry.value for key, entry in node.getSettings().items()}
    for node in scene.getSceneNodes()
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


def test_a_bambu_printer_gets_the_seam_and_no_other_setting(kids_kit, tmp_path):
    ((name, config),) = side_files(red_plate(tmp_path, "p1s")).items()
    assert name == "Metadata/model_settings.config"
    settings = [{m.get("key"): m.get("value") for m in it.findall("metadata")} for it in config]
    assert settings == [{"name": swimmer, "seam_position": "back"} for swimmer in SWIMMERS]


def test_curas_own_loader_finds_the_seam(kids_kit, tmp_path):
    command = ["/usr/bin/python3", "-c", SETTINGS_AS_CURA_READS_THEM, red_plate(tmp_path, "ender3")]
    done = subprocess.run(command, capture_output=True, text=True)
    if "ModuleNotFoundError" in done.stderr:
        pytest.skip("Cura's 3MF loader, python3-savitar, is not installed")
    seam = {"z_seam_type": "back", "z_seam_position": "back", "z_seam_relative": "True"}
    assert json.loads(done.stdout) == dict.fromkeys(SWIMMERS, seam) | {"insert-red": {}}


def test_only_kids_swimmers_and_coins_carry_a_setting(kit, kids_kit):
    def set_objects(each):
        plates = (each.folder / plate["file"] for plate in each.manifest["plates"])
        configs = [config for plate in plates for config in side_files(plate).values()]
        return {it.find("metadata").get("value") for config in configs for it in config}

    assert set_objects(kit) == set()
    secret = kids_kit.of_kind("swimmer") + kids_kit.of_kind("coin")
    assert set_objects(kids_kit) == {part["id"] for part in secret}
