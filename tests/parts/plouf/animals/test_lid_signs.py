"""The lid's warning for children under three, and what its rim hides."""

import math

import pytest
import shapely
from shapely import affinity

from tests.parts.kits import section, solid_of
from tests.parts.plouf.animals.pools import meshes_of, planned
from tests.parts.plouf.animals.test_lid_picture import BOAT
from tests.parts.plouf.animals.test_pool_gcode import printed
from tests.support import thorough


def lid_of(**settings):
    return solid_of(meshes_of({0: planned(["lid"], settings).parts[0].recipe})[0])


def has_the_sign(relief):
    """A barred ring that stands free, round a 0, a dash, a 3, and a face with three holes."""
    pieces = shapely.get_parts(relief)
    for ring in (it for it in pieces if len(it.interiors) == 2):
        radius, inside = shapely.minimum_bounding_radius(ring), shapely.Polygon(ring.exterior)
        if 8 < radius < 12 and inside.area > 0.97 * math.pi * radius**2:
            signs = [it for it in pieces if inside.contains(it) and it is not ring]
            return sorted(len(it.interiors) for it in signs) == [0, 0, 1, 3]
    return False


def test_the_sign_is_sliced_whole_and_a_blurred_one_is_noticed(kit):
    relief = printed(kit, "lid", 1.3, 1.5).buffer(0.05).buffer(-0.05)
    assert has_the_sign(relief) and not has_the_sign(relief.buffer(0.4))


@pytest.mark.parametrize(
    "settings",
    [
        {"scale": 0.75, "clearance": 0.5, "lid_text": "Großmutters Schwimmbad\nfür Jürgen"},
        {"lid_picture": str(BOAT)},
        *thorough({"scale": 1.5}, {"scale": 0.75, "pool": "square"}, {"rules": "open-board"}),
    ],
    ids=lambda settings: "-".join(settings),
)
def test_every_lid_has_the_sign(settings):
    assert has_the_sign(section(lid_of(**settings), 1.2))


def hidden_by_the_rim(lid, degrees):
    """The area of the relief's top that is behind the front rim, from this far above the table."""
    rim_top = next(z / 10 for z in range(80, 0, -1) if section(lid, z / 10).area > 300)
    front = section(lid, rim_top) & shapely.box(-40, -99, 40, -20)
    reach = (rim_top - 1.4) / math.tan(math.radians(degrees))
    shadow = (front | affinity.translate(front, 0, reach)).convex_hull
    return ((section(lid, 1.3) - section(lid, 2).buffer(0.1)) & shadow).area


def test_the_rim_hides_no_part_of_a_name_under_a_picture_from_the_usual_view(tmp_path):
    (tmp_path / "wide.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">'
        '<path d="M5 5h90v60h-90zm9 9v20h30v-20z"/></svg>'
    )
    lid = lid_of(lid_picture=str(tmp_path / "wide.svg"), lid_text="Mara", clearance=0.5)
    assert hidden_by_the_rim(lid, 35) == 0 < hidden_by_the_rim(lid, 25)
