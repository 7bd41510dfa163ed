"""The basic spline solids that the animals are built from."""

import math
from collections.abc import Sequence

import numpy as np

from parts.sculpting.spline import Points, SplineSolid

Place = tuple[float, float, float]

_SIDES = 8
#: Radians. Keeps the line where a surface meets itself out of a figure's planes of symmetry.
_ASKEW = 0.3
#: Rise for each millimetre of reach: 47°, which leaves a margin for the facets of a mesh.
_CONE_SLOPE = 1.08


def circle(sides: int = _SIDES) -> Points:
    """The control points of a circle of radius 1."""
    angles = _ASKEW + np.arange(sides) * math.tau / sides
    return np.asarray(
        np.column_stack([np.cos(angles), np.sin(angles)]) * 3 / (2 + math.cos(math.tau / sides))
    )


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def loft_ovals(
    rows: Sequence[tuple[float, float, float, float, float]], sides: int = _SIDES
) -> SplineSolid:
    """A loft of horizontal ovals from the bottom up, each as its centre (x, y, z) and two radii."""
    table = np.array(rows, float)
    centres, radii = table[:, :3], table[:, 3:]
    ovals = np.pad(radii[:, None] * circle(sides), ((0, 0), (0, 0), (0, 1)))
    return SplineSolid.of_rings(centres[0], centres[:, None] + ovals, centres[-1])


def ellipsoid(radii: float | Place, below: float | None = None) -> SplineSolid:
    """About the origin. `below` is the height of its lower half, if that differs."""
    wide, deep, above = np.broadcast_to(radii, 3)
    step = math.pi / 6
    swell = 3 / (2 + math.cos(step))
    middle = [(swell * math.sin(i * step), -swell * math.cos(i * step)) for i in range(1, 6)]
    profile = [(step / 3, -1.0), *middle, (step / 3, 1.0)]
    return loft_ovals(
        [(0, 0, z * (above if z > 0 else below or above), r * wide, r * deep) for r, z in profile]
    )


def self_supporting(spline: SplineSolid) -> SplineSolid:
    """An upright solid with its underside pulled down into a cone, so that it needs no support."""
    cage = spline.cage.copy()
    for ring in reversed(range(len(cage) // 2)):
        reach = np.linalg.norm(cage[ring + 1, :, :2] - cage[ring, :, :2], axis=1)
        highest = cage[ring + 1, :, 2] - reach * _CONE_SLOPE
        cage[ring, :, 2] = np.minimum(cage[ring, :, 2], highest)
    cage[0, :, 2] = cage[0, :, 2].min()
    return SplineSolid(cage)


def limb(
    joints: Sequence[tuple[float, float, float, float]],
    facing: Place = (0.13, -1, 0.21),
) -> SplineSolid:
    """A round-ended tube that bends past its joints, each given as x, y, z and a radius.

    `facing` is any direction that it does not start out in.
    """
    table = np.array(joints, float)
    path, radii = table[:, :3], table[:, 3]
    ways = unit(np.gradient(path, axis=0))
    rings, across = [], np.array(facing, float)
    for centre, way, radius in zip(path, ways, radii, strict=True):
        across = unit(across - way * (across @ way))
        rings.append(centre + radius * circle() @ np.array([across, np.cross(way, across)]))

    def cap(end: int, outward: Points) -> list[Points]:
        """From the last joint to the tip."""
        profile = ((0.92, 0.55), (0.36, 1.0), (0.0, 1.0))
        spokes = rings[end] - path[end]
        return [path[end] + spokes * r + outward * radii[end] * out for r, out in profile]

    return SplineSolid(np.array([*reversed(cap(0, -ways[0])), *rings, *cap(-1, ways[-1])]))


def mirrored_pair(*rights: SplineSolid) -> list[SplineSolid]:
    """Each with its mirror image."""
    return [spline for right in rights for spline in (right, right.mirrored())]
