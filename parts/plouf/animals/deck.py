"""The flat deck with the seats, which clicks onto the water."""

from functools import lru_cache

import cadquery as cq
import shapely

from parts.plouf.animals import fits, joints
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize
from parts.plouf.animals.fits import DECK_THICKNESS
from parts.plouf.animals.segments import TAPER, Segment, sector
from parts.plouf.seat import dish
from parts.sculpting.csg import Csg
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.lofts import Loft, rounded_loft
from parts.shapes.solids import block, loft, prism, turned, wire


def _slab(size: PoolSize) -> Csg:
    levels = [(BED_CHAMFER, 0), (0, 0.6), (0, DECK_THICKNESS - 0.6), (0.6, DECK_THICKNESS)]
    slab = Loft([(size.scallops(inset), z) for inset, z in levels])
    return Csg.of(slab).minus(*joints.at_each(size.seats[1:], dish(size), z=DECK_THICKNESS))


def _leg() -> Csg:
    wide = fits.LEG_RADIUS
    post = turned([(wide + 0.5, -0.4), (wide + 0.5, 0.2), (wide, 0.8), (wide, fits.LEG_HEIGHT)])
    peg = joints.peg().moved(z=DECK_THICKNESS + fits.LEG_HEIGHT)
    return Csg.of(post.moved(z=DECK_THICKNESS), peg)


@lru_cache(maxsize=1)
def deck(size: PoolSize, clearance: float) -> Csg:
    """A cut-out for the ladder, and the pattern of the slots, let it go on only one way."""
    key = block(-size.ladder_key - clearance, 1, size.ladder_width + 2 * clearance, -1, 9)
    leg, first = _leg(), size.seats[0]
    legs = [leg.moved(first.x + x, y) for x, y in TrampolineSize(size).legs]
    return Csg.of(_slab(size), *legs).minus(
        rounded_loft(*size.pool, [(0, -1), (0, DECK_THICKNESS + 1)]),
        *joints.at_each([size.ladder_spot], key),
        *joints.at_each(size.clips, *joints.slot(clearance, size.limits)),
        *joints.at_each(size.toes, joints.notch(fits.TOE)),
        *joints.at_each([size.latch], joints.notch(fits.NOSE)),
    )


def segment(size: PoolSize, clearance: float, which: Segment) -> Csg:
    """About its own middle."""

    def rest(z: float) -> cq.Wire:
        taper = TAPER * (1 - 2 * z / DECK_THICKNESS)
        start, end = (clearance / 2 + (-taper if under else taper) for under in which.is_under)
        return wire(sector(size, (which.span[1], which.span[0]), (end, start)), z)

    x, y = which.middle
    levels = -0.2, DECK_THICKNESS + 0.2
    above = prism(shapely.Polygon(sector(size, which.span[::-1])), DECK_THICKNESS + 0.1, 20)
    return deck(size, clearance).minus(loft([rest(z) for z in levels]), above).moved(-x, -y)
