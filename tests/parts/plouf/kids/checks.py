"""What a kit of the `kids` style must be, measured on its meshes."""

from itertools import combinations

import numpy as np
import shapely
from manifold3d import Manifold
from shapely import affinity

from rules_engine.plouf.variants import RULE_SETS
from tests.parts.checks import TOUCHING
from tests.parts.kits import area_of, filled, hollows, overlap, section
from tests.parts.plouf.checks import (
    FOR_BOTH_STYLES,
    emblems_are_right,
    inserts_are_keyed,
    seats,
    stands_in_its_seat,
    top,
)


def _deck(kit):
    """The height of the rim, and the pool as seen at half that height."""
    board = kit.solids["board"]
    floor = min(z for _, _, z in seats(kit).values())
    deck = next(z for z in np.arange(floor + 0.05, 99, 0.1) if section(board, z).area < 1500)
    return deck - 0.05, hollows(board, deck - 1.5)


def seats_hold_swimmers(kit):
    board, scene, places_of = kit.solids["board"], kit.scene("play"), seats(kit)
    deck, pool = _deck(kit)
    spaces = RULE_SETS[kit.settings.rules].spaces
    dishes = [p for p in shapely.get_parts(hollows(board, deck - 0.8)) if p.area < pool.area / 2]
    trampoline = hollows(board, deck + 2.2)
    assert len(dishes) == spaces - 1 and trampoline.area > 80
    assert abs(trampoline.centroid.y) < 0.01 and trampoline.bounds[2] < pool.bounds[0] + 1
    assert pool.bounds[2] > pool.bounds[3], "the trampoline is not on a short side"

    places = np.array(list(places_of.values()))[:, :2]
    steps = np.sort(np.linalg.norm(places - np.roll(places, 1, axis=0), axis=1))
    assert np.ptp(steps[: len(steps) - (spaces > len(places_of))]) < 0.05
    outlines = [area_of(scene[name].project()) for name in places_of]
    assert min(a.distance(b) for a, b in combinations(outlines, 2)) >= 8

    for name in list(places_of)[::3]:
        stands_in_its_seat(kit, name, board, pool)


def pool_takes_the_swimmers(kit):
    board, swimmer = kit.solids["board"], kit.meshes["swimmer-red-1"]
    deck, pool = _deck(kit)
    heights = np.arange(0.1, deck, 0.2)
    areas = np.array([pool.difference(section(board, z)).area for z in heights])
    assert 0.2 * (areas > 0.95 * pool.area).sum() >= swimmer.extents[0] - 0.01
    assert 0.2 * areas.sum() >= 1.8 * 16 * swimmer.convex_hull.volume


def box_closes_on_everything(kit):
    scene = kit.scene("stowed")
    board, lid = scene.pop("board"), scene.pop("lid")
    deck, pool = _deck(kit)
    roof = section(lid, top(lid) - 0.7)
    assert roof.contains(pool) and area_of(lid.project()).contains(area_of(board.project()))
    # The room that a shaken heap of all the pieces needs.
    floor, swimmer = scene["swimmer-red-1"].bounding_box()[2], kit.meshes["swimmer-red-1"]
    heap = Manifold.cylinder(1.89 * swimmer.extents[0], 20).translate((0, 0, floor))
    assert overlap(lid, heap) < TOUCHING, "tumbled pieces would not fit"
    for name, solid in scene.items():
        assert pool.convex_hull.contains(area_of(solid.project()).convex_hull), name
        assert solid.bounding_box()[2] > 0.7 and top(solid) < top(lid) - 1.2, name
    gap = hollows(lid, deck - 1.2).exterior.distance(filled(section(board, deck - 1.2)).exterior)
    assert abs(gap - kit.settings.clearance) < 0.03
    assert overlap(board, lid.translate((0, 0, -0.2))) > 1, "the lid rests on nothing"
    assert overlap(board, lid.rotate((0, 0, 180))) < TOUCHING, "it goes on one way round only"


def detent_holds_the_lid(kit):
    """Lifted, the lid catches on both long sides, by no more than its walls can flex."""
    scene = kit.scene("stowed")
    caught = (scene["board"] ^ scene["lid"].translate((0, 0, 1.4))).decompose()
    boxes = [piece.bounding_box() for piece in caught if piece.volume() > 1]
    assert sorted(np.sign(box[1]) for box in boxes) == [-1, 1]
    assert all(0.3 < box[4] - box[1] < 0.6 for box in boxes)


def swimmers_are_sturdy(kit):
    mesh, solid = kit.meshes["swimmer-red-3"], kit.solids["swimmer-red-3"]
    scale = kit.settings.scale
    assert 17.5 <= mesh.extents[0] / scale <= 18.5 and 25 <= mesh.extents[2] / scale <= 30
    foot = filled(section(solid, 0.01))
    reach = foot.exterior.distance(shapely.Point(mesh.center_mass[:2]))
    assert np.degrees(np.arctan2(reach, mesh.center_mass[2])) > 27, "it tips too easily"
    assert foot.exterior.distance(hollows(solid, 0.2)) >= 0.8
    neck = affinity.scale(shapely.Point(0, 0).buffer(3.5), scale, scale)
    assert all(section(solid, z * scale).contains(neck) for z in np.arange(2, 24, 0.5))


FOR_KIDS = (
    *FOR_BOTH_STYLES,
    emblems_are_right,
    inserts_are_keyed,
    seats_hold_swimmers,
    pool_takes_the_swimmers,
    box_closes_on_everything,
    detent_holds_the_lid,
    swimmers_are_sturdy,
)
