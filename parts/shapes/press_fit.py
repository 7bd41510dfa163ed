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


def _rib_positions(ring: shapely.LinearRing) -> list[float]:
    """Return evenly spaced distances along the ring, each moved to where it is straightest."""

    def curvature(distance: float) -> float:
        a, b, c = (ring.interpolate((distance + d) % ring.length) for d in (-1.5, 0, 1.5))
        return float(shapely.LineString([a, c]).distance(b))

    step = ring.length / RIB_COUNT
    offsets = np.linspace(-0.25, 0.25, 11) * step
    return [
        (rib + 0.5) * step
        + min(offsets, key=lambda d: curvature((rib + 0.5) * step + d) + abs(d) / 100)
        for rib in range(RIB_COUNT)
    ]


def _ribbed_outline(outline: Shape, rib_width: float) -> tuple[Floats, Floats, Floats]:
    """Return the outline's points, their outward offset vectors, and which are rib tips."""
    ring = shapely.orient_polygons(outline).exterior
    ribs = _rib_positions(ring)
    corners = [ring.project(shapely.Point(point)) for point in ring.coords[:-1]]
    distances = sorted(
        [d for d in corners if all(abs(d - rib) > rib_width / 2 + 0.2 for rib in ribs)]
        + [rib + side * rib_width / 2 for rib in ribs for side in (-1, 0, 1)]
    )
    points = shapely.get_coordinates(shapely.line_interpolate_point(ring, distances))
    outward = outlines.mitre_vectors(points)
    return points, outward, np.array([[any(math.isclose(d, r) for r in ribs)] for d in distances])


def _end_and_middle_rings(
    hole: Shape, gap: float, rib_height: float, rib_width: float
) -> list[Floats]:
    """Return the plug's outline at its chamfered ends, and with its ribs in between."""
    (outline,) = outlines.polygons(hole.buffer(-gap, join_style="mitre"))
    points, outward, ridges = _ribbed_outline(outline, rib_width)
    return [points - 0.15 * outward, points + rib_height * ridges * outward]


def plug(hole: Shape, height: float, gap: float, rib_height: float, rib_width: float) -> cq.Solid:
    """Return a ribbed plug for a hole, with a lead-in at both ends so that either can go first."""
    end, middle = _end_and_middle_rings(hole, gap, rib_height, rib_width)
    levels = [(end, 0), (middle, 0.6), (middle, height - 0.4), (end, height)]
    return loft([wire(ring.tolist(), z) for ring, z in levels])


def thin_plug(hole: Shape, height: float, gap: float, rib_height: float, rib_width: float) -> Loft:
    """Return a `plug` with shorter lead-ins, each in three steps since a rib's is twisted."""
    end, middle = _end_and_middle_rings(hole, gap, rib_height, rib_width)
    fractions = np.linspace(0, 1, 4)
    levels = [(fraction, 0.42 * fraction) for fraction in fractions]
    levels += [(1 - fraction, height - 0.24 * (1 - fraction)) for fraction in fractions]
    return Loft(
        [([((x, y),) for x, y in end + (middle - end) * fraction], z) for fraction, z in levels]
    )
