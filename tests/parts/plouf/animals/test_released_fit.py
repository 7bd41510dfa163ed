"""New parts fit the printed parts of the first `animals` release, and the other way round.

The fixture was measured on that release's meshes. For the parts whose shapes stay, it holds each
one's volume, area and centre, so every check of a new kit also holds with the old part. For the lid
and the basin it holds outlines at a few heights above the board's underside.
"""

import json
from pathlib import Path

import pytest
import shapely
from manifold3d import Manifold
from shapely import affinity

from parts.mesh.fingerprint import Fingerprint
from tests.parts.kits import area_of, filled, section
from tests.parts.plouf.animals.checks import bottom
from tests.parts.plouf.animals.pools import block, closed_pool, meshes_of, planned
from tests.support import thorough

RELEASED = json.loads(
    (Path(__file__).parents[2] / "fixtures/released-animals-shapes.json").read_text()
)
CASES = [*RELEASED[:2], *thorough(*RELEASED[2:])]
#: Of the outlines in the fixture, in mm.
ACCURACY = 0.03


def changed_parts(released, **changes):
    plan = planned(list(released["parts"]), released["settings"] | changes)
    meshes = meshes_of({part.id: part.recipe for part in plan.parts})
    return {
        name
        for name, data in released["parts"].items()
        if not Fingerprint.of(meshes[name]).matches(Fingerprint.from_data(data))
    }


def outlines(released, part):
    return {float(z): shapely.from_wkt(text) for z, text in released[part].items()}


def lid_fits_basin(lid, ledges, ladder, clearance):
    """All seen from above. The lid slides 1.8 mm past the ladder as its toes go in."""
    assert len(shapely.get_parts(lid.intersection(ledges.difference(ladder.buffer(3))))) == 4
    for slide in (-clearance, 1.8):
        assert affinity.translate(lid, slide).distance(ladder) > 0.15


def board_of(pool):
    return sum((solid for name, solid in pool.items() if name.startswith("board")), Manifold())


def new_lid_fits_old_basin(released, pool):
    old = outlines(released, "water")
    lid = filled(section(pool["lid"], 0.05) | section(pool["lid"], 0.5))
    lid_fits_basin(lid, old[-0.05], old[6], released["settings"]["clearance"])
    assert area_of(pool["lid"].project()).distance(old[6] | old[2.1]) > 0.15


def old_lid_fits_new_basin(released, pool):
    water, lid = pool["water"], outlines(released, "lid")[0.5]
    above = area_of(water.trim_by_plane((0, 0, 1), 0.01).project())
    ladder = above.intersection(lid.convex_hull)
    lid_fits_basin(lid, section(water, -0.05), ladder, released["settings"]["clearance"])
    assert not above.intersects(lid)


def new_basin_fits_old_board(released, pool):
    """It is as deep, and where the board touches it, it has the old one's wall, clips and key."""
    assert -bottom(pool["water"]) == pytest.approx(released["depth"], abs=1e-3)
    old, board = outlines(released, "water"), section(board_of(pool), 0.5)
    # Below the board the ladder meets nothing, and high up its round top has left the key.
    off_ladder = board - old[6].convex_hull.buffer(2)
    contacts = {-0.05: off_ladder.buffer(-1.9), 0.5: board.buffer(1), 2.1: off_ladder.buffer(1)}
    # Both handrails lie in one keyway, which meets only their backs and outer sides.
    between_rails = old[6].convex_hull - old[6]
    for z, contact in contacts.items():
        difference = (section(pool["water"], z) ^ old[z]) & (contact - between_rails)
        assert difference.buffer(-ACCURACY).is_empty, z
    assert not area_of(pool["water"].trim_by_plane((0, 0, 1), 0.01).project()).intersects(
        board & old[6].convex_hull.buffer(3)
    )


CHECKS = (new_lid_fits_old_basin, old_lid_fits_new_basin, new_basin_fits_old_board)


@pytest.mark.parametrize("released", CASES, ids=lambda each: str(each["settings"]))
def test_trampolines_and_the_segments_of_a_board_keep_their_shapes(released):
    assert changed_parts(released) == set()


@pytest.mark.parametrize("released", CASES, ids=lambda each: str(each["settings"]))
def test_lids_and_basins_fit_the_released_parts(released):
    for check in CHECKS:
        check(released, closed_pool(**released["settings"]))


def test_a_changed_shape_would_be_noticed():
    first = RELEASED[0]
    assert changed_parts(first, clearance=0.21) == {"trampoline"}


@pytest.mark.parametrize(
    ("check", "part", "breakage"),
    [
        (new_lid_fits_old_basin, "lid", lambda s: s + block((6, 4, 1), (-9, 43, 0.5))),
        (new_lid_fits_old_basin, "lid", lambda s: s - block((8, 8, 9), (59, 43, 0))),
        (old_lid_fits_new_basin, "water", lambda s: s + block((2, 3, 3), (5, 41, 0))),
        (old_lid_fits_new_basin, "water", lambda s: s - block((8, 8, 1), (57, 41, 0))),
        (new_basin_fits_old_board, "water", lambda s: s.scale((1, 1, 1.01))),
        (new_basin_fits_old_board, "water", lambda s: s.translate((0.1, 0, 0))),
        (new_basin_fits_old_board, "water", lambda s: s - block((1, 9, 2), (6.7, 46, 1))),
        (new_basin_fits_old_board, "water", lambda s: s - block((12, 5, 3), (26.5, 48.6, 2))),
    ],
)
def test_each_check_fails_on_a_broken_part(check, part, breakage):
    pool = closed_pool(**RELEASED[0]["settings"])
    with pytest.raises(AssertionError):
        check(RELEASED[0], pool | {part: breakage(pool[part])})
