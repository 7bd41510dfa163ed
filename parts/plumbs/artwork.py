"""The picture on the card box's lid."""

import shapely

from parts.shapes import lettering, outlines
from parts.shapes.outlines import Shape, disc, moved, rectangle, stroke

_PIPE = 3.4


def _joint(x: float, y: float, turn: float) -> tuple[Shape, Shape]:
    """Two flanges, and the seam between them."""
    return moved(rectangle(4.4, _PIPE + 2.4, 0.5), x, y, turn), moved(rectangle(1, 8), x, y, turn)


def _valve(x: float, y: float) -> Shape:
    windows = disc(3.4).difference(rectangle(1.2, 9)).difference(rectangle(9, 1.2))
    return moved(disc(4.8).difference(windows), x, y, 45)


def lid_picture(text: str, font: str | None) -> Shape:
    """A loop of pipe round the lettering, with a valve, a dripping tap, and a grip for a thumb."""
    loop = moved(rectangle(57, 44, 8), y=4.5).exterior.buffer(_PIPE / 2)
    spout = stroke([(-17, -17.5), (-17, -23)], _PIPE).union(moved(rectangle(5.8, 2, 0.5), -17, -24))
    drop = shapely.union_all([disc(1.9, -17, -31), disc(0.4, -17, -27)]).convex_hull
    joints = [_joint(x, 26.5, 0) for x in (-15, 15)] + [_joint(x, -17.5, 0) for x in (-6, 15)]
    joints += [_joint(x, y, 90) for x in (-28.5, 28.5) for y in (-6, 15)]
    pipes = shapely.union_all([loop, spout, drop, *(flanges for flanges, _ in joints)])
    seams = shapely.union_all([disc(5.8, 0, 26.5), *(seam for _, seam in joints)])
    grip = [stroke([(-6, y + 1.5), (0, y - 1), (6, y + 1.5)], 1.3) for y in (-25.5, -29, -32.5)]
    words = moved(lettering.fitted(text, font, 47, 27), y=3)
    return outlines.merged([pipes.difference(seams), _valve(0, 26.5), *grip, words])
