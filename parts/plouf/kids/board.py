"""The swimming pool, which is also the box."""

import cadquery as cq
import shapely
from shapely import affinity

from parts.plouf.kids import artwork
from parts.plouf.kids.dimensions import ENGRAVING, WALL, BoardSize
from parts.plouf.markings import pool_markings
from parts.plouf.seat import dish
from parts.shapes import outlines
from parts.shapes.limits import RISE_PER_REACH
from parts.shapes.outlines import Shape
from parts.shapes.solids import Relief, only_solid, prism, prisms, rounded_block, side_profile

_PLANK_THICKNESS = 2.0
_SPRINGS = 20


def _tub(size: BoardSize, floor: float) -> cq.Solid:
    """Its walls lean out like a bath's, which saves plastic and gives fingers a hold."""
    deck, groove = size.deck, size.deck - size.groove_drop
    band = deck - size.band_height
    wall = [
        (band * size.wall_lean, 0),
        (0, band),
        (0, groove - size.groove_depth),
        (size.groove_depth, groove),
        (0, groove + size.groove_depth * RISE_PER_REACH),
        (0, deck - 0.8),
        (0.6, deck),
    ]
    water = rounded_block(*size.pool, [(0, floor), (0, deck + 1)])
    return only_solid(rounded_block(*size.outside, wall).cut(water))


def _trampoline(size: BoardSize) -> cq.Solid:
    """A raised oval bed with springs all round it, and a plank out over the water."""
    radius = size.outer_margin - 0.7
    top = size.deck + size.trampoline_height
    tip, width = size.inner_margin + size.plank_length, size.plank_width
    under = top - _PLANK_THICKNESS
    bracket = (size.inner_margin - 1, under - (size.plank_length + 1) * RISE_PER_REACH)
    plank = side_profile([(0, top), (tip, top), (tip, under), bracket, (0, bracket[1])], width)
    mat = size.seat_radius + size.seat_depth + WALL
    gaps = (
        outlines.moved(shapely.box(mat, -0.7, 2 * radius, 0.7), turn=360 * i / _SPRINGS)
        for i in range(_SPRINGS // 5, _SPRINGS - _SPRINGS // 5 + 1)
    )
    frame = affinity.scale(outlines.disc(radius), 1, 1 + 2.8 / radius)
    bed = frame.difference(shapely.union_all(list(gaps))).simplify(0.03)
    seat = size.seats[0]
    trampoline = prism(bed, size.deck - 0.5, size.trampoline_height + 0.5).fuse(plank).clean()
    return only_solid(trampoline.translate((seat.x, seat.y, 0)))


def _ladder(size: BoardSize, floor: float) -> list[cq.Solid]:
    """Two rails that curl over the deck, and rungs between them. Drawn with the water at +x."""
    reach, gauge, rise = 3.6, 9.0, size.ladder_rise
    foot = floor + 1.4
    rail = (
        cq.Workplane("XZ")
        .polyline([(-3.4, foot), (0, foot), (reach, foot + reach * RISE_PER_REACH)])
        .lineTo(reach, size.deck + rise - 3.5)
        .threePointArc((0.1, size.deck + rise), (-3.4, size.deck + rise - 3.5))
        .close()
        .extrude(0.9, both=True)
    )
    pieces = [only_solid(rail.translate((0, side * gauge / 2, 0))) for side in (-1, 1)]
    for step in range(int((size.deck - foot - 4.8) // 4) + 1):
        z = size.deck - 1 - 4 * step
        rung = [(-1, z), (2.4, z), (2.4, z - 0.8), (-1, z - 0.8 - 3.4 * RISE_PER_REACH)]
        pieces.append(side_profile(rung, gauge))
    place = cq.Location((*size.ladder, 0), (0, 0, 1), -90)
    return [piece.moved(place) for piece in pieces]


def _water_outline(size: BoardSize) -> Shape:
    return outlines.rectangle(*size.pool).buffer(-0.02).difference(pool_markings(size))


def board(size: BoardSize, water_depth: float = 0) -> cq.Solid:
    """`water_depth` sinks the floor between the markings, to make room for `water`."""
    floor = size.floor - water_depth
    pool = _tub(size, floor).fuse(_trampoline(size), *_ladder(size, size.floor))
    trampoline_top = size.deck + size.trampoline_height
    heights = [trampoline_top] + [size.deck] * (size.seat_count - 1)
    trampoline, *others = (
        cq.Location((seat.x, seat.y, z), (0, 0, 1), seat.heading)
        for seat, z in zip(size.seats, heights, strict=True)
    )
    seat, first = dish(size), size.seats[0]
    return (
        Relief(only_solid(pool))
        .add_pockets(seat, size.deck, others)
        .add_pockets(seat, trampoline_top, [trampoline])
        .engrave(artwork.deck_joints(size), size.deck, ENGRAVING)
        .engrave(outlines.moved(artwork.plank_arrows(size), first.x), trampoline_top, ENGRAVING)
        .emboss(pool_markings(size), floor, size.marking + water_depth)
        .solid()
    )


def water(size: BoardSize, depth: float) -> cq.Compound:
    """The top of the pool's floor, for a second filament."""
    return cq.Compound.makeCompound(prisms(_water_outline(size), size.floor - depth, depth))
