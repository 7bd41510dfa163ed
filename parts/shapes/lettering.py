"""Text as printable outlines, taken straight from a font file."""

import io
import logging
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import Any

import font_fredoka_one
import numpy as np
import shapely
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from parts.settings.kinds import SettingError
from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes import outlines
from parts.shapes.limits import BRIDGE
from parts.shapes.outlines import Shape
from rules_engine.base.files import read_bytes
from rules_engine.base.names import quoted
from rules_engine.base.palette import Point
from rules_engine.errors import InputError

BUNDLED_FONT = Path(font_fredoka_one.__file__).parent / "files" / "FredokaOne-Regular.ttf"
LARGEST_FONT = 50_000_000
_LINE_PITCH = 1.1
_BOLD = 700
#: The share of a letter, such as the tips of serifs, that may be finer than a stroke.
_FINE_SHARE = 0.08

# fontTools logs harmless oddities of users' fonts to the terminal.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)


class _ContourPen(BasePen):  # type: ignore[misc]
    """Collects a glyph's contours as polylines."""

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.contours: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.contours.append([point])

    def _lineTo(self, point: Point) -> None:
        self.contours[-1].append(point)

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        t = np.linspace(0, 1, 11)[1:, None]
        weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        curve = weights @ np.array([self.contours[-1][-1], first, second, end])
        self.contours[-1].extend(map(tuple, curve))


def _filled(contours: list[list[Point]]) -> Shape:
    """The area with a non-zero winding number, which is how fonts fill overlapping contours."""
    rings = [np.array([*points, points[0]], float) for points in contours if len(points) > 2]

    def winding(point: shapely.Point) -> int:
        turns = (np.unwrap(np.arctan2(r[:, 1] - point.y, r[:, 0] - point.x)) for r in rings)
        return round(float(sum(angles[-1] - angles[0] for angles in turns)) / (2 * np.pi))

    edges = shapely.union_all([shapely.LineString(ring) for ring in rings])
    cells = shapely.get_parts(shapely.polygonize([edges]))
    return shapely.union_all([cell for cell in cells if winding(cell.representative_point())])


class Font:
    """Outlines in units of one em."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._letters: dict[str, tuple[Shape, float]] = {}
        data = read_bytes(path, LARGEST_FONT)
        try:
            font = TTFont(io.BytesIO(data), fontNumber=0)
            axes = font["fvar"].axes if "fvar" in font else []
            # A variable font's default weight is often too thin to engrave.
            bold = {a.axisTag: min(_BOLD, a.maxValue) for a in axes if a.axisTag == "wght"}
            self._glyphs = font.getGlyphSet(location=bold or None)
            self._names = font.getBestCmap() or {}
            self._em = font["head"].unitsPerEm
        except Exception as error:  # fontTools raises all sorts on a damaged file.
            raise self._unreadable() from error

    def _unreadable(self) -> InputError:
        return InputError(f"lid-font {self._path} is not a whole TrueType or OpenType font")

    def letter(self, character: str) -> tuple[Shape, float]:
        """Its outline, which is empty if the font lacks it, and its advance."""
        if character not in self._letters:
            pen, advance = _ContourPen(self._glyphs), self._em / 4
            if ord(character) in self._names:
                try:
                    glyph = self._glyphs[self._names[ord(character)]]
                    glyph.draw(pen)
                    advance = glyph.width
                except Exception as error:
                    raise self._unreadable() from error
            outline = outlines.scaled(_filled(pen.contours), 1 / self._em)
            self._letters[character] = outline, advance / self._em
        return self._letters[character]

    def line(self, text: str) -> Shape:
        """One line on the baseline y = 0, centred on x = 0."""
        letters, x = [], 0.0
        for outline, advance in map(self.letter, text):
            letters.append(outlines.moved(outline, x))
            x += advance
        line = shapely.union_all(letters)
        return outlines.moved(line, -(line.bounds[0] + line.bounds[2]) / 2)


@lru_cache(maxsize=1)
def bundled_font() -> Font:
    return Font(BUNDLED_FONT)


def _centred(shape: Shape) -> Shape:
    left, bottom, right, top = shape.bounds
    return outlines.moved(shape, -(left + right) / 2, -(bottom + top) / 2)


def label(text: str, height: float) -> Shape:
    """A short text of our own, exactly this tall and centred on the origin."""
    line = _centred(bundled_font().line(text))
    return outlines.tidy(outlines.scaled(line, height / (2 * line.bounds[3])))


def _refuse_unknown(characters: list[str], font: Font) -> None:
    def named(character: str) -> str:
        return f"{character!r} (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"

    if missing := [c for c in characters if font.letter(c)[0].is_empty]:
        raise SettingError(
            "lid_text",
            f"the lid's font has no {', '.join(map(named, missing))}; change --lid-text, "
            "or give a font that has with --lid-font FILE",
        )
    if backward := [c for c in characters if unicodedata.bidirectional(c) in ("R", "AL")]:
        raise SettingError(
            "lid_text",
            f"the lid cannot set right-to-left writing such as {named(backward[0])}; "
            "change --lid-text",
        )


def _block(lines: list[str], font: Font) -> Shape:
    block = font.line(lines[0])
    for text in lines[1:]:
        line = font.line(text)
        # Accents and tails push the lines apart rather than touch.
        drop = max(_LINE_PITCH * 0.85, line.bounds[3] - block.bounds[1] + 0.08)
        block = block.union(outlines.moved(line, y=-drop))
    return _centred(block)


def _line_breaks(text: str, font: Font) -> list[list[str]]:
    """The text as typed and, if that is one line, broken at its most even space."""
    halves = [[text[:i], text[i + 1 :]] for i, character in enumerate(text) if character == " "]
    if "\n" in text or not halves:
        return [text.split("\n")]
    return [[text], min(halves, key=lambda h: max(sum(font.letter(c)[1] for c in s) for s in h))]


def _width(shape: Shape) -> float:
    """The diameter of the largest circle that fits inside."""
    return 2 * float(shapely.maximum_inscribed_circle(shape, 0.002).length)


def _prints(letter: Shape, em: float, limits: PrintLimits) -> bool:
    kept = letter.buffer(-limits.stroke / 2 / em).buffer(limits.stroke / 2 / em)
    pieces = outlines.polygons(letter)
    counters = [shapely.Polygon(ring) for piece in pieces for ring in piece.interiors]
    return (
        kept.area >= (1 - _FINE_SHARE) * letter.area
        and all(piece.intersects(kept) for piece in pieces)
        and all(_width(counter) * em >= limits.line for counter in counters)
    )


def fitted(
    text: str, font_file: str | None, width: float, height: float, limits: PrintLimits = STANDARD
) -> Shape:
    """The user's text, centred and as large as fits, or an `InputError` if it would not print."""
    if not text:
        return shapely.MultiPolygon()
    font = Font(Path(font_file)) if font_file else bundled_font()
    characters = list(dict.fromkeys("".join(text.split())))
    _refuse_unknown(characters, font)
    # The lid prints face down, so the roof of each stroke is a bridge.
    largest = 0.9 * BRIDGE / max(_width(font.letter(c)[0]) for c in characters)

    def em_of(block: Shape) -> float:
        return float(min(largest, width / 2 / block.bounds[2], height / 2 / block.bounds[3]))

    block = max((_block(lines, font) for lines in _line_breaks(text, font)), key=em_of)
    em = em_of(block)
    if too_fine := [c for c in characters if not _prints(font.letter(c)[0], em, limits)]:
        raise SettingError(
            "lid_text",
            f"lid-text {quoted(text)} would shrink until {too_fine[0]!r} is too fine to print "
            f"(strokes need {limits.stroke:g} mm); shorten --lid-text or give a bolder --lid-font",
        )
    return outlines.tidy(outlines.scaled(block, em))
