"""The fit test's models. None depends on `--clearance` or `--scale`."""

import numpy as np
import shapely

from parts.lettering import typesetting
from parts.plouf.animals.fit_test import layout
from parts.plouf.coins import CoinSize
from parts.sculpting.csg import Csg
from parts.settings.print_limits import PrintLimits
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.lofts import Extrusion, Loft
from parts.shapes.outlines import Shape, disc, emblem, mitre_vectors, moved, rectangle, wave


def _slab(outline: Shape, height: float) -> Csg:
    """Chamfered, so that a bulging first or last layer does not change the reading."""
    points = np.array(shapely.orient_polygons(outline).exterior.coords[:-1])
    outward = mitre_vectors(points)
    levels = (BED_CHAMFER, 0), (0, 0.6), (0, height - 0.4), (0.3, height)
    return Csg.of(Loft([([((x, y),) for x, y in points - by * outward], z) for by, z in levels]))


def _label(clearance: float) -> Shape:
    """Spaced out: as the font sets it, the slicer would join the point to the digits."""
    units, tenths = (typesetting.label(d, layout.LABEL_HEIGHT) for d in f"{clearance:g}".split("."))
    point = disc(0.65, y=0.65 - layout.LABEL_HEIGHT / 2)
    left, right = -1.4 - units.bounds[2], 1.6 - tenths.bounds[0]
    return shapely.union_all([moved(units, left), point, moved(tenths, right)])


def gauge(limits: PrintLimits) -> Csg:
    height = layout.thickness(limits)
    labels = [
        moved(_label(each), layout.slot_x(each), layout.LABEL_Y) for each in layout.CLEARANCES
    ]
    numbers = shapely.union_all(labels)
    return _slab(layout.gauge_outline(), height).cut(
        Extrusion(numbers, height - limits.engraving, 1)
    )


def key(limits: PrintLimits) -> Csg:
    height = layout.thickness(limits)
    hole = disc(layout.HOLE_RADIUS, y=layout.HANDLE_Y)
    return _slab(layout.key_outline(), height).cut(Extrusion(hole, -1, height + 2))


def torch_tile(limits: PrintLimits) -> Csg:
    """A piece of a coin, to hold to the light: a star's well above, and a wave engraved below.

    It is square, so that nobody takes it for a coin.
    """
    coin, side = CoinSize(1, limits), layout.TILE_SIDE
    well = Extrusion(emblem("yellow", 0.4 * side, corner=0.9), coin.floor, coin.height)
    engraving = Extrusion(wave(0.75 * side, 2, 1.8, 1.2), -1, 1 + limits.engraving)
    return _slab(rectangle(side, side, 2), coin.height).cut(well, engraving)
