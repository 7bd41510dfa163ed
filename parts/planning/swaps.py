"""Filament changes, for a second colour from one nozzle."""

from parts.guide.facts import Swap
from parts.shapes.limits import ENGRAVING, LAYER
from rules_engine.base.palette import NEUTRAL


def swap_at(part: str, z: float, filament: str) -> Swap:
    """Everything above this height prints in `filament`."""
    layer = round(z / LAYER) + 1
    return Swap(part, layer, round(layer * LAYER, 4), filament)


def lettering_swaps(part: str, filament: str) -> list[Swap]:
    """Two layers of colour behind an engraving that prints face down."""
    return [swap_at(part, ENGRAVING, filament), swap_at(part, ENGRAVING + 2 * LAYER, NEUTRAL)]
