"""From a glyph's contours to the area that they fill, in the font's own units."""

from typing import Any

import numpy as np
import shapely
from fontTools.pens.basePen import BasePen

from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.geometry import Point

#: Overlapping contours leave slivers that are far smaller than this area.
_SLIVER_AREA = 1e-3
_T = np.linspace(0, 1, 11)[1:, None]
_BEZIER_BASIS = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


class ContourPen(BasePen):  # type: ignore[misc]
    """Collects a glyph's contours as polylines."""

    def __init__(self, glyphs: Any = None) -> None:
        super().__init__(glyphs)
        self._contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self._contours.append([point])

    def _lineTo(self, point: Point) -> None:
        self._contours[-1].append(point)

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        curve = _BEZIER_BASIS @ np.array([self._contours[-1][-1], first, second, end])
        self._contours[-1].extend(map(tuple, curve))

    def rings(self) -> list[shapely.LineString]:
        """Return the contours, each closed."""
        return [shapely.LineString([*each, each[0]]) for each in self._contours if len(each) > 2]


def fill_contours(rings: list[shapely.LineString]) -> Shape:
    """Return the area inside the contours by the non-zero winding rule, as fonts are filled."""
    corners = [shapely.get_coordinates(ring) for ring in rings]

    def winding(point: shapely.Point) -> int:
        turns = (np.unwrap(np.arctan2(c[:, 1] - point.y, c[:, 0] - point.x)) for c in corners)
        return round(float(sum(angles[-1] - angles[0] for angles in turns)) / (2 * np.pi))

    cells = shapely.get_parts(shapely.polygonize([shapely.union_all(rings)]))
    # A sliver within the ink is filled, and one that stands alone is dropped.
    inked = [
        cell for cell in cells if cell.area < _SLIVER_AREA or winding(cell.representative_point())
    ]
    ink = shapely.union_all(inked)
    pieces = [piece for piece in outlines.polygons(ink) if piece.area >= _SLIVER_AREA]
    return ink if len(pieces) == shapely.get_num_geometries(ink) else shapely.union_all(pieces)
