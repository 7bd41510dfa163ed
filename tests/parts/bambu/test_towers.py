"""The engine's prime tower stays in the room that the plan keeps for it."""

import pytest
import shapely

from parts.planning.plates import Plate, items_of, matrices, placed_parts
from parts.planning.tower import beside_tower
from tests.parts.bambu import engine
from tests.parts.bambu.blocks import block, settings_for
from tests.parts.bambu.projects import kit_project, written
from tests.parts.bambu.test_kits import slices_cleanly
from tests.parts.gcode import read_layers
from tests.support import thorough

pytestmark = pytest.mark.bambu

SPOOLS = ("red", "neutral", "blue", "green", "yellow", "orange", "purple")


def printed_tower(report):
    """Its first layer, which is the widest."""
    gcode = engine.gcode_of(report)
    first = read_layers(engine.as_prusa_writes(gcode), engine.nozzle_offset(gcode))[0]
    paths = (path for path in first.paths if path.kind == "Prime tower")
    lines = [shapely.LineString(path.points).buffer(path.width / 2) for path in paths]
    return shapely.union_all(lines)


def room_of(tower):
    """The brim is whole lines, and the last may take up to 0.5 mm of the 3 mm round the room."""
    (x, y), (width, depth) = tower.corner, tower.size
    return shapely.box(x, y, x + width, y + depth).buffer(0.5, join_style="mitre")


def plate_of(spools, height, meshes, settings):
    """The last spool's block stands a little taller than the others'."""
    entries = [
        block("tall", spools[-1:], 0, 0, meshes, height + 1),
        block("short", spools[:-1], 0, 0, meshes, height),
    ]
    parts, bodies = [it.part for it in entries], {it.part.id: it.bodies for it in entries}
    layer, bed = settings.limits.layer, settings.print_bed
    spots, tower = beside_tower(items_of(parts), len(spools), "bambu", layer, bed)
    objects = placed_parts(matrices(spots), parts, bodies)
    return Plate("blocks.3mf", spools, objects, multi_material=True, tower=tower)


@pytest.mark.parametrize(
    "values",
    [
        {"printer": "bambu-p1s"},
        *thorough(
            {"printer": "bambu-h2s"},
            {"printer": "bambu-a1", "layer_height": 0.08},
            {"printer": "bambu-a1", "nozzle": 0.6},
        ),
    ],
    ids=str,
)
def test_the_room_holds_the_tower_and_is_hardly_larger(tmp_path, values):
    settings, meshes = settings_for(**values), {}
    # The engine's order of filaments, and so its tower's size, depends on the number of layers.
    heights = [layers * settings.limits.layer for layers in (2, 4, 5, 8)]
    cases = [(count, height) for count in (2, 3, 4, 7) for height in heights] + [(2, 55)]
    plates = [plate_of(SPOOLS[:count], height, meshes, settings) for count, height in cases]
    report = engine.sliced(written(tmp_path, plates, meshes, settings).file, *engine.FOR_READING)
    slices_cleanly(report)
    spare = []
    for case, plate, found in zip(cases, plates, report["plates"], strict=True):
        room, tower = room_of(plate.tower), printed_tower(found)
        assert room.contains(tower), (case, room.bounds, tower.bounds)
        spare.append(room.bounds[2] - tower.bounds[2])
    assert min(spare) < 2


def test_a_tower_that_hits_a_part_would_fail(tmp_path):
    project = kit_project(tmp_path, colors=["green"], printer="bambu-a1-mini", details="eyes")
    number = project.number_of("swimmer-green-1")
    x, y = project.plates[number - 1].objects[0].matrix[:2, 3] - 10
    count = len(project.plates)
    moved = project.with_settings(wipe_tower_x=[str(x)] * count, wipe_tower_y=[str(y)] * count)
    with pytest.raises(AssertionError, match=r"WipeTower|[Pp]rime [Tt]ower"):
        slices_cleanly(engine.sliced(moved.file, "--plate", str(number)))


@pytest.mark.thorough
@pytest.mark.parametrize("part", ["lid", "water"])
def test_the_largest_parts_clear_their_towers_on_the_smallest_bed(tmp_path, part):
    project = kit_project(tmp_path, printer="bambu-a1-mini", multi_material=True)
    number = project.number_of(part)
    report = engine.sliced(project.file, "--plate", str(number), *engine.FOR_READING)
    slices_cleanly(report)
    room = room_of(project.plates[number - 1].tower)
    assert room.contains(printed_tower(report["plates"][0]))


@pytest.mark.thorough
@pytest.mark.parametrize(("part", "is_clear"), [("swimmer-red-1", True), ("water", False)])
def test_a_single_plate_clears_the_slicers_own_tower_unless_it_says_to_move(
    tmp_path, part, is_clear
):
    """The engine centres the plate. The window would put the tower at the back left."""
    spools = {"spools": "white,black,blue,red", "details": "eyes", "multi_material": True}
    project = kit_project(tmp_path, printer="bambu-a1-mini", **spools)
    plate = project.plates[project.number_of(part) - 1]
    tower = "--set", "wipe_tower_x=15", "--set", f"wipe_tower_y={168 - plate.tower.size[1]}"
    report = engine.sliced(
        project.file.parent / plate.file, "--colors", "#FFFFFF,#000000,#2386E0,#E03131", *tower
    )
    assert ("error" not in report["plates"][0]) == is_clear == (plate.tower.moves == 0)
