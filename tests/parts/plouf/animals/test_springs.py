"""Beam arithmetic for the clicks, on lengths measured on the meshes. Units are N and mm."""

import pytest
import shapely
from manifold3d import Manifold

from tests.parts.kits import hollows, section
from tests.parts.plouf.animals.checks import bottom, catches, opening
from tests.parts.plouf.animals.pools import block

#: Printed PLA, at the low end of what makers state. The strength is halved, for safety.
STIFFNESS, SHEAR_STIFFNESS, STRENGTH = 3000, 1100, 25
WEIGHT_PER_VOLUME = 1.24e-6 * 9.81
MOST_STRAIN = 0.01


def clip_strain(kit):
    """The wall bends as a cantilever. Only its top third is counted on: the rest may be rigid."""
    scene = kit.scene("play")
    water, level = scene["water"], bottom(scene["board"])
    undercut = max(depth for _, depth in catches(water, scene["board"]))
    across = shapely.LineString([(0, 0), (0, -200)])
    thickness = section(water, level - 2).intersection(across).length
    length = level / 3 + 2
    return 1.5 * thickness * undercut / length**2


class Spring:
    """The lid's: a beam that is held at both ends, with a stiff tab in the middle."""

    def __init__(self, pool):
        """`pool` has the closed lid and the board."""
        lid = pool["lid"].translate((0, 0, -bottom(pool["lid"])))
        slit = max(shapely.get_parts(hollows(lid, 0.5)), key=lambda hole: hole.area)
        tab = section(lid, 7.5).bounds
        self.length = slit.bounds[3] - slit.bounds[1]
        self.half = (self.length - (tab[3] - tab[1])) / 2
        beside = Manifold.cube((9, 1, 9)).translate((slit.centroid.x, 15, 0))
        left, _, low, right, _, high = (lid ^ beside).bounding_box()
        self.thickness, self.height = right - left, high - low
        self.travel = slit.intersection(shapely.LineString([(0, 0), (200, 0)])).length
        self.undercut = max(catches(pool["board"], pool["lid"]), key=lambda c: c[0][0])[1]

    @property
    def strain(self):
        """Each half bends like an S."""
        return 3 * self.thickness * self.undercut / self.half**2

    @property
    def force(self):
        inertia = self.height * self.thickness**3 / 12
        return 2 * 12 * STIFFNESS * inertia * self.undercut / self.half**3


def hanging(kit):
    """Under twice the pieces' weight: the spring's stress, and the undercut that is left.

    The pieces are taken to be solid, and all to lie on the nose. The dovetail's faces run along the
    way that the nose moves, so the load frees it only by twisting the spring or bowing the lid.
    """
    spring, pool = Spring(kit.scene("stowed")), opening(kit).bounds
    pieces = kit.of_kind("swimmer") + kit.of_kind("coin") + kit.of_kind("insert")
    load = 2 * WEIGHT_PER_VOLUME * sum(kit.meshes[part["id"]].volume for part in pieces)
    stress = load * spring.length / 8 / (spring.thickness * spring.height**2 / 6)
    lever = spring.thickness / 2 + kit.settings.clearance + spring.undercut
    torsion = 0.23 * spring.height * spring.thickness**3
    twist = load * lever / 2 * spring.half / (SHEAR_STIFFNESS * torsion)
    # The bare plate as a beam, with no help from its border or its picture.
    span, width = pool[2] - pool[0], pool[3] - pool[1]
    plate = (kit.solids["lid"] ^ Manifold.cube((1, 1, 9)).translate((-55, 28, 0))).volume()
    sag = 5 * load * span**3 / (384 * STIFFNESS * width * plate**3 / 12)
    lost = twist * spring.height / 2 + 8 * sag**2 / (3 * span) + kit.settings.clearance
    return stress, spring.undercut - lost


def test_no_click_strains_the_plastic_by_more_than_one_percent(kit):
    spring = Spring(kit.scene("stowed"))
    assert 0 < clip_strain(kit) <= MOST_STRAIN
    assert 0 < spring.strain <= MOST_STRAIN
    assert spring.travel > spring.undercut + 0.3
    assert 2 < spring.force < 6, "a child's thumb opens it, and a knock does not"


def test_the_lid_holds_twice_the_pieces_upside_down(kit):
    stress, undercut_left = hanging(kit)
    assert stress < STRENGTH and undercut_left > 0.4


def test_the_arithmetic_finds_a_stiff_wall_a_short_spring_and_a_weak_one(kit):
    level = bottom(kit.scene("play")["board"])

    thick = kit.with_part("water", lambda s: s + block((9, 2, 3), (0, -49.5, level - 2)))
    assert clip_strain(thick) > MOST_STRAIN
    short = kit.with_part("lid", lambda s: s + block((4, 9, 1), (60, 22, 0.5)))
    assert Spring(short.scene("stowed")).strain > MOST_STRAIN
    low = kit.with_part("lid", lambda s: s - block((4, 9, 9), (61, 15, 5.7)))
    assert hanging(low)[0] > STRENGTH
    assert Spring(low.scene("stowed")).height == pytest.approx(1.2)
