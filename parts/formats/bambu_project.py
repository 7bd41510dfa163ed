"""A whole print list as one Bambu Studio project, which selects that program's stock presets."""

import json
import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from parts.formats.archive import zipped
from parts.formats.bambu_flush import flush_volume
from parts.formats.threemf import BELOW_A_LAYER, XML, Package, config_entry
from parts.guide.facts import Project
from parts.mesh.mesh import Mesh
from parts.planning.part import placed
from parts.planning.plates import Placed, Plate
from parts.settings.hardware.bambu_presets import Presets, presets_for
from parts.settings.hardware.beds import Area
from parts.settings.shared import Settings

_FILE = "kit.3mf"
#: Bambu Studio has room for no more.
MOST_PLATES = 36
#: Old enough that no current release asks its user to update.
_VERSION = "02.00.00.00"
#: Bambu Studio reads plates, pauses and settings only if this starts with its own name.
_APPLICATION = f"BambuStudio-{_VERSION}+PloufParty"
#: From one plate to the next, in beds.
_PITCH = 1.2
#: A plate's name becomes a file's, so Bambu Studio refuses what Windows does.
_REFUSED = '<>:/\\|?*"'
_LONGEST_NAME = 80
#: For a plate that needs no tower, or has no room for one: within reach on every bed.
_ANY_TOWER_PLACE = 15, 140


def project_of(settings: Settings) -> Project | None:
    """A kit has a project if we know its printer's presets, and it is for Bambu Studio."""
    presets = presets_for(settings.printer, settings.limits)
    is_wanted = "3mf" in settings.format and settings.used_slicer == "bambu"
    return Project(_FILE, presets.bed_type) if presets and is_wanted else None


def project_filaments(plates: Sequence[Plate]) -> tuple[str, ...]:
    """The project's spools, in its order. A plate that lists them all decides that order."""
    used = dict.fromkeys(body.filament for plate in plates for body in plate.bodies)
    used |= dict.fromkeys(swap.filament for plate in plates for swap in plate.swaps)
    whole = (plate.filaments for plate in plates if used.keys() <= set(plate.filaments))
    return next(whole, tuple(used))


def _plate_name(text: str) -> str:
    def is_refused(character: str) -> bool:
        # XML cannot hold control characters, lone surrogates or the last two of a plane.
        is_control = unicodedata.category(character) in ("Cc", "Cs")
        return is_control or character in _REFUSED + "\ufffe\uffff"

    words = "".join(" " if is_refused(each) else each for each in text).split()
    return " ".join(words)[:_LONGEST_NAME].rstrip()


def _in_project(plate: Plate, index: int, count: int, bed: Area) -> list[Placed]:
    """An object belongs to the plate that it stands on, and the plates lie in a square grid."""
    row, column = divmod(index, math.ceil(math.sqrt(count)))
    shift = placed(column * _PITCH * bed.width, -row * _PITCH * bed.depth)
    objects = [replace(entry, matrix=shift @ entry.matrix) for entry in plate.objects]
    # A change before the first layer needs no pause: the print just starts in that spool.
    for first in (swap.filament for swap in plate.swaps if swap.layer == 1):
        objects = [
            replace(it, bodies=tuple(replace(body, filament=first) for body in it.bodies))
            for it in objects
        ]
    return objects


def _plate_config(number: int, name: str, objects: Sequence[int]) -> list[str]:
    instances = (
        f"<model_instance>{config_entry('object_id', each)}{config_entry('instance_id', 0)}"
        f"{config_entry('identify_id', each)}</model_instance>"
        for each in objects
    )
    return [
        "<plate>",
        config_entry("plater_id", number),
        config_entry("plater_name", _plate_name(name)),
        config_entry("thumbnail_file", f"Metadata/plate_{number}.png"),
        *instances,
        "</plate>",
    ]


def _pauses(number: int, plate: Plate) -> str:
    """Pauses, since a Bambu printer ignores a colour change."""
    layers = "".join(
        f'<layer top_z="{swap.height - BELOW_A_LAYER:.4f}" type="1" extruder="1" '
        'color="" extra="" gcode=""/>'
        for swap in plate.swaps
        if swap.layer > 1
    )
    mode = '<mode value="MultiAsSingle"/>'
    return layers and f'<plate><plate_info id="{number}"/>{layers}{mode}</plate>'


def _tower_place(plate: Plate) -> tuple[float, float]:
    if not plate.tower or not plate.tower.corner:
        return _ANY_TOWER_PLACE
    x, y = plate.tower.corner
    return x + plate.tower.brim, y + plate.tower.brim


def _project_settings(
    plates: Sequence[Plate], filaments: Sequence[str], presets: Presets, settings: Settings
) -> dict[str, str | list[str]]:
    """Whatever this leaves out, or does not list as different, comes from the stock presets."""
    bed, limits = settings.print_bed, settings.limits
    colors = [settings.spool_colors[name] for name in filaments]
    # The first layer too: the parts' floors and the pauses are counted in whole layers.
    layers = dict.fromkeys(("initial_layer_print_height", "layer_height"), f"{limits.layer:g}")
    for_each_filament = {
        "filament_settings_id": presets.filament,
        "filament_type": "PLA",
        "filament_diameter": "1.75",
        "filament_extruder_variant": "Direct Drive Standard",
        "filament_map": "1",
        "filament_nozzle_map": "0",
        "filament_volume_map": "0",
    }
    towers = [_tower_place(plate) for plate in plates]
    return {
        "name": "project_settings",
        "from": "project",
        "version": _VERSION,
        "printer_model": presets.model,
        "printer_settings_id": presets.printer,
        "print_settings_id": presets.process,
        "nozzle_diameter": [f"{limits.nozzle:g}"],
        "extruder_type": ["Direct Drive"],
        "nozzle_volume_type": ["Standard"],
        "printable_area": [f"{x:g}x{y:g}" for x, y in bed.corners],
        "printable_height": f"{bed.height:g}",
        "curr_bed_type": presets.bed_type,
        **layers,
        # For the process, for each filament, and for the printer.
        "different_settings_to_system": [";".join(layers), *[""] * len(colors), ""],
        **{key: [value] * len(colors) for key, value in for_each_filament.items()},
        "filament_colour": [color.shade.upper() for color in colors],
        "filament_self_index": [str(index + 1) for index in range(len(colors))],
        "flush_multiplier": ["1"],
        "flush_volumes_matrix": [
            str(0 if row == column else flush_volume(before, after, presets.nozzle_volume))
            for row, before in enumerate(colors)
            for column, after in enumerate(colors)
        ],
        "wipe_tower_x": [f"{x:g}" for x, _ in towers],
        "wipe_tower_y": [f"{y:g}" for _, y in towers],
    }


def project_bytes(
    plates: Sequence[Plate],
    names: Sequence[str],
    thumbnails: Sequence[bytes],
    meshes: Mapping[str, Mesh],
    settings: Settings,
) -> bytes:
    """Each plate has a name and a PNG. `meshes` are by recipe. The printer must have presets."""
    presets = presets_for(settings.printer, settings.limits)
    if presets is None or not 0 < len(plates) <= MOST_PLATES:
        raise ValueError(f"a project needs stock presets, and 1 to {MOST_PLATES} plates")
    filaments = project_filaments(plates)
    package, listed = Package(filaments, meshes, "bambu"), []
    for index, (plate, name) in enumerate(zip(plates, names, strict=True)):
        entries = _in_project(plate, index, len(plates), settings.print_bed.area)
        objects = [package.add(entry, with_extruders=True) for entry in entries]
        listed += _plate_config(index + 1, name, objects)
    package.config += listed

    files = package.files({"Application": _APPLICATION}, settings.spool_colors, thumbnails[0])
    files |= {f"Metadata/plate_{n}.png": png for n, png in enumerate(thumbnails, 1)}
    project = _project_settings(plates, filaments, presets, settings)
    files["Metadata/project_settings.config"] = json.dumps(project, indent=1)
    if pauses := "".join(_pauses(n, plate) for n, plate in enumerate(plates, 1)):
        files["Metadata/custom_gcode_per_layer.xml"] = (
            f"{XML}<custom_gcodes_per_layer>{pauses}</custom_gcodes_per_layer>"
        )
    return zipped(files)
