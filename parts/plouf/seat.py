"""The hollow that a swimmer stands in."""

import cadquery as cq

from parts.shapes.solids import loft
from rules_engine.plouf.layout import PoolLayout


def dish(size: PoolLayout) -> cq.Solid:
    """A dish shaped like a drop: steep behind and at the sides, a ramp towards the water at +x."""
    steep = size.seat_radius + size.seat_depth
    ramp = size.seat_radius + size.ramp_length

    def ring(behind: float, ahead: float, z: float) -> cq.Wire:
        back = cq.Edge.makeCircle(behind, (0, 0, z), angle1=90, angle2=270)
        front = cq.Edge.makeEllipse(ahead, behind, (0, 0, z), angle1=-90, angle2=90)
        return cq.Wire.assembleEdges([back, front])

    return loft([ring(size.seat_radius, size.seat_radius, -size.seat_depth), ring(steep, ramp, 0)])
