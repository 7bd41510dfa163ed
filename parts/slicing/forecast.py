"""Grams and print time on the reference profile, worked out from the meshes without a slicer.

Each layer's area is shared out as a slicer does it: first walls, then skins, then sparse infill.
Lengths are in millimetres, and times in seconds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from parts.mesh.mesh import Floats, Integers, Mesh
from parts.shapes.limits import LAYER
from parts.slicing.profile import REFERENCE_PROFILE


def _setting(name: str) -> float:
    return float(str(REFERENCE_PROFILE[name]).removesuffix("%"))


_NOZZLE = _setting("nozzle_diameter")

# PrusaSlicer's defaults, which the reference profile leaves alone.
_WIDTH_PER_NOZZLE = 1.125
_BRIDGE_SPEED = 60
#: A loop shorter than this is a small perimeter.
_SMALL_LOOP = math.tau * 6.5
#: Sparse infill of less than this area is printed solid.
_SMALLEST_SPARSE_AREA = 70
#: How far a skin reaches past its face, into the infill.
_SKIN_MARGIN = 3
#: A quicker layer is slowed down, to let it cool.
_SHORTEST_LAYER_SECONDS = 5

# Fitted to PrusaSlicer's G-code.
#: The share of the wall round sparse infill along which its lines are joined.
_ANCHORED_SHARE = 0.45
#: To brake and turn at the end of a line of skin, with its share of the hops between patches.
_TURN_SECONDS = 0.06
#: To retract, travel and start again, for the walls and the infill of one layer of a part.
_TRAVEL_SECONDS = 0.45
#: What walls and sparse infill take beyond their time at full speed, for braking at corners.
_CORNERING = 1.15


@dataclass(frozen=True)
class Estimate:
    grams: float
    seconds: int

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(round(self.grams + other.grams, 2), self.seconds + other.seconds)


@dataclass(frozen=True)
class _Layers:
    """One value for each layer of a part."""

    outline: Floats
    area: Floats
    #: The areas that need a skin, for having air right above them or right below them.
    top: Floats
    bottom: Floats


def _spread(values: Floats, first: Integers, stop: Integers, count: int) -> Floats:
    """For each of `count` layers, the sum of the values whose range of layers holds it."""
    steps = np.bincount(first, values, count + 1) - np.bincount(stop, values, count + 1)
    return steps.cumsum()[:count]


def _layers(mesh: Mesh, nozzle: float, layer: float) -> _Layers:
    heights = mesh.vertices[:, 2] - mesh.vertices[:, 2].min()
    a, b, c = heights[mesh.faces.T]
    low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    # A slicer cuts through the middle of each layer, and just below a face that lies there.
    first, stop = (np.floor(z / layer + 0.501).astype(np.int64) for z in (low, high))
    count = int(stop.max())

    x, y, z = mesh.crosses.T / 2
    side = np.sqrt(x * x + y * y)
    mean_cut = side / np.maximum(high - low, 1e-6)
    outline = _spread(mean_cut * (stop > first), first, stop, count)

    def on_steps(areas: Floats) -> Floats:
        """Shared among the steps that each triangle makes, from the bed to the very top."""
        return _spread(areas / (stop - first + 1), first, stop + 1, count + 1)

    area = np.maximum(-on_steps(z).cumsum()[:count], 0)
    # On a steep slope the walls cover each step.
    bare = np.maximum(np.abs(z) - side * nozzle / layer, 0)
    up, down = (np.maximum(on_steps(bare * facing), 0) for facing in (z > 0, z < 0))
    # Where a face meets a wall that goes on, the outline changes by the length of their edge.
    margin = _SKIN_MARGIN * np.abs(np.diff(outline, prepend=0, append=0))
    up, down = (faces + np.minimum(margin, faces) for faces in (up, down))
    return _Layers(outline, area, top=up[1:], bottom=down[:count])


def _with_those_below(areas: Floats, layers: int) -> Floats:
    """Each layer's area, summed with that of the layers below it, `layers` in all."""
    return np.convolve(areas, np.ones(layers))[: len(areas)]


def _skin(layers: _Layers) -> Floats:
    floors = _with_those_below(layers.bottom, int(_setting("bottom_solid_layers")))
    roofs = _with_those_below(layers.top[::-1], int(_setting("top_solid_layers")))[::-1]
    return floors + roofs


def _wall_seconds(outline: Floats, lines_across: Floats) -> Floats:
    """A wall too thin for every perimeter gets fewer and wider lines, not parts of lines."""
    loops = np.clip(np.round(lines_across) / 2, 0.5, _setting("perimeters"))
    outer, inner = outline * np.minimum(loops, 1), outline * np.maximum(loops - 1, 0)
    return np.where(
        outline < _SMALL_LOOP,
        (outer + inner) / _setting("small_perimeter_speed"),
        outer / _setting("external_perimeter_speed") + inner / _setting("perimeter_speed"),
    )


def _print(layers: _Layers, nozzle: float, layer: float) -> tuple[float, Floats]:
    """A part's volume of plastic, and the time of each of its layers."""
    # A line has round sides, so its neighbour lies closer than its width.
    rounding = layer * (1 - math.pi / 4)
    pitch, fine_pitch = _WIDTH_PER_NOZZLE * nozzle - rounding, nozzle - rounding
    outline, area = np.maximum(layers.outline, 1e-6), layers.area

    thickness = pitch * _setting("perimeters")
    # Each loop is shorter than the one outside it.
    walls = np.clip(thickness * (outline - math.pi * thickness), 0, area)
    inside = area - walls
    skin = np.minimum(inside, _skin(layers))
    skin = np.where(inside - skin < _SMALLEST_SPARSE_AREA, inside, skin)
    hollow = inside - skin
    anchors = _ANCHORED_SHARE * outline * pitch * hollow / np.maximum(inside, 1e-6)
    sparse = np.minimum(hollow, hollow * _setting("fill_density") / 100 + anchors)

    top = np.minimum(skin, layers.top)
    # Skin over air or over sparse infill is bridged, in round threads as thick as the nozzle.
    bridged = np.minimum(layers.bottom + np.maximum(-np.diff(hollow, prepend=0), 0), skin - top)
    bridged[:1] = 0
    thread = math.pi / 4 * nozzle**2
    volume = (walls + sparse + skin - bridged).sum() * layer + bridged.sum() / pitch * thread

    seconds = _CORNERING * (
        _wall_seconds(outline, 2 * area / outline / pitch)
        + sparse / pitch / _setting("infill_speed")
    )
    seconds += (skin - top - bridged) / pitch / _setting("solid_infill_speed")
    seconds += top / fine_pitch / _setting("top_solid_infill_speed")
    seconds += bridged / pitch / _BRIDGE_SPEED
    seconds[:1] = area[:1] / fine_pitch / _setting("first_layer_speed")
    # Parallel lines meet an outline this often (Cauchy's formula), if there is skin all along it.
    turns = np.minimum(outline / (math.pi * pitch), skin / (2 * pitch) ** 2)
    return float(volume), seconds + turns * _TURN_SECONDS + _TRAVEL_SECONDS


def forecast(meshes: Sequence[Mesh], nozzle: float = _NOZZLE, layer: float = LAYER) -> Estimate:
    """For one plate of these parts, each the way up that it prints."""
    prints = [_print(_layers(mesh, nozzle, layer), nozzle, layer) for mesh in meshes]
    layer_seconds = np.zeros(max((len(seconds) for _, seconds in prints), default=0))
    for _, seconds in prints:
        layer_seconds[: len(seconds)] += seconds
    grams = sum(volume for volume, _ in prints) / 1000 * _setting("filament_density")
    total_seconds = np.maximum(layer_seconds, _SHORTEST_LAYER_SECONDS).sum()
    return Estimate(round(grams, 2), round(float(total_seconds)))
