import io
from itertools import combinations

import numpy as np
import pytest
import trimesh
from PIL import Image

from parts.mesh.mesh import Mesh
from parts.preview.picture import Camera, render
from parts.preview.views import in_scene
from rules_engine.base.palette import COLORS, PALETTE
from tests.parts.kits import overlap, plan_for


def cube(x, y):
    box = trimesh.creation.box((10, 10, 10))
    return Mesh(np.array(box.vertices) + np.array([x, y, 5]), np.array(box.faces))


def test_the_nearer_thing_hides_the_further_and_right_is_right():
    objects = [(cube(0, 0), (255, 0, 0)), (cube(0, 30), (0, 255, 0)), (cube(30, 0), (0, 0, 255))]
    pixels = np.array(Image.open(io.BytesIO(render(objects, (120, 40), Camera(0, 0)))))
    assert pixels[20, 15, :3].argmax() == 0 and pixels[20, 105, :3].argmax() == 2
    assert pixels[20, 60, 3] == 0 and pixels[..., 1].max() < 60


def test_the_preview_shows_every_colour_with_shading(kit):
    pixels = np.array(Image.open(kit.folder / "preview.png").convert("RGB"), float).reshape(-1, 3)
    brightness = np.linalg.norm(pixels, axis=1)
    for color in COLORS:
        shade = np.array(PALETTE[color].rgb) / np.linalg.norm(PALETTE[color].rgb)
        own = brightness[pixels @ shade > 0.997 * brightness]
        assert len(own) > 3000 and own.std() > 12, color


def test_without_a_board_every_part_is_shown_on_the_table(kit):
    plan = plan_for(colors=["red", "blue", "green"], parts=["lid"])
    by_mesh = {part.recipe.key: kit.solids[part.id] for part in plan.parts}
    solids = [by_mesh[s.mesh].transform(s.matrix[:3]) for s in in_scene(plan, "showcase")]
    assert [solid.bounding_box()[2] for solid in solids] == pytest.approx([0] * 14, abs=1e-4)
    assert not any(overlap(a, b) for a, b in combinations(solids, 2))


def test_a_kit_from_one_spool_is_shown_in_that_spools_shade():
    plan = plan_for({"one_filament": True, "shade": {"neutral": "#123456"}})
    assert {thing.shade for thing in in_scene(plan, "showcase")} == {"#123456"}
