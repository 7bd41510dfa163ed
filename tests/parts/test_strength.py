"""The strength calculation, against the textbook and against a part that is known to be weak."""

import math
from pathlib import Path

import pytest
import trimesh
from manifold3d import Manifold

from tests.parts import strength
from tests.parts.kits import solid_of

#: Simplified by up to 0.08 mm.
FIRST_CRAB = Path(__file__).parent / "fixtures" / "first-release-crab.ply"


def rod(radius):
    return Manifold.cylinder(11.5, radius, -1, 200)


# A solid among the parameters would outlive the interpreter, and be reported as leaked.
@pytest.mark.parametrize(
    ("post", "modulus"),
    [
        (lambda: rod(2), math.pi * 2**3 / 4),
        # Pushed askew, a corner takes the stress of both moduli, which are 4 and 12.
        (lambda: Manifold.cube((6, 2, 11.5)).rotate((0, 0, 30)), 1 / math.hypot(1 / 4, 1 / 12)),
        (lambda: rod(3) - rod(2), math.pi * (3**4 - 2**4) / 4 / 3),
    ],
    ids=["rod", "turned plate", "tube"],
)
def test_a_post_snaps_as_a_cantilever(post, modulus):
    found = strength.weakest(post().translate((40, -7, 0)))
    assert found.newtons == pytest.approx(30 * modulus / 10, rel=0.01)
    assert found.z == 1.5


def test_a_thick_part_with_no_infill_snaps_as_a_tube_and_a_thin_one_as_a_rod():
    tube = strength.weakest(rod(5) - rod(4.15)).newtons
    assert strength.weakest(rod(5), is_hollow=True).newtons == pytest.approx(tube, rel=0.01)
    assert strength.weakest(rod(2.5), is_hollow=True) == strength.weakest(rod(2.5))


def test_the_crab_of_the_first_release_fails_at_its_arm():
    crab = solid_of(trimesh.load_mesh(FIRST_CRAB))
    assert abs(strength.weakest(crab).x) == pytest.approx(7, abs=0.5)
    with pytest.raises(AssertionError, match=r"snaps at 11 N, at z = 15\.1 mm"):
        strength.withstands(crab, 50)
