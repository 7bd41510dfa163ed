"""A drawing of the frog at each level of `--details`, to choose by in the customiser."""

from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK, WHITE, darker, lighter
from rules_engine.art.svg import NONE, at, box, circle, ellipse, mirrored, path, picture
from rules_engine.art.symbols import emblem
from rules_engine.base.palette import Color
from rules_engine.plouf.art.scenery import SKY

_HEAD = (
    "M1.3-19.6C1.6-24.2 9-24 8.2-17.6Q9.8-16 9.8-13.8C9.8-9.8 5-7.8 0-7.8"
    "S-9.8-9.8-9.8-13.8Q-9.8-16-8.2-17.6C-9-24-1.6-24.2-1.3-19.6Q0-20.1 1.3-19.6Z"
)
_MOUTH = "M-5.4-14Q0-13 5.4-14C4-9.8-4-9.8-5.4-14Z"
_STRIPE = "M5-8.6Q8.2-7.8 8.6-2.2Q7.2-1.2 5.4-.8Q6.2-5 5-8.6Z"


def details_picture(color: Color, details: str) -> Picture:
    """Return the figure with only the colours that print; the rest is shading in its own."""
    skin, shadow = color.shade, darker(color.shade, 0.3)
    has_eyes, is_full = details != "none", details == "full"

    def eye(x: float) -> str:
        socket = ellipse(x, -19.1, 2.2, 2.4, INK if has_eyes else darker(skin, 0.6), NONE)
        return socket + circle(x - 0.9, -20.2, 0.9, WHITE if has_eyes else skin, NONE)

    return picture(
        52,
        26,
        box(-26, -24.6, 52, 26, SKY, NONE),
        ellipse(0, -4.6, 10.4, 4.9, skin, shadow),
        mirrored(path(_STRIPE, WHITE, NONE)) if is_full else "",
        path(_HEAD, skin, shadow),
        eye(-4.7) + eye(4.7),
        path(_MOUTH, INK if is_full else shadow, NONE),
        circle(0, -3.9, 3.6, WHITE if is_full else lighter(skin, 0.1), shadow, 0.4),
        at(0, -3.9, emblem(color, 2.6, skin if is_full else shadow)),
        origin=(26, 24.6),
    )
