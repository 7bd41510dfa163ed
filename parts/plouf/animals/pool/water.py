"""The blue basin: three rings like a paddling pool's, widest at the foot so that it cannot tip."""

import math

import cadquery as cq
import numpy as np

from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.pool import joints
from parts.plouf.markings import pool_markings
from parts.sculpting.csg import Csg
from parts.shapes.limits import RISE_PER_REACH
from parts.shapes.lofts import Extrusion, Loft, rounded_loft
from parts.shapes.solids import only_solid, side_profile
from rules_engine.base.geometry import Point, polar
from rules_engine.plouf.layout import Pose2D

#: Enough for a lid that sags, with the lid and the board both pushed aside by the widest clearance.
_LEDGE_REACH = 3.4
_HANDRAIL_WIDTH = 2.4
#: Four lines, with no infill to slow the print.
_RAIL_WIDTH = 1.7
_RAIL_REACH = 2.6
_RUNG_PITCH = 6.0


def _basin(size: PoolSize) -> Loft:
    """One skin, which runs up the outside, over the top and down the inside to the floor."""
    outside = size.wall
    (foot, _), (above, height) = outside[:2]
    at_floor = foot + (above - foot) * size.floor / height, size.floor
    inside = [(offset - size.limits.wall, z) for offset, z in (at_floor, *outside[1:])]
    return rounded_loft(*size.pool, [(-offset, z) for offset, z in outside + inside[::-1]])


def _ledges(size: PoolSize) -> list[cq.Solid]:
    """What the lid lies on. Each is as thin as the wall, so that one loop prints them all."""
    length, width, corner = size.pool
    spots = []
    for heading in (45, 135, 225, 315):
        x, y = polar(1, heading + 180)
        centre = math.copysign(length / 2 - corner, x), math.copysign(width / 2 - corner, y)
        spots.append(Pose2D(*polar(corner, heading + 180, centre), heading))
    top = size.depth
    outline = [(_LEDGE_REACH, top), *_bracket(size, _LEDGE_REACH, top - 1.2, top)]
    return joints.at_each(spots, side_profile(outline, size.limits.wall))


def _in_wall(size: PoolSize, z: float) -> Point:
    """The middle of the wall at this height."""
    offsets, heights = np.array(size.wall).T
    return size.limits.wall / 2 - float(np.interp(z, heights, offsets)), z


def _bracket(size: PoolSize, reach: float, z: float, top: float) -> list[Point]:
    """From this point down to the wall, which leans away from it, and up inside the wall."""
    foot = z
    while z - foot < (reach - _in_wall(size, foot)[0]) * RISE_PER_REACH and foot > size.floor:
        foot -= 0.1
    bends = (height for _, height in size.wall if foot + 0.02 < height < top - 0.02)
    wall = [_in_wall(size, height) for height in (foot, *bends, top)]
    # A low one meets the floor before it meets the wall.
    slope_end = reach - (z - foot) / RISE_PER_REACH
    return [(reach, z), *([(slope_end, foot)] if slope_end > wall[0][0] + 0.02 else []), *wall]


def _off_wall(size: PoolSize, z: float) -> float:
    """The front of the ladder's rails, which lean as the wall does but without its bulges."""
    foot, neck = size.wall[0][0], size.wall[-1][0]
    lean = (foot - neck) / (size.depth - fits.NECK)
    return size.limits.wall - foot + lean * z + _RAIL_REACH


def _handrail(size: PoolSize) -> cq.Solid:
    """The round top of a rail, with an eye. It keys into the board."""
    front, back, top = size.ladder_reach, -size.ladder_key, size.water_height
    middle, bend = (front + back) / 2, top - (front - back) / 2
    apex = size.depth - 0.2
    eaves = apex - 1.2 * RISE_PER_REACH
    eye = [(middle - 1.2, eaves - 2.8), (middle + 1.2, eaves - 0.1), (middle + 1.2, eaves)]
    eye += [(middle, apex), (middle - 1.2, eaves)]
    bracket = _bracket(size, front, size.depth - 2.2, size.depth)
    return only_solid(
        cq.Workplane("XZ")
        .polyline([(front, bend), *bracket, (back, size.depth), (back, bend)])
        .threePointArc((middle, top), (front, bend))
        .close()
        .polyline(eye)
        .close()
        .extrude(_HANDRAIL_WIDTH / 2, both=True)
    )


def _ladder(size: PoolSize) -> list[cq.Solid]:
    """It follows the wall, since one that stood free would take a quarter of an hour to print."""
    low, neck = size.floor / 2, size.depth - fits.NECK
    behind = [_in_wall(size, z) for z in (low, *(z for _, z in size.wall[1:-1]))]
    ahead = [(_off_wall(size, z), z) for z in (neck, low)]
    rail, gauge = side_profile(behind + ahead, _RAIL_WIDTH), size.ladder_width - _HANDRAIL_WIDTH
    sides = rail, _handrail(size)
    pieces = [piece.moved(y=side * gauge / 2) for piece in sides for side in (-1, 1)]
    for z in np.arange(size.depth - 1.4, 5, -_RUNG_PITCH):
        tread = _off_wall(size, min(z, neck)) - 0.4
        pieces.append(side_profile([(tread, z), *_bracket(size, tread, z - 0.6, z)], gauge))
    return joints.at_each([size.ladder_spot], *pieces)


def plain_water(size: PoolSize) -> Csg:
    tongues = joints.at_each(size.clips, joints.tongue(size.limits), z=size.depth)
    return Csg.of(_basin(size), *tongues, *_ledges(size), *_ladder(size))


def _markings(size: PoolSize) -> Extrusion:
    return Extrusion(pool_markings(size), size.floor, size.marking)


def markings(size: PoolSize) -> cq.Shape:
    """The lanes and ripples, for a second filament."""
    return _markings(size).solid


def water(size: PoolSize) -> Csg:
    return plain_water(size).union(_markings(size))
