"""What a kit's files are called."""

from pathlib import Path

from parts.planning.part import Part
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate

SETTINGS_FILE = "settings.toml"
#: STLs that a run replaced with another shape. The manifest does not list them.
EARLIER_FOLDER = "earlier"
EXTRAS_FOLDER = "extras"
FIT_TEST_FOLDER = f"{EXTRAS_FOLDER}/fit-test"


def default_folder(game: str) -> Path:
    """Return where a game's kit goes without `--output`."""
    return Path("output", game)


def part_file(part: Part, ending: str) -> str:
    return f"{part.filament}/{part.id}.{ending}"


def is_written(plan: KitPlan, plate: Plate) -> bool:
    """Whether the plate has a file. In a kit without 3MF, it is only a line in the guide."""
    return "3mf" in plan.settings.format or plate.multi_material


def files_to_print(plan: KitPlan, plate: Plate) -> tuple[str, ...]:
    """The plate's own file or, in a kit without 3MF, those of its parts."""
    if is_written(plan, plate):
        return (plate.file,)
    return tuple(part_file(part, plan.settings.format[0]) for part in plate.parts)


def gcode_file(plate: Plate) -> str:
    return plate.file.removesuffix(".3mf") + ".gcode"


def in_folder(folder: str, path: str) -> str:
    """The same file name in another folder of the kit."""
    return f"{folder}/{path.rpartition('/')[2]}"
