"""What a picture or the 3D viewer shows: meshes, each with a place and a shade."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    #: Heights from the bed up, and the shade that it has above each.
    bands: tuple[tuple[float, str], ...] = ()
    #: The id of the part that it belongs to, in a scene of the game.
    part: str = ""


def shown(plan: KitPlan, body: Part | Body, matrix: Floats) -> Shown:
    settings = plan.settings
    spool = settings.spool_choice.names[body.material] if isinstance(body, Part) else body.filament
    return Shown(body.recipe.key, matrix, settings.spool_colors[spool].shade)


def on_plate(plan: KitPlan, plate: Plate) -> list[Shown]:
    bands = tuple((it.above, plan.settings.spool_colors[it.filament].shade) for it in plate.swaps)
    things = (shown(plan, body, entry.matrix) for entry in plate.objects for body in entry.bodies)
    return [replace(thing, bands=bands) for thing in things]


def _pictured(plan: KitPlan, part: Part) -> Sequence[Part | Body]:
    """A part that has a multi-material form in this kit shows in that form."""
    forms = (
        each.bodies for each in plan.colored_parts if each.pictured and each.part.id == part.id
    )
    return next(forms, [part])


def close_up(plan: KitPlan, part: Part) -> list[Shown]:
    """Standing, and beside that face down, as it is held to show its underside to others."""
    width, depth, height = part.size
    lying = placed(0.6 * width, -height / 3, depth / 2, turn=-8) @ _ONTO_ITS_FACE
    places = placed(-0.6 * width, turn=8), lying
    return [shown(plan, body, place) for place in places for body in _pictured(plan, part)]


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
    # Without the box, what stands on it would stand in the air.
    scene = plan.scenes[name] if plan.has_box else _lined_up(plan, plan.scenes[name])
    parts = [
        replace(shown(plan, body, scene[part.id]), part=part.id)
        for part in plan.parts
        if part.id in scene and not (opened and part.role is Role.COVER)
        for body in _pictured(plan, part)
    ]
    return parts + [Shown(prop.key, placed(), prop.shade) for prop in plan.contents]
