"""The fit test's steps, drawn for the print guide from its outlines. No mesh is needed."""

import shapely

from parts.plouf.animals.fit_test import layout
from parts.plouf.animals.fit_test.layout import CLEARANCES, GAUGE_DEPTH, GAUGE_WIDTH, slot_x
from parts.shapes.outlines import Shape
from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE, YES, lighter
from rules_engine.art.svg import NONE, at, box, circle, lettering, picture, polygon
from rules_engine.art.symbols import arrow, cross, tick

#: The clearance that the last picture reads.
EXAMPLE = 0.3
_GAUGE_SHADE = lighter(INK, 0.88)
#: Where the key's tip is, down from the gauge's middle: in a slot, jammed in its mouth, outside.
_HOME, _JAMMED, _OUTSIDE = (GAUGE_DEPTH / 2 - by for by in (layout.SLOT_DEPTH, 3, -2))


def _drawn(outline: Shape, shade: str) -> str:
    return polygon(((x, -y) for x, y in shapely.get_coordinates(outline)), shade)


def _gauge() -> str:
    labels = (lettering(f"{each:g}", slot_x(each), -layout.LABEL_Y, 7) for each in CLEARANCES)
    return _drawn(layout.gauge_outline(), _GAUGE_SHADE) + "".join(labels)


def _key(clearance: float, tip: float) -> str:
    hole = circle(0, -layout.HANDLE_Y, layout.HOLE_RADIUS, WHITE)
    middle = tip + layout.KEY_LENGTH / 2
    return at(slot_x(clearance), middle, _drawn(layout.key_outline(), GOLD), hole)


def _picture(*shapes: str) -> Picture:
    width, above = GAUGE_WIDTH + 6, GAUGE_DEPTH / 2 + 10
    height = above + _OUTSIDE + layout.KEY_LENGTH + 1
    return picture(width, height, _gauge(), *shapes, origin=(width / 2, above))


def _verdict(clearance: float) -> str:
    mark = tick if clearance >= EXAMPLE else cross
    return at(slot_x(clearance), -GAUGE_DEPTH / 2 - 5.4, mark(3.8))


def step_pictures() -> dict[str, Picture]:
    """By the name of each step's words."""
    widest, next_down = CLEARANCES[-1], CLEARANCES[-2]
    too_tight = CLEARANCES[CLEARANCES.index(EXAMPLE) - 1]
    beside = slot_x(widest) - 12
    ring = box(slot_x(EXAMPLE) - 7, -layout.LABEL_Y - 4.2, 14, 8.4, NONE, YES, 1.1, radius=4)
    return {
        "lay": _picture(_key(widest, _OUTSIDE), arrow((beside, 31), (beside, 17), 0, width=1.3)),
        "slide": _picture(
            _key(widest, _HOME),
            _verdict(widest),
            arrow((slot_x(next_down) + 4, 20), (slot_x(too_tight), 20), 0, width=1.3),
        ),
        "read": _picture(
            _key(EXAMPLE, _HOME), _key(too_tight, _JAMMED), ring, *map(_verdict, CLEARANCES)
        ),
    }
