"""Between bitmaps and outlines. A pixel is one unit, and row 0 is at y = 0."""

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray

from parts.shapes.outlines import Shape


def contour(field: NDArray[np.floating], level: float, tolerance: float) -> Shape:
    """Return the area where the field is above the level, simplified to within `tolerance`."""
    generator = contourpy.contour_generator(z=field, fill_type=contourpy.FillType.OuterOffset)
    pieces = []
    for points, offsets in zip(*generator.filled(level, np.inf), strict=True):
        shell, *holes = np.split(np.asarray(points), np.asarray(offsets)[1:-1])
        pieces.append(shapely.Polygon(shell, holes))
    return valid(shapely.MultiPolygon(pieces).simplify(tolerance, preserve_topology=False))


def valid(shape: Shape) -> Shape:
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)
