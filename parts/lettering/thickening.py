"""Making a letter's strokes as wide as a nozzle needs, with its counters still open."""

import shapely

from parts.settings.print_limits import PrintLimits
from parts.shapes import outlines
from parts.shapes.outlines import Shape

#: The share of a letter, such as the tips of serifs, that may be finer than a stroke.
_FINE_SHARE = 0.08
#: Millimetres. Sharper than `outlines.tidy`, which the whole text goes through afterwards.
_SMOOTHNESS = 0.005


def width(shape: Shape) -> float:
    """The diameter of the largest circle that fits inside."""
    return 2 * float(shapely.maximum_inscribed_circle(shape, shape.length / 2000).length)


def _counters(shape: Shape) -> list[shapely.Polygon]:
    return [shapely.Polygon(ring) for piece in outlines.polygons(shape) for ring in piece.interiors]


def without_specks(shape: Shape, limits: PrintLimits) -> Shape:
    """Strokes that touch can close in a speck, which would not print."""
    specks = [counter for counter in _counters(shape) if width(counter) < 0.8 * limits.line]
    return shapely.union_all([shape, *specks]) if specks else shape


def thickened(letter: Shape, growth: float, limits: PrintLimits) -> Shape | None:
    """Grown on every side, but less into a small counter. None if one is too small already."""
    grown = letter.buffer(growth, quad_segs=4).simplify(_SMOOTHNESS) if growth else letter
    for counter in _counters(letter):
        spare = (width(counter) - limits.line) / 2
        if spare < 0:
            return None
        if spare < growth:
            grown = grown.difference(counter.difference(letter).buffer(-spare))
    return grown


def prints(letter: Shape, limits: PrintLimits, *, unbroken: bool) -> bool:
    """Whether nearly all of it is a stroke wide; if `unbroken`, also every hairline that links."""
    core = letter.buffer(-limits.stroke / 2)
    kept, pieces = core.buffer(limits.stroke / 2), outlines.polygons(letter)
    if unbroken and (
        len(outlines.polygons(kept)) > len(pieces)
        or len(_counters(kept)) < len(_counters(without_specks(letter, limits)))
    ):
        return False
    return kept.area >= (1 - _FINE_SHARE) * letter.area and all(map(kept.intersects, pieces))
