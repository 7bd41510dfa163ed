"""A coloured plate's filament changes, and the plastic and time that they and their tower take."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from parts.settings.print_limits import PrintLimits
from parts.slicing.layers import Layers

#: What goes into the tower after each change, in mm³. Its lines lie this many widths apart.
_PRIMED, _SPACING = 45, 1.5
# Fitted to Bambu Studio's engine.
#: A slicer prints nothing of a body in a layer where its outline is shorter, in nozzles.
_SHORTEST_OUTLINE = 3
#: The lines that keep the tower growing in each layer, in lengths of its side, and their speed.
_TOWER_SIDES = 10.2
_TOWER_SPEED = 44
#: What its brim and ribs add to the side of its first layer.
_BRIMS = 8

#: The flush in mm³, from one spool to another.
Flush = Callable[[str, str], float]


class Changer(NamedTuple):
    """How one printer changes its filament."""

    flush: Flush
    #: For each change, apart from flushing and priming.
    seconds: float
    #: How fast it does those, in mm³/s.
    flow: float


class Purge(NamedTuple):
    changes: int
    volume: float
    seconds: float


def _spools_by_layer(bodies: Sequence[tuple[str, Layers]], nozzle: float) -> list[list[str]]:
    layers: dict[int, dict[str, None]] = {}
    for spool, body in bodies:
        for index in np.flatnonzero(body.outline > _SHORTEST_OUTLINE * nozzle).tolist():
            layers.setdefault(index, {})[spool] = None
    return [list(layers[index]) for index in sorted(layers)]


def _order(spools: Sequence[str], loaded: str, following: Sequence[str], flush: Flush) -> list[str]:
    """The loaded spool first, and last one that the next layer needs; else the least flush."""
    left, order = [spool for spool in spools if spool != loaded], [loaded]
    while left:
        kept = [spool for spool in left if spool in following]
        free = [spool for spool in left if [spool] != kept] or left
        order.append(min(free, key=lambda spool: flush(order[-1], spool)))
        left.remove(order[-1])
    return order


def purge_of(bodies: Sequence[tuple[str, Layers]], changer: Changer, limits: PrintLimits) -> Purge:
    """Each body comes with its spool."""
    layers = _spools_by_layer(bodies, limits.nozzle)
    flushes: list[float] = []
    loaded, tower_layers, most = "", 0, 0
    for count, (spools, following) in enumerate(pairwise([*layers, []]), 1):
        first = loaded or min(spools, key=lambda spool: spool in following)
        order = _order(spools, first, following, changer.flush)
        flushes += [changer.flush(*pair) for pair in pairwise(order)]
        loaded, most = order[-1], max(most, len(order) - 1)
        # The tower ends with the last change.
        tower_layers = count if len(order) > 1 else tower_layers
    changes, purged = len(flushes), sum(flushes) + len(flushes) * _PRIMED
    side, width = math.sqrt(_PRIMED * _SPACING * most / limits.layer), 1.25 * limits.nozzle
    # The tower's first layer is solid, and has a brim.
    lines = tower_layers * side * _TOWER_SIDES + bool(changes) * (side + _BRIMS) ** 2 / width
    seconds = changes * changer.seconds + purged / changer.flow + lines / _TOWER_SPEED
    return Purge(changes, purged + lines * width * limits.layer, seconds)
