"""The reference profile, as PrusaSlicer reads it."""

from parts.settings.printers import Bed
from parts.shapes.limits import LAYER

#: A middling PLA printer: the profile behind every gram and hour that this project states.
REFERENCE_PROFILE = {
    "nozzle_diameter": 0.4,
    "filament_diameter": 1.75,
    "filament_density": 1.24,
    "layer_height": LAYER,
    "first_layer_height": LAYER,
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


def profile_text(bed: Bed) -> str:
    area = bed.area
    corners = [(area.x, area.y), (area.right, area.y), (area.right, area.back), (area.x, area.back)]
    printer = {
        "bed_shape": ",".join(f"{x:g}x{y:g}" for x, y in corners),
        "max_print_height": bed.height or 1000,
    }
    return "".join(f"{key} = {value}\n" for key, value in (printer | REFERENCE_PROFILE).items())
