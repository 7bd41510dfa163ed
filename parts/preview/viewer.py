"""`preview.html`, and the data for the 3D viewer that it shares with the customiser.

The viewer is our own because trimesh's cannot change its scene and keep its camera.
"""

import base64
import html
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any

import numpy as np

from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan
from parts.preview.views import Shown, has_box, in_scene, on_plate

WEB_FOLDER = Path(__file__).parent / "web"


def _packed(mesh: Mesh) -> bytes:
    """The count of vertices, their coordinates, then the triangles' indices; little-endian."""
    index = "<u2" if len(mesh.vertices) <= 0xFFFF else "<u4"
    arrays = (
        np.array(len(mesh.vertices), "<u4"),
        mesh.vertices.astype("<f4"),
        mesh.faces.astype(index),
    )
    return b"".join(array.tobytes() for array in arrays)


def _views(plan: KitPlan) -> list[dict[str, Any]]:
    """Each tab of the viewer: the game, the box, and every plate on its bed."""
    palette, bed = plan.settings.palette, plan.settings.print_bed

    def view(name: str, label: str, shown: Sequence[Shown], **more: object) -> dict[str, Any]:
        objects = [
            {
                "mesh": s.mesh,
                "matrix": s.matrix.T.ravel().tolist(),
                "shade": palette[s.filament].shade,
            }
            for s in shown
        ]
        return {"id": name, "label": label, "objects": objects, **more}

    views = [view("play", "Set up", in_scene(plan, "showcase"))]
    if has_box(plan):
        views.append(view("packed", "Packed", in_scene(plan, "stowed", opened=True)))
        views.append(view("closed", "Closed", in_scene(plan, "stowed")))
    for plate in plan.all_plates:
        folder, name = plate.file.removesuffix(".3mf").split("/")
        color = palette.get(folder)
        if color and color.label and not plate.spare:
            name = color.label + name.removeprefix(folder)
        label = f"{name} in colours" if plate.multi_material else name
        shades = [palette[f].shade for f in plate.filaments if f in palette]
        views.append(view(plate.file, label, on_plate(plate), bed=asdict(bed), shades=shades))
    return [entry for entry in views if entry["objects"]]


def viewer_data(plan: KitPlan, meshes: Mapping[str, Mesh]) -> dict[str, Any]:
    packed = {key: base64.b64encode(_packed(meshes[key])).decode() for key in sorted(meshes)}
    return {"views": _views(plan), "meshes": packed}


def viewer_page(plan: KitPlan, meshes: Mapping[str, Mesh]) -> bytes:
    # Escaping "<" keeps a user's colour name from closing the script element.
    data = json.dumps(viewer_data(plan, meshes)).replace("<", "\\u003c")
    page, script, style = (
        (WEB_FOLDER / name).read_text("utf-8")
        for name in ("preview.html", "viewer.js", "viewer.css")
    )
    title = html.escape(plan.settings.title)
    return Template(page).substitute(title=title, data=data, script=script, style=style).encode()
