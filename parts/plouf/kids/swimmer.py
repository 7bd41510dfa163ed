"""A child in a swim ring, with goggles, a smile, and the colour's emblem on the cap.

The figure is drawn at scale 1 and faces -y. Nothing on it leans out further than `OVERHANG`.
"""

from functools import lru_cache

import cadquery as cq

from parts.lettering import typesetting
from parts.plouf.kids.dimensions import SwimmerSize
from parts.shapes import outlines
from parts.shapes.limits import OVERHANG, RISE_PER_REACH
from parts.shapes.solids import Relief, only_solid
from rules_engine.base.geometry import Point, polar

_UNIT = SwimmerSize(1)
_TUBE_RADIUS = 3.4
_HEAD_RADIUS = 7.0
_HEAD_HEIGHT = 19.2
_NECK_RADIUS = 3.8
#: Degrees above the head's equator.
_STRAP = (4, 19)
_BRIM = 38


def _on_circle(centre: Point, radius: float, degrees: float) -> Point:
    x, z = polar(radius, degrees)
    return centre[0] + x, centre[1] + z


def _turned_figure() -> cq.Solid:
    """Ring, body, head and cap, as one profile turned on a lathe."""
    tube_x = _UNIT.radius - _TUBE_RADIUS
    flare_x, flare_z = polar(_TUBE_RADIUS, -OVERHANG)
    tube = tube_x, (tube_x + flare_x - _UNIT.foot_radius) * RISE_PER_REACH - flare_z
    head = 0, _HEAD_HEIGHT
    chin = _on_circle(head, _HEAD_RADIUS, -OVERHANG + 2)
    neck = _NECK_RADIUS, chin[1] - (chin[0] - _NECK_RADIUS) * RISE_PER_REACH
    cheek, temple, brow = (_on_circle(head, _HEAD_RADIUS, angle) for angle in (*_STRAP, _BRIM))
    strap = cheek[0] + 0.35, cheek[1] + 0.35 * RISE_PER_REACH
    brim = brow[0] + 0.55, brow[1] + 0.55 * RISE_PER_REACH
    # Facets finer than a layer, because the mesher spends four times the triangles on a torus.
    ring = [_on_circle(tube, _TUBE_RADIUS, -OVERHANG + 12.25 * step) for step in range(13)]
    return only_solid(
        cq.Workplane("XZ")
        .polyline([(0, 0), (_UNIT.foot_radius, 0), *ring, (4.9, 9.4), (4.6, 10.9), neck, chin])
        .threePointArc(_on_circle(head, _HEAD_RADIUS, -20), cheek)
        .lineTo(*strap)
        .lineTo(temple[0] + 0.4, temple[1])
        .lineTo(*temple)
        .threePointArc(_on_circle(head, _HEAD_RADIUS, 30), brow)
        .lineTo(*brim)
        .lineTo(brim[0] - 0.35, brim[1] + 0.9)
        .lineTo(brim[0] - 0.75, brim[1] + 1.55)
        .lineTo(4.85, _UNIT.cap_top)
        .lineTo(0, _UNIT.cap_top)
        .close()
        .revolve(360, (0, 0), (0, 1))
        .rotate((0, 0, 0), (0, 0, 1), 90)
    )


def _goggle(side: int) -> cq.Solid:
    """A pupil, a dished lens and a frame, as (radius, height above the skin)."""
    profile = [(0, 0.9), (0.5, 0.9), (1.05, 0.38), (1.6, 0.9), (2.2, 0.9), (3.65, -1.3), (0, -1.3)]
    points = [(radius, _HEAD_RADIUS + height) for radius, height in profile]
    turned = cq.Workplane("XZ").polyline(points).close().revolve(360, (0, 0), (0, 1))
    return only_solid(
        turned.rotate((0, 0, 0), (0, 0, 1), 90)
        .rotate((0, 0, 0), (1, 0, 0), 75)
        .rotate((0, 0, 0), (0, 0, 1), side * 22)
        .translate((0, 0, _HEAD_HEIGHT))
    )


def _smile() -> cq.Solid:
    """A grin. Its roof is a cone, so that it needs no support."""
    mouth = (
        cq.Workplane("XZ", origin=(0, -4, _HEAD_HEIGHT))
        .moveTo(-2.9, -1.7)
        .threePointArc((0, -4.3), (2.9, -1.7))
        .close()
        .extrude(2.7)
    )
    front = cq.Vector(0, -7, _HEAD_HEIGHT + 1)
    upper_lip = cq.Solid.makeCone(3.08, 3.08 + 4 * RISE_PER_REACH, 4, front, cq.Vector(0, 1, 0))
    return only_solid(mouth.cut(upper_lip))


def _arm(side: int) -> list[cq.Shape]:
    """From the shoulder to a hand that rests on the ring."""
    shoulder, hand = cq.Vector(side * 3.6, 0.3, 10.6), cq.Vector(side * 5.4, -3.2, 6.2)
    return [
        cq.Solid.makeSphere(1.75, shoulder, angleDegrees1=-90),
        cq.Solid.makeCylinder(1.5, (hand - shoulder).Length, shoulder, hand - shoulder),
        cq.Solid.makeSphere(1.9, hand, angleDegrees1=-90),
    ]


@lru_cache(maxsize=1)
def _unit_figure() -> cq.Solid:
    figure = _turned_figure().fuse(_goggle(-1), _goggle(1), *_arm(-1), *_arm(1))
    return only_solid(figure.cut(_smile()))


@lru_cache(maxsize=1)
def _figure(size: SwimmerSize) -> cq.Solid:
    return only_solid(_unit_figure().scale(size.scale))


def swimmer(size: SwimmerSize, color: str, number: int) -> cq.Solid:
    """Its number is engraved underneath, and is all that differs within a colour."""
    digit = outlines.seen_from_below(typesetting.label(str(number), size.digit_height))
    return (
        Relief(_figure(size))
        .emboss(outlines.emblem(color, size.emblem_radius), size.cap_top, size.emblem_height)
        .engrave(digit, 0, size.digit_depth)
        .solid()
    )
