"""Filament changes, for a second colour from one nozzle.

A slicer gives each layer the part's shape at half its height. Where a face lies just there, it
may go either way, so each change errs towards more of the colour that must show.
"""

import math
from dataclasses import replace

from parts.guide.facts import Swap
from rules_engine.base.palette import NEUTRAL

_ROUNDING = 1e-3
#: So much of a colour is not seen through.
_OPAQUE = 0.4


def on_layers(swap: Swap, first: float, layer: float) -> Swap:
    """The same change, in a print whose first layer is `first` thick."""
    below = 0 if swap.above < first / 2 else max(math.floor((swap.above - first) / layer + 1.5), 1)
    return replace(swap, layer=below + 1, height=round(first + below * layer, 4))


def _swap(part: str, above: float, layer: float, filament: str) -> Swap:
    return on_layers(Swap(part, 0, 0, filament, above), layer, layer)


def swap_at(part: str, z: float, filament: str, layer: float) -> Swap:
    """Everything above this height prints in `filament`, and no face at this height does."""
    return _swap(part, z + _ROUNDING * layer, layer, filament)


def lettering_swaps(part: str, depth: float, filament: str, layer: float) -> list[Swap]:
    """A colour behind an engraving of this depth, which prints face down."""
    thickness = math.ceil(_OPAQUE / layer - _ROUNDING) * layer
    return [
        _swap(part, depth - _ROUNDING * layer, layer, filament),
        swap_at(part, depth + thickness, NEUTRAL, layer),
    ]
