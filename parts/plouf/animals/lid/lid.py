"""The flat lid, which lies in the board's opening. It prints face up, so nothing is bridged."""

import math
from collections.abc import Sequence
from functools import lru_cache

import cadquery as cq
import shapely

from parts.plouf.animals import fits
from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.fits import RIM_WIDTH
from parts.plouf.animals.lid.scenery import scenery
from parts.plouf.animals.pool import joints
from parts.sculpting.csg import Csg
from parts.settings.print_limits import PrintLimits
from parts.shapes.age_warning import age_warning
from parts.shapes.lofts import Extrusion, rounded_loft
from parts.shapes.outlines import Shape, disc, moved, rectangle
from rules_engine.plouf.layout import Pose2D

#: Round the ladder, beyond the clearance: the lid slides this far as its toes go in.
_LADDER_ROOM = 2.0
#: The rim's inner corners are rounded, since stress gathers in sharp ones.
_FILLET = 4.0
#: The length in which the rim moves in behind the ladder.
_DETOUR = 36.0
#: The radius in which the rim turns round the plank.
_FUNNEL_END = 16.0
_WIDEST_CLEARANCE = 0.5
_SIGN_RADIUS = 9.0


def tray(
    length: float,
    width: float,
    corner: float,
    clearance: float,
    limits: PrintLimits,
    detours: Sequence[tuple[Shape, float]] = (),
) -> Csg:
    """A plate with a rim, for an opening of this size.

    Each of `detours` is an area at the edge that the rim goes round, and the rim's width there.
    """
    height = fits.rim_height(max(length, width), limits)
    edge = [(clearance + 0.2, 0), (clearance, 0.4), (clearance, height)]
    inside = rectangle(length, width, corner).buffer(-clearance - RIM_WIDTH)
    for area, rim_width in detours:
        inside -= area.buffer(rim_width)
    fillet = min(_FILLET, corner / 3)
    inside = inside.buffer(-fillet).buffer(fillet).simplify(0.01)
    sunk = shapely.union_all([inside, *(area for area, _ in detours)])
    return Csg.of(rounded_loft(length, width, corner, edge)).cut(
        Extrusion(sunk, fits.lid_plate(limits), height)
    )


def _at(spot: Pose2D, shape: Shape) -> Shape:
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


def _funnel(plank: Shape, scale: float) -> Shape:
    """Round the plank's cut-out. Square corners would twist the rim, and a point the plate."""
    mouth, tip = shapely.box(-1, -22 * scale, 0, 22 * scale), plank.bounds[2] + 0.1
    end = disc(_FUNNEL_END, tip - _FUNNEL_END) & shapely.box(tip - 6, -99, tip, 99)
    return shapely.union_all([plank.buffer(0.1), mouth, end]).convex_hull.simplify(0.01)


@lru_cache(maxsize=1)
def blank_lid(size: PoolSize, clearance: float) -> Csg:
    """With cut-outs for the ladder, the latch, and the plank, which passes through as it swings."""
    reach, width = size.ladder_reach + clearance + 0.3, size.ladder_width + 2 * _LADDER_ROOM
    plank, plank_spot = joints.cut_out(*size.plank_cut_out), Pose2D(-size.pool[0] / 2, 0, 0)
    latch = _at(size.latch, joints.latch_cut_out(clearance))
    cut_outs = [
        _at(size.ladder_spot, _flared(joints.cut_out(reach, width, 0.3), clearance)),
        _at(plank_spot, _flared(plank, clearance)),
        latch,
    ]
    behind_ladder = _gentle_detour(reach + 0.1, width - 2, clearance)
    detours = [
        (_at(size.ladder_spot, behind_ladder), fits.LADDER_RIM_WIDTH),
        (_at(plank_spot, _funnel(plank, size.scale)), fits.PLANK_RIM_WIDTH),
        (latch, RIM_WIDTH),
    ]
    return (
        tray(*size.pool, clearance, size.limits, detours)
        .cut(*(Extrusion(cut_out, -1, fits.TAB_HEIGHT + 1) for cut_out in cut_outs))
        .union(*joints.at_each(size.toes, joints.toe(clearance)))
        .union(*joints.at_each([size.latch], *joints.latch(clearance)))
    )


def _beyond_swap(size: PoolSize, height: float) -> Extrusion:
    """All that lies this far above the filament swap, or below it if `height` is negative."""
    length, width, _ = size.pool
    # A cut in the plate's own face leaves slivers. Slicers see only the middle of a layer.
    z = fits.lid_plate(size.limits) + size.limits.layer / 4
    return Extrusion(shapely.box(-length, -width, length, width), min(z, z + height), abs(height))


def plate(size: PoolSize, clearance: float) -> Csg:
    return blank_lid(size, clearance).cut(_beyond_swap(size, fits.TAB_HEIGHT))


def rim(size: PoolSize, clearance: float) -> Csg:
    """With the hooks and the latch. It takes the picture's colour, as it does with one nozzle."""
    return blank_lid(size, clearance).cut(_beyond_swap(size, -fits.TAB_HEIGHT))


def warning_sign(size: PoolSize) -> Shape:
    """In the corner behind the plank, where no lettering or picture reaches."""
    length, width, corner = size.pool
    inside = rectangle(length, width, corner).buffer(-_WIDEST_CLEARANCE - RIM_WIDTH)
    funnel = moved(_funnel(joints.cut_out(*size.plank_cut_out), size.scale), -length / 2)
    edge = -length / 2 + size.plank_cut_out[0] + fits.PLANK_RIM_WIDTH + 1.2
    room = (inside & shapely.box(-length, 0, edge, width)) - funnel.buffer(fits.PLANK_RIM_WIDTH)
    x, y = shapely.maximum_inscribed_circle(room, 0.05).coords[0]
    return moved(age_warning(_SIGN_RADIUS), x, y)


def _raised(
    size: PoolSize, artwork: Shape, with_scenery: bool, *drawings: Shape | None
) -> Extrusion:
    ours = scenery(size, drawings) if with_scenery else None
    picture = shapely.union_all([artwork, warning_sign(size), ours]).normalize()
    return Extrusion(picture, fits.lid_plate(size.limits), fits.picture_height(size.limits))


def raised(size: PoolSize, artwork: Shape, with_scenery: bool, *drawings: Shape | None) -> cq.Shape:
    """The picture alone, for a second filament."""
    return _raised(size, artwork, with_scenery, *drawings).solid


def lid(
    size: PoolSize, clearance: float, artwork: Shape, with_scenery: bool, *drawings: Shape | None
) -> Csg:
    """`drawings` has, for each team, the user's drawing or None for its animal."""
    return blank_lid(size, clearance).union(_raised(size, artwork, with_scenery, *drawings))
