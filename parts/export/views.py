"""What a picture or the 3D viewer shows: meshes, each with a place and a filament."""

from dataclasses import dataclass

from parts.kit import Scene, placed
from parts.mesh.mesh import Floats
from parts.plan import Plan
from parts.printing.plates import Plate

#: Three colours of swimmers.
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


def has_box(plan: Plan) -> bool:
    return any(part.kind in ("board", "box") for part in plan.parts)


def _lined_up(plan: Plan, scene: Scene) -> Scene:
    """The scene's parts in rows on the table, each the same way up as in the scene."""
    places, x, y, row_depth = {}, 0.0, 0.0, 0.0
    for part in (part for part in plan.parts if part.id in scene):
        width, depth, height = part.size
        if x and x + width > _ROW_LENGTH:
            x, y, row_depth = 0, y - row_depth - 3 * _GAP, 0
        flip = bool(scene[part.id][2, 2] < 0)
        places[part.id] = placed(x + width / 2, y - depth / 2, height * flip, flip=flip)
        x, row_depth = x + width + _GAP, max(row_depth, depth)
    return places


def in_scene(plan: Plan, name: str, without: str | None = None) -> list[Shown]:
    """A part that has a two-colour form in this kit shows in that form."""
    two_colored = {
        entry.part.id: entry.bodies
        for plate in plan.multi_material
        for entry in plate.objects
        if entry.part.kind != "coin"
    }
    # Without the board, its swimmers would stand in the air.
    scene = plan.scenes[name] if has_box(plan) else _lined_up(plan, plan.scenes[name])
    return [
        Shown(part.id, body.recipe.key, scene[part.id], body.filament)
        for part in plan.parts
        if part.id in scene and part.id != without
        for body in two_colored.get(part.id, [part])
    ]
