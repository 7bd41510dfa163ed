"""The picture on the card box's lid. It prints face down, in pieces short enough to bridge."""

import math
from contextlib import suppress
from dataclasses import dataclass

import shapely

from parts.lettering import stencil, typesetting
from parts.lettering.stencil import TIE
from parts.settings.kinds import SettingError
from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes import outlines
from parts.shapes.outlines import Shape, disc, moved, rectangle, stroke
from rules_engine.sheets.options import CardOptions

_PIPE = 3.2
_COLLAR = 1.8
#: Radii, small enough that an elbow and the valve's spokes need no tie.
_BEND = 4.6
_VALVE = 4.5
_JOINT = _COLLAR + 2 * TIE
#: From collar to collar. A longer pipe could not be bridged.
_LONGEST_PITCH = 12.0
#: The middle of the lettering, and how far it keeps from the middle line of the pipes.
_WORDS_Y, _WORDS_MARGIN = 3, 3.9
#: Ties would chop lettering into slices if its strokes were, on average, any wider.
_BOLDEST = 3.0
#: Whole letters read better, so lettering shrinks to this width, or by this scale, to spare ties.
_NARROWEST = 24
_SLIGHTLY = 0.8


@dataclass(frozen=True)
class _Loop:
    """The middle line of the loop of pipe, which keeps its distance from the lid's edges."""

    right: float
    top: float
    bottom: float

    @classmethod
    def of(cls, card_size: float) -> "_Loop":
        return cls(card_size / 2 - 3, card_size / 2 - 5, 14 - card_size / 2)

    @property
    def level_run(self) -> tuple[float, int]:
        """Its length and its pipes: an even number, so that the valve takes a collar's place."""
        length = 2 * (self.right - _BEND)
        return length, 2 * math.ceil((length - _JOINT) / _LONGEST_PITCH / 2)

    @property
    def upright_run(self) -> tuple[float, int]:
        length = (self.top - _BEND) - (self.bottom + _BEND)
        return length, math.ceil((length - _JOINT) / _LONGEST_PITCH)


def _collar() -> Shape:
    return rectangle(_COLLAR, _PIPE + 2.2, 0.5)


def _run(length: float, pipes: int) -> Shape:
    """Lengths of pipe along x, with a collar between them and at each end."""
    pitch = (length - _JOINT) / pipes
    collars = [moved(_collar(), (i - pipes / 2) * pitch) for i in range(pipes + 1)]
    pipe = rectangle(pitch - _JOINT, _PIPE)
    lengths = [moved(pipe, (i + 0.5 - pipes / 2) * pitch) for i in range(pipes)]
    return shapely.union_all(collars + lengths)


def _elbow() -> Shape:
    ring = disc(_BEND + _PIPE / 2).difference(disc(_BEND - _PIPE / 2))
    return ring.intersection(shapely.box(0, 0, 2 * _BEND, 2 * _BEND))


def _loop(loop: _Loop) -> Shape:
    x, top, bottom = loop.right - _BEND, loop.top - _BEND, loop.bottom + _BEND
    corners = [(x, top), (-x, top), (-x, bottom), (x, bottom)]
    elbows = [moved(_elbow(), *corner, turn=90 * i) for i, corner in enumerate(corners)]
    level, upright = _run(*loop.level_run), _run(*loop.upright_run)
    runs = [moved(level, y=y) for y in (loop.top, loop.bottom)]
    runs += [moved(upright, side * loop.right, (top + bottom) / 2, 90) for side in (-1, 1)]
    return shapely.union_all(elbows + runs)


def _valve() -> Shape:
    windows = disc(_VALVE - 1.3).difference(rectangle(1.2, 9)).difference(rectangle(9, 1.2))
    return moved(disc(_VALVE).difference(windows), turn=45)


def _dripping_tap() -> Shape:
    """Hanging from the middle of a length of pipe."""
    spout = shapely.box(-_PIPE / 2, -4.6, _PIPE / 2, 0)
    drop = shapely.union_all([disc(1.9, y=-13), disc(0.4, y=-9)]).convex_hull
    return shapely.union_all([spout, moved(_collar(), y=-4.6 - TIE - _COLLAR / 2, turn=90), drop])


def _pipes(card_size: float) -> Shape:
    """A loop of pipe, with a valve, a dripping tap, and a grip for a thumb."""
    loop = _Loop.of(card_size)
    pieces = outlines.polygons(_loop(loop).difference(disc(_VALVE + TIE, y=loop.top)))
    # The valve may leave a mere shaving of a short pipe.
    pipes = [piece for piece in pieces if not piece.buffer(-0.7).is_empty]
    length, count = loop.level_run
    first_pipe = (1 - count) / 2 * (length - _JOINT) / count
    valve, tap = moved(_valve(), y=loop.top), moved(_dripping_tap(), first_pipe, loop.bottom)
    half = min(6, -first_pipe - 5)
    rows = (loop.bottom - drop for drop in (8, 11.5, 15))
    grip = [stroke([(-half, y + 1.5), (0, y - 1), (half, y + 1.5)], 1.3) for y in rows]
    return shapely.union_all([*pipes, valve, tap, *grip])


def whole_words(
    text: str, font: str | None, limits: PrintLimits = STANDARD, card_size: float = CardOptions.size
) -> Shape:
    loop, scale = _Loop.of(card_size), card_size / CardOptions.size
    width = min(47 * scale, 2 * (loop.right - _WORDS_MARGIN))
    height = min(27 * scale, 2 * (_WORDS_Y - loop.bottom - _WORDS_MARGIN))
    return typesetting.fitted(text, font, width, height, limits)


def _scale_for_few_ties(words: Shape) -> float:
    mean_stroke = 2 * words.area / words.length
    scale = min(1.0, _BOLDEST / float(mean_stroke))
    slim = outlines.scaled(words, scale)
    smallest = min(_SLIGHTLY, _NARROWEST / (slim.bounds[2] - slim.bounds[0]))
    allowed = [untied for untied in stencil.scales_without_ties(slim) if untied >= smallest]
    return scale * min(allowed, default=1)


def bridgeable_words(
    text: str, font: str | None, limits: PrintLimits = STANDARD, card_size: float = CardOptions.size
) -> Shape:
    """Small enough to need few ties, and then tied."""
    words = whole_words(text, font, limits, card_size)
    if words.is_empty:
        return words
    scale = _scale_for_few_ties(words)
    if scale < 1:
        left, bottom, right, top = outlines.scaled(words, scale).bounds
        # Lettering that is too fine to print any smaller keeps its size.
        with suppress(SettingError):
            words = typesetting.fitted(text, font, right - left, top - bottom, limits)
    return stencil.add_ties(words)


def lid_picture(words: Shape, card_size: float = CardOptions.size) -> Shape:
    return outlines.merged([_pipes(card_size), moved(words, y=_WORDS_Y)])
