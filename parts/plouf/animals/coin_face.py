"""The picture on a coin: its team's face on the water, in a ring.

The background is cut away, so the coin shows through, and one filament gives two colours.
"""

import shapely

from parts.plouf.animals.dimensions import pocket_radius
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.plouf.coins import CoinSize
from parts.settings.print_limits import STANDARD
from parts.shapes.outlines import Shape, disc, moved, polygons, scaled, stroke, tidy, wave

#: The ring's width, up to the pocket's wall; and the least gap between it and the face.
_RING, _GAP = 1.2, 0.6
#: The most that a face is enlarged, for each millimetre of the window's radius.
_LARGEST = 0.108
#: How deep the chin is in the water, by which the face holds to the ring.
_DRAUGHT = 0.3
_THINNEST_OPENING = 0.5
#: The width of what holds each separate piece of a drawing to the water.
_STEM = 1.6


def _opening(size: CoinSize, face: Shape, chin: float) -> Shape:
    """What the face, and the water round a chin at this height, leave of the picture."""
    level = chin + _DRAUGHT - 0.7
    radius, rounding = pocket_radius(size) - _RING, _THINNEST_OPENING / 2
    water = moved(wave(2 * radius, 3, 0.6, 1), y=level) | shapely.box(-99, -99, 99, level)
    return tidy((disc(radius) - face - water).buffer(-rounding).buffer(rounding))


def _for_the_nozzle(size: CoinSize, opening: Shape) -> Shape:
    """The faces are drawn for the standard nozzle. A wider one would close their mouths."""
    half = size.limits.stroke / 2
    if (more := half - STANDARD.stroke / 2) <= 0:
        return opening
    narrow = opening - opening.buffer(-half).buffer(half + 0.05)
    return tidy((opening | narrow.buffer(more)) & disc(pocket_radius(size) - _RING))


def _lines(size: CoinSize, drawing: Shape) -> Shape:
    from parts.plouf.drawings.lines import in_circle

    return in_circle(drawing, pocket_radius(size) - _RING - _GAP, size.limits)


def _animal(size: CoinSize, color: str) -> Shape:
    radius, face = pocket_radius(size) - _RING, animal_of(color).lid_face()
    middle = shapely.minimum_bounding_circle(face).centroid
    factor = min((radius - _GAP) / shapely.minimum_bounding_radius(face), _LARGEST * radius)
    return scaled(moved(face, -middle.x, -middle.y), factor)


def background(size: CoinSize, color: str, drawing: Shape | None = None) -> Shape:
    """All of the round picture that is not raised."""
    face = _animal(size, color) if drawing is None else _lines(size, drawing)
    opening = _opening(size, face, face.bounds[1])
    return _for_the_nozzle(size, opening) if drawing is None else opening


def windows(size: CoinSize, color: str, drawing: Shape | None = None) -> Shape:
    """What is cut right through an insert. A drawing's lines would fall apart without a backing."""
    if drawing is None:
        return background(size, color)
    from parts.plouf.drawings.lines import silhouette

    lines = _lines(size, drawing)
    backing = silhouette(lines, _GAP / 2)
    points = (piece.representative_point() for piece in polygons(backing))
    stems = (stroke([(it.x, it.y), (it.x, -99)], _STEM) for it in points)
    return _opening(size, shapely.union_all([backing, *stems]), lines.bounds[1])
