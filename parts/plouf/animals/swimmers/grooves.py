"""Grooves that tell a slicer where to put its seam.

A slicer starts each layer in the most hidden inside corner of each island, which would be an eye
or a mouth. Left to choose between two, it chooses differently for each number, and so marks the
piece. A narrow groove at the back is more hidden than either. On a bare back it would look like a
crack, so it runs in the crease beside a tail, a fin or a ridge.
"""

from collections.abc import Sequence

import numpy as np

from parts.plouf.animals.swimmers.ring import TUBE
from parts.sculpting.csg import Csg
from parts.sculpting.primitives import Place
from parts.sculpting.spline import SplineSolid
from parts.sculpting.surface import Surface
from rules_engine.base.geometry import Point

SPINE_DEPTH = 1.5
#: The depth that a groove gains with each millimetre from its upper end. A gentler run-out shows
#: less from the front, but suits only a stretch where no eye competes with it.
_FADE = 0.75


def groove_behind(
    solids: Sequence[SplineSolid], path: Sequence[Point], depth: float, fade: float = _FADE
) -> SplineSolid:
    """Up the back of these solids, past places that are given as x and z."""
    return Surface(*solids, heading=180).parting([(-x, z) for x, z in path], depth, fade)


def spine(
    solids: Sequence[SplineSolid],
    path: Sequence[Point],
    fade: float = _FADE,
    depth: float = SPINE_DEPTH,
) -> SplineSolid:
    """Up the middle of the ring, as one more weld, and on past these places."""
    return groove_behind([TUBE, *solids], [(0, -0.6), (0, 6.4), *path], depth, fade)


def groove_along(
    solid: SplineSolid, axis: Sequence[Place], depth: float, heading: float, fade: float = 0.25
) -> SplineSolid:
    """Up a part that stands alone, on the side of its axis that faces `heading`."""
    side = Surface(solid, heading=heading)
    return side.parting([side.place_of(np.array(point)) for point in axis], depth, fade)


def grooved_pair(
    right: SplineSolid, axis: Sequence[Place], depth: float, heading: float, later: float
) -> Csg:
    """An eye or ear and its mirror image. A `heading` of 180 is behind, and 270 between them.

    The left groove starts `later` mm higher, so that the two cannot tie while on one island.
    """
    (x, y, z), *rest = axis
    low, high = (groove_along(right, [(x, y, z + up), *rest], depth, heading) for up in (0, later))
    return Csg.of(right, right.mirrored()).cut(low, high.mirrored())
