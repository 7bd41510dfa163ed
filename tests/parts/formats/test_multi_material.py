import json
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest

from rules_engine.base.palette import COLORS
from tests.parts import checks, slicers
from tests.parts.kits import build, hollows
from tests.support import thorough


def colored_kit(folder, slicer, colors=("neutral",), **settings):
    kit = build(folder, colors=colors, multi_material=True, slicer=slicer, extruders=7, **settings)
    for plate in kit.manifest["multi_material"]:
        slicers.lib3mf_finds_nothing_wrong(folder / plate["file"])
    return kit


def tools_by_height(gcode):
    """For each extruder, the heights of the layers in which it prints part of the object."""
    used, tool, height, kind = {}, 0, 0, ""
    for line in gcode.splitlines():
        if line[:1] == "T" and line[1:].isdigit():
            tool = int(line[1:])
        elif line.startswith(";Z:"):
            height = round(float(line[3:]), 1)
        elif line.startswith(";TYPE:"):
            kind = line
        elif line.startswith("G1 X") and " E" in line and "perimeter" in kind.lower():
            used.setdefault(tool, set()).add(height)
    return {tool: (min(heights), max(heights)) for tool, heights in used.items()}


def coins(top, inlay_top):
    return {"neutral": (0.2, top)} | dict.fromkeys(COLORS, (2.4, inlay_top))


HEIGHTS = {
    "kids": {
        "coins": coins(4.2, 3.8),
        "board": {"neutral": (0.2, 24.2), "blue": (0.6, 0.8)},
        "lid": {"neutral": (0.2, 22.8), "blue": (0.2, 0.4)},
    },
    "animals": {
        "coins": coins(3.8, 3.4),
        "water": {"blue": (0.2, 35.2), "neutral": (0.8, 1.0)},
        "lid": {"neutral": (0.2, 0.8), "blue": (1.0, 9.0)},
    },
}


@pytest.mark.parametrize("style", ["animals", *thorough("kids")])
def test_prusaslicer_prints_each_body_with_its_own_extruder(tmp_path, style):
    wanted = HEIGHTS[style]
    kit = colored_kit(tmp_path / "kit", "prusa", ["neutral", "blue"], style=style)
    checks.plates_lie_on_the_bed(kit)
    for plate, (name, tools) in zip(kit.manifest["multi_material"], wanted.items(), strict=True):
        assert plate["file"] == f"multi-material/{name}.3mf"
        assert plate["filaments"] == [*COLORS, "neutral"], "each spool keeps its slot"
        nozzles = "--nozzle-diameter=" + ",".join(["0.4"] * len(plate["filaments"]))
        gcode = slicers.prusa_gcode(kit.folder / plate["file"], kit, tmp_path, nozzles)
        assert {plate["filaments"][n]: z for n, z in tools_by_height(gcode).items()} == tools


@pytest.mark.parametrize("slicer", ["bambu", "orca"])
def test_bambu_and_orca_get_components_and_an_extruder_for_each(tmp_path, slicer):
    kit = colored_kit(tmp_path, slicer)
    (coins,) = (plate for plate in kit.manifest["multi_material"] if "coins" in plate["file"])
    slots = {name: str(slot) for slot, name in enumerate(coins["filaments"], 1)}
    assert slots.keys() == {"neutral", *COLORS}
    with zipfile.ZipFile(tmp_path / coins["file"]) as package:
        text = package.read("3D/3dmodel.model")
        config = ElementTree.fromstring(package.read("Metadata/model_settings.config"))
    assert b"PrusaSlicer" not in text and b"colorgroup" not in text
    model = ElementTree.fromstring(text)
    for color, item in zip(COLORS, model.findall(".//{*}item"), strict=True):
        where = f"object[@id='{item.get('objectid')}']"
        children = [c.get("objectid") for c in model.findall(f".//{{*}}{where}//{{*}}component")]
        parts = config.findall(f"{where}/part[@subtype='normal_part']")
        assert [part.get("id") for part in parts] == children
        extruders = [part.find("metadata[@key='extruder']").get("value") for part in parts]
        assert extruders == [slots["neutral"], slots[color]]


READ_AS_CURA_DOES = """
import json, sys, zipfile
try:
    import pySavitar as Savitar
except ImportError:
    import Savitar
scene = Savitar.ThreeMFParser().parse(zipfile.ZipFile(sys.argv[1]).read("3D/3dmodel.model"))
print(json.dumps([
    [[part.getName(), part.getSettings()["extruder_nr"].value] for part in node.getChildren()]
    for node in scene.getSceneNodes()
]))
"""


def test_curas_own_loader_finds_each_extruder(tmp_path):
    filaments = colored_kit(tmp_path, "cura").manifest["multi_material"][0]["filaments"]
    slots = {name: str(slot) for slot, name in enumerate(filaments)}
    command = ["/usr/bin/python3", "-c", READ_AS_CURA_DOES, tmp_path / "multi-material/coins.3mf"]
    done = subprocess.run(command, capture_output=True, text=True)
    if "ModuleNotFoundError" in done.stderr:
        pytest.skip("Cura's 3MF loader, python3-savitar, is not installed")
    objects = json.loads(done.stdout)
    assert objects == [
        [[f"coin-{it}", slots["neutral"]], [f"emblem-{it}", slots[it]]] for it in COLORS
    ]


def test_the_swap_falls_where_the_lettering_ends(kids_kit):
    kit = kids_kit
    swaps = {(swap.part, swap.filament): swap for swap in kit.swaps}
    assert all(swap.height == pytest.approx(swap.layer * 0.2) for swap in swaps.values())
    lid = kit.solids["lid"]
    behind_letters = swaps["lid", "blue"].height
    assert hollows(lid, behind_letters - 0.3).area > 1000
    assert hollows(lid, behind_letters - 0.1).is_empty
