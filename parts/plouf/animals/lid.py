"""The flat lid, which lies in the deck's opening. It prints face up, so nothing is bridged."""

import math
from collections.abc import Sequence
from functools import lru_cache

import cadquery as cq
import shapely

from parts.plouf.animals import fits, joints
from parts.plouf.animals.dimensions import PoolSize, Spot
from parts.plouf.animals.fits import RIM_WIDTH
from parts.sculpting.csg import Csg
from parts.settings.print_limits import PrintLimits
from parts.shapes.lofts import Extrusion, rounded_loft
from parts.shapes.outlines import Shape, moved, rectangle

#: Round the ladder, beyond the clearance: the lid slides this far as its toes go in.
_LADDER_ROOM = 2.0
#: The rim's inner corners are rounded, since stress gathers in sharp ones.
_FILLET = 1.5
#: The length in which the rim moves in behind the ladder.
_DETOUR = 26.0


def tray(
    length: float,
    width: float,
    corner: float,
    clearance: float,
    limits: PrintLimits,
    bare: Sequence[Shape] = (),
) -> Csg:
    """A plate for an opening of this size, with a rim that detours round the `bare` areas."""
    height = fits.rim_height(max(length, width), limits)
    edge = [(clearance + 0.2, 0), (clearance, 0.4), (clearance, height)]
    outline = rectangle(length, width, corner).buffer(-clearance)
    inside = outline.difference(shapely.union_all(bare)).buffer(-RIM_WIDTH - _FILLET)
    sunk = shapely.union_all([inside.buffer(_FILLET).simplify(0.01), *bare])
    return Csg.of(rounded_loft(length, width, corner, edge)).minus(
        Extrusion(sunk, fits.lid_plate(limits), height)
    )


def _at(spot: Spot, shape: Shape) -> Shape:
    return moved(shape, spot.x, spot.y, spot.heading)


def _flared(cut_out: Shape, clearance: float) -> Shape:
    """Leaves the lid no sharp corner at the cut-out's mouth."""
    outside = shapely.box(-1, -20, clearance - 0.2, 20)
    return cut_out.union(outside).buffer(2.5).buffer(-2.5).simplify(0.01)


def _gentle_detour(reach: float, width: float, clearance: float) -> Shape:
    """Round a cut-out of this size. Mid-span, a sharp bend would double the rim's stress."""
    ease = [
        (reach - (reach - clearance + 0.1) * math.sin(math.pi * i / 24) ** 2, _DETOUR * i / 12)
        for i in range(13)
    ]
    side = [(x, width / 2 + y) for x, y in (*ease, (-1, _DETOUR))]
    return shapely.Polygon([*side, *((x, -y) for x, y in reversed(side))])


@lru_cache(maxsize=1)
def blank_lid(size: PoolSize, clearance: float) -> Csg:
    """With cut-outs for the ladder, the latch, and the plank, which passes through as it swings."""
    reach, width = size.ladder_reach + clearance + 0.3, size.ladder_width + 2 * _LADDER_ROOM
    ladder = _at(size.ladder_spot, _flared(joints.cut_out(reach, width, 1), clearance))
    detour = _at(size.ladder_spot, _gentle_detour(reach + 0.1, width - 2, clearance))
    latch = _at(size.latch, joints.latch_cut_out(clearance))
    plank = _flared(joints.cut_out(*size.plank_cut_out, 4 * size.scale), clearance)
    plank = moved(plank, -size.pool[0] / 2)
    return (
        tray(*size.pool, clearance, size.limits, [detour, latch, plank])
        .minus(*(Extrusion(cut_out, -1, fits.TAB_HEIGHT + 1) for cut_out in (ladder, latch, plank)))
        .plus(*joints.at_each(size.toes, joints.toe(clearance)))
        .plus(*joints.at_each([size.latch], *joints.latch(clearance)))
    )


def _raised(limits: PrintLimits, picture: Shape) -> Extrusion:
    return Extrusion(picture, fits.lid_plate(limits), fits.picture_height(limits))


def raised(limits: PrintLimits, picture: Shape) -> cq.Shape:
    """The picture alone, for a second filament."""
    return _raised(limits, picture).solid


def lid(size: PoolSize, clearance: float, picture: Shape) -> Csg:
    return blank_lid(size, clearance).plus(_raised(size.limits, picture))
