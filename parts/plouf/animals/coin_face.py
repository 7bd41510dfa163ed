"""The picture on a coin: its animal's face on the water, in a ring.

The background is cut away, so the coin shows through, and one filament gives two colours.
"""

import shapely

from parts.plouf.animals.dimensions import pocket_radius
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.plouf.coins import CoinSize
from parts.shapes.outlines import Shape, disc, moved, scaled, tidy, wave

#: The ring's width, up to the pocket's wall; and the least gap between it and the face.
_RING, _GAP = 1.2, 0.6
#: The most that a face is enlarged, for each millimetre of the window's radius.
_LARGEST = 0.108
#: How deep the chin is in the water, by which the face holds to the ring.
_DRAUGHT = 0.3
_THINNEST_OPENING = 0.5


def windows(size: CoinSize, color: str) -> Shape:
    """All that is cut out of the round picture."""
    radius, face = pocket_radius(size) - _RING, animal_of(color).lid_face()
    middle = shapely.minimum_bounding_circle(face).centroid
    factor = min((radius - _GAP) / shapely.minimum_bounding_radius(face), _LARGEST * radius)
    face = scaled(moved(face, -middle.x, -middle.y), factor)
    level = face.bounds[1] + _DRAUGHT - 0.7
    water = moved(wave(2 * radius, 3, 0.6, 1), y=level) | shapely.box(-99, -99, 99, level)
    rounding = _THINNEST_OPENING / 2
    return tidy((disc(radius) - face - water).buffer(-rounding).buffer(rounding))
