"""How much filament a Bambu printer must flush for a clean change of colour.

The figures are those of Bambu Studio's own formula, so that a project flushes what a user of that
program expects. Volumes are in mm³.
"""

import cmath
import colorsys
import math
from typing import NamedTuple

from rules_engine.base.palette import Color

_LEAST, _MOST = 60, 900


class _Shade(NamedTuple):
    #: Its place on the colour wheel, where greys lie in the middle.
    tint: complex
    value: float
    luma: float


def _shade(color: Color) -> _Shade:
    rgb = [channel / 255 for channel in color.rgb]
    hue, saturation, value = colorsys.rgb_to_hsv(*rgb)
    tint = cmath.rect(saturation * value, hue * math.tau)
    return _Shade(tint, value, colorsys.rgb_to_yiq(*rgb)[0])


def flush_volume(before: Color, after: Color, nozzle_volume: int) -> int:
    """A trace of dark filament shows in a light one, so that way round takes far more."""
    old, new = _shade(before), _shade(after)
    tint, rise = min(abs(new.tint - old.tint), 1.2), new.luma - old.luma
    if rise >= 0:
        for_luma = 560 * rise**0.7
    else:
        # A dark colour hides another tint too.
        for_luma, tint = -80 * rise, min(tint, 0.33 * old.value + 0.67 * new.value)
    # The two add up as vectors 60° apart.
    both = abs(230 * tint + cmath.rect(for_luma, math.pi / 3))
    return min(int(max(both, _LEAST)) + nozzle_volume, _MOST)
