"""A coin shows its animal in its team's filament, and hides it from the other side."""

import numpy as np
import pytest
import shapely
from shapely import affinity

from rules_engine.base.palette import COLORS
from tests.parts import slicers
from tests.parts.gcode import read_layers
from tests.parts.kits import build, hollows, plan_for, section, solid_of
from tests.parts.plouf.animals import swimmer_paths as paths
from tests.parts.plouf.animals.pools import meshes_of
from tests.parts.plouf.animals.swimmer_checks import in_unit_box, similarity
from tests.parts.plouf.animals.test_pool_gcode import printed
from tests.parts.plouf.checks import floor_height, top
from tests.parts.stock_profile import export_current_profile, export_stock_profile
from tests.support import thorough

LEAST_SOLID = 1.6


def faces_on_the_lid(kit):
    """By team, upright, and cut off above the wave that joins them."""
    relief = section(kit.solids["lid"], 1.2) & shapely.box(-56, -43, 56, -15)
    row = max(shapely.get_parts(relief), key=shapely.area)
    left, bottom, right, _ = row.bounds
    apart = shapely.get_parts(relief - shapely.box(left - 1, -50, right + 1, bottom + 2.6))
    faces = sorted(sorted(apart, key=shapely.area)[-6:], key=lambda face: face.centroid.x)
    return {
        team: affinity.rotate(face, (-5, 5)[index % 2])
        for index, (team, face) in enumerate(zip(COLORS, faces, strict=True))
    }


def team_shown(picture, kit):
    """`picture` is the plastic of a coin's face, with its ring and its water."""
    radius = shapely.minimum_bounding_radius(picture)
    inside = picture & shapely.Point(0, 0).buffer(radius - 1.5)
    on_lid, scores = faces_on_the_lid(kit), {}
    for level in np.arange(-7, -3.5, 0.25):
        face = max(shapely.get_parts(inside & shapely.box(-20, level, 20, 20)), key=shapely.area)
        for team, own in on_lid.items():
            scores[team, level] = similarity(in_unit_box(face), in_unit_box(own))
    best = max(scores, key=scores.get)
    return best[0] if scores[best] > 0.75 else None


@pytest.mark.parametrize("team", [*COLORS[:2], *thorough(*COLORS[2:])])
def test_a_sliced_insert_has_the_face_that_the_lid_has(kit, team):
    around = shapely.Point(0, 0).buffer(10)
    plastic = printed(kit, f"insert-{team}", 0.7, 0.9) & around
    assert len(shapely.get_parts(plastic)) == 1
    assert team_shown(plastic, kit) == team


def test_a_blank_insert_shows_no_face(kit):
    assert team_shown(shapely.Point(0, 0).buffer(9), kit) is None


def test_coins_to_paint_and_coloured_coins_have_it_too_below_their_rim(kit):
    painted = {it.color: it.recipe for it in plan_for({"coins": "paint"}, parts=["coins"]).parts}
    colored = plan_for({"multi_material": True, "extruders": 7}, parts=["coins"]).colored_parts
    inlays = {it.part.color: it.bodies[1].recipe for it in colored}
    pocket, rim = hollows(kit.solids["coin-red"], 3), top(kit.solids["coin-red"])
    for recipes in (painted, inlays):
        for team, mesh in meshes_of(recipes).items():
            assert team_shown(section(solid_of(mesh), 3) & pocket, kit) == team
            assert (section(solid_of(mesh), rim - 0.3) & pocket.buffer(-0.05)).is_empty


def test_the_coins_are_one_shape_that_a_small_hand_can_lift_and_cover(kit):
    coins = [kit.meshes[f"coin-{team}"] for team in COLORS]
    assert len({coin.triangles.tobytes() for coin in coins}) == 1
    (small,) = meshes_of({0: plan_for({"scale": 0.75}, parts=["coins"]).parts[0].recipe}).values()
    for width, _, height in (coins[0].extents, np.ptp(small.bounds, axis=0)):
        assert 21 < width < 26 and height > 3


@pytest.mark.parametrize("spools", [("white", "red", "blue"), ("white", "black"), ("grey",)])
@pytest.mark.parametrize("multi_material", [False, True])
def test_a_coins_face_prints_in_the_spool_of_its_own_swimmers(spools, multi_material):
    plates = plan_for({"spools": spools, "multi_material": multi_material}).plates
    spool = {body.name: body.filament for plate in plates for body in plate.bodies}
    for team in COLORS:
        face = spool.get(f"insert-{team}") or spool[f"emblem-{team}"]
        assert face == spool[f"swimmer-{team}-1"], team


def least_solid_plastic(gcode, floor):
    """The least thickness of solid layers under any place of a lone coin's pocket.

    A pinhole that is narrower than a line, as where two lines end, is no gap.
    """
    layers = read_layers(gcode)
    middle = layers[3].islands[0].inside.centroid
    places = np.mgrid[-7:7.1:0.7, -7:7.1:0.7].reshape(2, -1)
    x, y = places[:, np.hypot(*places) < 7.5] + np.array(middle.coords).T
    thickness, below = np.zeros(len(x)), 0
    for layer in (it for it in layers if it.z < floor + 0.01):
        lines = (it for it in layer.paths if it.kind not in ("Internal infill", "FILL"))
        plastic = shapely.union_all([shapely.LineString(it.points).buffer(0.5) for it in lines])
        thickness += (layer.z - below) * shapely.contains_xy(plastic, x, y)
        below = layer.z
    return round(thickness.min(), 3)


@pytest.mark.parametrize("machine", [None, *thorough("prusa-mk4s", "prusa-core-one", "prusa-xl")])
def test_a_bare_coin_hides_its_colour_with_a_stock_prusa_profile(kit, machine, tmp_path):
    file = tmp_path / "stock.ini"
    profile = export_current_profile(file, machine) if machine else export_stock_profile(file)
    slicer = "prusa-slicer-2.9" if machine else "prusa-slicer"
    plain = "--binary-gcode=0", "--arc-fitting=disabled"
    stl = kit.folder / kit.parts["coin-red"]["stl"]
    gcode = slicers.gcode_with_profile(
        stl, profile, tmp_path, *plain * bool(machine), slicer=slicer
    )
    assert least_solid_plastic(gcode, floor_height(kit)) >= LEAST_SOLID


def test_a_bare_coin_hides_its_colour_in_cura_and_fewer_solid_layers_would_not(kit, tmp_path):
    def solid(layers):
        shells = dict.fromkeys(("bottom_layers", "initial_bottom_layers", "top_layers"), layers)
        gcode = slicers.cura_gcode(kit.folder / kit.parts["coin-red"]["stl"], tmp_path, **shells)
        return least_solid_plastic(gcode, floor_height(kit))

    # Cura's stock top and bottom are 0.8 mm thick.
    assert solid(4) >= LEAST_SOLID > solid(3)


@pytest.mark.thorough
def test_a_kit_to_paint_prints_its_coins_alike(tmp_path):
    kit = build(tmp_path, parts=["coins"], coins="paint")
    coins = paths.from_plate(kit, [f"coin-{team}" for team in COLORS])
    assert paths.share_of_layers_whose_seams_differ(coins) <= 0.02
