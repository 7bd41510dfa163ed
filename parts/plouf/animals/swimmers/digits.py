"""The number that is engraved under a swimmer."""

import shapely

from parts.lettering import typesetting
from parts.plouf.animal_size import AnimalSize
from parts.shapes.outlines import Shape, scaled, tidy

#: The middles of the gaps that the font nearly closes, for a digit of height 1.
_GAPS = {
    3: (
        ((-0.24, 0.064), (-0.117, 0.149), (-0.04, 0.195), (0.027, 0.213)),
        ((-0.21, -0.03), (-0.112, -0.096), (-0.04, -0.15), (0.027, -0.176)),
    )
}
#: Two lines, and a margin for rounding.
_GAP_LINES = 2.2


def digit(size: AnimalSize, number: int) -> Shape:
    """Its gaps are at least two lines wide, so that they print and it cannot pass for an 8."""
    height, line = size.digit_height, size.limits.line
    outline = typesetting.label(str(number), height)
    if number not in _GAPS:
        return outline
    gaps = scaled(shapely.MultiLineString(_GAPS[number]), height).buffer(_GAP_LINES * line / 2)
    return tidy((outline - gaps).buffer(-line * 0.6).buffer(line * 0.6))
