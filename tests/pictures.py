"""Renders the manual's pictures of the toy: `python -m tests.pictures`.

They show the kit's own meshes in its own shades, path-traced by Mitsuba, without layer lines.
It needs the `bench` extra.
"""

import tempfile
from pathlib import Path

import mitsuba as mi
import numpy as np
import trimesh
from PIL import Image, ImageColor

from parts.kit.request import Request
from parts.kit.run_plan import plan_for
from parts.mesh.mesh import Mesh
from parts.planning.part import placed
from parts.preview.picture import Camera
from parts.preview.views import Shown, in_scene
from parts.workshop.cache import Cache
from parts.workshop.workshop import Workshop
from rules_engine.base.palette import COLORS
from rules_engine.files.paths import cache_folder
from tests.browsers import WEBGL, served, start_chromium
from tests.parts.customiser.driving import Page
from tests.support import ROOT

IMAGES = ROOT / "docs" / "images"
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
        "integrator": {"type": "path", "max_depth": 4},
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


def whole_toy(workshop):
    plan = plan_for(Request({"details": "full", "multi_material": True}))
    things, meshes = in_scene(plan, "showcase"), workshop.meshes(plan.recipes)
    return render(things, meshes, (1600, 660), Camera(10, 33), (85, 6, 17), 700, 372)


def animals(workshop):
    """A row for each value of `--details`."""
    sheet = Image.new("RGB", (1400, 3 * 300))
    for row, details in enumerate(("full", "eyes", "none")):
        plan = plan_for(Request({"details": details}))
        bodies = {each.part.id: each.bodies for each in plan.assemblies}
        parts = {part.id: part for part in plan.parts}
        things, recipes = [], []
        for column, color in enumerate(COLORS):
            part, place = parts[f"swimmer-{color}-1"], placed(24 * (column - 2.5), turn=-8)
            for body in bodies.get(part.id, [part]):
                things.append(
                    Shown(body.recipe.key, place, plan.settings.palette[body.filament].shade)
                )
                recipes.append(body.recipe)
        meshes = workshop.meshes(recipes)
        picture = render(things, meshes, (1400, 300), Camera(0, 14), (0, 0, 12.6), 500, 152)
        sheet.paste(picture, (0, 300 * row))
    return sheet


def customiser():
    """A screenshot, in Chromium."""
    flags = "--details", "full", "--multi-material", "--lid-text", "Zoé’s pool"
    spools = "--spools", "white,black,red,yellow,green,blue"
    with served("generate-parts", *flags, *spools) as server, start_chromium(WEBGL) as browser:
        page = Page(browser, Path(tempfile.gettempdir()))
        page.open(server.address)
        page.picture()
        browser.save_screenshot(IMAGES / "customiser.png")


if __name__ == "__main__":
    mi.set_variant("scalar_rgb")
    with Workshop(Cache(cache_folder()), 0) as workshop:
        for name, draw in (("kit", whole_toy), ("animals", animals)):
            draw(workshop).save(IMAGES / f"{name}.jpg", quality=88, subsampling=0)
    customiser()
