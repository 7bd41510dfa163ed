"""Extruding a 2D outline to a mesh, without CadQuery."""

import numpy as np
import shapely
from manifold3d import CrossSection
from shapely.geometry.polygon import orient

from parts.mesh.mesh import Mesh
from parts.shapes.outlines import Shape, polygons


def prism(outline: Shape, bottom: float, top: float) -> Mesh:
    # A hole is a ring that runs clockwise.
    oriented = [orient(polygon) for polygon in polygons(outline)]
    rings = [np.array(ring.coords)[:-1] for ring in shapely.get_rings(oriented)]
    made = CrossSection(rings).extrude(top - bottom).to_mesh()
    vertices = np.array(made.vert_properties, float) + np.array([0, 0, bottom])
    return Mesh(vertices, np.array(made.tri_verts, np.int64))
