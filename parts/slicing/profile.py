"""The reference profile, as PrusaSlicer reads it."""

from collections.abc import Mapping

from parts.settings.hardware.beds import Bed
from parts.settings.print_limits import STANDARD, PrintLimits

PLA_DENSITY = 1.24
#: A middling PLA printer: the profile behind every gram and hour that this project states.
REFERENCE_PROFILE = {
    "nozzle_diameter": STANDARD.nozzle,
    "filament_diameter": 1.75,
    "filament_density": PLA_DENSITY,
    "layer_height": STANDARD.layer,
    "first_layer_height": STANDARD.layer,
    "perimeters": 2,
    "top_solid_layers": 4,
    "bottom_solid_layers": 3,
    "fill_density": "10%",
    "fill_pattern": "grid",
    "skirts": 0,
    "support_material": 0,
    "gcode_flavor": "marlin2",
    "machine_limits_usage": "time_estimate_only",
    **{f"machine_max_acceleration_{what}": 2500 for what in ("x", "y", "extruding", "travel")},
    **{f"machine_max_feedrate_{axis}": 250 for axis in "xy"},
    "perimeter_speed": 80,
    "external_perimeter_speed": 50,
    "small_perimeter_speed": 40,
    "infill_speed": 120,
    "solid_infill_speed": 100,
    "top_solid_infill_speed": 60,
    "first_layer_speed": 25,
    "travel_speed": 200,
}


def reference_entries(bed: Bed, limits: PrintLimits = STANDARD) -> dict[str, object]:
    printer = {
        "bed_shape": ",".join(f"{x:g}x{y:g}" for x, y in bed.corners),
        "max_print_height": bed.height or 1000,
    }
    sizes = {"nozzle_diameter": limits.nozzle}
    sizes |= dict.fromkeys(("layer_height", "first_layer_height"), limits.layer)
    # PrusaSlicer's own is twice the layer's height, which only suits the usual one.
    sizes["first_layer_extrusion_width"] = limits.nozzle
    return {**printer, **REFERENCE_PROFILE, **sizes}


def ini_text(entries: Mapping[str, object]) -> str:
    return "".join(f"{key} = {value}\n" for key, value in entries.items())
