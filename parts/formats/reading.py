"""Reading STL and 3MF files back, with trimesh, which shares no code with our writers."""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh

from parts.formats.stored import LARGEST_FILE, DamagedError, read_bytes
from parts.mesh.check import mesh_faults
from parts.mesh.mesh import Floats, Mesh

_STL_HEADER, _STL_TRIANGLE = 84, 50


class Placement(NamedTuple):
    """A mesh as it is stored, and the matrix that takes it to its place, in millimetres."""

    mesh: Mesh
    matrix: Floats

    @property
    def sized(self) -> Mesh:
        """Neither moved nor turned, but scaled or mirrored if its matrix does that."""
        return Mesh(self.mesh.vertices * np.cbrt(np.linalg.det(self.matrix)), self.mesh.faces)


def _from_stl(data: bytes) -> list[Placement]:
    size = _STL_HEADER + _STL_TRIANGLE * int.from_bytes(
        data[_STL_HEADER - 4 : _STL_HEADER], "little"
    )
    if len(data) < size and not data.lstrip().startswith(b"solid"):
        raise DamagedError(f"is truncated: it has {len(data):,} of its {size:,} bytes")
    loaded = trimesh.load_mesh(io.BytesIO(data), "stl", process=False)
    return [Placement(Mesh.welded(np.asarray(loaded.triangles)), np.eye(4))]


def _from_3mf(data: bytes) -> list[Placement]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(entry.file_size for entry in package.infolist()) > LARGEST_FILE:
            raise DamagedError(f"unpacks to over the limit of {LARGEST_FILE:,} bytes")
    scene = trimesh.load_scene(io.BytesIO(data), "3mf", process=False)
    unit = trimesh.units.unit_conversion(scene.units or "mm", "mm")
    placements = []
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        geometry = scene.geometry[name]
        mesh = Mesh(np.asarray(geometry.vertices), np.asarray(geometry.faces))
        placements.append(Placement(mesh, np.diag([unit, unit, unit, 1]) @ matrix))
    return placements


def read_placements(path: Path) -> list[Placement]:
    """Each sound object in the file, or a `DamagedError`."""
    data = read_bytes(path)
    try:
        placements = _from_stl(data) if path.suffix == ".stl" else _from_3mf(data)
        faults = [fault for each in placements for fault in mesh_faults(each.sized)]
    except DamagedError:
        raise
    except Exception as error:  # trimesh passes on whatever its parsers raise.
        raise DamagedError(f"is truncated or is not a {path.suffix} file") from error
    if faults:
        raise DamagedError(f"is damaged: {faults[0]}")
    return placements
