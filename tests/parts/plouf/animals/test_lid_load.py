"""The lid under a child's thumb, in CalculiX. Units are N and mm.

It is modelled without its picture and its latch, and rests without friction on four rigid ledges.
"""

from typing import NamedTuple

import numpy as np
import pytest
import shapely
from manifold3d import Manifold
from shapely import affinity

from tests.parts.calculix import POISSON, STIFFNESS, Model
from tests.parts.kits import filled, hollows, section
from tests.parts.plouf.animals.pools import closed_pool
from tests.support import thorough

FORCE, PAD_RADIUS, MOST_STRESS = 20, 7.5, 40
#: Where the pad's middle lies at scale 1.
PADS = {
    "middle": (0, 0),
    "near side": (0, -38),
    "ladder": (0, 33),
    "beside the ladder": (8, 38),
    "latch": (50, 0),
    "plank": (-33, 0),
    "beside the plank": (-52, 16),
}


class Pressed(NamedTuple):
    stress: float
    sag: float
    #: The least by which the lid still overlaps a ledge.
    overlap: float


def without_latch(lid):
    left, front, _, back = max(shapely.get_parts(hollows(lid, 0.5)), key=shapely.area).bounds
    return lid - Manifold.cube((20, back - front, 20)).translate((left + 1, front, -1))


def overlaps(pool):
    """For each ledge, anticlockwise: its tip, the lid's edge above it, and the way out."""
    lid = filled(section(pool["blank"], 0.01))
    wall = section(pool["water"], -0.01)
    found = []
    for way in np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / np.sqrt(2):
        under = shapely.get_coordinates(lid & wall & shapely.box(0, 0, *way * 200))
        along = under @ way
        middle = under.mean(axis=0)
        tip, edge = (middle + way * (end - middle @ way) for end in (along.min(), along.max()))
        found.append((tip, edge, way))
    return found


def play(moving, fixed, way):
    """How far an outline can slide."""
    steps = np.arange(0.02, 3, 0.02)
    return next(s for s in steps if affinity.translate(moving, *way * s).intersects(fixed))


def pressed(pool, pad):
    """The lid is held at its very edge, which gives the longest span."""
    lid = without_latch(pool["blank"])
    model, ledges = Model(lid, shapely.Point(pad).buffer(PAD_RADIUS)), overlaps(pool)
    assert model.volume == pytest.approx(lid.volume(), rel=0.01)
    nodes = [model.nearest(*edge) for _, edge, _ in ledges]
    solution = model.pressed(list(zip(nodes, ("xyz", "yz", "z", "z"), strict=True)), FORCE)
    reactions, moved = solution.force[nodes, 2], solution.displacement[nodes, :2]
    assert reactions.sum() == pytest.approx(FORCE, rel=0.01)
    assert reactions.min() > 0, "a corner lifts off its ledge"
    board, left = section(pool["board"], 0.5), []
    for index, (tip, edge, way) in enumerate(ledges):
        # The lid is pushed away from this ledge in the board, and so is the board on the basin.
        slide = play(section(lid, 0.5), board, -way) + play(
            board, section(pool["water"], 0.5), -way
        )
        shortening = max(0, (moved[index - 2] - moved[index]) @ way)
        left.append((edge - tip) @ way - slide - shortening)
    return Pressed(solution.stress.max(), -solution.displacement[:, 2].min(), min(left))


@pytest.mark.parametrize("place", ["near side", *thorough(*sorted(set(PADS) - {"near side"}))])
def test_the_lid_bears_a_thumb_and_stays_on_its_ledges(place):
    found = pressed(closed_pool(clearance=0.5), PADS[place])
    assert found.stress < MOST_STRESS and found.overlap > 0.5, found


@pytest.mark.thorough
def test_a_low_rim_is_overloaded_and_a_short_ledge_is_left():
    pool = closed_pool(clearance=0.5)
    low = pool["blank"].trim_by_plane((0, 0, -1), -4)
    cleared = Manifold.extrude(pool["blank"].slice(0.5).offset(-1.1), 20).translate((0, 0, -19))
    found = pressed(pool | {"blank": low, "water": pool["water"] - cleared}, PADS["near side"])
    assert found.stress > MOST_STRESS and found.overlap < 0, found


def round_plate(radius, pad_radius, newtons, clamped):
    """1 mm thick. Gives the sag and the stress in the middle of its underside."""
    model = Model(Manifold.cylinder(1, radius, -1, 48), _disc(pad_radius))
    is_rim = np.hypot(*model.nodes[:, :2].T) > radius - 0.15
    if clamped:
        held = [(node, "xyz") for node in np.flatnonzero(is_rim)]
    else:
        held = [(node, "z") for node in np.flatnonzero(is_rim & (model.nodes[:, 2] == 0))]
        held += [(model.nearest(-radius, 0), "xy"), (model.nearest(radius, 0), "y")]
    solution, middle = model.pressed(held, newtons), model.nearest(0, 0)
    return -solution.displacement[middle, 2], solution.stress[middle]


def _disc(radius):
    return shapely.Point(0, 0).buffer(radius)


RIGIDITY = STIFFNESS / (12 * (1 - POISSON**2))
#: At the lid's element size a plate comes out 5% too stiff; at half that size, 2 to 4%.
MESH_ERROR = 0.06


def test_the_solver_matches_the_textbook_for_a_pad_on_a_simply_supported_plate():
    """Timoshenko's Theory of Plates and Shells, under a load too small to stretch the plate."""
    a, b, load, nu = 30, PAD_RADIUS, 0.1, POISSON
    sag = (3 + nu) / (1 + nu) * a**2 + b**2 * np.log(b / a) - (7 + 3 * nu) / (4 + 4 * nu) * b**2
    moment = (1 + nu) * np.log(a / b) + 1 - (1 - nu) * b**2 / (4 * a**2)
    expected = load * sag / (16 * np.pi * RIGIDITY), 6 * load * moment / (4 * np.pi)
    assert round_plate(a, b, load, clamped=False) == pytest.approx(expected, rel=MESH_ERROR)


@pytest.mark.thorough
def test_the_solver_matches_the_textbook_for_a_clamped_plate_that_sags_by_its_thickness():
    """Roark's formula for large deflections. A linear solver would find half as much again."""
    radius, sag = 24, 1
    bending, stretching = 5.33 / (1 - POISSON**2) * sag, 2.6 / (1 - POISSON**2) * sag**3
    load = (bending + stretching) * STIFFNESS / radius**4 * np.pi * radius**2
    found, _ = round_plate(radius, radius, load, clamped=True)
    assert found == pytest.approx(sag, rel=MESH_ERROR)
