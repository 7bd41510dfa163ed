"""Grams and print time on the reference profile, worked out from the meshes without a slicer.

Each layer's area is shared out as a slicer does it: first walls, then skins, then sparse infill.
Lengths are in millimetres, and times in seconds.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from parts.mesh.mesh import Floats, Mesh
from parts.planning.part import SlicerOverrides
from parts.settings.print_limits import STANDARD
from parts.slicing.layers import Layers, layers_of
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
#: A quicker layer is slowed down, to let it cool.
_SHORTEST_LAYER_SECONDS = 5

# Fitted to PrusaSlicer's G-code.
#: The share of the wall round sparse infill along which its lines are joined.
_ANCHORED_SHARE = 0.45
#: Of the usual sparse infill.
_LIGHTNING_SHARE = 0.6
#: To brake and turn at the end of a line of skin, with its share of the hops between patches.
_TURN_SECONDS = 0.045
#: What walls and sparse infill take beyond their time at full speed, as a share of it.
_SLOWING_SHARE = 0.06
#: To brake round one whole circle's worth of bends in an outline, and to travel to its loops.
_BEND_SECONDS = 0.18
#: And this much more in a hollow layer, whose infill the bends break into patches.
_PATCH_SECONDS = 0.11


@dataclass(frozen=True)
class Estimate:
    grams: float
    seconds: int

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(round(self.grams + other.grams, 2), self.seconds + other.seconds)


@dataclass(frozen=True)
class _Print:
    volume: float
    #: For each layer, at full speed. A slicer goes by this when it slows a layer to let it cool.
    layer_seconds: Floats
    #: For each layer, in braking, retracting and travelling.
    lost_seconds: Floats


def _wall_seconds(outline: Floats, lines_across: Floats) -> Floats:
    """A wall too thin for every perimeter gets fewer and wider lines, not parts of lines."""
    loops = np.clip(np.round(lines_across) / 2, 0.5, _setting("perimeters"))
    outer, inner = outline * np.minimum(loops, 1), outline * np.maximum(loops - 1, 0)
    return np.where(
        outline < _SMALL_LOOP,
        (outer + inner) / _setting("small_perimeter_speed"),
        outer / _setting("external_perimeter_speed") + inner / _setting("perimeter_speed"),
    )


def _print(layers: Layers, nozzle: float, layer: float, own: SlicerOverrides) -> _Print:
    # A line has round sides, so its neighbour lies closer than its width.
    rounding = layer * (1 - math.pi / 4)
    pitch, fine_pitch = _WIDTH_PER_NOZZLE * nozzle - rounding, nozzle - rounding
    outline, area = np.maximum(layers.outline, 1e-6), layers.area

    thickness = pitch * _setting("perimeters")
    # Each loop is shorter than the one outside it.
    walls = np.clip(thickness * (outline - math.pi * thickness), 0, area)
    inside = area - walls
    floors = own.bottom_layers or int(_setting("bottom_solid_layers"))
    skin = np.minimum(
        inside, layers.skin(floors, own.top_layers or int(_setting("top_solid_layers")))
    )
    skin = np.where(
        inside - skin < (own.smallest_sparse_area or _SMALLEST_SPARSE_AREA), inside, skin
    )
    hollow = inside - skin
    anchors = _ANCHORED_SHARE * outline * pitch * hollow / np.maximum(inside, 1e-6)
    sparse = np.minimum(hollow, hollow * _setting("fill_density") / 100 + anchors)
    sparse *= _LIGHTNING_SHARE if own.lightning_infill else 1

    top = np.minimum(skin, layers.top)
    # Skin over air or over sparse infill is bridged, in round threads as thick as the nozzle.
    bridged = np.minimum(layers.bottom + np.maximum(-np.diff(hollow, prepend=0), 0), skin - top)
    bridged[:1] = 0
    thread = pitch * layer if own.thin_bridges else math.pi / 4 * nozzle**2
    volume = (walls + sparse + skin - bridged).sum() * layer + bridged.sum() / pitch * thread

    seconds = _wall_seconds(outline, 2 * area / outline / pitch)
    seconds += sparse / pitch / _setting("infill_speed")
    lost = _SLOWING_SHARE * seconds + layers.bends * (_BEND_SECONDS + _PATCH_SECONDS * (hollow > 0))
    solid_pitch = own.solid_width - rounding if own.solid_width else pitch
    top_pitch = own.top_width - rounding if own.top_width else fine_pitch
    seconds += (skin - top - bridged) / solid_pitch / _setting("solid_infill_speed")
    seconds += top / top_pitch / _setting("top_solid_infill_speed")
    seconds += bridged / pitch / _BRIDGE_SPEED
    seconds[:1] = area[:1] / fine_pitch / _setting("first_layer_speed")
    # Parallel lines meet an outline this often (Cauchy's formula), if there is skin all along it.
    turns = np.minimum(outline / (math.pi * solid_pitch), skin / (2 * solid_pitch) ** 2)
    return _Print(float(volume), seconds, lost + turns * _TURN_SECONDS)


def forecast(
    meshes: Sequence[Mesh],
    nozzle: float = _NOZZLE,
    layer: float = STANDARD.layer,
    overrides: Sequence[SlicerOverrides] = (),
) -> Estimate:
    """For one plate of these parts, each the way up that it prints.

    `overrides` has each part's own settings, if any.
    """
    prints = [
        _print(layers_of(mesh, nozzle, layer), nozzle, layer, own)
        for mesh, own in zip(meshes, overrides or [SlicerOverrides()] * len(meshes), strict=True)
    ]
    count = max((len(part.layer_seconds) for part in prints), default=0)
    full_speed, lost = np.zeros(count), np.zeros(count)
    for part in prints:
        full_speed[: len(part.layer_seconds)] += part.layer_seconds
        lost[: len(part.lost_seconds)] += part.lost_seconds
    cooled = np.maximum(full_speed, _SHORTEST_LAYER_SECONDS)
    # A layer that is slowed down loses that much less in braking.
    seconds = float((cooled + lost * full_speed / cooled).sum())
    grams = sum(part.volume for part in prints) / 1000 * _setting("filament_density")
    return Estimate(round(grams, 2), round(seconds))
