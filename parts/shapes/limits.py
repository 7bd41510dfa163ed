"""What a 0.4 mm nozzle and 0.2 mm layers can print, in millimetres. `--scale` changes none."""

import math

LAYER = 0.2
#: A wall that stands free.
WALL = 1.0
#: The narrowest groove that stays open, and the depth at which it reads.
STROKE = 0.6
ENGRAVING = 0.4
#: The smallest island that a slicer still prints: one line of plastic.
ISLAND = 0.45
BRIDGE = 10.0
#: Degrees from the vertical. The limit is 45; facets of a curved face lean a little further.
OVERHANG = 42.0
RISE_PER_REACH = 1 / math.tan(math.radians(OVERHANG))
#: Takes up the bulge of the first layer.
BED_CHAMFER = 0.4
#: How far a crush rib reaches past the wall that it presses on.
RIB_GRIP = 0.1
#: A rib of this height reaches that far at the usual clearance, and less far at a wider one.
RIB_HEIGHT = 0.2
RIB_WIDTH = 1.4
RIB_COUNT = 5
#: How far a mesh may stray from its solid.
MESH_TOLERANCE = 0.02


def whole_layers(height: float) -> float:
    """The height rounded up to a layer, so that the slicer rounds nothing away."""
    return round(math.ceil(height / LAYER - 1e-6) * LAYER, 4)


def press_gap(clearance: float) -> float:
    """The gap on each side of a press fit, for this gap on each side of a sliding one."""
    return clearance / 2
