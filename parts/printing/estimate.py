"""Grams and print time, from the PrusaSlicer that is installed."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from parts.export.threemf import threemf_bytes
from parts.limits import LAYER
from parts.mesh.workshop import Workshop
from parts.plan import Plan
from parts.printing.plates import Plate
from parts.printing.printers import Bed
from parts.progress import Progress
from rules_engine.errors import KitError

PATIENCE_SECONDS = 600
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
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_APP = "PrusaSlicer.app/Contents/MacOS/PrusaSlicer"
_FLATPAK = "com.prusa3d.PrusaSlicer"


@dataclass(frozen=True)
class Estimate:
    grams: float
    seconds: int

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(round(self.grams + other.grams, 2), self.seconds + other.seconds)


def find_slicer(scratch: Path) -> list[str]:
    """The command that starts PrusaSlicer with access to the `scratch` folder."""
    if chosen := os.environ.get("PRUSA_SLICER"):
        if not shutil.which(chosen):
            raise KitError(f"PRUSA_SLICER is {chosen}, which is not a program")
        return [chosen]
    applications = [Path("/Applications"), Path.home() / "Applications"]
    program_files = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"))
    candidates: list[str | Path] = [
        *("prusa-slicer-console", "prusa-slicer", "PrusaSlicer", "prusaslicer"),
        *(top / inner / _APP for top in applications for inner in ("", "Original Prusa Drivers")),
        program_files / "Prusa3D/PrusaSlicer/prusa-slicer-console.exe",
    ]
    for candidate in candidates:
        if found := shutil.which(str(candidate)):
            return [found]
    stores = [Path("/var/lib/flatpak"), Path.home() / ".local/share/flatpak"]
    if shutil.which("flatpak") and any((store / "app" / _FLATPAK).exists() for store in stores):
        return ["flatpak", "run", f"--filesystem={scratch}", "--command=prusa-slicer", _FLATPAK]
    raise KitError(
        "--estimate needs PrusaSlicer: install it from prusa3d.com or with "
        "`sudo apt install prusa-slicer`, or set PRUSA_SLICER to the program's path"
    )


def profile_text(bed: Bed) -> str:
    area = bed.area
    corners = [(area.x, area.y), (area.right, area.y), (area.right, area.back), (area.x, area.back)]
    printer = {
        "bed_shape": ",".join(f"{x:g}x{y:g}" for x, y in corners),
        "max_print_height": bed.height or 1000,
    }
    return "".join(f"{key} = {value}\n" for key, value in (printer | REFERENCE_PROFILE).items())


def read_estimate(gcode: str) -> Estimate | None:
    grams = re.search(r"^; total filament used \[g\] = ([\d.]+)", gcode, re.MULTILINE)
    time = re.search(r"^; estimated printing time \(normal mode\) = (.+)", gcode, re.MULTILINE)
    if not grams or not time:
        return None
    seconds = sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d+)([dhms])", time[1]))
    return Estimate(float(grams[1]), seconds)


def _slice(slicer: list[str], scratch: Path, name: str) -> Estimate:
    gcode, log = scratch / "plate.gcode", scratch / "slicer.log"
    gcode.unlink(missing_ok=True)
    command = [*slicer, "--export-gcode", "--dont-arrange", "--load", str(scratch / "profile.ini")]
    command += ["--output", str(gcode), str(scratch / "plate.3mf")]
    try:
        # A file and not a pipe, which a hung slicer's children could hold open.
        with log.open("wb") as output:
            subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=PATIENCE_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise KitError(f"PrusaSlicer did not finish {name} in {PATIENCE_SECONDS} seconds") from None
    estimate = read_estimate(gcode.read_text(errors="replace")) if gcode.exists() else None
    if estimate is None:
        said = log.read_text(errors="replace").strip().splitlines() or ["it gave no reason"]
        raise KitError(f"PrusaSlicer could not slice {name}: {said[-1]}")
    return estimate


def estimate_plates(
    plan: Plan,
    plates: Sequence[Plate],
    workshop: Workshop,
    progress: Progress,
) -> dict[str, Estimate]:
    """By file. Multi-material plates are left out: their waste depends on the printer."""
    plain = [plate for plate in plates if not plate.prime_tower]
    meshes = workshop.meshes(part.recipe for plate in plain for part in plate.parts)
    estimates = {}
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            slicer = find_slicer(scratch)
            (scratch / "profile.ini").write_text(profile_text(plan.settings.print_bed))
            for done, plate in enumerate(plain):
                progress("Slicing plates", done, len(plain))
                data = threemf_bytes(plate, meshes, plan.settings.palette, thumbnail=b"")
                (scratch / "plate.3mf").write_bytes(data)
                estimates[plate.file] = _slice(slicer, scratch, plate.file)
    except OSError as error:
        raise KitError(f"cannot run PrusaSlicer: {error}") from error
    return estimates
