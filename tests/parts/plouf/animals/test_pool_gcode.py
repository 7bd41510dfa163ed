"""The pool's joints, ribs and lettering, as PrusaSlicer prints them."""

from functools import cache

import numpy as np
import pytest
import shapely
import trimesh
from shapely import affinity

from tests.parts import slicers
from tests.parts.gcode import longest_bridge, read_layers
from tests.parts.kits import build, hollows, section
from tests.parts.plouf.animals.checks import bottom, catches


@cache
def plate_layers(gcode):
    return read_layers(gcode)


def printed(kit, name, low, high):
    """The plastic of a part's layers between these heights, seen from above as in its STL."""
    plate = next(plate for plate in kit.manifest["plates"] if name in plate["parts"])
    matrix = trimesh.load_scene(kit.folder / plate["file"]).graph[name][0]
    layers = [one for one in plate_layers(slicers.plate_gcode(kit, plate)) if low < one.z <= high]
    back = np.linalg.inv(matrix)
    area = shapely.union_all([layer.area for layer in layers])
    return affinity.affine_transform(area, [*back[0, :2], *back[1, :2], *back[:2, 3]])


def undercuts(under, over, places):
    """At each place, how far the one reaches under the other, squarely to the pool's edge."""
    both, depths = under.intersection(over), []
    for (x, y), _ in places:
        near = both.intersection(shapely.Point(x, y).buffer(7)).buffer(-0.05).buffer(0.05)
        axis = 0 if abs(x) > 55 else 1
        pieces = (p.bounds for p in shapely.get_parts(near) if not p.is_empty)
        depths.append(max((box[axis + 2] - box[axis] for box in pieces), default=0))
    return depths


def test_each_click_has_its_undercut_as_sliced(kit):
    scene = kit.scene("stowed")
    level = bottom(scene["board"])
    clips, hooks = catches(scene["water"], scene["board"]), catches(scene["board"], scene["lid"])
    ears, board_below = (
        printed(kit, "water", level + 1.7, level + 2.1),
        printed(kit, "board", 0.5, 0.7),
    )
    noses, board_above = printed(kit, "lid", 1.3, 1.5), printed(kit, "board", 2.3, 2.5)
    assert len(clips) == 6 and min(undercuts(board_below, ears, clips)) >= 0.4
    assert len(hooks) == 3 and min(undercuts(noses, board_above, hooks)) >= 0.4
    # As from a printer that leaves a third of a millimetre off every face.
    assert max(undercuts(board_below.buffer(-0.3), ears.buffer(-0.3), clips)) < 0.4


def test_the_lids_spring_is_printed_free_and_whole(kit):
    slit = max(shapely.get_parts(hollows(kit.solids["lid"], 0.5)), key=lambda hole: hole.area)
    spring = shapely.LineString([(slit.bounds[2] + 0.65, y) for y in slit.bounds[1::2]]).buffer(0.3)
    for z in (0.2, 1.0, 2.8):
        layer = printed(kit, "lid", z - 0.1, z + 0.1)
        assert not layer.intersects(slit.buffer(-0.3)) and layer.contains(spring), z


def test_the_lids_rim_is_printed_solid_as_its_load_test_assumes(kit):
    plate = next(plate for plate in kit.manifest["plates"] if "lid" in plate["parts"])
    layers = plate_layers(slicers.plate_gcode(kit, plate))
    for layer in (one for one in layers if 2 < one.z < 5.8):
        assert layer.plastic.area > 0.95 * layer.area.area, layer.z


def test_the_ribs_of_the_inserts_and_the_trampoline_grip_as_sliced(kit):
    def ribs(plug, hole):
        return sum(p.area > 0.003 for p in shapely.get_parts(plug.difference(hole.buffer(0.02))))

    for color in ("red", "blue"):
        plug, pocket = (
            printed(kit, f"insert-{color}", 0.7, 0.9),
            hollows(kit.solids[f"coin-{color}"], 3),
        )
        plug = plug.intersection(pocket.buffer(1))
        assert ribs(plug, pocket) >= 4 and ribs(plug.buffer(-0.1), pocket) == 0, color
    sockets = printed(kit, "trampoline", 1.9, 2.1)
    shift = -kit.matrices("play")["trampoline"][0, 3]
    for peg in shapely.get_parts(affinity.translate(printed(kit, "board", 11.1, 11.3), shift)):
        assert ribs(peg, peg.envelope.buffer(1).difference(sockets)) == 3


def test_no_plate_has_a_long_bridge_but_the_first_kits_lid_has(kit, kids_kit):
    def longest(of, plate):
        return longest_bridge(plate_layers(slicers.plate_gcode(of, plate)))

    for plate in kit.manifest["plates"]:
        assert longest(kit, plate) <= 10, plate["file"]
    assert (
        longest(kids_kit, next(p for p in kids_kit.manifest["plates"] if "lid" in p["parts"])) > 20
    )


@pytest.mark.thorough
@pytest.mark.parametrize("text", ["W", "Großmutters Schwimmbad\\nfür Jürgen"])
def test_any_name_is_printed_on_top_of_the_plate_and_in_the_second_colour(text, tmp_path):
    kit = build(tmp_path, parts=["lid"], style="animals", lid_text=text)
    layers = plate_layers(slicers.plate_gcode(kit, kit.manifest["plates"][0]))
    assert longest_bridge(layers) < 1
    (swap,) = kit.swaps
    before, after = (
        printed(kit, "lid", z - 0.1, z + 0.1) for z in (swap.height - 0.2, swap.height)
    )
    drawn = section(kit.solids["lid"], swap.height - 0.1)
    assert before.area > 2 * after.area
    assert after.intersection(drawn).area > 0.95 * drawn.area
    assert all(after.intersects(piece) for piece in shapely.get_parts(drawn))
