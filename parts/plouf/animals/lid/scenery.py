"""Our own decoration of the lid. It loads the animals' models, so only a worker may import it."""

from functools import lru_cache
from itertools import zip_longest

import shapely

from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.shapes import outlines
from parts.shapes.outlines import Shape, disc, moved, scaled, wave
from rules_engine.base.palette import COLORS

#: Each face's share of the row, for faces 16 wide.
_FACE_PITCH = 18.4
#: What a drawing may take in that row.
_DRAWING_WIDTH, _DRAWING_HEIGHT = 16, 14.5
#: Keeps the outer faces off the rim's round corners, at the widest clearance too.
_CORNER_MARGIN = 8


def _drop(x: float, y: float, turn: float, size: float) -> Shape:
    drop = shapely.union_all([disc(1.5), disc(0.4, 0, -3.6)]).convex_hull
    return moved(scaled(drop, size), x, y, turn)


def _face(team: str, drawing: Shape | None, unit: float, size: PoolSize) -> Shape:
    """With its chin on y = 0."""
    if drawing is None:
        return scaled(animal_of(team).lid_face(), unit)
    from parts.plouf.drawings.lines import fitted

    lines = fitted(drawing, _DRAWING_WIDTH * unit, _DRAWING_HEIGHT * unit, size.limits).shape
    return moved(lines, y=-lines.bounds[1])


@lru_cache(maxsize=4)
def scenery(size: PoolSize, drawings: tuple[Shape | None, ...] = ()) -> Shape:
    """The six teams bob in the waves, and drops fly in a corner above them."""
    length, width, _ = size.pool
    unit = min((length - 2 * _CORNER_MARGIN) / len(COLORS) / _FACE_PITCH, size.scale * 1.1)
    waterline = -width / 2 + 5 + 3.4 * unit
    shapes = []
    for index, (color, drawing) in enumerate(zip_longest(COLORS, drawings)):
        across, bob = index - (len(COLORS) - 1) / 2, (1, -1)[index % 2]
        face = _face(color, drawing, unit, size)
        shapes.append(moved(face, across * _FACE_PITCH * unit, waterline + 2.6 * unit, 5 * bob))
    surf = wave(11.4 * _FACE_PITCH / 2 * unit, 12, 1.8 * unit, 1.6)
    shapes.append(moved(surf, y=waterline))
    for turn, reach, big in ((10, 7.5, 0.9), (45, 9, 1.2), (80, 7.5, 0.9)):
        drop = moved(_drop(0, reach * unit, 0, big * unit), turn=-turn)
        shapes.append(moved(drop, length / 2 - 18 * unit, width / 2 - 18 * unit))
    return outlines.merged(shapes)
