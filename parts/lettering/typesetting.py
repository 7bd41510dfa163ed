"""Text as printable outlines, fitted to a rectangle."""

import io
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
import shapely
from fontTools.ttLib import TTFont

from parts.lettering import thickening
from parts.lettering.font_choice import typeface_for
from parts.lettering.glyph_outlines import ContourPen, fill_contours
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
_FORMAT_CONTROLS = "\u200c\u200d\u200e\u200f\u061c\u180b\u180c\u180d\u180e\u180f"
#: These are in ems. Letters that grew by more on each side would run into each other.
_MOST_GROWTH = 0.05
_LINE_PITCH = 0.935
_LINE_GAP = 0.08
_EMBLEM_SPAN, _EMBLEM_STROKE = 0.85, 0.13
#: Millimetres.
_MAX_BRIDGED_STROKE = 0.9 * BRIDGE
_GROWTH_STEPS = 12


def _bounds(glyphs: list[Glyph]) -> tuple[float, float, float, float]:
    each = np.array([np.add(g.outline.bounds, (g.x, g.y, g.x, g.y)) for g in glyphs])
    return each[:, 0].min(), each[:, 1].min(), each[:, 2].max(), each[:, 3].max()


def _moved(glyphs: list[Glyph], x: float, y: float) -> list[Glyph]:
    return [replace(glyph, x=glyph.x + x, y=glyph.y + y) for glyph in glyphs]


@cache
def _label_font() -> tuple[Any, dict[int, str], int]:
    font = TTFont(io.BytesIO(BUNDLED_FONT.read_bytes()))
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm


@cache
def _label_letter(character: str) -> tuple[Shape, float]:
    """Return a character's outline and its advance, in ems."""
    glyphs, names, em = _label_font()
    pen, glyph = ContourPen(glyphs), glyphs[names[ord(character)]]
    glyph.draw(pen)
    return outlines.scaled(fill_contours(pen.rings()), 1 / em), glyph.width / em


def label(text: str, height: float) -> Shape:
    """Return a short built-in text, exactly this tall and centred on the origin.

    It does not use HarfBuzz, which kerns, and starts some contours elsewhere. Either would change
    the labels on released parts.
    """
    letters, x = [], 0.0
    for outline, advance in map(_label_letter, text):
        letters.append(outlines.moved(outline, x))
        x += advance
    line = shapely.union_all(letters)
    line = outlines.centred(outlines.moved(line, -(line.bounds[0] + line.bounds[2]) / 2))
    return outlines.tidy(outlines.scaled(line, height / (2 * line.bounds[3])))


def _lay_out_lines(lines: list[str], typeface: Typeface) -> list[Glyph]:
    """Return the glyphs of centred lines, one under the other."""
    block: list[Glyph] = []
    for line in filter(None, map(typeface.line, lines)):
        left, _, right, top = _bounds(line)
        # Accents and descenders push the lines apart rather than touch.
        drop = max(_LINE_PITCH, top - _bounds(block)[1] + _LINE_GAP) if block else 0
        block += _moved(line, -(left + right) / 2, -drop)
    return block


def _line_breaks(text: str, typeface: Typeface) -> list[list[str]]:
    """Return the layouts to try: the text as typed, and one line split most evenly in two."""
    words = text.split(" ")
    if "\n" in text or len(words) == 1:
        return [text.split("\n")]
    lines = map(typeface.line, words)
    widths = [_bounds(line)[2] + 0.3 if line else 0 for line in lines]
    even = min(range(1, len(words)), key=lambda i: max(sum(widths[:i]), sum(widths[i:])))
    return [[text], [" ".join(words[:even]), " ".join(words[even:])]]


@dataclass(frozen=True)
class _TextBox:
    width: float
    height: float
    limits: PrintLimits
    face_down: bool

    def fitting_em(self, block: list[Glyph], growth: float = 0) -> float:
        """Return the largest font size at which the block fits, once thickened by `growth`."""
        left, bottom, right, top = _bounds(block)
        across, up = self.width - 2 * growth, self.height - 2 * growth
        return float(min(across / (right - left), up / (top - bottom)))

    def largest_em(self, block: list[Glyph]) -> float:
        """Return the font size above which a face-down stroke would be too wide to bridge."""
        if not self.face_down:
            return np.inf
        letters = {glyph.outline for glyph in block if not glyph.is_emblem}
        widest = max(map(thickening.inscribed_diameter, letters), default=_EMBLEM_STROKE)
        return _MAX_BRIDGED_STROKE / widest

    def render_glyph(self, glyph: Glyph, em: float, growth: float) -> Shape | None:
        shape = outlines.scaled(glyph.outline, em)
        if not glyph.is_emblem:
            return thickening.thicken(shape, growth, self.limits)
        if self.face_down and _EMBLEM_SPAN * em > _MAX_BRIDGED_STROKE:
            hollow = shape.difference(shape.buffer(-_EMBLEM_STROKE * em))
            return thickening.fill_tiny_holes(hollow, self.limits)
        return shape.buffer(growth, quad_segs=4)

    def render(
        self, block: list[Glyph], em: float, growth: float, keep_hairlines: bool
    ) -> Shape | Glyph:
        """Return the block's outline in millimetres, or the first glyph that would not print."""
        shapes: dict[Shape, Shape] = {}
        for glyph in block:
            if glyph.outline not in shapes:
                shape = self.render_glyph(glyph, em, growth)
                if shape is None or not thickening.is_printable(
                    shape, self.limits, keep_hairlines=keep_hairlines
                ):
                    return glyph
                shapes[glyph.outline] = shape
        placed = [outlines.moved(shapes[g.outline], g.x * em, g.y * em) for g in block]
        whole = outlines.tidy(outlines.centred(shapely.union_all(placed)))
        return thickening.fill_tiny_holes(whole, self.limits)


def fitted(
    text: str,
    font: str | None,
    width: float,
    height: float,
    limits: PrintLimits = STANDARD,
    *,
    face_down: bool = True,
) -> Shape:
    """Return the user's text as outlines, centred on the origin and as large as fits.

    Raises `InputError` if it would be too fine to print, or the font is unusable or lacks a
    character.
    """
    shown = "\n".join(
        " ".join(line.split()) for line in visible(text, _FORMAT_CONTROLS).split("\n")
    )
    if not visible(shown).strip():
        return shapely.MultiPolygon()
    typeface, box = typeface_for(shown, font), _TextBox(width, height, limits, face_down)
    blocks = [_lay_out_lines(lines, typeface) for lines in _line_breaks(shown.strip(), typeface)]
    if not all(blocks):
        return shapely.MultiPolygon()
    largest = box.largest_em(blocks[0])
    block = max(blocks, key=lambda each: min(largest, box.fitting_em(each)))

    most = min(limits.stroke / 2, _MOST_GROWTH * box.fitting_em(block))
    # As little growth as will do. A hairline that may break is better than an error.
    for keep_hairlines in (True, False):
        for growth in np.unique(np.linspace(0, most, _GROWTH_STEPS + 1)):
            em = min(largest, box.fitting_em(block, growth))
            result = box.render(block, em, growth, keep_hairlines)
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
