"""What a picture or the 3D viewer shows: meshes, each with a place and a filament."""

from dataclasses import dataclass

from parts.mesh.mesh import Floats
from parts.plan import Plan
from parts.printing.plates import Plate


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


def in_scene(plan: Plan, name: str, without: str | None = None) -> list[Shown]:
    """A part that has a two-colour form in this kit shows in that form."""
    two_colored = {
        entry.part.id: entry.bodies
        for plate in plan.multi_material
        for entry in plate.objects
        if entry.part.kind != "coin"
    }
    scene = plan.scenes[name]
    return [
        Shown(part.id, body.recipe.key, scene[part.id], body.filament)
        for part in plan.parts
        if part.id in scene and part.id != without
        for body in two_colored.get(part.id, [part])
    ]
