"""What any nozzle can print, in millimetres. `PrintLimits` has what depends on the nozzle."""

import math

#: The longest unsupported span.
BRIDGE = 10.0
#: Degrees from the vertical. The limit is 45; facets of a curved face lean a little further.
OVERHANG = 42.0
#: The height that an overhang needs for each millimetre that it projects.
RISE_PER_REACH = 1 / math.tan(math.radians(OVERHANG))
#: Compensates for the first layer's bulge (elephant's foot).
BED_CHAMFER = 0.4
#: A crush rib's interference with the wall that it presses on.
RIB_GRIP = 0.1
#: A rib of this height has that interference at the default clearance, and less at a wider one.
RIB_HEIGHT = 0.2
RIB_COUNT = 5
#: The largest deviation of a mesh from its solid.
MESH_TOLERANCE = 0.02


def press_gap(clearance: float) -> float:
    """Return the gap on each side of a press fit, given that of a sliding fit."""
    return clearance / 2
