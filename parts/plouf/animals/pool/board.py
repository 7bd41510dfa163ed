"""The flat board with the seats, which clicks onto the water."""

from functools import lru_cache

import cadquery as cq
import shapely

from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize
from parts.plouf.animals.pool import joints
from parts.plouf.animals.pool.segments import TAPER, Segment, sector
from parts.plouf.seat import dish
from parts.sculpting.csg import Csg
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.lofts import Loft, rounded_loft
from parts.shapes.solids import block, loft, prism, revolve, wire


def _slab(size: PoolSize, thickness: float) -> Csg:
    levels = [(BED_CHAMFER, 0), (0, 0.6), (0, thickness - 0.6), (0.6, thickness)]
    slab = Loft([(size.scallops(inset), z) for inset, z in levels])
    return Csg.of(slab).cut(*joints.at_each(size.seats[1:], dish(size), z=thickness))


def _leg(thickness: float) -> Csg:
    wide, top = fits.LEG_RADIUS, fits.TRAMPOLINE_LEVEL
    foot = [(wide + 0.5, -0.4), (wide + 0.5, 0.2), (wide, 0.8)]
    post = revolve([*((radius, thickness + z) for radius, z in foot), (wide, top)])
    return Csg.of(post, joints.peg().moved(z=top))


@lru_cache(maxsize=1)
def board(size: PoolSize, clearance: float, is_split: bool = False) -> Csg:
    """A cut-out for the ladder, and the pattern of the slots, let it go on only one way."""
    thickness = fits.board_thickness(size.limits, is_split)
    key = block(-size.ladder_key - clearance, 1, size.ladder_width + 2 * clearance, -1, 9)
    leg, first = _leg(thickness), size.seats[0]
    legs = [leg.moved(first.x + x, y) for x, y in TrampolineSize(size).legs]
    return Csg.of(_slab(size, thickness), *legs).cut(
        rounded_loft(*size.pool, [(0, -1), (0, fits.CLIP_HEIGHT + 1)]),
        *joints.at_each([size.ladder_spot], key),
        *joints.at_each(size.clips, *joints.slot(clearance, size.limits)),
        *joints.at_each(size.toes, joints.notch(fits.TOE)),
        *joints.at_each([size.latch], joints.notch(fits.NOSE)),
    )


def segment(size: PoolSize, clearance: float, which: Segment) -> Csg:
    """About its own middle."""
    thickness = fits.board_thickness(size.limits, is_split=True)

    def rest(z: float) -> cq.Wire:
        taper = TAPER * (1 - 2 * z / thickness)
        start, end = (clearance / 2 + (-taper if under else taper) for under in which.is_under)
        return wire(sector(size, (which.span[1], which.span[0]), (end, start)), z)

    x, y = which.middle
    levels = -0.2, thickness + 0.2
    above = prism(shapely.Polygon(sector(size, which.span[::-1])), thickness + 0.1, 20)
    whole = board(size, clearance, is_split=True)
    return whole.cut(loft([rest(z) for z in levels]), above).moved(-x, -y)
