"""What a picture or the 3D viewer shows: meshes, each with a place and a filament."""

from dataclasses import dataclass

from parts.mesh.mesh import Floats
from parts.planning.part import Role, Scene, placed
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate

#: Nine small pieces.
_ROW_LENGTH = 215.0
_GAP = 6.0


@dataclass(frozen=True)
class Shown:
    part: str
    #: The key of its recipe.
    mesh: str
    matrix: Floats
    filament: str


def on_plate(plate: Plate) -> list[Shown]:
    return [
        Shown(entry.part.id, body.recipe.key, entry.matrix, body.filament)
        for entry in plate.objects
        for body in entry.bodies
    ]


def has_box(plan: KitPlan) -> bool:
    """Whether the folder holds all of it."""
    return plan.box <= {part.id for part in plan.parts}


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
    scene = plan.scenes[name] if has_box(plan) else _lined_up(plan, plan.scenes[name])
    return [
        Shown(part.id, body.recipe.key, scene[part.id], body.filament)
        for part in plan.parts
        if part.id in scene and not (opened and part.role is Role.COVER)
        for body in two_colored.get(part.id, [part])
    ]
