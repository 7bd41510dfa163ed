"""The plug of a press fit, held by crush ribs."""

import math

import cadquery as cq
import numpy as np
import shapely
from numpy.typing import NDArray

from parts.shapes import outlines
from parts.shapes.limits import RIB_COUNT
from parts.shapes.lofts import Loft
from parts.shapes.outlines import Shape
from parts.shapes.solids import loft, wire

Floats = NDArray[np.floating]


def _rib_places(ring: shapely.LinearRing) -> list[float]:
    """Distances along the ring: evenly spread, each slid to where the edge is straightest."""

    def bend(distance: float) -> float:
        a, b, c = (ring.interpolate((distance + d) % ring.length) for d in (-1.5, 0, 1.5))
        return float(shapely.LineString([a, c]).distance(b))

    step = ring.length / RIB_COUNT
    slides = np.linspace(-0.25, 0.25, 11) * step
    return [
        (rib + 0.5) * step + min(slides, key=lambda d: bend((rib + 0.5) * step + d) + abs(d) / 100)
        for rib in range(RIB_COUNT)
    ]


def _ribbed_edge(outline: Shape, rib_width: float) -> tuple[Floats, Floats, Floats]:
    """Points round an outline, the way out at each, and 1 where a rib has its ridge."""
    ring = shapely.orient_polygons(outline).exterior
    ribs = _rib_places(ring)
    corners = [ring.project(shapely.Point(point)) for point in ring.coords[:-1]]
    distances = sorted(
        [d for d in corners if all(abs(d - rib) > rib_width / 2 + 0.2 for rib in ribs)]
        + [rib + side * rib_width / 2 for rib in ribs for side in (-1, 0, 1)]
    )
    points = shapely.get_coordinates(shapely.line_interpolate_point(ring, distances))
    sides = np.roll(points, -1, axis=0) - points
    after = sides[:, ::-1] * [1, -1] / np.linalg.norm(sides, axis=1, keepdims=True)
    before = np.roll(after, 1, axis=0)
    outward = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    return points, outward, np.array([[any(math.isclose(d, r) for r in ribs)] for d in distances])


def _face_and_waist(hole: Shape, gap: float, rib_height: float, rib_width: float) -> list[Floats]:
    """A plug has a lead-in at both ends, so either can go in first."""
    (outline,) = outlines.polygons(hole.buffer(-gap, join_style="mitre"))
    points, outward, ridges = _ribbed_edge(outline, rib_width)
    return [points - 0.15 * outward, points + rib_height * ridges * outward]


def plug(hole: Shape, height: float, gap: float, rib_height: float, rib_width: float) -> cq.Solid:
    face, waist = _face_and_waist(hole, gap, rib_height, rib_width)
    levels = [(face, 0), (waist, 0.6), (waist, height - 0.4), (face, height)]
    return loft([wire(ring.tolist(), z) for ring, z in levels])


def thin_plug(hole: Shape, height: float, gap: float, rib_height: float, rib_width: float) -> Loft:
    """With shorter lead-ins. A rib's is twisted, so it is taken in three steps."""
    face, waist = _face_and_waist(hole, gap, rib_height, rib_width)
    shares = np.linspace(0, 1, 4)
    levels = [(share, 0.42 * share) for share in shares]
    levels += [(1 - share, height - 0.24 * (1 - share)) for share in shares]
    return Loft([([((x, y),) for x, y in face + (waist - face) * share], z) for share, z in levels])
