"""Binary STL."""

import numpy as np
import stl

from parts.mesh.mesh import Mesh


def stl_bytes(mesh: Mesh, name: str) -> bytes:
    triangles = np.zeros(len(mesh.faces), stl.Mesh.dtype)
    triangles["vectors"] = mesh.corners
    triangles["normals"] = mesh.normals
    # numpy-stl's own header holds the time of day, and the same settings must give the same bytes.
    header = f"Plouf Party: {name}".encode().ljust(80)
    return header + len(triangles).to_bytes(4, "little") + triangles.tobytes()
