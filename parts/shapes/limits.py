"""What any nozzle can print, in millimetres. `PrintLimits` has what depends on the nozzle."""

import math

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
RIB_COUNT = 5
#: How far a mesh may stray from its solid.
MESH_TOLERANCE = 0.02


def press_gap(clearance: float) -> float:
    """The gap on each side of a press fit, for this gap on each side of a sliding one."""
    return clearance / 2
