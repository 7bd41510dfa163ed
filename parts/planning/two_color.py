"""The lid alone on a plate, with the filament changes that make its lettering show."""

from collections.abc import Mapping
from dataclasses import replace

from parts.mesh.mesh import Mesh
from parts.planning.part import Part, Role
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate, spare_plates
from parts.planning.swaps import on_layers


def two_color_stem(part: Part) -> str:
    return f"{part.filament}/{part.id}-two-color"


def two_color_plates(
    plan: KitPlan, meshes: Mapping[str, Mesh], first_layer: float | None = None
) -> list[Plate]:
    """Only their G-code is written. `meshes` are by recipe, and `first_layer` is its height."""
    swaps, layer, plates = plan.swaps(plan.by_part(meshes)), plan.settings.limits.layer, []
    for part in (part for part in plan.parts if part.role is Role.COVER):
        if own := [
            on_layers(it, first_layer or layer, layer) for it in swaps if it.part == part.id
        ]:
            (alone,) = spare_plates([[part]], plan.settings)
            file = f"{two_color_stem(part)}.3mf"
            spools = tuple(dict.fromkeys([*alone.filaments, *(swap.filament for swap in own)]))
            plates.append(replace(alone, file=file, filaments=spools, swaps=tuple(own)))
    return plates
