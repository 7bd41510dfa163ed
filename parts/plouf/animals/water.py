"""The blue basin: three rings like a paddling pool's, widest at the foot so that it cannot tip."""

import math

import cadquery as cq

from parts.plouf.animals import fits, joints
from parts.plouf.animals.dimensions import PoolSize, Spot
from parts.plouf.markings import pool_markings
from parts.shapes.figure import Figure
from parts.shapes.limits import RISE_PER_REACH
from parts.shapes.solids import block, only_solid, side_profile
from parts.shapes.stacks import Slab, Stack, rounded_stack
from rules_engine.base.palette import polar

_RAIL = 2.2
_RUNG_PITCH = 6.0


def _basin(size: PoolSize) -> Stack:
    """One skin, which runs up the outside, over the top and down the inside to the floor."""
    outside = size.wall
    (foot, _), (above, height) = outside[:2]
    at_floor = foot + (above - foot) * size.floor / height, size.floor
    inside = [(offset - size.limits.wall, z) for offset, z in (at_floor, *outside[1:])]
    return rounded_stack(*size.pool, [(-offset, z) for offset, z in outside + inside[::-1]])


def _ledges(size: PoolSize) -> list[cq.Solid]:
    """What the lid lies on: in each corner, and under the clips of the long sides."""
    length, width, corner = size.pool
    spots = size.clips[:4]
    for heading in (45, 135, 225, 315):
        x, y = polar(1, heading + 180)
        centre = math.copysign(length / 2 - corner, x), math.copysign(width / 2 - corner, y)
        spots.append(Spot(*polar(corner, heading + 180, centre), heading))
    back, tip = -fits.WALL_SETBACK - 0.3, 1.6
    outline = [(back, 0), (tip, 0), (tip, -0.4), (back, -0.4 - (tip - back) * RISE_PER_REACH)]
    return joints.at_each(spots, side_profile(outline, 4), z=size.depth)


def _ladder(size: PoolSize) -> list[cq.Solid]:
    """Two rails that end in hoops above the deck, with rungs on a thin back between them."""
    front, back, top = size.ladder_reach, -size.ladder_key, size.water_height
    middle, radius = (front + back) / 2, (front - back) / 2
    wall, post = -fits.WALL_SETBACK - 0.3, front - 3.4
    hoop = top - radius
    eye = [(middle - 1.1, hoop - 3), (middle + 1.1, hoop - 3), (middle + 1.1, hoop)]
    eye += [(middle, hoop + 1.1 * RISE_PER_REACH), (middle - 1.1, hoop)]
    rail = only_solid(
        cq.Workplane("XZ")
        .polyline([(front, hoop), (front, 0.4), (post, 0.4)])
        .lineTo(post, size.depth - 1 - (post - wall) * RISE_PER_REACH)
        .lineTo(wall, size.depth - 1)
        .lineTo(wall, size.depth)
        .lineTo(back, size.depth)
        .lineTo(back, hoop)
        .threePointArc((middle, top), (front, hoop))
        .close()
        .polyline(eye)
        .close()
        .extrude(_RAIL / 2, both=True)
    )
    gauge = size.ladder_width - _RAIL
    pieces = [only_solid(rail.translate((0, side * gauge / 2, 0))) for side in (-1, 1)]
    pieces.append(block(post, post + size.limits.wall, gauge, 0.4, size.depth))
    root, tread = post + 0.5, front - 0.4
    for step in range(int((size.depth - 6) // _RUNG_PITCH) + 1):
        z = size.depth - step * _RUNG_PITCH
        under = z - 0.8 - (tread - root) * RISE_PER_REACH
        pieces.append(side_profile([(root, z), (tread, z), (tread, z - 0.8), (root, under)], gauge))
    return joints.at_each([size.ladder_spot], *pieces)


def plain_water(size: PoolSize) -> Figure:
    tongues = joints.at_each(size.clips, joints.tongue(size.limits), z=size.depth)
    return Figure.of(_basin(size), *tongues, *_ledges(size), *_ladder(size))


def _markings(size: PoolSize) -> Slab:
    return Slab(pool_markings(size), size.floor, size.marking)


def markings(size: PoolSize) -> cq.Shape:
    """The lanes and ripples, for a second filament."""
    return _markings(size).solid


def water(size: PoolSize) -> Figure:
    return plain_water(size).plus(_markings(size))
