"""Binary STL."""

import io

import numpy as np
import stl

from parts.mesh.mesh import Mesh


class _Stl(stl.Mesh):
    def get_header(self, name: object) -> str:
        """numpy-stl's own holds the time of day, and the same settings must give the same bytes."""
        return f"Plouf Party: {self.name!s}".ljust(80)


def stl_bytes(mesh: Mesh, name: str) -> bytes:
    triangles = np.zeros(len(mesh.faces), stl.Mesh.dtype)
    triangles["vectors"] = mesh.corners
    # Of the corners as they are stored, or a checker finds a small triangle's normal askew.
    triangles["normals"] = Mesh(mesh.vertices.astype("f4").astype(float), mesh.faces).normals
    file = io.BytesIO()
    model = _Stl(triangles, calculate_normals=False, name=name)
    model.save(name, file, stl.Mode.BINARY, update_normals=False)
    return file.getvalue()
