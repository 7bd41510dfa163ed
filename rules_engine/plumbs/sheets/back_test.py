"""The sheet that finds `--back-offset`, when it is held to the light.

For each value, the front has a gap between two strokes. Behind it is a stroke that was moved by
that value, so the one that fills its gap has undone the printer's error.
"""

from rules_engine.art.shades import INK
from rules_engine.art.svg import NONE, box
from rules_engine.sheets.content import Span
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.options import LARGEST_BACK_OFFSET
from rules_engine.sheets.paper import Area, Label, Page

_VALUES = [half / 2 for half in range(-2 * LARGEST_BACK_OFFSET, 2 * LARGEST_BACK_OFFSET + 1)]
#: Whole and half values have a row each, in which no stroke can stray to its neighbour's gap.
_PITCH, _ROW_PITCH = 16.0, 35.0
_STROKE, _GAP, _THICKNESS = 5.0, 12.0, 0.5
_WIDTH = 180


def _stroke(page: Page, x: float, y: float, length: float, upright: bool) -> None:
    """Centred on the point."""
    width, height = (_THICKNESS, length) if upright else (length, _THICKNESS)
    page.draw((x - width / 2, y - height / 2, width, height), box(0, 0, width, height, INK, NONE))


def _around(x: float, y: float, width: float, height: float) -> Area:
    return x - width / 2, y - height / 2, width, height


def lay_out(locale: Locale) -> list[Page]:
    """The front and the back. No offset moves them, so they show the whole of it."""
    texts, front, back = locale.texts, Page(), Page()
    paper_width, middle = locale.paper[0], locale.paper[0] / 2
    left, top = middle - _WIDTH / 2, locale.paper[1] / 2 - 128
    reach = (_GAP + _STROKE) / 2
    for value in _VALUES:
        number, row = (Span(f"{value:g}"),), 0 if value.is_integer() else 1
        x, y = middle + value * _PITCH, top + 38 + row * _ROW_PITCH
        front.write(Label(_around(x, y - reach - 6, 14, 5), number, 12, INK, "center", True))
        for side in (-1, 1):
            _stroke(front, x, y + side * reach, _STROKE, upright=True)
        _stroke(back, paper_width - x + value, y, _GAP, upright=True)

        x, y = left + 28 + row * (_ROW_PITCH + 5), top + 174 + value * _PITCH
        front.write(Label(_around(x - reach - 10, y, 12, 5), number, 12, INK, "right", True))
        for side in (-1, 1):
            _stroke(front, x + side * reach, y, _STROKE, upright=False)
        _stroke(back, paper_width - x, y + value, _GAP, upright=False)

    title = texts.rich("plumbs.back_test.title")
    front.write(Label((left, top, _WIDTH, 10), title, 20, display=True))
    for name, y in (("X", top + 11), ("Y", top + 85)):
        front.write(Label((left, y, 10, 8), (Span(name),), 18, display=True))
    steps = texts.each("plumbs.back_test", "print", "look", "read", "type")
    for index, step in enumerate(steps):
        area = (middle + 5, top + 100 + 34 * index, _WIDTH / 2 - 5, 30)
        front.write(Label(area, (Span(f"{index + 1}. ", "bold"), *step), 12))
    return [front, back]
