"""Text as printable outlines, fitted to its room."""

import io
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
import shapely
from fontTools.ttLib import TTFont

from parts.lettering import thickening
from parts.lettering.font_choice import typeface_for
from parts.lettering.glyph_outlines import ContourPen, filled
from parts.lettering.typeface import Glyph, Typeface
from parts.settings.kinds import SettingError
from parts.settings.mentions import Flag, Key
from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes import outlines
from parts.shapes.limits import BRIDGE
from parts.shapes.outlines import Shape
from rules_engine.art.fonts import DISPLAY_FACES, visible
from rules_engine.base.names import quoted
from rules_engine.errors import Message

BUNDLED_FONT = DISPLAY_FACES[0].path
#: Invisible, but they say how letters join and which way they run.
_STEERING = "\u200c\u200d\u200e\u200f\u061c\u180b\u180c\u180d\u180e\u180f"
#: These are in ems. Letters that grew by more on each side would run into each other.
_MOST_GROWTH = 0.05
_LINE_PITCH = 0.935
_LINE_GAP = 0.08
_EMBLEM_SPAN, _EMBLEM_STROKE = 0.85, 0.13
#: Millimetres.
_WIDEST_ROOF = 0.9 * BRIDGE
_GROWTH_STEPS = 12


def _bounds(glyphs: list[Glyph]) -> tuple[float, float, float, float]:
    each = np.array([np.add(g.outline.bounds, (g.x, g.y, g.x, g.y)) for g in glyphs])
    return each[:, 0].min(), each[:, 1].min(), each[:, 2].max(), each[:, 3].max()


def _moved(glyphs: list[Glyph], x: float, y: float) -> list[Glyph]:
    return [replace(glyph, x=glyph.x + x, y=glyph.y + y) for glyph in glyphs]


def _centred(shape: Shape) -> Shape:
    left, bottom, right, top = shape.bounds
    return outlines.moved(shape, -(left + right) / 2, -(bottom + top) / 2)


@cache
def _label_font() -> tuple[Any, dict[int, str], int]:
    font = TTFont(io.BytesIO(BUNDLED_FONT.read_bytes()))
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm


@cache
def _label_letter(character: str) -> tuple[Shape, float]:
    """Its outline and its advance, in ems."""
    glyphs, names, em = _label_font()
    pen, glyph = ContourPen(glyphs), glyphs[names[ord(character)]]
    glyph.draw(pen)
    return outlines.scaled(filled(pen.rings()), 1 / em), glyph.width / em


def label(text: str, height: float) -> Shape:
    """A short text of our own, exactly this tall and centred on the origin.

    Released parts carry these. HarfBuzz would kern them, and change their corners by a hair.
    """
    letters, x = [], 0.0
    for outline, advance in map(_label_letter, text):
        letters.append(outlines.moved(outline, x))
        x += advance
    line = shapely.union_all(letters)
    line = _centred(outlines.moved(line, -(line.bounds[0] + line.bounds[2]) / 2))
    return outlines.tidy(outlines.scaled(line, height / (2 * line.bounds[3])))


def _block(lines: list[str], typeface: Typeface) -> list[Glyph]:
    """Centred lines, one under the other."""
    block: list[Glyph] = []
    for line in filter(None, map(typeface.line, lines)):
        left, _, right, top = _bounds(line)
        # Accents and tails push the lines apart rather than touch.
        drop = max(_LINE_PITCH, top - _bounds(block)[1] + _LINE_GAP) if block else 0
        block += _moved(line, -(left + right) / 2, -drop)
    return block


def _line_breaks(text: str, typeface: Typeface) -> list[list[str]]:
    """The text as typed and, if that is one line, broken at its most even space."""
    words = text.split(" ")
    if "\n" in text or len(words) == 1:
        return [text.split("\n")]
    lines = map(typeface.line, words)
    widths = [_bounds(line)[2] + 0.3 if line else 0 for line in lines]
    even = min(range(1, len(words)), key=lambda i: max(sum(widths[:i]), sum(widths[i:])))
    return [[text], [" ".join(words[:even]), " ".join(words[even:])]]


@dataclass(frozen=True)
class _Room:
    width: float
    height: float
    limits: PrintLimits
    face_down: bool

    def em(self, block: list[Glyph], growth: float = 0) -> float:
        """The largest at which the block fits, once it has grown."""
        left, bottom, right, top = _bounds(block)
        across, up = self.width - 2 * growth, self.height - 2 * growth
        return float(min(across / (right - left), up / (top - bottom)))

    def largest_em(self, block: list[Glyph]) -> float:
        """Face down, the roof of each stroke is a bridge."""
        if not self.face_down:
            return np.inf
        letters = {glyph.outline for glyph in block if not glyph.is_emblem}
        return _WIDEST_ROOF / max(map(thickening.width, letters), default=_EMBLEM_STROKE)

    def drawn(self, glyph: Glyph, em: float, growth: float) -> Shape | None:
        shape = outlines.scaled(glyph.outline, em)
        if not glyph.is_emblem:
            return thickening.thickened(shape, growth, self.limits)
        if self.face_down and _EMBLEM_SPAN * em > _WIDEST_ROOF:
            hollow = shape.difference(shape.buffer(-_EMBLEM_STROKE * em))
            return thickening.without_specks(hollow, self.limits)
        return shape.buffer(growth, quad_segs=4)

    def lettered(
        self, block: list[Glyph], em: float, growth: float, unbroken: bool
    ) -> Shape | Glyph:
        """The block in millimetres, or else the first of its glyphs that would not print."""
        shapes: dict[Shape, Shape] = {}
        for glyph in block:
            if glyph.outline not in shapes:
                shape = self.drawn(glyph, em, growth)
                if shape is None or not thickening.prints(shape, self.limits, unbroken=unbroken):
                    return glyph
                shapes[glyph.outline] = shape
        placed = [outlines.moved(shapes[g.outline], g.x * em, g.y * em) for g in block]
        whole = outlines.tidy(_centred(shapely.union_all(placed)))
        return thickening.without_specks(whole, self.limits)


def fitted(
    text: str,
    font: str | None,
    width: float,
    height: float,
    limits: PrintLimits = STANDARD,
    *,
    face_down: bool = True,
) -> Shape:
    """The user's text, centred and as large as fits, or an `InputError` if it would not print."""
    shown = "\n".join(" ".join(line.split()) for line in visible(text, _STEERING).split("\n"))
    if not visible(shown).strip():
        return shapely.MultiPolygon()
    typeface, room = typeface_for(shown, font), _Room(width, height, limits, face_down)
    blocks = [_block(lines, typeface) for lines in _line_breaks(shown.strip(), typeface)]
    if not all(blocks):
        return shapely.MultiPolygon()
    largest = room.largest_em(blocks[0])
    block = max(blocks, key=lambda each: min(largest, room.em(each)))

    most = min(limits.stroke / 2, _MOST_GROWTH * room.em(block))
    # As little growth as will do. A hairline that may break is better than a refusal.
    for unbroken in (True, False):
        for growth in np.unique(np.linspace(0, most, _GROWTH_STEPS + 1)):
            result = room.lettered(block, min(largest, room.em(block, growth)), growth, unbroken)
            if not isinstance(result, Glyph):
                return result
    message = Message(
        "{name} {value} would shrink until {character!r} is too fine to print "
        "(strokes need {limits.stroke:g} mm, and the holes in letters {limits.line:g} mm); "
        "shorten {text} or give a plainer {font}",
        name=Key("lid_text"),
        value=quoted(text),
        character=result.character,
        limits=limits,
        text=Flag("lid_text"),
        font=Flag("lid_font"),
    )
    raise SettingError("lid_text", message, value=text)
