"""Plastic and time for a plate's parts with Bambu Studio's stock presets, without a slicer.

As in `forecast.py`, each layer's area goes to walls, then skins, then sparse infill. But here the
filament's greatest flow sets most speeds. Lengths are in millimetres, and times in seconds.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parts.mesh.mesh import Floats
from parts.planning.part import SlicerOverrides
from parts.settings.hardware.bambu_presets import Presets
from parts.settings.print_limits import PrintLimits
from parts.slicing.layers import Layers

# Read in the stock presets, for Generic PLA.
_FLOW_RATIO = 0.98
_INFILL_DENSITY = 0.15
_SMALLEST_SPARSE_AREA = 15
_BRIDGE_SPEED = 50
#: A quicker layer is slowed down to let it cool, but not below this speed.
_SHORTEST_LAYER_SECONDS, _SLOWEST_SPEED = 8, 20

# Fitted to the engine's G-code.
#: The share of `Layers.skin` that is printed solid.
_SKIN_SHARE = 0.76
#: The share of the wall round sparse infill along which its lines are joined.
_ANCHORED_SHARE = 0.4
#: Of the usual sparse infill.
_LIGHTNING_SHARE = 0.15
#: To brake and turn at the end of a line of skin.
_TURN_SECONDS = 0.037
#: The first layer's accelerations are a tenth of the others'.
_FIRST_TURN_SECONDS = 0.24
#: To brake round one whole circle's worth of bends in an outline, and to travel to its loops.
_BEND_SECONDS = 0.13
#: What walls take beyond their time at full speed, for each millimetre: overhangs are slow.
_WALL_SECONDS = 0.006
#: The same two with no gap fill between walls, and with little infill to travel to.
_ARACHNE_WALL_SECONDS, _LIGHTNING_BEND_SECONDS = 0.0025, 0.07


class _Process(NamedTuple):
    walls: int
    bottom_layers: int
    top_layers: int
    outer_wall_speed: float
    speed: float
    first_wall_speed: float
    first_speed: float


class _Print(NamedTuple):
    volume: float
    #: For each layer: the length of its lines, their time at full speed, and the time lost.
    layers: Floats


def greatest_flow(nozzle: float) -> float:
    """In mm³/s."""
    return 1.6 if nozzle == 0.2 else 12


def _process(presets: Presets, limits: PrintLimits) -> _Process:
    def top(layers: int, thickness: float) -> int:
        return max(layers, math.ceil(thickness / limits.layer - 1e-6))

    if limits.nozzle == 0.2:
        # Printers whose bed moves start far more gently with this nozzle.
        first = (16, 28) if "@BBL A" in presets.process else (40, 70)
        return _Process(4, 5, top(7, 0.8), 120, 150, *first)
    if limits.nozzle == 0.6:
        return _Process(2, 3, top(3, 0.8), 120, 150, 35, 55)
    shells = {0.08: (7, top(9, 0.8)), 0.12: (5, top(5, 0.6)), 0.16: (4, top(6, 1))}
    speeds = (60, 160) if "High Quality" in presets.process else (200, 300)
    return _Process(2, *shells.get(presets.layer, (3, top(4, 1))), *speeds, 50, 105)


def _print(layers: Layers, own: SlicerOverrides, process: _Process, limits: PrintLimits) -> _Print:
    # A line has round sides, so its neighbour lies closer than its width.
    rounding = limits.layer * (1 - math.pi / 4)
    pitch, first_pitch = limits.nozzle + 0.03 - rounding, 1.25 * limits.nozzle - rounding
    outline, area = np.maximum(layers.outline, 0), layers.area

    thickness = pitch * process.walls
    # Each loop is shorter than the one outside it.
    walls = np.clip(thickness * (outline - math.pi * thickness), 0, area)
    inside = area - walls
    floor = own.bottom_layers or process.bottom_layers
    skin = _SKIN_SHARE * layers.skin(floor, own.top_layers or process.top_layers)
    # A floor on the bed is solid throughout.
    skin[:floor] = np.maximum(skin[:floor], area[:1])
    skin = np.where(inside - skin < _SMALLEST_SPARSE_AREA, inside, skin)
    hollow = inside - skin
    anchors = _ANCHORED_SHARE * outline * pitch * hollow / np.maximum(inside, 1e-6)
    sparse = np.minimum(hollow, hollow * _INFILL_DENSITY + anchors)
    sparse *= _LIGHTNING_SHARE if own.lightning_infill else 1
    # Skin over air or over sparse infill is bridged.
    bridged = np.minimum(layers.bottom + np.maximum(-np.diff(hollow, prepend=0), 0), skin)
    bridged[:1] = 0

    plastic = walls + skin + sparse
    length, outer = plastic / pitch, np.minimum(outline, walls / pitch)
    fastest = greatest_flow(limits.nozzle) / (pitch * limits.layer * _FLOW_RATIO)
    seconds = outer / min(process.outer_wall_speed, fastest)
    seconds += bridged / pitch / min(_BRIDGE_SPEED, fastest)
    seconds += (length - outer - bridged / pitch) / min(process.speed, fastest)
    first_fastest = fastest * pitch / first_pitch
    seconds[:1] = walls[:1] / pitch / min(process.first_wall_speed, first_fastest)
    seconds[:1] += inside[:1] / first_pitch / min(process.first_speed, first_fastest)

    # Parallel lines meet an outline this often (Cauchy's formula), if there is skin all along it.
    solid_pitch = own.solid_width - rounding if own.solid_width else pitch
    turns = np.minimum(outline / (math.pi * solid_pitch), skin / (2 * solid_pitch) ** 2)
    lost = turns * _TURN_SECONDS
    lost += outer * (_ARACHNE_WALL_SECONDS if own.arachne_walls else _WALL_SECONDS)
    lost += layers.bends * (_LIGHTNING_BEND_SECONDS if own.lightning_infill else _BEND_SECONDS)
    lost[:1] += turns[:1] * _FIRST_TURN_SECONDS
    volume = float(plastic.sum()) * limits.layer * _FLOW_RATIO
    return _Print(volume, np.array([length, seconds, lost]))


def bambu_forecast(
    bodies: Sequence[tuple[Layers, SlicerOverrides]], presets: Presets, limits: PrintLimits
) -> tuple[float, float]:
    """Return mm³ and seconds. Each body comes with its part's own settings."""
    process = _process(presets, limits)
    prints = [_print(layers, own, process, limits) for layers, own in bodies]
    totals = np.zeros((3, max(each.layers.shape[1] for each in prints)))
    for each in prints:
        totals[:, : each.layers.shape[1]] += each.layers
    length, full_speed, lost = totals
    cooled = np.maximum(full_speed, np.minimum(_SHORTEST_LAYER_SECONDS, length / _SLOWEST_SPEED))
    return sum(each.volume for each in prints), float((cooled + lost).sum())
