"""Path-traced pictures of a kit's meshes, without layer lines. It needs the `bench` extra."""

import tempfile
from pathlib import Path

import mitsuba as mi
import numpy as np
import trimesh
from PIL import Image, ImageColor

from parts.mesh.mesh import Mesh
from parts.preview.picture import Camera

mi.set_variant("scalar_rgb")

SAMPLES = 49
TABLE = "#8fd8f0"
#: Faces that meet at a sharper angle keep their edge.
CREASE = np.radians(28)


def linear(shade):
    return {"type": "rgb", "value": [(v / 255) ** 2.2 for v in ImageColor.getrgb(shade)]}


def plastic(shade):
    return {"type": "roughplastic", "diffuse_reflectance": linear(shade), "alpha": 0.18}


def shape(meshes, shade, file):
    together = Mesh.together(meshes)
    solid = trimesh.Trimesh(together.vertices, together.faces, process=False)
    smooth = trimesh.graph.smooth_shade(solid, CREASE, facet_minarea=None)
    # By area, so that a large flat face is not bent by the small ones at its edge.
    normals = np.zeros_like(smooth.vertices)
    np.add.at(normals, smooth.faces, smooth.triangles_cross[:, None])
    smooth.vertex_normals = trimesh.unitize(normals)
    smooth.export(file, vertex_normal=True)
    return {"type": "ply", "filename": str(file), "bsdf": plastic(shade)}


def daylight(camera):
    """An even sky, and a soft sun over the viewer's left shoulder."""
    down, round_ = np.meshgrid(
        np.linspace(0, np.pi, 64), np.linspace(0, 2 * np.pi, 128), indexing="ij"
    )
    # Mitsuba's map has y upwards.
    ways = np.stack(
        [np.sin(down) * np.sin(round_), np.sin(down) * np.cos(round_), np.cos(down)], -1
    )
    sun = np.exp(60 * (ways @ Camera(camera.turn - 34, 40).axes[2] - 1))
    light = (0.5 * (ways[..., 2:] > -0.1) + sun[..., None] * (27, 25.5, 23)).astype(np.float32)
    upright = mi.ScalarTransform4f().rotate((1, 0, 0), 90)
    return {"type": "envmap", "bitmap": mi.Bitmap(light), "to_world": upright}


def render(things, meshes, size, camera, target, distance, view):
    """`view` is the width in millimetres that the picture spans at the target."""
    origin = target + distance * camera.axes[2]
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 10},
        "sensor": {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(view / 2 / distance))),
            "to_world": mi.ScalarTransform4f().look_at(origin.tolist(), target, (0, 0, 1)),
            "film": {"type": "hdrfilm", "width": size[0], "height": size[1]},
            "sampler": {"type": "multijitter", "sample_count": SAMPLES},
        },
        "sky": daylight(camera),
        "table": {
            "type": "rectangle",
            "to_world": mi.ScalarTransform4f().scale(3000),
            "bsdf": {"type": "diffuse", "reflectance": linear(TABLE)},
        },
    }
    with tempfile.TemporaryDirectory() as scratch:
        for index, shade in enumerate(sorted({thing.shade for thing in things})):
            own = [meshes[it.mesh].transformed(it.matrix) for it in things if it.shade == shade]
            scene[f"shade-{index}"] = shape(own, shade, Path(scratch, f"{index}.ply"))
        light = np.array(mi.render(mi.load_dict(scene)))
    return Image.fromarray((255 * light.clip(0, 1) ** (1 / 2.2)).round().astype(np.uint8))
