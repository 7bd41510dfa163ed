"""The usual sign for a toy that is not for children under three."""

from parts.shapes.outlines import Shape, arc, disc, merged, moved, scaled, stroke

#: These are for a radius of 10. At 9, every line and gap is still 0.7 wide.
_RADIUS, _LINE = 10, 0.8


def _ages() -> Shape:
    """`0-3`, in lines, since the font's holes would close at this size."""
    zero = stroke([(0, -0.9), (0, 0.9)], 2.8) - stroke([(0, -0.9), (0, 0.9)], 2.8 - 2 * _LINE)
    three = moved(arc(0.95, -90, 150, _LINE), y=0.95) | moved(arc(0.95, -150, 90, _LINE), y=-0.95)
    return moved(zero, -3) | stroke([(-0.45, 0), (0.45, 0)], _LINE) | moved(three, 2.3)


def _baby() -> Shape:
    eyes = disc(0.55, -1.15, 0.8) | disc(0.55, 1.15, 0.8)
    frown = moved(arc(1.6, 50, 130, _LINE), y=-2.5)
    curl = stroke([(0, 2.8), (0.1, 3.5), (0.7, 3.8)], _LINE)
    return (disc(3.1) | curl) - eyes - frown


def age_warning(radius: float) -> Shape:
    """A barred circle round `0-3` and a baby's face, centred on the origin."""
    ring = disc(_RADIUS) - disc(_RADIUS - 1.1)
    signs = moved(_ages(), -2.1, 4.2) | moved(_baby(), 2.4, -4.4)
    bar = moved(stroke([(-9.2, 0), (9.2, 0)], 1.1), turn=28)
    return scaled(merged([ring, signs, bar]), radius / _RADIUS)
