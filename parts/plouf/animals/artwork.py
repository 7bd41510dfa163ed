"""The picture on the lid."""

from functools import lru_cache

import shapely

from parts.lettering import typesetting
from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.fits import PLANK_RIM_WIDTH
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.shapes import outlines
from parts.shapes.outlines import Shape, disc, moved, scaled, wave
from rules_engine.base.palette import COLORS

#: Each face's share of the row, for faces 16 wide.
_FACE_PITCH = 18.4


def _drop(x: float, y: float, turn: float, size: float) -> Shape:
    drop = shapely.union_all([disc(1.5), disc(0.4, 0, -3.6)]).convex_hull
    return moved(scaled(drop, size), x, y, turn)


@lru_cache(maxsize=4)
def _scenery(size: PoolSize) -> Shape:
    """The six animals bob in the waves, and drops fly in the corners above them."""
    length, width, _ = size.pool
    unit = min((length - 12) / len(COLORS) / _FACE_PITCH, size.scale * 1.1)
    waterline = -width / 2 + 5 + 3.4 * unit
    shapes = []
    for index, color in enumerate(COLORS):
        across, bob = index - (len(COLORS) - 1) / 2, (1, -1)[index % 2]
        face = scaled(animal_of(color).lid_face(), unit)
        shapes.append(moved(face, across * _FACE_PITCH * unit, waterline + 2.6 * unit, 5 * bob))
    surf = wave(11.4 * _FACE_PITCH / 2 * unit, 12, 1.8 * unit, 1.6)
    shapes.append(moved(surf, y=waterline))
    for side in (-1, 1):
        for turn, reach, big in ((10, 7.5, 0.9), (45, 9, 1.2), (80, 7.5, 0.9)):
            drop = moved(_drop(0, reach * unit, 0, big * unit), turn=-side * turn)
            shapes.append(moved(drop, side * (length / 2 - 17 * unit), width / 2 - 17 * unit))
    return outlines.merged(shapes)


def lid_picture(size: PoolSize, text: str, font: str | None) -> Shape:
    """The lettering is centred, unless it must move right to clear the plank's cut-out."""
    length, width, _ = size.pool
    room = length - 2 * (size.plank_length + 6)
    low, high = -width / 2 + 7 + 22 * size.scale, width / 2 - size.ladder_reach - 6
    words = typesetting.fitted(text, font, room, high - low, size.limits, face_down=False)
    left = -length / 2 + size.plank_cut_out[0] + PLANK_RIM_WIDTH + 1.2
    shift = 0 if words.is_empty else max(0, left - words.bounds[0])
    return shapely.union_all([moved(words, shift, (low + high) / 2), _scenery(size)]).normalize()
