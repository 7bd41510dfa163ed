"""The medal that leans on the front of the ring, and bears the colour's emblem."""

from functools import cache

import cadquery as cq
import numpy as np
import shapely

from parts.shapes import outlines
from parts.shapes.clay import Clay, Points, rotation
from parts.shapes.figure import Figure
from parts.shapes.modelling import circle
from parts.shapes.skin import INWARD
from rules_engine.base.palette import PALETTE

_CENTRE = np.array([0, -8.25, 7.25])
#: Degrees by which it leans back, to face a seated player.
_TILT = 26
_RELIEF = 0.55
#: Pointed emblems are drawn larger than plump ones, to look alike in size.
_PLUMP, _POINTED = 3.2, 3.45


def _on_its_face(points: Points) -> Points:
    right, _, up = rotation(0, -_TILT).T
    return np.asarray(_CENTRE + points @ np.array([right, up]))


@cache
def _disc() -> Clay:
    """It runs back into the ring below and into the chest above, leaving no gap behind it."""
    rim = circle()
    backward = INWARD + np.outer((rim[:, 1] + 1) / 2, (0, 0, 1))
    profile = [(2, 0), (3.3, 0), (3.9, 0), (4, 0.6), (4, 1.8), (3.8, 3.6), (2, 4)]
    rings = [_on_its_face(rim * radius) + backward * depth for radius, depth in profile]
    return Clay.of_rings(_CENTRE, rings, rings[-1].mean(axis=0))


def _emblem(color: str) -> cq.Solid:
    is_pointed = PALETTE[color].emblem in ("triangle", "star", "diamond")
    outline = outlines.emblem(color, _POINTED if is_pointed else _PLUMP, corner=0.35)
    # It rises as it comes forward, so its root starts low.
    root = _on_its_face(shapely.get_coordinates(outline)[:-1] - (0, 0.35)) + INWARD * 0.2
    face = cq.Face.makeFromWires(cq.Wire.makePolygon(map(tuple, root.tolist()), close=True))
    return cq.Solid.extrudeLinear(face, cq.Vector(*-INWARD * (0.2 + _RELIEF)))


def medal(color: str) -> Figure:
    return Figure.of(_disc(), _emblem(color))
