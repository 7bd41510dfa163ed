"""The flat lid, which lies in the deck's opening. It prints face up, so nothing is bridged."""

from functools import lru_cache

import cadquery as cq

from parts.plouf.animals import fits, joints
from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.fits import BORDER_HEIGHT, BORDER_WIDTH
from parts.sculpting.csg import Csg
from parts.settings.print_limits import PrintLimits
from parts.shapes.lofts import Extrusion, Loft, rounded_loft
from parts.shapes.outlines import Shape
from parts.shapes.solids import block

#: Round the ladder, beyond the clearance: the lid slides this far as its toes go in.
_LADDER_ROOM = 2.0


def tray(length: float, width: float, corner: float, clearance: float, limits: PrintLimits) -> Loft:
    """A plate with a border, for an opening of this size."""
    edge, inner = clearance, clearance + BORDER_WIDTH
    outside = [(edge + 0.2, 0), (edge, 0.4), (edge, BORDER_HEIGHT)]
    return rounded_loft(
        length, width, corner, [*outside, (inner, BORDER_HEIGHT), (inner, fits.lid_plate(limits))]
    )


@lru_cache(maxsize=1)
def blank_lid(size: PoolSize, clearance: float) -> Csg:
    reach, width = size.ladder_reach + clearance + 0.3, size.ladder_width + 2 * _LADDER_ROOM
    border = block(1, reach + BORDER_WIDTH, width + 2 * BORDER_WIDTH, 0.4, BORDER_HEIGHT)
    return (
        Csg.of(
            tray(*size.pool, clearance, size.limits), *joints.at_each([size.ladder_spot], border)
        )
        .minus(*joints.at_each([size.ladder_spot], block(-1, reach, width, -1, 9)))
        .minus(*joints.at_each([size.latch], joints.slit(clearance)))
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
