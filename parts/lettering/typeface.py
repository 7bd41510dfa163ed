"""A font's glyphs as outlines, placed by HarfBuzz. Lengths are in ems."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import shapely
import uharfbuzz as hb

from parts.lettering.font_files import font_error
from parts.lettering.glyph_outlines import ContourPen, fill_contours
from parts.lettering.text_runs import Run, runs
from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.errors import InputError

#: What keyboards offer for each of our emblems, besides its own symbol.
_EMBLEM_ALIASES = {
    "heart": "❤♡🧡💛💚💙💜🖤🤍🤎🩷💖💗",
    "triangle": "△🔺",
    "star": "☆⭐🌟",
    "clover": "♧☘🍀",
    "moon": "☽🌙",
    "diamond": "♢◆◇🔶🔷",
}
EMBLEMS = {
    character: color
    for color in COLORS
    for character in PALETTE[color].symbol + _EMBLEM_ALIASES[PALETTE[color].emblem]
}
_EMBLEM_HEIGHT, _EMBLEM_MARGIN = 0.7, 0.06
_SPACE = 0.25
#: Limits on the points of a glyph and of a line, and on a glyph's outline over its diagonal.
_MOST_POINTS, _MOST_POINTS_A_LINE, _MOST_WINDING = 20_000, 150_000, 60


@dataclass(frozen=True)
class Glyph:
    #: The first of the characters that it stands for.
    character: str
    outline: Shape
    x: float
    y: float
    is_emblem: bool = False


def _is_too_intricate(rings: list[shapely.LineString]) -> bool:
    whole = shapely.MultiLineString(rings)
    diagonal = 2 * shapely.minimum_bounding_radius(whole)
    points = shapely.get_num_coordinates(whole)
    return bool(points > _MOST_POINTS or whole.length > _MOST_WINDING * diagonal)


@cache
def _emblem(color: str) -> Shape:
    """As tall as a capital, on the baseline, with its left edge at x = 0."""
    shape = outlines.emblem(color, 20, corner=2)
    left, bottom, _, top = shape.bounds
    return outlines.scaled(outlines.moved(shape, -left, -bottom), _EMBLEM_HEIGHT / (top - bottom))


class Typeface:
    def __init__(self, name: str, face: hb.Face, weight: int, *, is_bundled: bool = False) -> None:
        """`weight` applies to a variable font. With `is_bundled`, our emblems replace its own."""
        self.name, self.face = name, face
        self._is_bundled = is_bundled
        self._font = hb.Font(face)
        self._font.set_variations({"wght": weight})
        self._outlines: dict[int, Shape] = {}

    def _too_intricate(self) -> InputError:
        return font_error(self.name, "{name} {font} is too intricate to print; give a plainer font")

    def _outline(self, glyph: int) -> Shape:
        if glyph not in self._outlines:
            pen = ContourPen()
            self._font.draw_glyph_with_pen(glyph, pen)
            rings = pen.rings()
            if _is_too_intricate(rings):
                raise self._too_intricate()
            self._outlines[glyph] = outlines.scaled(fill_contours(rings), 1 / self.face.upem)
        return self._outlines[glyph]

    def _shape_run(self, line: str, run: Run) -> Iterator[tuple[hb.GlyphInfo, hb.GlyphPosition]]:
        buffer = hb.Buffer()
        buffer.add_codepoints(list(map(ord, line)), run.start, run.length)
        buffer.direction = "rtl" if run.right_to_left else "ltr"
        buffer.script = run.script or "Zyyy"
        # Undetermined, or the computer's own language would choose the letters' forms.
        buffer.language = "und"
        buffer.cluster_level = hb.BufferClusterLevel.CHARACTERS
        buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
        hb.shape(self._font, buffer)
        return zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True)

    def has(self, character: str) -> bool:
        """Return whether the font draws the character, as one glyph or as a letter and accent."""
        glyphs = [info.codepoint for info, _ in self._shape_run(character, *runs(character))]
        # Some marks only change their neighbours, and have no outline.
        is_mark = unicodedata.category(character).startswith("M")
        return all(glyphs) and (is_mark or any(self._outline(each).area for each in glyphs))

    def _uses_own_emblem(self, character: str) -> bool:
        return character in EMBLEMS and (self._is_bundled or not self.has(character))

    def line(self, text: str) -> list[Glyph]:
        """Return the visible glyphs of a line, placed from x = 0 along the baseline.

        Raises `InputError` if the font's outlines are too intricate to print.
        """
        glyphs, x, points, em = [], 0.0, 0, self.face.upem
        for info, place in (pair for run in runs(text) for pair in self._shape_run(text, run)):
            character = text[info.cluster]
            if self._uses_own_emblem(character):
                emblem = _emblem(EMBLEMS[character])
                glyphs.append(Glyph(character, emblem, x + _EMBLEM_MARGIN, 0, is_emblem=True))
                x += emblem.bounds[2] + 2 * _EMBLEM_MARGIN
            elif not info.codepoint:
                x += _SPACE
            else:
                outline = self._outline(info.codepoint)
                if not outline.is_empty:
                    shift = (x + place.x_offset / em, place.y_offset / em)
                    glyphs.append(Glyph(character, outline, *shift))
                x += place.x_advance / em
                points += shapely.get_num_coordinates(outline)
                if points > _MOST_POINTS_A_LINE:
                    raise self._too_intricate()
        return glyphs
