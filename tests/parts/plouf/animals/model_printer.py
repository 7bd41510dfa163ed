"""A printer that lays every surface of a mesh too fat or too thin, and how its parts then meet."""

import math
from functools import cache

import numpy as np
import shapely
from manifold3d import CrossSection, JoinType, OpType

from tests.parts.kits import area_of

#: A section is taken in each layer, near its middle but on none of the models' flat faces.
_STEP, _PHASE = 0.2, 0.113


class Printed:
    """A solid whose surfaces are all moved outwards by `offset`, seen in horizontal sections.

    A ball is rolled over it, so a section also depends on those just above and below.
    """

    def __init__(self, solid, offset):
        self.solid, self.offset = solid, offset
        box = solid.bounding_box()
        self.bottom, self.top = box[2] - offset, box[5] + offset
        self.slice = cache(self._slice)

    def _slice(self, z):
        if not self.offset:
            return self.solid.slice(z)
        discs = [
            self.solid.slice(z + self.offset * math.sin(angle)).offset(
                self.offset * math.cos(angle), JoinType.Round, 2, 16
            )
            for angle in np.radians([-90, -45, 0, 45, 90])
        ]
        return CrossSection.batch_boolean(
            discs, OpType.Add if self.offset > 0 else OpType.Intersect
        )

    def section(self, z):
        return area_of(self.slice(z))


def contact(fixed, moved, x=0, y=0, lift=0):
    """Seen from above: wherever the two parts would share plastic, at any height."""
    low, high = max(fixed.bottom, moved.bottom + lift), min(fixed.top, moved.top + lift)
    steps = range(math.floor(low / _STEP), math.ceil(high / _STEP))
    shared = [
        fixed.slice(i * _STEP + _PHASE)
        ^ moved.slice((i - round(lift / _STEP)) * _STEP + _PHASE).translate((x, y))
        for i in steps
    ]
    return area_of(CrossSection.batch_boolean(shared, OpType.Add)).buffer(-1e-3).buffer(1e-3)


def rib_grips(ribbed, smooth, z):
    """How far each rib reaches into the smooth part, at this height."""
    wall = smooth.section(z)
    tips = shapely.get_parts(ribbed.section(z).intersection(wall))
    points = (shapely.points(tip.exterior.segmentize(0.05).coords) for tip in tips if tip.area)
    return [shapely.distance(each, wall.boundary).max() for each in points]


def undercuts(fixed, lifted, x=0, y=0):
    """From left to right: how far each catch must spring back to let a lifted part pass."""
    caught = contact(fixed, lifted, x, y, lift=0.8) | contact(fixed, lifted, x, y, lift=1.2)
    places = sorted(shapely.get_parts(caught.buffer(4)), key=lambda place: place.bounds[0])
    boxes = (caught.intersection(place).bounds for place in places if place.area)
    return [min(right - left, back - front) for left, front, right, back in boxes]


def play(fixed, moved, x, y):
    """How far a part slides in this direction before it touches, to 0.005 mm."""
    free, stuck = 0, 0.64
    while stuck - free > 0.006:
        middle = (free + stuck) / 2
        is_free = contact(fixed, moved, x * middle, y * middle).is_empty
        free, stuck = (middle, stuck) if is_free else (free, middle)
    return free
