"""Making a letter's strokes as wide as a nozzle needs, with its counters still open."""

import shapely

from parts.settings.print_limits import PrintLimits
from parts.shapes import outlines
from parts.shapes.outlines import Shape

#: The fraction of a letter, such as the tips of serifs, that may be thinner than a stroke.
_MAX_THIN_FRACTION = 0.08
#: Millimetres. Finer than `outlines.tidy`, which the whole text goes through afterwards.
_SIMPLIFY_TOLERANCE = 0.005


def inscribed_diameter(shape: Shape) -> float:
    """Return the diameter of the largest circle that fits inside."""
    return 2 * float(shapely.maximum_inscribed_circle(shape, shape.length / 2000).length)


def _counters(shape: Shape) -> list[shapely.Polygon]:
    return [shapely.Polygon(ring) for piece in outlines.polygons(shape) for ring in piece.interiors]


def fill_tiny_holes(shape: Shape, limits: PrintLimits) -> Shape:
    """Return the shape without holes too small to print, which touching strokes can enclose."""
    tiny = [
        counter for counter in _counters(shape) if inscribed_diameter(counter) < 0.8 * limits.line
    ]
    return shapely.union_all([shape, *tiny]) if tiny else shape


def thicken(letter: Shape, growth: float, limits: PrintLimits) -> Shape | None:
    """Return the letter offset by `growth`, or by less into a small counter.

    Returns None if a counter is too small to print already.
    """
    grown = letter.buffer(growth, quad_segs=4).simplify(_SIMPLIFY_TOLERANCE) if growth else letter
    for counter in _counters(letter):
        spare = (inscribed_diameter(counter) - limits.line) / 2
        if spare < 0:
            return None
        if spare < growth:
            grown = grown.difference(counter.difference(letter).buffer(-spare))
    return grown


def is_printable(letter: Shape, limits: PrintLimits, *, keep_hairlines: bool) -> bool:
    """Return whether nearly all of the letter is at least a stroke wide.

    With `keep_hairlines`, every line that connects two parts of it must be that wide too.
    """
    core = letter.buffer(-limits.stroke / 2)
    kept, pieces = core.buffer(limits.stroke / 2), outlines.polygons(letter)
    if keep_hairlines and (
        len(outlines.polygons(kept)) > len(pieces)
        or len(_counters(kept)) < len(_counters(fill_tiny_holes(letter, limits)))
    ):
        return False
    return kept.area >= (1 - _MAX_THIN_FRACTION) * letter.area and all(map(kept.intersects, pieces))
