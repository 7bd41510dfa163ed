"""A box with pipes for corners, grooves for the lid, and a cut-out for a finger."""

import cadquery as cq

from parts.plumbs.dimensions import (
    FINGER_WIDTH,
    GROOVE_DEPTH,
    GROOVE_FOOT,
    TRIM,
    BoxSize,
)
from parts.shapes.limits import BED_CHAMFER, RISE_PER_REACH
from parts.shapes.solids import loft, only_solid, rounded_block, wire

_PIPE_RADIUS = 3.6
_COLLAR = 0.8


def _walls(size: BoxSize) -> cq.Solid:
    """A pipe runs round them at half height."""
    middle = size.ledge / 2
    pipe = [
        (0, middle - 3),
        (-1.4, middle - 3 + 1.4 * RISE_PER_REACH),
        (-1.4, middle + 1.4),
        (0, middle + 2.6),
    ]
    return rounded_block(
        size.outside, size.outside, 1.5, [(BED_CHAMFER, 0), (0, 0.6), *pipe, (0, size.height)]
    )


def _corner_pipe(size: BoxSize) -> cq.Solid:
    wide, flare = _PIPE_RADIUS + _COLLAR, _COLLAR * RISE_PER_REACH
    profile = [(0, 0), (wide - BED_CHAMFER, 0), (wide, 0.6), (wide, 2.4), (_PIPE_RADIUS, 3.0)]
    top = size.height - 3
    profile += [(_PIPE_RADIUS, top - flare), (wide, top), (wide, size.height), (0, size.height)]
    return only_solid(cq.Workplane("XZ").polyline(profile).close().revolve(360, (0, 0), (0, 1)))


def _lid_way(size: BoxSize) -> cq.Solid:
    """A dovetail on three sides, open at the front."""

    def ring(half: float, z: float) -> cq.Wire:
        return wire([(half, half), (-half, half), (-half, -size.outside), (half, -size.outside)], z)

    wide = size.inside / 2 + GROOVE_DEPTH
    return loft(
        [
            ring(wide, size.ledge),
            ring(wide, size.ledge + GROOVE_FOOT),
            ring(size.inside / 2, size.height),
        ]
    )


def _finger_cut_out(size: BoxSize) -> cq.Solid:
    """Through the front wall and into the floor, so that a finger gets under the last card."""
    middle = (0, -size.outside / 2 - 2, -1)
    slot = cq.Workplane(origin=middle).slot2D(FINGER_WIDTH + 8, FINGER_WIDTH, 90)
    return only_solid(slot.extrude(size.height + 2))


def box(size: BoxSize) -> cq.Solid:
    corner = size.outside / 2 + TRIM - _PIPE_RADIUS - _COLLAR
    pipe = _corner_pipe(size)
    pipes = [pipe.moved(x=x * corner, y=y * corner) for x in (-1, 1) for y in (-1, 1)]
    room = (
        cq.Workplane(origin=(0, 0, size.floor))
        .rect(size.inside, size.inside)
        .extrude(size.ledge - size.floor + 0.3)
    )
    body = _walls(size).fuse(*pipes).cut(only_solid(room), _lid_way(size), _finger_cut_out(size))
    return only_solid(body.clean())
