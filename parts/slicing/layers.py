"""The outline and area of each layer of a mesh, from sums over its triangles and no slicing."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from parts.mesh.mesh import Floats, Integers, Mesh

Number = TypeVar("Number", bound=np.number)

#: How far PrusaSlicer carries a skin past its face, into the infill.
_SKIN_MARGIN = 3


@dataclass(frozen=True)
class Layers:
    """One value for each layer of a part."""

    outline: Floats
    #: How far the outline turns, left and right together, in whole circles.
    bends: Floats
    area: Floats
    #: The areas that need a skin, for having air right above them or right below them.
    top: Floats
    bottom: Floats

    def skin(self, bottom_layers: int, top_layers: int) -> Floats:
        """The area that lies within so many layers of a face. It may count some twice."""
        floors = np.convolve(self.bottom, np.ones(bottom_layers))[: len(self.area)]
        roofs = np.convolve(self.top, np.ones(top_layers))[top_layers - 1 :]
        return floors + roofs


def _spread(values: Floats, first: Integers, stop: Integers, count: int) -> Floats:
    """For each of `count` layers, the sum of the values whose range of layers holds it."""
    steps = np.bincount(first, values, count + 1) - np.bincount(stop, values, count + 1)
    return steps.cumsum()[:count]


def _ranges(values: NDArray[Number], mesh: Mesh) -> tuple[NDArray[Number], NDArray[Number]]:
    """For each triangle, the least and the greatest value at its corners."""
    a, b, c = values[mesh.faces.T]
    return np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)


def _bends(mesh: Mesh, levels: Integers, count: int) -> Floats:
    """An outline turns wherever it crosses an edge, by the angle between the edge's two faces."""
    start, end = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    rise = levels[end] - levels[start]
    # Each edge rises in one of its faces and falls in the other; sorting pairs them.
    rising, falling = np.flatnonzero(rise > 0), np.flatnonzero(rise < 0)
    rising = rising[np.argsort(start[rising] * len(levels) + end[rising])]
    falling = falling[np.argsort(end[falling] * len(levels) + start[falling])]
    heading = np.arctan2(mesh.crosses[:, 1], mesh.crosses[:, 0]) / math.tau
    turn = heading[rising // 3] - heading[falling // 3]
    return _spread(np.abs(turn - turn.round()), levels[start[rising]], levels[end[rising]], count)


def layers_of(mesh: Mesh, nozzle: float, layer: float, bed: float | None = None) -> Layers:
    """The mesh must be closed, and lie the way up that it prints.

    `bed` is the bed's height, for a body that starts above it.
    """
    heights = mesh.vertices[:, 2] - (mesh.vertices[:, 2].min() if bed is None else bed)
    # A slicer cuts through the middle of each layer, and just below a face that lies there.
    levels = np.floor(heights / layer + 0.501).astype(np.int64)
    count = int(levels.max())
    low, high = _ranges(heights, mesh)
    first, stop = _ranges(levels, mesh)

    x, y, z = mesh.crosses.T / 2
    side = np.sqrt(x * x + y * y)
    mean_cut = side / np.maximum(high - low, 1e-6)
    outline = _spread(mean_cut * (stop > first), first, stop, count)

    def on_steps(areas: Floats) -> Floats:
        """Shared among the steps that each triangle makes, from the bed to the very top."""
        return _spread(areas / (stop - first + 1), first, stop + 1, count + 1)

    area = np.maximum(-on_steps(z).cumsum()[:count], 0)
    # On a steep slope the walls cover each step; on a gentle one, each has a skin and its margin.
    step_edges = side / layer
    uncovered = np.abs(z) - step_edges * nozzle
    bare = np.where(uncovered > 0, uncovered + step_edges * _SKIN_MARGIN, 0)
    up, down = (np.maximum(on_steps(bare * facing), 0) for facing in (z > 0, z < 0))
    # Where a face meets a wall that goes on, the outline changes by the length of their edge.
    margin = _SKIN_MARGIN * np.abs(np.diff(outline, prepend=0, append=0))
    up, down = (faces + np.minimum(margin, faces) for faces in (up, down))
    return Layers(outline, _bends(mesh, levels, count), area, top=up[1:], bottom=down[:count])
