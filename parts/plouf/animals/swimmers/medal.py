"""The medal that leans on the front of the ring, and bears the colour's emblem."""

from functools import cache

import numpy as np
import shapely
from manifold3d import Manifold

from parts.sculpting.csg import Csg
from parts.sculpting.primitives import circle
from parts.sculpting.regions import prism
from parts.sculpting.spline import Points, SplineSolid, rotation
from parts.sculpting.surface import INWARD
from parts.shapes import outlines
from parts.shapes.lofts import Loft
from rules_engine.base.palette import PALETTE

_CENTRE = np.array([0, -7.95, 6.8])
#: Degrees by which it leans back, to face a seated player.
_TILT = 26
_RELIEF, _ROOT = 0.65, 0.1
#: With the tilt, this keeps every underside steeper than 45°.
_BEVEL = 0.42
#: Pointed emblems are drawn larger than plump ones, to look alike in size.
_PLUMP, _POINTED = 2.85, 3.1


def _on_its_face(points: Points) -> Points:
    right, _, up = rotation(0, -_TILT).T
    return np.asarray(_CENTRE + points @ np.array([right, up]))


@cache
def medal_disc() -> SplineSolid:
    """It runs back into the ring below and into the chest above, leaving no gap behind it."""
    rim = circle()
    backward = INWARD + np.outer((rim[:, 1] + 1) / 2, (0, 0, 1))
    profile = [(2, 0), (3.3, 0), (3.8, 0), (3.9, 0.6), (3.9, 1.8), (3.7, 3.4), (2, 3.8)]
    rings = [_on_its_face(rim * radius) + backward * depth for radius, depth in profile]
    above_the_table = np.maximum(rings, (-np.inf, -np.inf, 0.6))
    return SplineSolid.of_rings(_CENTRE, above_the_table, rings[-1].mean(axis=0))


def _outline(color: str) -> outlines.Shape:
    is_pointed = PALETTE[color].emblem in ("triangle", "star", "diamond")
    return outlines.emblem(color, _POINTED if is_pointed else _PLUMP, corner=0.4)


def emblem_region(color: str, depth: float) -> Manifold:
    """The emblem, and the medal behind it to this depth below the emblem's face."""
    _, along, out = _CENTRE @ rotation(0, 90 - _TILT)
    lying = prism(_outline(color).buffer(_BEVEL * _RELIEF + 0.04, 4), depth + 0.2)
    return lying.translate((0, along, out + _RELIEF - depth)).rotate((90 - _TILT, 0, 0))


def _emblem(color: str) -> Csg:
    """Bevelled all round, so that its upper edges catch the light and its lower ones print."""
    top = shapely.get_coordinates(shapely.orient_polygons(_outline(color)))[:-1]
    root = top + _BEVEL * (_RELIEF + _ROOT) * outlines.mitre_vectors(top)
    _, along, out = _CENTRE @ rotation(0, 90 - _TILT)
    levels = [(root, out - _ROOT), (top, out + _RELIEF)]
    lying = Loft([([((x, y + along),) for x, y in corners], z) for corners, z in levels])
    return Csg.of(lying).tilted(90 - _TILT)


def medal(color: str) -> tuple[SplineSolid, Csg]:
    return medal_disc(), _emblem(color)
