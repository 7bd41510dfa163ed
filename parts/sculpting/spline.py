"""A closed solid whose whole boundary is one cubic B-spline surface.

It is given by rings of control points, from one pole to the other. The surface follows them
loosely, as a subdivided cage does, and is never flatter than the cage is.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cadquery as cq
import numpy as np
from numpy.typing import ArrayLike, NDArray
from OCP.BRepBuilderAPI import BRepBuilderAPI_MakeShell, BRepBuilderAPI_MakeSolid
from OCP.BRepLib import BRepLib
from OCP.Geom import Geom_BSplineSurface
from OCP.gp import gp_Pnt
from OCP.TColgp import TColgp_Array2OfPnt
from OCP.TColStd import TColStd_Array1OfInteger, TColStd_Array1OfReal

Points = NDArray[np.float64]

_DEGREE = 3


def _weights(knots: Points, at: Points) -> Points:
    """Each control point's share in the curve at each parameter, by de Boor's recursion."""
    t = np.minimum(at, knots[-_DEGREE - 1] - 1e-12)[:, None]
    weights = ((knots[:-1] <= t) & (t < knots[1:])).astype(float)
    for degree in range(1, _DEGREE + 1):
        spans = np.maximum(knots[degree:] - knots[:-degree], 1e-12)
        rising = weights * (t - knots[:-degree]) / spans
        weights = rising[:, :-1] + (weights - rising)[:, 1:]
    return np.asarray(weights)


def _open_weights(count: int, at: Points) -> Points:
    return _weights(np.clip(np.arange(-_DEGREE, count + 1) / (count - _DEGREE), 0, 1), at)


def _closed_weights(count: int, at: Points) -> Points:
    weights = _weights(np.arange(-_DEGREE, count + _DEGREE + 1) / count, at)
    weights[:, :_DEGREE] += weights[:, count:]
    return weights[:, :count]


def closed_curve(controls: ArrayLike) -> Points:
    """Points of the curve that a ring of a cage has."""
    points = np.asarray(controls, float)
    at = np.linspace(0, 1, 5 * len(points), endpoint=False)
    return np.asarray(_closed_weights(len(points), at) @ points)


def open_curve(controls: ArrayLike) -> Points:
    """Points of a curve from the first control point to the last."""
    points = np.asarray(controls, float)
    points = np.concatenate([points[:1], points, points[-1:]])
    return np.asarray(_open_weights(len(points), np.linspace(0, 1, 3 * len(points))) @ points)


def _knots(repeats: list[int]) -> tuple[TColStd_Array1OfReal, TColStd_Array1OfInteger]:
    values = TColStd_Array1OfReal(1, len(repeats))
    counts = TColStd_Array1OfInteger(1, len(repeats))
    for index, repeat in enumerate(repeats):
        values.SetValue(index + 1, index / (len(repeats) - 1))
        counts.SetValue(index + 1, repeat)
    return values, counts


def rotation(axis: int, degrees: float) -> Points:
    """The matrix of an anticlockwise turn about x, y or z, which are 0, 1 and 2."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    about_x = np.array([[1, 0, 0], [0, cos, -sin], [0, sin, cos]])
    return np.roll(about_x, axis, axis=(0, 1))


@dataclass(frozen=True, eq=False)
class SplineSolid:
    #: Control points, indexed by ring, place in the ring and axis. Each end ring is one point.
    cage: Points
    #: The solid that this one mirrors, if any, whose triangles serve for both.
    mirror_image: "SplineSolid | None" = None

    @classmethod
    def of_rings(cls, first: ArrayLike, rings: ArrayLike, last: ArrayLike) -> "SplineSolid":
        between = np.asarray(rings, float)
        start, end = (np.broadcast_to(pole, between[:1].shape) for pole in (first, last))
        return cls(np.concatenate([start, between, end]))

    def mapped(self, matrix: Points) -> "SplineSolid":
        return SplineSolid(self.cage @ matrix.T)

    def moved(self, x: float, y: float, z: float) -> "SplineSolid":
        return SplineSolid(self.cage + np.array([x, y, z]))

    def rotated(self, x: float = 0, y: float = 0, z: float = 0) -> "SplineSolid":
        """By these degrees about each axis in turn."""
        return self.mapped(rotation(2, z) @ rotation(1, y) @ rotation(0, x))

    def bowed(self, curve: float) -> "SplineSolid":
        """With both sides lifted, by `curve` times the square of x."""
        cage = self.cage.copy()
        cage[..., 2] += curve * cage[..., 0] ** 2
        return SplineSolid(cage)

    def tapered(self, rate: float) -> "SplineSolid":
        """Drawn to a point in front: it loses `rate` of its width for each mm past y = -3."""
        cage = self.cage.copy()
        cage[..., 0] *= 1 - rate * np.maximum(-cage[..., 1] - 3, 0)
        return SplineSolid(cage)

    def mirrored(self) -> "SplineSolid":
        """From right to left."""
        return SplineSolid(self.cage * (-1, 1, 1), mirror_image=self)

    def points(self, along: Points, around: Points) -> Points:
        """The surface on a grid of parameters, which run from 0 to 1 both ways."""
        rings, places, _ = self.cage.shape
        curves = _closed_weights(places, around) @ self.cage
        return np.tensordot(_open_weights(rings, along), curves, axes=1)

    @cached_property
    def solid(self) -> cq.Solid:
        rings, places, _ = self.cage.shape
        poles = TColgp_Array2OfPnt(1, places, 1, rings)
        for ring, points in enumerate(self.cage.tolist(), 1):
            for place, point in enumerate(points, 1):
                poles.SetValue(place, ring, gp_Pnt(*point))
        around, around_repeats = _knots([1] * (places + 1))
        along, along_repeats = _knots([_DEGREE + 1, *[1] * (rings - _DEGREE - 1), _DEGREE + 1])
        surface = Geom_BSplineSurface(
            poles, around, along, around_repeats, along_repeats, _DEGREE, _DEGREE, True, False
        )
        solid = BRepBuilderAPI_MakeSolid(BRepBuilderAPI_MakeShell(surface).Shell()).Solid()
        BRepLib.OrientClosedSolid_s(solid)
        return cq.Solid(solid)
