"""G-code, grams and print time, from the PrusaSlicer that is installed."""

import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from parts.formats.threemf import threemf_bytes
from parts.mesh.mesh import Mesh
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.slicing.finding import find_slicer
from parts.slicing.forecast import Estimate
from parts.slicing.own_profile import OwnProfile
from parts.slicing.profile import profile_text
from rules_engine.base.progress import Progress
from rules_engine.errors import KitError

PATIENCE_SECONDS = 600
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


class Sliced(NamedTuple):
    gcode: bytes
    estimate: Estimate


def read_estimate(gcode: str) -> Estimate | None:
    grams = re.search(r"^; total filament used \[g\] = ([\d.]+)", gcode, re.MULTILINE)
    time = re.search(r"^; estimated printing time \(normal mode\) = (.+)", gcode, re.MULTILINE)
    if not grams or not time:
        return None
    seconds = sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d+)([dhms])", time[1]))
    return Estimate(float(grams[1]), seconds)


def _slice(slicer: list[str], scratch: Path, name: str) -> Sliced:
    gcode, log = scratch / "plate.gcode", scratch / "slicer.log"
    gcode.unlink(missing_ok=True)
    command = [*slicer, "--export-gcode", "--dont-arrange", "--load", str(scratch / "profile.ini")]
    command += ["--output", str(gcode), str(scratch / "plate.3mf")]
    try:
        # A file and not a pipe, which a hung slicer's children could hold open.
        with log.open("wb") as output:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=PATIENCE_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired:
        raise KitError(f"PrusaSlicer did not finish {name} in {PATIENCE_SECONDS} seconds") from None
    data = gcode.read_bytes() if gcode.exists() else b""
    estimate = read_estimate(data.decode(errors="replace"))
    if estimate is None or done.returncode:
        said = log.read_text(errors="replace").strip().splitlines() or ["it gave no reason"]
        raise KitError(f"PrusaSlicer could not slice {name}: {said[-1]}")
    return Sliced(data, estimate)


def slice_plates(
    plan: KitPlan,
    plates: Sequence[Plate],
    own: OwnProfile | None,
    meshes: Mapping[str, Mesh],
    progress: Progress,
) -> dict[str, Sliced]:
    """By file. Multi-material plates are left out: their waste depends on the printer."""
    plain = [plate for plate in plates if not plate.multi_material]
    settings, sliced = plan.settings, {}
    profile = own.text if own else profile_text(settings.print_bed, settings.limits)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            slicer = find_slicer(scratch)
            (scratch / "profile.ini").write_text(profile, "utf-8")
            for done, plate in enumerate(plain):
                progress("Slicing plates", done, len(plain))
                data = threemf_bytes(
                    plate, meshes, settings.spool_colors, thumbnail=b"", slicer="prusa"
                )
                (scratch / "plate.3mf").write_bytes(data)
                sliced[plate.file] = _slice(slicer, scratch, plate.file)
    except OSError as error:
        raise KitError(f"cannot run PrusaSlicer: {error}") from error
    return sliced
