"""What a Plouf Party kit must be, measured on its meshes."""

from itertools import combinations, permutations

import numpy as np
import shapely
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont
from shapely import affinity

from parts.shapes.lettering import BUNDLED_FONT
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.plouf.variants import RULE_SETS
from tests.parts.checks import FOR_EVERY_GAME, TOUCHING
from tests.parts.kits import area_of, filled, hollows, overlap, section

GRID = 48


def _top(solid):
    return solid.bounding_box()[5]


def _same(a, b):
    return a.symmetric_difference(b).area < 1e-3


def _bitmap(area):
    """Stretched to its bounding box, with the top row first."""
    left, bottom, right, top = area.bounds
    steps = (np.arange(GRID) + 0.5) / GRID
    x, y = np.meshgrid(left + steps * (right - left), top - steps * (top - bottom))
    return shapely.contains_xy(area, x, y)


def _typed(digit):
    """Drawn by FreeType, which has no part in making the models."""
    image = Image.new("L", (300, 300))
    ImageDraw.Draw(image).text((20, 0), digit, 255, ImageFont.truetype(BUNDLED_FONT, 200))
    return np.array(image.crop(image.getbbox()).resize((GRID, GRID))) > 127


def _likeness(a, b):
    return (a & b).sum() / (a | b).sum()


def digits_read_rightly(kit):
    for part in kit.of_kind("swimmer"):
        turned_over = kit.solids[part["id"]].rotate((0, 180, 0))
        digit = hollows(turned_over, -0.75)
        assert digit.bounds[3] - digit.bounds[1] >= 7, part["id"]
        assert _likeness(_bitmap(digit), _typed(str(part["number"]))) > 0.9, part["id"]


def numbers_are_secret(kit):
    for color in COLORS:
        first, *others = (kit.solids[f"swimmer-{color}-{number}"] for number in (1, 2, 3))
        for other in others:
            difference = (first - other) + (other - first)
            assert difference.trim_by_plane((0, 0, 1), 1.2).volume() < 1e-3, color
            for z in (0.01, 0.3, 0.7, 1.1):
                assert _same(filled(section(first, z)), filled(section(other, z))), color


def _emblem_of(area):
    drawn = {color: _bitmap(shapely.Polygon(PALETTE[color].outline)) for color in COLORS}
    return max(COLORS, key=lambda color: _likeness(_bitmap(area), drawn[color]))


def emblems_are_right(kit):
    for part in kit.of_kind("swimmer") + kit.of_kind("coin"):
        solid = kit.solids[part["id"]]
        seen = (section if part["kind"] == "swimmer" else hollows)(solid, _top(solid) - 0.3)
        assert _emblem_of(seen) == part["color"], part["id"]


def coins_are_secret(kit):
    coins = kit.of_kind("coin")
    assert {coin["filament"] for coin in coins} == {"neutral"}
    assert any({c["id"] for c in coins} <= set(p["parts"]) for p in kit.manifest["plates"])
    first, *others = (kit.solids[coin["id"]] for coin in coins)
    for other in others:
        assert _top(other) == _top(first)
        # The back's engraving is 0.4 mm deep, and 1.6 mm of plastic hides a colour.
        assert ((first - other) + (other - first)).trim_by_plane((0, 0, -1), -2.0).volume() < 1e-3
        for z in np.arange(0.05, _top(first), 0.4):
            assert _same(filled(section(first, z)), filled(section(other, z)))


def inserts_fit(kit):
    scene = kit.scene("stowed")
    for part in kit.of_kind("insert"):
        to_coin = np.linalg.inv(kit.matrices("stowed")[f"coin-{part['color']}"])[:3]
        coin, insert = kit.solids[f"coin-{part['color']}"], scene[part["id"]].transform(to_coin)
        assert _top(insert) <= _top(coin) - 0.2, part["id"]
        assert overlap(coin, insert.translate((0, 0, -0.1))) > 5, "it does not lie on the floor"
        waist = _top(insert) - 0.7
        pocket, plug = hollows(coin, waist), section(insert, waist)
        ribs = shapely.get_parts(plug.difference(pocket))
        assert len(ribs) >= 3 and max(rib.area for rib in ribs) < 0.15, part["id"]
        assert pocket.buffer(0.13).contains(plug) and not pocket.buffer(0.07).contains(plug)
        assert shapely.MultiPolygon(ribs).convex_hull.contains(pocket.centroid), "held on one side"
        gaps = shapely.distance(
            shapely.points(plug.exterior.segmentize(0.2).coords), pocket.exterior
        )
        assert abs(np.median(gaps) - kit.settings.clearance / 2) < 0.02, part["id"]
        assert pocket.contains(section(insert, insert.bounding_box()[2] + 0.05)), "no lead-in"


def inserts_are_keyed(kit):
    """At no angle, either side up, does an insert go into another colour's coin."""
    shifts = [(x, y) for x in np.arange(-2, 2.1, 0.5) for y in np.arange(-2, 2.1, 0.5)]
    for part, other in permutations(kit.of_kind("insert"), 2):
        coin = kit.solids[f"coin-{other['color']}"]
        pocket = hollows(coin, _top(coin) - 0.5).buffer(0.12)
        points = np.array(section(kit.solids[part["id"]], 0.9).exterior.segmentize(1).coords)
        turned = (points @ [1, 1j]) * np.exp(1j * np.radians(np.arange(0, 360, 3)))[:, None]
        tries = turned + (np.array(shifts) @ [1, 1j])[:, None, None]
        inside = shapely.contains_xy(pocket, tries.real, tries.imag)
        assert not inside.all(axis=-1).any(), (part["id"], other["color"])


def _seats(kit):
    """Each seated swimmer's place, in order round the rim."""
    matrices = kit.matrices("play")
    places = {part["id"]: matrices[part["id"]][:3, 3] for part in kit.of_kind("swimmer")}
    return dict(sorted(places.items(), key=lambda item: np.arctan2(item[1][1], item[1][0])))


def _deck(kit):
    """The height of the rim, and the pool as seen at half that height."""
    board = kit.solids["board"]
    floor = min(z for _, _, z in _seats(kit).values())
    deck = next(z for z in np.arange(floor + 0.05, 99, 0.1) if section(board, z).area < 1500)
    return deck - 0.05, hollows(board, deck - 1.5)


def seats_hold_swimmers(kit):
    board, scene, seats = kit.solids["board"], kit.scene("play"), _seats(kit)
    deck, pool = _deck(kit)
    spaces = RULE_SETS[kit.settings.rules].spaces
    dishes = [p for p in shapely.get_parts(hollows(board, deck - 0.8)) if p.area < pool.area / 2]
    trampoline = hollows(board, deck + 2.2)
    assert len(dishes) == spaces - 1 and trampoline.area > 80
    assert abs(trampoline.centroid.y) < 0.01 and trampoline.bounds[2] < pool.bounds[0] + 1
    assert pool.bounds[2] > pool.bounds[3], "the trampoline is not on a short side"

    places = np.array(list(seats.values()))[:, :2]
    steps = np.sort(np.linalg.norm(places - np.roll(places, 1, axis=0), axis=1))
    assert np.ptp(steps[: len(steps) - (spaces > len(seats))]) < 0.05
    outlines = [area_of(scene[name].project()) for name in seats]
    assert min(a.distance(b) for a, b in combinations(outlines, 2)) >= 8

    for name, place in list(seats.items())[::3]:
        water = shapely.shortest_line(shapely.Point(place[:2]), pool.convex_hull).coords[1]
        inward = (water - place[:2]) / np.linalg.norm(water - place[:2])
        for way in (inward, -inward, inward[::-1] * (1, -1), inward[::-1] * (-1, 1)):
            assert overlap(board, scene[name].translate((*way * 1.2, 0))) > 0.3, "a nudge moves it"
        # A slope of 24° clears the ramp, and not the back of the seat.
        assert overlap(board, scene[name].translate((*inward * 2, 0.9))) < 0.3, "no ramp"
        assert overlap(board, scene[name].translate((*inward * -2, 0.9))) > 0.3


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
    roof = section(lid, _top(lid) - 0.7)
    assert roof.contains(pool) and area_of(lid.project()).contains(area_of(board.project()))
    # The room that a shaken heap of all the pieces needs.
    floor, swimmer = scene["swimmer-red-1"].bounding_box()[2], kit.meshes["swimmer-red-1"]
    heap = Manifold.cylinder(1.89 * swimmer.extents[0], 20).translate((0, 0, floor))
    assert overlap(lid, heap) < TOUCHING, "tumbled pieces would not fit"
    for name, solid in scene.items():
        assert pool.convex_hull.contains(area_of(solid.project()).convex_hull), name
        assert solid.bounding_box()[2] > 0.7 and _top(solid) < _top(lid) - 1.2, name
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


FOR_PLOUF = (
    *FOR_EVERY_GAME,
    digits_read_rightly,
    numbers_are_secret,
    emblems_are_right,
    coins_are_secret,
    inserts_fit,
    inserts_are_keyed,
    seats_hold_swimmers,
    pool_takes_the_swimmers,
    box_closes_on_everything,
    detent_holds_the_lid,
    swimmers_are_sturdy,
)
