"""Grooves that tell a slicer where to put its seam.

A slicer starts each layer in the most hidden inside corner of each island, which would be an eye
or a mouth. Left to choose between two, it chooses differently for each number, and so marks the
piece. A narrow groove at the back is more hidden than either.
"""

from collections.abc import Sequence

from parts.plouf.animals.swimmers.ring import TUBE
from parts.shapes.clay import Clay
from parts.shapes.skin import Skin
from rules_engine.base.palette import Point

SPINE_DEPTH = 1.5
#: The depth that a groove gains with each millimetre from its upper end. A gentler run-out shows
#: less from the front, but suits only a stretch where no eye competes with it.
_FADE = 0.75
_STAGGER = 0.8


def groove_behind(
    lumps: Sequence[Clay], path: Sequence[Point], depth: float, fade: float = _FADE
) -> Clay:
    """Up the back of these lumps, past places that are given as x and z."""
    return Skin(*lumps, heading=180).parting([(-x, z) for x, z in path], depth, fade)


def grooves_behind_pair(
    right: Clay, path: Sequence[Point], depth: float, fade: float = _FADE
) -> tuple[Clay, Clay]:
    """The left one starts higher, so that the two cannot tie while they are on one island."""
    (x, z), *rest = path
    left = groove_behind([right], [(x, z + _STAGGER), *rest], depth, fade).mirrored()
    return groove_behind([right], path, depth, fade), left


def spine(*lumps: Clay, top: float = 30, fade: float = _FADE) -> Clay:
    """From the table, up the ring and the middle of the back."""
    return groove_behind([TUBE, *lumps], [(0, -0.6), (0, top)], SPINE_DEPTH, fade)
