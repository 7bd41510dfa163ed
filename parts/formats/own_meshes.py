"""The meshes in files that this project wrote, read back exactly and without trimesh.

Only for a file whose checksum shows it unchanged. `reading` reads any program's files, but takes
a second to load and does not keep the triangles' order.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import stl
from numpy.typing import NDArray

from parts.mesh.mesh import Mesh

_STL_HEADER = 84


def stl_mesh(data: bytes) -> Mesh:
    triangles = np.frombuffer(data, stl.Mesh.dtype, offset=_STL_HEADER)
    return Mesh.indexed(triangles["vectors"])


def _triples(pattern: str, xml: str, kind: type) -> NDArray[Any]:
    return np.array(re.findall(pattern, xml), kind).reshape(-1, 3)


def _volumes(config: str, number: str) -> Iterator[tuple[str, slice]]:
    """PrusaSlicer's bodies, each a named range of one object's triangles."""
    for entry in re.findall(rf'(?s)<object id="{number}">.*?</object>', config):
        pattern = r'<volume firstid="(\d+)" lastid="(\d+)">\s*<metadata [^>]*value="([^"]*)"'
        for first, last, name in re.findall(pattern, entry):
            yield name, slice(int(first), int(last) + 1)


def plate_meshes(data: bytes) -> dict[tuple[str, str], Mesh]:
    """Each body of a 3MF plate, unplaced, by its part's id and its own name.

    The one body of a plain part has the part's id as its name.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        model, side_file = (
            package.read("3D/3dmodel.model").decode(),
            "Metadata/Slic3r_PE_model.config",
        )
        config = package.read(side_file).decode() if side_file in package.namelist() else ""
    bodies: dict[tuple[str, str], Mesh] = {}
    by_number: dict[str, tuple[str, Mesh]] = {}
    for xml in model.split("<object ")[1:]:
        header = re.match(r'id="(\d+)" type="model" name="([^"]*)"', xml)
        if header is None:
            raise ValueError("an object has no name")
        number, part = header.groups()
        if components := re.findall(r'<component objectid="(\d+)"', xml):
            for name, mesh in (by_number[child] for child in components):
                del bodies[name, name]
                bodies[part, name] = mesh
            continue
        points = _triples(r'<vertex x="([^"]+)" y="([^"]+)" z="([^"]+)"', xml, float)
        faces = _triples(r'<triangle v1="(\d+)" v2="(\d+)" v3="(\d+)"', xml, np.int64)
        for name, triangles in list(_volumes(config, number)) or [(part, slice(None))]:
            bodies[part, name] = Mesh.indexed(points[faces[triangles]])
            by_number[number] = name, bodies[part, name]
    return bodies
