"""A few SVG shapes in the sheets' cartoon style. y points down, and angles turn clockwise.

Shapes are strings and use no ids, so any of them can be nested, or inlined in one web page.
"""

from collections.abc import Iterable
from html import escape

from rules_engine.art.fonts import DISPLAY
from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK, WHITE
from rules_engine.base.geometry import Point

NONE = "none"
#: The width of the outline that every object has.
OUTLINE = 0.6


def _written(value: str | float) -> str:
    return value if isinstance(value, str) else f"{round(value, 3) + 0.0:g}"


def _tag(name: str, body: str = "", **attributes: str | float) -> str:
    pairs = "".join(f' {k.replace("_", "-")}="{_written(v)}"' for k, v in attributes.items())
    return f"<{name}{pairs}>{body}</{name}>" if body else f"<{name}{pairs}/>"


def _shape(name: str, fill: str, stroke: str, pen: float, **attributes: str | float) -> str:
    if stroke != NONE:
        attributes |= {"stroke": stroke, "stroke_width": pen}
    return _tag(name, "", fill=fill, **attributes)


def trace(*commands: str | float) -> str:
    """Path data from letters and numbers: `trace("M", x, y, "h", 5)`."""
    return " ".join(map(_written, commands))


def path(data: str, fill: str, stroke: str = INK, pen: float = OUTLINE) -> str:
    return _shape("path", fill, stroke, pen, d=data)


def line(data: str, stroke: str = INK, pen: float = OUTLINE, dash: str = NONE) -> str:
    return _shape("path", NONE, stroke, pen, d=data, stroke_dasharray=dash)


def tube(data: str, fill: str, width: float, pen: float = OUTLINE) -> str:
    """A thick line with an outline."""
    return line(data, INK, width + 2 * pen) + line(data, fill, width)


def polygon(points: Iterable[Point], fill: str, stroke: str = INK, pen: float = OUTLINE) -> str:
    return path(trace("M", *(v for point in points for v in point), "Z"), fill, stroke, pen)


def circle(x: float, y: float, r: float, fill: str, stroke: str = INK, pen: float = OUTLINE) -> str:
    return _shape("circle", fill, stroke, pen, cx=x, cy=y, r=r)


def ellipse(
    x: float, y: float, rx: float, ry: float, fill: str, stroke: str = INK, pen: float = OUTLINE
) -> str:
    return _shape("ellipse", fill, stroke, pen, cx=x, cy=y, rx=rx, ry=ry)


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str,
    stroke: str = INK,
    pen: float = OUTLINE,
    *,
    radius: float = 0,
) -> str:
    return _shape("rect", fill, stroke, pen, x=x, y=y, width=width, height=height, rx=radius)


def lettering(text: str, x: float, y: float, size: float, fill: str = INK, halo: str = NONE) -> str:
    """Digits or a game's name, centred on (x, y). Other words are typeset, not drawn."""
    style: dict[str, str | float] = {"x": x, "y": y + 0.35 * size, "font_size": size}
    style |= {"font_family": DISPLAY, "text_anchor": "middle", "fill": fill}
    if halo != NONE:
        style |= {"stroke": halo, "stroke_width": size * 0.17, "paint_order": "stroke"}
    return _tag("text", escape(text), **style)


def logo(text: str, size: float) -> str:
    """A game's name in fat white letters with a shadow."""
    drop = size * 0.055
    return lettering(text, drop / 2, drop, size, INK, INK) + lettering(text, 0, 0, size, WHITE, INK)


def at(x: float, y: float, *shapes: str, scale: float = 1, turn: float = 0) -> str:
    """The shapes, scaled and turned about their origin, which is then moved to (x, y)."""
    transform = trace("translate(", x, y, ") rotate(", turn, ") scale(", scale, ")")
    return _tag("g", "".join(shapes), transform=transform)


def mirrored(*shapes: str) -> str:
    """The shapes together with their reflection in x = 0."""
    return "".join(shapes) + _tag("g", "".join(shapes), transform="scale(-1 1)")


def square_ended(*shapes: str) -> str:
    return _tag("g", "".join(shapes), stroke_linecap="butt")


def faded(opacity: float, *shapes: str) -> str:
    return _tag("g", "".join(shapes), opacity=opacity)


def wave(x: float, y: float, crests: int, length: float, height: float) -> str:
    """Path data for a wave that runs to the right from (x, y)."""
    rest = ("t", length / 2, 0) * (2 * crests - 1)
    return trace("M", x, y, "q", length / 4, -height, length / 2, 0, *rest)


def picture(width: float, height: float, *shapes: str, origin: Point = (0, 0)) -> Picture:
    """A finished drawing. The shapes' (0, 0) lies at `origin`, from the top left corner."""
    drawing = _tag(
        "svg",
        "".join(shapes),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=trace(-origin[0], -origin[1], width, height),
        stroke_linejoin="round",
        stroke_linecap="round",
    )
    return Picture(drawing.encode())
