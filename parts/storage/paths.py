"""What a kit's files are called."""

from parts.planning.part import Part
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate


def part_file(part: Part, ending: str) -> str:
    return f"{part.filament}/{part.id}.{ending}"


def files_to_print(plan: KitPlan, plate: Plate) -> tuple[str, ...]:
    """The plate's own file or, in a kit without 3MF, those of its parts."""
    formats = plan.settings.format
    if "3mf" in formats or plate.multi_material:
        return (plate.file,)
    return tuple(part_file(part, formats[0]) for part in plate.parts)


def gcode_file(plate: Plate) -> str:
    return plate.file.removesuffix(".3mf") + ".gcode"
