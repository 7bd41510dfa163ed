"""Reading STL and 3MF files back, with trimesh, which shares no code with our writers."""

import io
import zipfile
from pathlib import Path

import numpy as np
import trimesh

from parts.mesh.check import mesh_faults
from parts.mesh.mesh import Mesh

#: Also for a 3MF once it is unpacked; our largest is under a fifth of this.
LARGEST_FILE = 100_000_000
_STL_HEADER, _STL_TRIANGLE = 84, 50


class DamagedError(Exception):
    """Its text follows the file's name in a sentence."""


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise DamagedError("is missing")
        if path.stat().st_size > LARGEST_FILE:
            raise DamagedError(f"is over the limit of {LARGEST_FILE:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise DamagedError(f"cannot be read: {error.strerror}") from error


def _from_stl(data: bytes) -> list[Mesh]:
    size = _STL_HEADER + _STL_TRIANGLE * int.from_bytes(
        data[_STL_HEADER - 4 : _STL_HEADER], "little"
    )
    if len(data) < size and not data.lstrip().startswith(b"solid"):
        raise DamagedError(f"is truncated: it has {len(data):,} of its {size:,} bytes")
    loaded = trimesh.load_mesh(io.BytesIO(data), "stl", process=False)
    return [Mesh.welded(np.asarray(loaded.triangles))]


def _from_3mf(data: bytes) -> list[Mesh]:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        if sum(entry.file_size for entry in package.infolist()) > LARGEST_FILE:
            raise DamagedError(f"unpacks to over the limit of {LARGEST_FILE:,} bytes")
    scene = trimesh.load_scene(io.BytesIO(data), "3mf", process=False)
    meshes = []
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        geometry = scene.geometry[name]
        # A part may lie anywhere and turned any way, but not scaled or mirrored.
        size = np.cbrt(np.linalg.det(matrix))
        meshes.append(Mesh(np.asarray(geometry.vertices) * size, np.asarray(geometry.faces)))
    return meshes


def read_meshes(path: Path) -> list[Mesh]:
    """Each sound object in the file, or a `DamagedError`."""
    data = read_bytes(path)
    try:
        meshes = _from_stl(data) if path.suffix == ".stl" else _from_3mf(data)
        faults = [fault for mesh in meshes for fault in mesh_faults(mesh)]
    except DamagedError:
        raise
    except Exception as error:  # trimesh passes on whatever its parsers raise.
        raise DamagedError(f"is truncated or is not a {path.suffix} file") from error
    if faults:
        raise DamagedError(f"is damaged: {faults[0]}")
    return meshes
