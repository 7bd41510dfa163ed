"""What a Plouf Party kit of either style must be, measured on its meshes."""

from itertools import permutations

import numpy as np
import shapely
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

from parts.lettering.typesetting import BUNDLED_FONT
from rules_engine.base.palette import COLORS, PALETTE
from tests.parts.checks import FOR_EVERY_GAME
from tests.parts.kits import filled, hollows, overlap, section

GRID = 48


def top(solid):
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


def _similarity(a, b):
    return (a & b).sum() / (a | b).sum()


def digits_read_rightly(kit):
    for part in kit.of_kind("swimmer"):
        turned_over = kit.solids[part["id"]].rotate((0, 180, 0))
        digit = hollows(turned_over, -0.75)
        assert digit.bounds[3] - digit.bounds[1] >= 7, part["id"]
        assert _similarity(_bitmap(digit), _typed(str(part["number"]))) > 0.9, part["id"]


def numbers_are_secret(kit):
    deepest = 1.2 if kit.settings.style == "kids" else 3
    for color in COLORS:
        first, *others = (kit.solids[f"swimmer-{color}-{number}"] for number in (1, 2, 3))
        for other in others:
            difference = (first - other) + (other - first)
            assert difference.trim_by_plane((0, 0, 1), deepest).volume() < 1e-3, color
            for z in (0.01, 0.3, 0.7, 1.1):
                assert _same(filled(section(first, z)), filled(section(other, z))), color


def _emblem_of(area):
    drawn = {color: _bitmap(shapely.Polygon(PALETTE[color].outline)) for color in COLORS}
    return max(COLORS, key=lambda color: _similarity(_bitmap(area), drawn[color]))


def emblems_are_right(kit):
    for part in kit.of_kind("swimmer") + kit.of_kind("coin"):
        solid = kit.solids[part["id"]]
        seen = (section if part["kind"] == "swimmer" else hollows)(solid, top(solid) - 0.3)
        assert _emblem_of(seen) == part["color"], part["id"]


def coins_are_secret(kit):
    coins = kit.of_kind("coin")
    assert {coin["filament"] for coin in coins} == {"neutral"}
    assert any({c["id"] for c in coins} <= set(p["parts"]) for p in kit.manifest["plates"])
    first, *others = (kit.solids[coin["id"]] for coin in coins)
    for other in others:
        assert top(other) == top(first)
        # The back's engraving is 0.4 mm deep, and 1.6 mm of plastic hides a colour.
        assert ((first - other) + (other - first)).trim_by_plane((0, 0, -1), -2.0).volume() < 1e-3
        for z in np.arange(0.05, top(first), 0.4):
            assert _same(filled(section(first, z)), filled(section(other, z)))


def floor_height(kit):
    """Of the bottom of a coin's well."""
    coin = kit.solids["coin-red"]
    well = hollows(coin, top(coin) - 0.1).representative_point()
    return top(coin ^ Manifold.cube((0.1, 0.1, 9)).translate((well.x, well.y, 0)))


def inserts_fit(kit):
    scene = kit.scene("stowed")
    for part in kit.of_kind("insert"):
        to_coin = np.linalg.inv(kit.matrices("stowed")[f"coin-{part['color']}"])[:3]
        coin, insert = kit.solids[f"coin-{part['color']}"], scene[part["id"]].transform(to_coin)
        assert top(insert) <= top(coin) - 0.2, part["id"]
        assert overlap(coin, insert.translate((0, 0, -0.1))) > 5, "it does not lie on the floor"
        waist = top(insert) - 0.7
        pocket, plug = hollows(coin, waist), section(insert, waist)
        # The first style's ribs reach as far at every clearance; the others' move with it.
        looser = 0 if kit.settings.style == "kids" else (kit.settings.clearance - 0.2) / 2
        wall = pocket.buffer(-looser)
        ribs = shapely.get_parts(plug.difference(wall))
        assert len(ribs) >= 3 and max(rib.area for rib in ribs) < 0.15, part["id"]
        assert wall.buffer(0.13).contains(plug) and not wall.buffer(0.07).contains(plug)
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
        pocket = hollows(coin, top(coin) - 0.5).buffer(0.12)
        points = np.array(section(kit.solids[part["id"]], 0.9).exterior.segmentize(1).coords)
        turned = (points @ [1, 1j]) * np.exp(1j * np.radians(np.arange(0, 360, 3)))[:, None]
        tries = turned + (np.array(shifts) @ [1, 1j])[:, None, None]
        inside = shapely.contains_xy(pocket, tries.real, tries.imag)
        assert not inside.all(axis=-1).any(), (part["id"], other["color"])


def seats(kit):
    """Each seated swimmer's place, in order round the rim."""
    matrices = kit.matrices("play")
    places = {part["id"]: matrices[part["id"]][:3, 3] for part in kit.of_kind("swimmer")}
    return dict(sorted(places.items(), key=lambda item: np.arctan2(item[1][1], item[1][0])))


def stands_in_its_seat(kit, name, seat, pool):
    """A nudge does not move it, and a push towards the water finds a ramp."""
    place, swimmer = seats(kit)[name][:2], kit.scene("play")[name]
    water = shapely.shortest_line(shapely.Point(place), pool.convex_hull).coords[1]
    inward = (water - place) / np.linalg.norm(water - place)
    for way in (inward, -inward, inward[::-1] * (1, -1), inward[::-1] * (-1, 1)):
        assert overlap(seat, swimmer.translate((*way * 1.2, 0))) > 0.3, "a nudge moves it"
    # A slope of 24° clears the ramp, and not the back of the seat.
    assert overlap(seat, swimmer.translate((*inward * 2, 0.9))) < 0.3, "no ramp"
    assert overlap(seat, swimmer.translate((*inward * -2, 0.9))) > 0.3


FOR_BOTH_STYLES = (
    *FOR_EVERY_GAME,
    digits_read_rightly,
    numbers_are_secret,
    coins_are_secret,
    inserts_fit,
)
