"""A flat part pressed by a round pad, solved in CalculiX with large deflections. Units: N and mm.

The part's mesh is cut into slabs at its level faces. Their outlines are triangulated together, and
each triangle becomes a stack of 15-node wedges. The plastic is taken as solid and isotropic.
"""

import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

from tests.parts.kits import mesh_of, section
from tests.support import program

#: Printed PLA, at the low end of what makers state.
STIFFNESS, POISSON = 3000, 0.35
#: Smaller level faces, such as a hook's top, start no slab.
_SMALLEST_STEP_AREA = 30


class Solution(NamedTuple):
    """One row for each node."""

    displacement: np.ndarray
    force: np.ndarray
    #: Von Mises stress or the largest principal stress, whichever is greater.
    stress: np.ndarray


def _slabs(solid):
    """The heights that bound them, and the outline of each."""
    mesh = mesh_of(solid)
    up = mesh.face_normals[:, 2] > 0.9999
    heights, areas = mesh.triangles_center[up, 2].round(2), mesh.area_faces[up]
    steps = [z for z in np.unique(heights) if areas[heights == z].sum() > _SMALLEST_STEP_AREA]
    return [0, *steps], [section(solid, z - 0.05) for z in steps]


def _corners(outlines, pad, size):
    """Along each outline and the pad's edge, and on a grid between them that is finer near both."""
    lines, points = shapely.LineString(), []

    def add(candidates, from_lines, from_points):
        for point in candidates:
            is_apart = not points or np.hypot(*(points - point).T).min() > from_points
            if is_apart and not shapely.dwithin(lines, shapely.Point(point), from_lines):
                points.append(point)

    for outline in outlines[::-1]:
        add(shapely.get_coordinates(outline.simplify(0.06).segmentize(size / 2)), 0.25, 0.4)
        lines |= outline.boundary
    add(shapely.get_coordinates(pad.simplify(0.1).segmentize(size / 2)), size / 6, size / 6)
    for area, step in ((pad.buffer(size / 2), size / 2), (outlines[0], size)):
        left, front, right, back = area.bounds
        grid = np.mgrid[left:right:step, front:back:step].reshape(2, -1).T
        add(grid[shapely.contains_xy(area & outlines[0], *grid.T)], 0.4 * step, 0.55 * step)
    return points


def _covers(outline, triangles):
    return shapely.area(shapely.intersection(triangles, outline)) > 0.6 * shapely.area(triangles)


def _triangles(outlines, pad, size):
    """Without those that have no area, and those that hang on by a corner and would swing."""
    corners = shapely.multipoints(_corners(outlines, pad, size))
    found = shapely.orient_polygons(shapely.get_parts(shapely.delaunay_triangles(corners)))
    found = found[(shapely.area(found) > 0.02) & _covers(outlines[0], found)]
    body = max(shapely.get_parts(shapely.union_all(found)), key=shapely.area)
    return found[shapely.contains(body, shapely.centroid(found))]


class Model:
    """`size` is that of the largest elements. Those at edges and under the pad are half as big."""

    def __init__(self, solid, pad, size=6):
        heights, outlines = _slabs(solid)
        numbers, self.elements, self._shares, self.volume = {}, [], {}, 0

        def nodes(points, z):
            return [numbers.setdefault((*point, z), len(numbers)) for point in points]

        for triangle in _triangles(outlines, pad, size):
            corner = np.array(triangle.exterior.coords[:3])
            middle, top = (corner + np.roll(corner, -1, axis=0)) / 2, []
            for (low, high), outline in zip(pairwise(heights), outlines, strict=True):
                if not _covers(outline, triangle):
                    break
                top = nodes(middle, high)
                ends = nodes(corner, low) + nodes(corner, high)
                self.elements.append(
                    ends + nodes(middle, low) + top + nodes(corner, (low + high) / 2)
                )
                self.volume += triangle.area * (high - low)
            # An even pressure on a quadratic triangle falls on its midside nodes alone.
            for node in top if triangle.intersects(pad) else ():
                self._shares[node] = self._shares.get(node, 0) + triangle.intersection(pad).area
        self.nodes = np.array(list(numbers))

    def nearest(self, x, y, z=0):
        return int(np.linalg.norm(self.nodes - (x, y, z), axis=1).argmin())

    def _input(self, held, newtons):
        total = sum(self._shares.values())
        return [
            "*NODE, NSET=NALL",
            *(f"{n},{x:.6f},{y:.6f},{z:.6f}" for n, (x, y, z) in enumerate(self.nodes, 1)),
            "*ELEMENT, TYPE=C3D15, ELSET=EALL",
            *(
                ",".join(map(str, [n, *np.add(nodes, 1)]))
                for n, nodes in enumerate(self.elements, 1)
            ),
            f"*MATERIAL, NAME=PLA\n*ELASTIC\n{STIFFNESS},{POISSON}",
            "*SOLID SECTION, ELSET=EALL, MATERIAL=PLA",
            "*BOUNDARY",
            *(f"{node + 1},{'xyz'.index(axis) + 1}" for node, axes in held for axis in axes),
            "*STEP, NLGEOM\n*STATIC\n1,1,0.05\n*CLOAD",
            *(f"{n + 1},3,{-newtons * share / total:.6e}" for n, share in self._shares.items()),
            "*NODE FILE, FREQUENCY=999\nU,RF\n*EL FILE, FREQUENCY=999\nS\n*END STEP\n",
        ]

    def pressed(self, held, newtons):
        """`held` has pairs of a node and the axes along which it cannot move, such as "xz"."""
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "part.inp").write_text("\n".join(self._input(held, newtons)))
            done = subprocess.run(
                [program("ccx"), "part"], cwd=scratch, capture_output=True, text=True
            )
            if "Job finished" not in done.stdout or "*ERROR" in done.stdout:
                raise RuntimeError(done.stdout[-600:])
            results = Path(scratch, "part.frd").read_text()
        tensors = _field(results, "STRESS")[:, [[0, 3, 5], [3, 1, 4], [5, 4, 2]]]
        principal = np.linalg.eigvalsh(tensors)
        mises = np.linalg.norm(principal - np.roll(principal, 1, axis=1), axis=1) / np.sqrt(2)
        stress = np.maximum(mises, np.abs(principal).max(axis=1))
        return Solution(_field(results, "DISP"), _field(results, "FORC"), stress)


def _field(results, name):
    """At the full load. The file's columns have fixed widths, and may touch."""
    block = results.rpartition(f" -4  {name}")[2].partition("\n -3")[0]
    rows = (row for row in block.splitlines() if row.startswith(" -1"))
    return np.array([[float(row[i : i + 12]) for i in range(13, len(row), 12)] for row in rows])
