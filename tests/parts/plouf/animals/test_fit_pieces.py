"""The fit test's pieces fit each other as the real parts do."""

import numpy as np
import pytest
import shapely
from shapely import affinity

from tests.parts import checks
from tests.parts.kits import build, filled, hollows, overlap, section
from tests.parts.plouf.animals.checks import catches


@pytest.fixture(scope="module", params=[0.2, 0.4])
def pieces(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fit")
    return build(folder, parts=["fit-test"], style="animals", clearance=request.param)


def test_they_are_sound_and_share_one_plate(pieces):
    checks.meshes_are_sound(pieces)
    checks.nothing_overhangs(pieces)
    checks.plates_lie_on_the_bed(pieces)
    assert [plate["file"] for plate in pieces.manifest["plates"]] == ["neutral/fit-test.3mf"]


def test_the_clicks_have_the_real_undercuts_and_follow_the_clearance(pieces, kit):
    scene, looser = kit.scene("stowed"), pieces.settings.clearance - 0.2
    frame, lid = pieces.solids["fit-test"], pieces.solids["fit-test-lid"]
    clip = pieces.solids["fit-test-clip"].translate((-4, -18, -6))
    assert overlap(frame, lid) + overlap(frame, clip) < checks.TOUCHING
    ((_, tried),) = catches(clip, frame)
    assert tried + looser == pytest.approx(catches(scene["water"], scene["board"])[0][1], abs=0.02)
    nose = lid.trim_by_plane((1, 0, 0), 0)
    ((_, tried),) = catches(frame, nose)
    real = min(depth for _, depth in catches(scene["board"], scene["lid"]))
    assert tried - looser / 2 == pytest.approx(real, abs=0.02)


def test_each_diamond_grips_the_pocket_as_an_insert_of_its_number_would(pieces):
    pocket = min(
        shapely.get_parts(hollows(pieces.solids["fit-test"], 1.6)), key=lambda h: h.bounds[0]
    )
    pocket = affinity.translate(pocket, -pocket.centroid.x, -pocket.centroid.y)
    for number in range(1, 6):
        diamond = pieces.solids[f"fit-test-{number}"]
        points = shapely.points(filled(section(diamond, 0.6)).exterior.coords)
        reach = np.max(shapely.distance(points, pocket.buffer(-0.5))) - 0.5
        assert reach == pytest.approx(0.2 - number / 20, abs=0.03)
        assert hollows(diamond, 1.0).area > 4, "it has no number"
