"""The swim ring that every animal sits in. Its flat underside is the foot."""

from functools import cache

import cadquery as cq
import numpy as np
import shapely
from manifold3d import Manifold
from shapely import affinity

from parts.sculpting.csg import Csg
from parts.sculpting.primitives import limb, loft_ovals
from parts.sculpting.regions import around, prism
from parts.sculpting.spline import SplineSolid
from parts.shapes.limits import RISE_PER_REACH
from rules_engine.plouf.layout import FOOT_RADIUS

#: Radius and height. The flare starts below the table, so that cutting it off leaves a true edge.
_FLARE = [(FOOT_RADIUS + z / RISE_PER_REACH, z) for z in (-1.6, -0.8, 0, 0.8, 1.6)]
#: The top never dips again, since a moat would leave a slicer slivers to fill.
_SHOULDER = [(9.25, 3), (9.15, 4.8), (8.25, 6.25), (6.75, 7), (4.8, 7.1), (2.4, 7.15)]
TUBE = loft_ovals([(0, 0, z, radius, radius) for radius, z in _FLARE + _SHOULDER], sides=10)
#: Degrees from the side, between which a light band lies.
_BAND = (30, 60)


def _weld(degrees: float) -> SplineSolid:
    """A shallow crease between two panels. The groove at the back passes for one more."""
    path = [(8.3, 0.5), (8.7, 1.4), (9.3, 2.7), (9.42, 4), (9, 5.5), (7.9, 6.7), (6.6, 7.7)]
    return limb([(radius, 0, z, 0.55) for radius, z in path], facing=(0, 1, 0)).rotated(z=degrees)


def stripes() -> Manifold:
    """The region of a lifebuoy's four light bands. Each has one edge on a weld."""
    angles = np.radians(_BAND)
    inner, outer = (np.column_stack([np.cos(angles), np.sin(angles)]) * r for r in (4.6, 12))
    band = shapely.MultiPoint([*inner, *outer]).convex_hull
    bands = [affinity.scale(band, x, y, origin=(0, 0)) for x in (1, -1) for y in (1, -1)]
    return around(TUBE) ^ prism(shapely.MultiPolygon(bands), 9)


@cache
def ring() -> Csg:
    under_the_table = cq.Solid.makeBox(30, 30, 5, (-15, -15, -5))
    return Csg.of(TUBE).cut(under_the_table, *map(_weld, (-30, 30, 150, 210)))
