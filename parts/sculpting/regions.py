"""Regions of space that give a sculpted solid another colour.

Only what lies inside the solid matters, so they are coarse meshes and have no exact form. Each
reaches a little past the solid's surface, since a boolean of coincident faces leaves slivers.
"""

from functools import lru_cache

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from parts.mesh.mesh import Mesh
from parts.sculpting.csg_mesh import manifold_of
from parts.sculpting.primitives import unit
from parts.sculpting.spline import Points, SplineSolid
from parts.sculpting.spline_mesh import spline_mesh
from parts.sculpting.surface import Surface
from parts.shapes.outlines import Shape

#: The growth must exceed the tolerances of this mesh and of the solid's own, at any scale.
_TOLERANCE, _GROWTH = 0.05, 0.1
#: How far a patch's flat front stands before its surface.
_OVERSHOOT = 0.3
_FAR = 50


@lru_cache(maxsize=8)
def around(solid: SplineSolid) -> Manifold:
    """The whole of one piece of a sculpture."""
    mesh, _ = spline_mesh(solid, _TOLERANCE)
    normals = np.zeros(mesh.vertices.shape)
    np.add.at(normals, mesh.faces, mesh.normals[:, None])
    return manifold_of(Mesh(mesh.vertices + _GROWTH * unit(normals), mesh.faces))


def prism(outline: Shape, height: float) -> Manifold:
    """Up from z = 0."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(outline.simplify(0.01))))
    contours = [shapely.get_coordinates(ring)[:-1] for ring in rings]
    return Manifold.extrude(CrossSection(contours), height)


def right_through(outline: Shape) -> Manifold:
    """All that the outline covers, seen from the front."""
    return prism(outline, 2 * _FAR).translate((0, 0, -_FAR)).rotate((90, 0, 0))


def behind(surface: Surface, outline: Shape, depth: float) -> Manifold:
    """A patch of the surface and what lies behind it. It is level, so it takes few layers."""
    middles = shapely.get_coordinates(shapely.centroid(shapely.get_parts(outline)))

    def onto_surface(points: Points) -> Points:
        places, is_front = points[:, :2], points[:, 2] > 0
        distances = surface.distances(np.concatenate([places, middles]))
        y = np.where(is_front, distances.min() - _OVERSHOOT, distances[: len(places)] + depth)
        return surface.in_world(np.insert(places, 1, y, axis=1))

    return prism(outline, 1).warp_batch(onto_surface)
