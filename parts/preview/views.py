"""What a picture or the 3D viewer shows: meshes, each with a place and a shade."""

from dataclasses import dataclass

import numpy as np

from parts.mesh.mesh import Floats
from parts.planning.part import Body, Part, Role, Scene, placed
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate

#: Nine small pieces.
_ROW_LENGTH = 215.0
_GAP = 6.0
_ONTO_ITS_FACE = np.array([[-1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


@dataclass(frozen=True)
class Shown:
    #: The key of its recipe, or of a prop.
    mesh: str
    matrix: Floats
    shade: str


def shown(plan: KitPlan, body: Part | Body, matrix: Floats) -> Shown:
    settings = plan.settings
    spool = settings.spool_choice.names[body.material] if isinstance(body, Part) else body.filament
    return Shown(body.recipe.key, matrix, settings.spool_colors[spool].shade)


def on_plate(plan: KitPlan, plate: Plate) -> list[Shown]:
    return [shown(plan, body, entry.matrix) for entry in plate.objects for body in entry.bodies]


def close_up(plan: KitPlan, part: Part) -> list[Shown]:
    """Standing, and beside that face down, as it is held to show its underside to others."""
    width, depth, height = part.size
    lying = placed(0.6 * width, -height / 3, depth / 2, turn=-8) @ _ONTO_ITS_FACE
    return [shown(plan, part, placed(-0.6 * width, turn=8)), shown(plan, part, lying)]


def _lined_up(plan: KitPlan, scene: Scene) -> Scene:
    """The scene's parts in rows on the table, each the same way up as in the scene."""
    places, x, y, row_depth = {}, 0.0, 0.0, 0.0
    for part in (part for part in plan.parts if part.id in scene):
        width, depth, height = part.size
        if x and x + width > _ROW_LENGTH:
            x, y, row_depth = 0, y - row_depth - 3 * _GAP, 0
        flip = bool(scene[part.id][2, 2] < 0)
        places[part.id] = placed(x + width / 2, y - depth / 2, height if flip else 0, flip=flip)
        x, row_depth = x + width + _GAP, max(row_depth, depth)
    return places


def in_scene(plan: KitPlan, name: str, *, opened: bool = False) -> list[Shown]:
    """A part that has a two-colour form in this kit shows in that form."""
    pictured = {assembly.part.id for assembly in plan.assemblies if assembly.pictured}
    two_colored = {
        entry.part.id: entry.bodies
        for plate in plan.multi_material
        for entry in plate.objects
        if entry.part.id in pictured
    }
    # Without the box, what stands on it would stand in the air.
    scene = plan.scenes[name] if plan.has_box else _lined_up(plan, plan.scenes[name])
    parts = [
        shown(plan, body, scene[part.id])
        for part in plan.parts
        if part.id in scene and not (opened and part.role is Role.COVER)
        for body in two_colored.get(part.id, [part])
    ]
    return parts + [Shown(prop.key, placed(), prop.shade) for prop in plan.contents]
