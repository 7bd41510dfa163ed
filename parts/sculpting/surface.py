"""Relief on spline solids: lines, hollows and pads that follow the surface and need no support.

Whatever is sunk or raised here is pushed along a slope, down and in or up and out, so that no wall
of it is flatter than that slope. A child who looks down at the table sees straight along it.
"""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike

from parts.sculpting.primitives import circle, unit
from parts.sculpting.spline import Points, SplineSolid, rotation
from rules_engine.base.geometry import Point

#: One millimetre into a surface that faces -y, and a little more than one down.
INWARD = np.array([0, 1, -1.25])
#: The same for a deep hole, which is as level as its roof can be.
_SHAFT = np.array([0, 1, -1.15])
#: And for a support that leaves such a hole through its left wall.
_BRACKET = np.array([-0.6, 1, -1.35])
#: The share of its height that an outline may lose at its deepest, to level its other side.
_MOST_SQUEEZE = 0.48
#: At the smallest scale, it is still wide enough for a nozzle to leave open.
_LINE_WIDTH = 0.85


def oval(x: float, z: float, wide: float, tall: float, sides: int = 8) -> Points:
    """An outline, by its centre and its two radii."""
    return np.asarray(np.array([x, z]) + circle(sides) * (wide, tall))


def symmetric(*right: Point) -> list[Point]:
    """An outline, from its right half. That is given from the bottom up."""
    return [*right, *((-x, z) for x, z in reversed(right) if x)]


def _upwardness(rim: Points) -> Points:
    """1 where an anticlockwise outline faces up, and -1 where it faces down."""
    return unit(np.roll(rim, 1, axis=0) - np.roll(rim, -1, axis=0))[:, 0]


def _evenly(path: Points, step: float) -> Points:
    distances = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))])
    marks = np.linspace(0, distances[-1], max(round(distances[-1] / step), 2) + 1)
    return np.column_stack([np.interp(marks, distances, axis) for axis in path.T])


class Surface:
    """The surface of some solids as seen from the front, or from `heading` degrees to the right.

    Places on it are given as in that view: how far to the right, and how high.
    """

    def __init__(self, *solids: SplineSolid, heading: float = 0) -> None:
        self._to_world = rotation(2, heading)
        triangles = []
        for solid in solids:
            grid = solid.points(np.linspace(0, 1, 33), np.linspace(0, 1, 33)) @ self._to_world
            a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
            triangles += [
                np.stack(corners, 2).reshape(-1, 3, 3) for corners in ((a, b, c), (a, c, d))
            ]
        self._triangles = np.concatenate(triangles)
        a, b, c = self._triangles[:, :, ::2].swapaxes(0, 1)
        self._lows, self._highs = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)

    def _hits(self, places: ArrayLike) -> Points:
        """The nearest surface point at each place; its y is infinite where there is none."""
        flat = np.asarray(places, float)
        x, z = flat[:, :1], flat[:, 1:]
        is_near = (self._lows <= flat.max(axis=0)) & (self._highs >= flat.min(axis=0))
        nearby = np.flatnonzero(is_near[:, 0] & is_near[:, 1])
        (left, bottom), (right, top) = self._lows[nearby].T, self._highs[nearby].T
        ray, under = np.nonzero((left <= x) & (x <= right) & (bottom <= z) & (z <= top))
        near = nearby[under]
        spokes = self._triangles[near][:, :, ::2] - flat[ray, None]
        one, other = np.roll(spokes, -1, axis=1), np.roll(spokes, -2, axis=1)
        areas = one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
        whole = areas.sum(axis=1, keepdims=True)
        is_hit = (areas * np.sign(whole) > -1e-12).all(axis=1) & (np.abs(whole[:, 0]) > 1e-9)
        depths = (areas[is_hit] / whole[is_hit] * self._triangles[near[is_hit], :, 1]).sum(axis=1)
        y = np.full(len(flat), np.inf)
        np.minimum.at(y, ray[is_hit], depths)
        return np.column_stack([flat[:, 0], y, flat[:, 1]])

    def _on(self, places: ArrayLike) -> Points:
        points = self._hits(places)
        if not np.isfinite(points).all():
            raise ValueError(f"{points[np.isinf(points[:, 1])][0, ::2]} is off the surface")
        return points

    def at(self, x: float, z: float) -> Points:
        return np.asarray(self._to_world @ self._on([(x, z)])[0])

    def distances(self, places: ArrayLike) -> Points:
        """The y of the surface in this view. A place beside it counts as far back as any other."""
        y = self._hits(places)[:, 1]
        return np.asarray(np.minimum(y, y[np.isfinite(y)].max()))

    def in_world(self, points: Points) -> Points:
        return np.asarray(points @ self._to_world.T)

    def place_of(self, point: Points) -> Point:
        x, _, z = point @ self._to_world
        return x, z

    def _closed(self, rings: ArrayLike) -> SplineSolid:
        cage = np.asarray(rings)
        ends = cage[[0, -1]].mean(axis=1)
        return SplineSolid.of_rings(ends[0], cage, ends[1]).mapped(self._to_world)

    def column(self, outline: ArrayLike, depth: float) -> SplineSolid:
        """To subtract from a hollow: a patch of the surface, and the slope that supports it."""
        patch = self._on(outline)
        return self._closed(
            [patch + INWARD * deep for deep in (-1.4, -0.7, depth + 0.4, depth + 1)]
        )

    def shaft(self, outline: ArrayLike, depth: float, lip: float) -> SplineSolid:
        """To subtract: a hole that slopes down to a round end.

        Just inside, its floor is raised by `lip`, and it is a little narrower.
        """
        patch = self._on(outline)
        top = np.array([*patch.mean(axis=0)[:2], patch[:, 2].max()])
        inner = patch + (top - patch) * (0.2, 0, lip / np.ptp(patch[:, 2]))
        end = (inner + inner.mean(axis=0)) / 2
        end[:, 1] = inner[:, 1].mean()
        levels = (patch, -1), (patch, -0.15), (inner, 0.8), (inner, depth - 0.8)
        rings = [ring + _SHAFT * deep for ring, deep in (*levels, (end, depth + 0.3))]
        return self._closed(rings)

    def bracket(self, outline: ArrayLike) -> SplineSolid:
        """To subtract from a shaft: a patch at its upper left, held by the wall close behind."""
        flat = np.asarray(outline, float)
        lowest = flat[flat[:, 1].argmin()]
        patch = np.insert(flat, 1, self._on([lowest])[0, 1], axis=1)
        # Its top dives less than its underside, so that no cleft is left above it.
        ways = _BRACKET + np.outer(flat[:, 1] - lowest[1], (0, 0, 0.5))
        return self._closed([patch + ways * deep for deep in (-1.2, -0.6, 4.5)])

    def _relief(
        self,
        outline: ArrayLike,
        profile: Sequence[tuple[float, float]],
        pivot: float,
        levelling: float,
    ) -> SplineSolid:
        """Rings that shrink from the outline to its middle, each as its size and its depth.

        At the height `pivot` they follow `INWARD`, and a millimetre lower `levelling` less of it.
        """
        rim = np.asarray(outline, float)
        middle = shapely.get_coordinates(shapely.Polygon(rim).centroid)[0]
        # A little low, where even the corners of a smile can see it.
        middle[1] -= 0.12 * np.ptp(rim[:, 1])
        rings = []
        for size, depth in profile:
            places = middle + (rim - middle) * size
            lifts = np.outer(levelling * (pivot - places[:, 1]), (0, 0, 1))
            rings.append(self._on(places) + (INWARD + lifts) * depth)
        return SplineSolid(np.array(rings)).mapped(self._to_world)

    def hollow(self, outline: ArrayLike, depth: float) -> SplineSolid:
        """To subtract: a pit with a sloping roof, and a floor as level as there is room for."""
        rim = np.asarray(outline, float)
        eaves = rim[_upwardness(rim) > 0.6, 1].min()
        levelling = min(-INWARD[2] / max(eaves - rim[:, 1].min(), depth), _MOST_SQUEEZE / depth)
        walls = [(1.03, -0.5), (1, 0), (0.95, 0.65 * depth)]
        profile = [(0, -0.7), (0.6, -0.7), *walls, (0.78, depth), (0.4, depth), (0, depth)]
        return self._relief(outline, profile, eaves, levelling)

    def pad(self, outline: ArrayLike, height: float, root: float = 0.8) -> SplineSolid:
        """To add: a cushion whose underside slopes, down to `root` below the surface."""
        rim = np.asarray(outline, float)
        underside = rim[_upwardness(rim) < -0.4, 1].max()
        levelling = min(-INWARD[2] / (rim[:, 1].max() - underside), _MOST_SQUEEZE / height)
        dome = [(0.9, -0.7 * height), (0.45, -height), (0, -height)]
        profile = [(0, root), (0.6, root), (1.02, root - 0.2), (1.02, 0), *dome]
        return self._relief(outline, profile, underside, -levelling)

    def line(
        self, places: ArrayLike, width: float = _LINE_WIDTH, depth: float = 0.65
    ) -> SplineSolid:
        """To subtract: a stroke with round ends."""
        flat = np.asarray(places, float)
        ways = unit(np.gradient(flat, axis=0))
        across = ways[:, ::-1] * (-width / 2, width / 2)
        tips = flat[[0, -1]] + ways[[0, -1]] * [[-width / 2], [width / 2]]
        flat = np.concatenate([tips[:1], flat, tips[1:]])
        across = np.concatenate([across[:1] * 0.6, across, across[-1:] * 0.6])
        left, right = self._on(flat + across), self._on(flat - across)
        middle, half = (left + right) / 2, (left - right) / 2
        # It dives only as far as its roof needs, since an undercut lip would print as a crumb.
        upper = half * np.where(half[:, 2:] < 0, -1, 1)
        dives = np.minimum(0.7 * upper[:, 2] + INWARD[2] * (depth - 0.7 * upper[:, 1]), -0.2)
        dive = np.column_stack([np.zeros_like(dives), np.full_like(dives, depth), dives])
        dive[[0, -1]] = INWARD * depth * 0.6
        outside, floor = middle - INWARD * 0.4, middle + 1.1 * dive
        side = ((outside, 1.2), (middle, 1.1), (floor, 0.2))
        sides = [centre + half * share for centre, share in side]
        sides += [centre - half * share for centre, share in reversed(side)]
        return self._closed(np.stack(sides, axis=1))

    def parting(self, places: ArrayLike, depth: float, fade: float) -> SplineSolid:
        """To subtract: a narrow cleft that climbs past these places until it leaves the surface.

        Towards that end it loses `fade` of depth with each millimetre.
        """
        hits = self._hits(_evenly(np.asarray(places, float), 0.1))
        path = _evenly(hits[np.isfinite(hits[:, 1])], 1.1)
        to_go = np.linalg.norm(path[1] - path[0]) * np.arange(len(path))[::-1]
        depths = np.minimum(depth, fade * to_go + 0.4)
        half = _LINE_WIDTH / 2
        rings = []
        for point, deep in zip(path, depths, strict=True):
            # The root is sharp, since CuraEngine looks only for the sharpest corner.
            side = ((half * 1.6, -1.3), (half * 0.85, 0.07 * deep), (half * 0.04, 1.08 * deep))
            corners = [(x, y, 0) for x, y in side] + [(-x, y, 0) for x, y in reversed(side)]
            rings.append(point + corners)
        return self._closed([*rings, rings[-1] + np.array([0, -0.7, 0.8])])
