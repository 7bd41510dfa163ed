"""The lid as it is pushed about, unlatched and swung open, on the real meshes."""

import numpy as np
import pytest
import shapely
from shapely import affinity

from tests.parts.checks import TOUCHING
from tests.parts.kits import area_of, filled, overlap, section
from tests.parts.plouf.animals.pools import block, closed_pool
from tests.parts.plouf.animals.test_springs import MOST_STRAIN, Spring
from tests.support import thorough

SETTINGS = [
    {"clearance": 0.2},
    {"scale": 0.75, "clearance": 0.5, "pool": "square"},
    *thorough(
        {"clearance": 0.5},
        {"scale": 0.75, "clearance": 0.1},
        {"scale": 1.5, "clearance": 0.1, "rules": "open-board"},
        {"clearance": 0.3, "nozzle": 0.6, "layer_height": 0.32},
    ),
]
#: How much a printer adds to every wall, and the clearance that suits it.
PRINTERS = [(-0.05, 0.1), (0, 0.2), (0.05, 0.4), (0.1, 0.5)]


def pivots(pool):
    """The board's edge, where the toes hold the lid, and the ledges, on which its weight lies."""
    outline = filled(section(pool["lid"], 0.01))
    edge = (section(pool["board"], 0.5) & shapely.box(-200, -1, 0, 1)).bounds[2]
    return edge, (outline & section(pool["water"], -0.01)).bounds[0]


def swung(lid, pivot, degrees):
    return lid.translate((-pivot, 0, 0)).rotate((0, -degrees, 0)).translate((pivot, 0, 0))


def near_end(pool):
    """Only the lid's end can meet the trampoline, and less of it is quicker to move."""
    return pool["lid"] ^ block((90, 200, 40), (pivots(pool)[0], 0, 0))


def clear_swing(pool, sideways=0):
    """How many degrees the lid opens about either pivot, clear of the trampoline."""
    lid, places = near_end(pool).translate((0, sideways, 0)), pivots(pool)
    for degrees in range(2, 91, 2):
        if any(overlap(swung(lid, x, degrees), pool["trampoline"]) > 0 for x in places):
            return degrees - 2
    return 90


def comes_free(pool, degrees):
    """Tilted on the ledges, it is drawn out along its own plane and touches nothing on the way.

    The board's edge has already pushed it the first few millimetres, as its rim leaned over.
    """
    fixed, tilt = pool["board"] + pool["water"], np.radians(degrees)
    lid = swung(near_end(pool), pivots(pool)[1], degrees)
    poses = [lid.translate((step * np.cos(tilt), 0, step * np.sin(tilt))) for step in range(20)]
    pushed = next(step for step, pose in enumerate(poses) if overlap(fixed, pose) < TOUCHING)
    fixed += pool["trampoline"]
    return pushed <= 6 and all(overlap(fixed, pose) < TOUCHING for pose in poses[pushed:])


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_the_lid_swings_clear_of_the_plank_and_comes_free(settings):
    pool, clearance = closed_pool(**settings), settings["clearance"]
    assert min(clear_swing(pool, side * clearance) for side in (-1, 1)) >= 60
    assert comes_free(pool, 20) and comes_free(pool, 50)


def test_a_lid_with_no_cut_out_hits_the_plank():
    pool = closed_pool(clearance=0.2)
    pool = pool | {"lid": pool["lid"] + block((22, 18, 1), (-51.5, 0, 0.5))}
    assert clear_swing(pool) < 30 and not comes_free(pool, 50)


def escapes(pool, piece):
    """Whether a piece could pass a gap round the lid, going by its outline from any of 3 sides."""
    covered = section(pool["lid"], 0.5) | section(pool["board"], 0.5)
    gaps = (filled(covered) - covered).buffer(-1).buffer(1)
    for turn in ((0, 0, 0), (90, 0, 0), (0, 90, 0)):
        outline = area_of(piece.rotate(turn).project())
        outline = affinity.translate(outline, *-np.array(outline.centroid.coords[0]))
        for gap in shapely.get_parts(gaps):
            middle = gap.centroid.coords[0]
            tries = (affinity.rotate(outline, angle, (0, 0)) for angle in range(0, 360, 5))
            if any(gap.buffer(0.7).contains(affinity.translate(one, *middle)) for one in tries):
                return True
    return False


def test_no_piece_falls_out_through_a_cut_out(kit):
    pool = closed_pool(clearance=0.5)
    pieces = [kit.solids[p["id"]] for p in kit.of_kind("swimmer")[::3] + kit.of_kind("coin")[:1]]
    assert not any(escapes(pool, piece) for piece in pieces)
    assert escapes(pool, kit.solids["coin-red"].scale((0.7, 0.7, 1)))


@pytest.mark.parametrize("settings", [*SETTINGS, {"scale": 0.75, "clearance": 0.5}], ids=str)
def test_the_longest_name_and_the_picture_keep_off_the_rim(settings):
    pool = closed_pool(**settings, lid_text="Großmutters Schwimmbad")
    rim = section(pool["blank"], 1.5)
    assert section(pool["lid"] - pool["blank"], 1.3).buffer(-0.05).distance(rim) > 0.6


def catch(pool, fat=0):
    """The least that the nose and the toes reach under the board, wherever the lid can slide."""

    def printed(name, z):
        return section(pool[name], z).buffer(fat, join_style="mitre")

    board, lid, roof = printed("board", 0.5), printed("blank", 0.5), printed("board", 2.3)
    hooks = printed("blank", 1.4)
    assert not board.intersects(lid) and not printed("board", 1.4).intersects(hooks), "it binds"
    steps = np.arange(-0.7, 0.7, 0.01)
    free = [x for x in steps if not affinity.translate(lid, x).intersects(board)]

    def reach(slide, side):
        under = affinity.translate(hooks, slide) & roof & shapely.box(0, -200, side * 200, 200)
        left, _, right, _ = under.bounds
        return 0 if under.is_empty else right - left

    return reach(min(free) - 0.01, 1), reach(max(free) + 0.01, -1)


@pytest.mark.parametrize("clearance", [0.2, 0.5, *thorough(0.1, 0.15, 0.3, 0.4, 0.45)])
def test_the_catch_holds_with_the_lid_pushed_the_worst_way(clearance):
    pool = closed_pool(clearance=clearance)
    assert min(catch(pool)) >= 0.5
    assert 0 < Spring(pool).strain <= MOST_STRAIN


@pytest.mark.parametrize(("fat", "clearance"), PRINTERS)
def test_the_catch_holds_and_opens_on_a_printer_that_is_thin_or_fat(fat, clearance):
    """A thumb slides the lid home before it bends the spring."""
    pool = closed_pool(clearance=clearance)
    nose, toes = catch(pool, fat)
    spring = Spring(pool)
    spring.undercut, spring.thickness = nose, spring.thickness + 2 * fat
    assert min(nose, toes) >= 0.5 and spring.travel - 2 * fat > nose + 0.2
    assert spring.strain <= MOST_STRAIN and 1.5 < spring.force < 6.5


def test_a_short_nose_and_a_tight_lid_are_found():
    pool = closed_pool(clearance=0.5)
    short = pool["blank"] - block((2, 9, 6), (64.4, 0, 0))
    assert catch(pool | {"blank": short})[0] < 0.1
    with pytest.raises(AssertionError, match="binds"):
        catch(closed_pool(clearance=0.1), fat=0.1)
