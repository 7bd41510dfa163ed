"""A one-body object on a coloured plate prints in its own filament, in every slicer."""

from types import SimpleNamespace

import pytest

from parts.formats.own_meshes import plate_meshes
from parts.formats.threemf import threemf_bytes
from parts.planning.plates import Plate
from parts.preview.picture import blank
from parts.settings.hardware.printers import SLICERS
from tests.parts import slicers
from tests.parts.bambu import engine
from tests.parts.bambu.blocks import block, settings_for
from tests.parts.formats.test_overrides import as_cura_reads
from tests.parts.gcode import OUTER_WALLS, read_layers

MESHES = {}
PLATE = Plate(
    "mixed.3mf",
    ("red", "neutral", "blue", "green"),
    (
        block("rider", ["green"], 60, 90, MESHES),
        block("pair", ["blue", "neutral"], 90, 90, MESHES),
        block("last", ["red"], 120, 90, MESHES),
    ),
    multi_material=True,
)
#: From left to right, and from 0.
TOOLS = [3, 2, 1, 0]


def saved(folder, slicer):
    palette = settings_for().spool_colors
    (folder / "plate.3mf").write_bytes(threemf_bytes(PLATE, MESHES, palette, blank((8, 8)), slicer))
    return folder / "plate.3mf"


def tools_from_the_left(gcode):
    walls = [path for path in read_layers(gcode)[2].paths if path.kind in OUTER_WALLS]
    return [path.tool for path in sorted(walls, key=lambda path: min(path.points))]


@pytest.mark.parametrize("slicer", SLICERS)
def test_it_is_valid_and_its_meshes_read_back(tmp_path, slicer):
    file = saved(tmp_path, slicer)
    slicers.lib3mf_finds_nothing_wrong(file)
    found = {shape: mesh.bounds.tolist() for shape, mesh in plate_meshes(file.read_bytes()).items()}
    assert found == {
        (entry.part.id, body.name): MESHES[body.recipe.key].bounds.tolist()
        for entry in PLATE.objects
        for body in entry.bodies
    }


def test_in_prusaslicer(tmp_path):
    kit, nozzles = SimpleNamespace(settings=settings_for()), "--nozzle-diameter=0.4,0.4,0.4,0.4"
    gcode = slicers.prusa_gcode(saved(tmp_path, "prusa"), kit, tmp_path, nozzles)
    assert tools_from_the_left(gcode) == TOOLS


def test_in_curas_loader(tmp_path):
    found = as_cura_reads(saved(tmp_path, "cura"))
    assert [int(found[body.name]["extruder_nr"]) for body in PLATE.bodies] == TOOLS


@pytest.mark.bambu
@pytest.mark.parametrize("way", ["project", "geometry"])
def test_in_bambu_studios_engine(tmp_path, way):
    colors = "--colors", "#FF0000,#FFFFFF,#0000FF,#00FF00"
    tower = "--set", "wipe_tower_x=20", "--set", "wipe_tower_y=120"
    flags = "--as", way, *colors, *tower, *engine.FOR_READING
    (report,) = engine.sliced(saved(tmp_path, "bambu"), *flags)["plates"]
    assert tools_from_the_left(engine.as_prusa_writes(engine.gcode_of(report))) == TOOLS
