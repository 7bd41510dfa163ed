"""Filament changes, for a second colour from one nozzle.

A slicer gives each layer the part's shape at half its height. Where a face lies just there, it
may go either way, so each change errs towards more of the colour that must show.
"""

import math

from parts.guide.facts import Swap
from rules_engine.base.palette import NEUTRAL

_ROUNDING = 1e-3
#: So much of a colour is not seen through.
_OPAQUE = 0.4


def _swap(part: str, layers_below: int, layer: float, filament: str) -> Swap:
    return Swap(part, layers_below + 1, round((layers_below + 1) * layer, 4), filament)


def swap_at(part: str, z: float, filament: str, layer: float) -> Swap:
    """Everything above this height prints in `filament`, and no face at this height does."""
    return _swap(part, math.floor(z / layer + 0.5 + _ROUNDING), layer, filament)


def lettering_swaps(part: str, depth: float, filament: str, layer: float) -> list[Swap]:
    """A colour behind an engraving of this depth, which prints face down."""
    first = math.floor(depth / layer + 0.5 - _ROUNDING)
    last = swap_at(part, depth, filament, layer).layer - 1 + math.ceil(_OPAQUE / layer - _ROUNDING)
    return [_swap(part, first, layer, filament), _swap(part, last, layer, NEUTRAL)]
