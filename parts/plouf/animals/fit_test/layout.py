"""The fit test's outlines, seen from above: a gauge with a slot for each clearance, and a key.

A tile for the torch test prints with them.
The models and the guide's pictures are both drawn from these.
"""

import shapely

from parts.planning.part import Part, Recipe, Role, Size
from parts.plouf.coins import CoinSize
from parts.settings.print_limits import PrintLimits
from parts.shapes.limits import RIB_GRIP, RIB_HEIGHT, press_gap
from parts.shapes.outlines import Shape, disc, moved, rectangle
from rules_engine.base.geometry import Point
from rules_engine.base.palette import NEUTRAL

CLEARANCES = (0.1, 0.2, 0.3, 0.4, 0.5)
_STEP = 0.1

_PITCH = 15.0
GAUGE_WIDTH, GAUGE_DEPTH = _PITCH * len(CLEARANCES) + 2, 20.0
LABEL_HEIGHT, LABEL_Y = 5.4, 5.2
#: A slot and the blade both end in a point, which takes the seam away from their sides.
_BLADE_WIDTH, _POINT = 6.0, 2.4
SLOT_DEPTH = 10.0
#: The blade's length keeps the corners at the handle, and their seam, out of the slot.
KEY_LENGTH, HANDLE_RADIUS, HOLE_RADIUS = 26.0, 7.0, 2.6
HANDLE_Y = HANDLE_RADIUS - KEY_LENGTH / 2
#: Of the slots' mouths, since a nozzle leaves a bulge on a sharp corner.
_CORNER = 1.0

TORCH_TILE, TILE_SIDE = "fit-test-torch", 16.0

HOW_TO_READ = (
    "Lay both pieces flat, and slide the key into each slot without force, from 0.5 down. "
    "Your --clearance is the smallest number where it goes all the way in. "
    "If it fits no slot, lower the flow in your slicer and print the test again."
)


def thickness(limits: PrintLimits) -> float:
    return limits.whole_layers(3.0)


def slot_gap(clearance: float) -> float:
    """The gap on each side of the blade, in the slot with this number.

    A printer that lays its surfaces fat closes this gap by as much as it adds to a rib's grip. So
    the slot jams once the next clearance up would bring the grip nearer to `RIB_GRIP`. The last
    slot has no next, and jams when an insert's own sides would.
    """
    if clearance == CLEARANCES[-1]:
        return press_gap(clearance)
    return RIB_GRIP - (RIB_HEIGHT - press_gap(clearance + _STEP / 2))


def slot_x(clearance: float) -> float:
    return _PITCH * (CLEARANCES.index(clearance) - (len(CLEARANCES) - 1) / 2)


def _blade(width: float, length: float) -> Shape:
    """It points along y, with its tip on the origin."""
    side: list[Point] = [(width / 2, -_POINT), (width / 2, -length)]
    return shapely.Polygon([(0, 0), *side, *((-x, y) for x, y in reversed(side))])


def _rounded(shape: Shape) -> Shape:
    """Only its outer corners."""
    return shape.buffer(-_CORNER, join_style="mitre").buffer(_CORNER, quad_segs=4).simplify(0.001)


def gauge_outline() -> Shape:
    """Centred on the origin, with its slots open to the front."""
    end = SLOT_DEPTH - GAUGE_DEPTH / 2
    slots = [
        moved(_blade(_BLADE_WIDTH + 2 * slot_gap(each), GAUGE_DEPTH), slot_x(each), end)
        for each in CLEARANCES
    ]
    return _rounded(rectangle(GAUGE_WIDTH, GAUGE_DEPTH, 3).difference(shapely.union_all(slots)))


def key_outline() -> Shape:
    """Centred on the origin, pointing to the back, and without the hole in its handle."""
    blade = moved(_blade(_BLADE_WIDTH, KEY_LENGTH - HANDLE_RADIUS), y=KEY_LENGTH / 2)
    return _rounded(blade.union(disc(HANDLE_RADIUS, y=HANDLE_Y)))


def fit_test_parts(limits: PrintLimits) -> list[Part]:
    def piece(name: str, function: str, size: Size, note: str = "") -> Part:
        recipe = Recipe("parts.plouf.animals.fit_test.pieces", function, (limits,))
        return Part(name, "fit-test", NEUTRAL, recipe, size, role=Role.TRIAL, note=note)

    height, tile_height = thickness(limits), CoinSize(1, limits).height
    return [
        piece("fit-test", "gauge", (GAUGE_WIDTH, GAUGE_DEPTH, height), note=HOW_TO_READ),
        piece("fit-test-key", "key", (2 * HANDLE_RADIUS, KEY_LENGTH, height)),
        piece(TORCH_TILE, "torch_tile", (TILE_SIDE, TILE_SIDE, tile_height)),
    ]
