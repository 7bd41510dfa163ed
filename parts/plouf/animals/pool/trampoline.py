"""The trampoline: a padded ring, springs, a mat to stand on, and a plank over the water."""

import cadquery as cq
import shapely

from parts.plouf.animals.dimensions import TrampolineSize
from parts.plouf.animals.pool import joints
from parts.plouf.seat import dish
from parts.sculpting.csg import Csg
from parts.shapes import outlines
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.lofts import Extrusion
from parts.shapes.outlines import Shape, disc, moved, stroke
from parts.shapes.solids import block, only_solid

_SPRINGS = 14
_SPRING_WIDTH = 1.1


def _padded_ring(size: TrampolineSize) -> Csg:
    """Open at the front, where a swimmer slides off onto the plank."""
    outer, inner, top = size.radius, size.radius - size.rim_width, size.rim_height
    shoulder = top - size.rim_width / 2
    ring = only_solid(
        cq.Workplane("XZ")
        .polyline([(inner, shoulder), (inner, 0), (outer - BED_CHAMFER, 0), (outer, 0.6)])
        .polyline(
            [(outer, shoulder), (outer - 0.3, top - 0.6), (outer - 1, top)], includeCurrent=True
        )
        .polyline([(inner + 1, top), (inner + 0.3, top - 0.6)], includeCurrent=True)
        .close()
        .revolve(360, (0, 0), (0, 1))
    )
    way_out = block(0, 2 * outer, 2 * size.pool.seat_radius + 1, size.mat_height, top + 1)
    return Csg.of(ring).cut(way_out)


def _mat_and_plank(size: TrampolineSize) -> Shape:
    pool = size.pool
    plank = moved(outlines.rectangle(size.tip, pool.plank_width, 4 * pool.scale), size.tip / 2)
    return disc(pool.seat_radius + pool.seat_depth + 0.7).union(plank).simplify(0.01)


def _springs(size: TrampolineSize) -> Shape:
    spring = shapely.box(
        size.pool.seat_radius, -_SPRING_WIDTH / 2, size.radius - 1, _SPRING_WIDTH / 2
    )
    return shapely.union_all(
        [moved(spring, turn=360 * i / _SPRINGS) for i in range(2, _SPRINGS - 1)]
    )


def _treads(size: TrampolineSize) -> Shape:
    """Arrows that point at the water."""
    unit = size.pool.scale
    arrow = stroke([(-1.1 * unit, -3.2 * unit), (1.1 * unit, 0), (-1.1 * unit, 3.2 * unit)], 1.1)
    return outlines.merged(moved(arrow, size.tip - x * unit) for x in (3.2, 6.4, 9.6))


def trampoline(size: TrampolineSize, clearance: float) -> Csg:
    boss, socket = Csg.of(joints.boss()), joints.socket(clearance)
    return (
        Csg.of(
            _padded_ring(size),
            Extrusion(_mat_and_plank(size), 0, size.mat_height),
            Extrusion(_springs(size), 0, 1.2),
            Extrusion(_treads(size), size.mat_height - 0.2, size.pool.limits.engraving + 0.2),
            *(boss.moved(*leg) for leg in size.legs),
        )
        .cut(dish(size.pool).moved(z=size.mat_height))
        .cut(*(socket.moved(*leg) for leg in size.legs))
    )
