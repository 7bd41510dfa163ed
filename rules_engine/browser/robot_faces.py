"""The robots' faces. The seat decides the head and the features, and the level the aerials."""

from rules_engine.art.shades import GOLD, INK, WHITE, darker
from rules_engine.art.svg import NONE, box, circle, ellipse, line, mirrored, path

_GLOW, _PEN = "#8ff0e4", 0.8

_SMILE = line("M-2.2 5.2Q0 7.2 2.2 5.2", _GLOW, 1)
_SCREEN = box(-8, -3.4, 16, 12, INK, NONE, radius=4.5)

#: For each seat: the metal, the outline of the head, and the features.
_ROBOTS = (
    (
        "#f6e7cf",
        "M-10.5 12V3a10.5 10 0 0 1 21 0v9Z",
        circle(0, 1, 4.8, WHITE, INK, _PEN)
        + circle(0, 1, 2.5, INK, NONE)
        + circle(0.9, 0.1, 0.8, WHITE, NONE)
        + line("M-4 7.8Q0 10.8 4 7.8", INK, 1.1),
    ),
    (
        "#e8eef4",
        "M-2.5-6.5h5a8 8 0 0 1 8 8V4a8 8 0 0 1-8 8h-5a8 8 0 0 1-8-8V1.5a8 8 0 0 1 8-8Z",
        _SCREEN + mirrored(line("M2 2.4Q4-1 6 2.4", _GLOW, 1.4)) + _SMILE,
    ),
    (
        "#e9b99a",
        "M-10-6.5h20V12h-20Z",
        mirrored(circle(4.5, -0.4, 3.4, WHITE, INK, _PEN), circle(4.2, -0.1, 1.5, INK, NONE))
        + box(-6, 5.4, 12, 4, WHITE, INK, _PEN, radius=1.4)
        + line("M-3 5.4v4M0 5.4v4M3 5.4v4", INK, 0.6),
    ),
    (
        "#bfe3df",
        "M-11.5-6.5h23L9 6 3 13h-6l-6-7Z",
        box(-8.4, -3.4, 16.8, 6, INK, NONE, radius=3)
        + mirrored(box(2, -1.6, 4, 2.4, GOLD, NONE, radius=1.2))
        + path("M-3.2 5.6h6.4Q2.8 9.8 0 9.8T-3.2 5.6Z", WHITE, INK, _PEN),
    ),
    (
        "#f3cfdc",
        "M-5.5-6.5h11L11.5 2.8 5.5 12.5h-11L-11.5 2.8Z",
        circle(-3.8, 0.6, 3.2, WHITE, INK, _PEN)
        + circle(-3.6, 0.8, 1.5, INK, NONE)
        + line("M2 1.4Q4-1.4 6.2 1.4M-4 6.4l2 2 2-2 2 2 2-2", INK, 1.1),
    ),
    (
        "#b9c0d4",
        "M-6.5-6.5h13L12 12h-24Z",
        mirrored(ellipse(3, -0.6, 1.5, 2.4, INK, NONE), circle(7, 7.4, 1.6, WHITE, NONE))
        + circle(0, 3.6, 1.5, GOLD, INK, 0.6)
        + line("M-3.6 7Q0 10.8 3.6 7", INK, 1.1),
    ),
)
SEATS = range(1, len(_ROBOTS) + 1)


def robot_face(seat: int, level: int) -> str:
    """Return SVG shapes around the origin. A harder robot is darker and has more aerials."""
    metal, head, features = _ROBOTS[seat - 1]
    metal = darker(metal, 0.12 * (level - 1))
    tips = (6.0 * (i - (level - 1) / 2) for i in range(level))
    aerials = (
        line(f"M{x * 0.6} -5 {x} -10", INK, 1) + circle(x, -11, 2, GOLD, INK, _PEN) for x in tips
    )
    ears = mirrored(box(7, -1, 5.8, 7, darker(metal, 0.25), INK, _PEN, radius=1.6))
    return "".join((*aerials, ears, path(head, metal, INK, _PEN), features))
