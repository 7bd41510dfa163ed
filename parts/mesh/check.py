"""Checking that a mesh can be sliced without repair.

Plain numpy, because importing trimesh takes longer than checking a whole kit. The tests compare
these checks with trimesh's and admesh's.
"""

import numpy as np

from parts.mesh.mesh import Mesh

SMALLEST_AREA = 1e-8


def count_bodies(mesh: Mesh) -> int:
    """Return the number of connected components."""
    group = np.arange(len(mesh.vertices))
    while True:
        groups = group[mesh.faces]
        lowest = groups.min(axis=1, keepdims=True)
        if (groups == lowest).all():
            return len(np.unique(lowest))
        np.minimum.at(group, groups, np.broadcast_to(lowest, groups.shape))
        while (group != group[group]).any():
            group = group[group]


def mesh_faults(mesh: Mesh, *, one_body: bool = True) -> list[str]:
    """Return a message for each defect; none for a watertight, outward-facing mesh.

    Triangles count as joined only where they share vertex indices.
    """
    if not len(mesh.faces):
        return ["it has no triangles"]
    starts, ends = mesh.faces.ravel(), np.roll(mesh.faces, -1, axis=1).ravel()
    count = len(mesh.vertices)
    edges = np.minimum(starts, ends) * count + np.maximum(starts, ends)
    uses = np.unique(edges, return_counts=True)[1]
    faults = []
    if open_edges := int((uses != 2).sum()):
        faults.append(f"it is not watertight: {open_edges} edges do not join exactly two triangles")
    elif (np.diff(np.sort(starts * count + ends)) == 0).any():
        faults.append("its triangles are not consistently wound")
    elif mesh.volume <= 0:
        faults.append("it is inside out")
    if degenerate := int((np.linalg.norm(mesh.crosses, axis=1) / 2 < SMALLEST_AREA).sum()):
        faults.append(f"it has {degenerate} degenerate triangles")
    if one_body and (bodies := count_bodies(mesh)) != 1:
        faults.append(f"it is {bodies} separate bodies")
    return faults
