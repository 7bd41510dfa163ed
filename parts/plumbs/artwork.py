"""The picture on the card box's lid. It prints face down, in pieces short enough to bridge."""

from contextlib import suppress

import shapely

from parts.settings.kinds import SettingError
from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes import lettering, outlines, stencil
from parts.shapes.outlines import Shape, disc, moved, rectangle, stroke
from parts.shapes.stencil import TIE

_PIPE = 3.2
_COLLAR = 1.8
#: Radii, small enough that an elbow and the valve's spokes need no tie.
_BEND = 4.6
_VALVE = 4.5
#: The middle line of the loop of pipe.
_RIGHT, _TOP, _BOTTOM = 28.5, 26.5, -17.5
#: Ties would chop lettering into slices if its strokes were, on average, any wider.
_BOLDEST = 3.0
#: Whole letters read better, so lettering shrinks to this width, or by this scale, to spare ties.
_NARROWEST = 24
_SLIGHTLY = 0.8


def _collar() -> Shape:
    return rectangle(_COLLAR, _PIPE + 2.2, 0.5)


def _run(length: float, pipes: int) -> Shape:
    """Lengths of pipe along x, with a collar between them and at each end."""
    joint = _COLLAR + 2 * TIE
    pitch = (length - joint) / pipes
    collars = [moved(_collar(), (i - pipes / 2) * pitch) for i in range(pipes + 1)]
    pipe = rectangle(pitch - joint, _PIPE)
    lengths = [moved(pipe, (i + 0.5 - pipes / 2) * pitch) for i in range(pipes)]
    return shapely.union_all(collars + lengths)


def _elbow() -> Shape:
    ring = disc(_BEND + _PIPE / 2).difference(disc(_BEND - _PIPE / 2))
    return ring.intersection(shapely.box(0, 0, 2 * _BEND, 2 * _BEND))


def _loop() -> Shape:
    x, top, bottom = _RIGHT - _BEND, _TOP - _BEND, _BOTTOM + _BEND
    corners = [(x, top), (-x, top), (-x, bottom), (x, bottom)]
    elbows = [moved(_elbow(), *corner, turn=90 * i) for i, corner in enumerate(corners)]
    level, upright = _run(2 * x, 4), _run(top - bottom, 3)
    runs = [moved(level, y=y) for y in (_TOP, _BOTTOM)]
    runs += [moved(upright, side * _RIGHT, (top + bottom) / 2, 90) for side in (-1, 1)]
    return shapely.union_all(elbows + runs)


def _valve() -> Shape:
    windows = disc(_VALVE - 1.3).difference(rectangle(1.2, 9)).difference(rectangle(9, 1.2))
    return moved(disc(_VALVE).difference(windows), turn=45)


def _dripping_tap() -> Shape:
    """Hanging from the middle of a length of pipe."""
    spout = shapely.box(-_PIPE / 2, -4.6, _PIPE / 2, 0)
    drop = shapely.union_all([disc(1.9, y=-13), disc(0.4, y=-9)]).convex_hull
    return shapely.union_all([spout, moved(_collar(), y=-4.6 - TIE - _COLLAR / 2, turn=90), drop])


def _pipes() -> Shape:
    """A loop of pipe, with a valve, a dripping tap, and a grip for a thumb."""
    loop = _loop().difference(disc(_VALVE + TIE, y=_TOP))
    valve, tap = moved(_valve(), y=_TOP), moved(_dripping_tap(), -16.65, _BOTTOM)
    grip = [stroke([(-6, y + 1.5), (0, y - 1), (6, y + 1.5)], 1.3) for y in (-25.5, -29, -32.5)]
    return shapely.union_all([loop, valve, tap, *grip])


def whole_words(text: str, font: str | None, limits: PrintLimits = STANDARD) -> Shape:
    return lettering.fitted(text, font, 47, 27, limits)


def _scale_for_few_ties(words: Shape) -> float:
    mean_stroke = 2 * words.area / words.length
    scale = min(1.0, _BOLDEST / float(mean_stroke))
    slim = outlines.scaled(words, scale)
    smallest = min(_SLIGHTLY, _NARROWEST / (slim.bounds[2] - slim.bounds[0]))
    allowed = [untied for untied in stencil.untied_scales(slim) if untied >= smallest]
    return scale * min(allowed, default=1)


def bridgeable_words(text: str, font: str | None, limits: PrintLimits = STANDARD) -> Shape:
    """Small enough to need few ties, and then tied."""
    words = whole_words(text, font, limits)
    if words.is_empty:
        return words
    scale = _scale_for_few_ties(words)
    if scale < 1:
        left, bottom, right, top = outlines.scaled(words, scale).bounds
        # Lettering that is too fine to print any smaller keeps its size.
        with suppress(SettingError):
            words = lettering.fitted(text, font, right - left, top - bottom, limits)
    return stencil.parted(words)


def lid_picture(words: Shape) -> Shape:
    return outlines.merged([_pipes(), moved(words, y=3)])
