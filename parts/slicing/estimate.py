"""G-code, grams and print time, from the PrusaSlicer that is installed."""

import re
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from parts.formats.threemf import threemf_bytes
from parts.mesh.mesh import Mesh
from parts.planning.plates import Plate
from parts.planning.swaps import on_layers
from parts.settings.hardware.beds import Bed
from parts.settings.print_limits import PrintLimits
from parts.settings.shared import Settings
from parts.slicing.forecast import Estimate
from parts.slicing.gcode_checks import gcode_faults, misplacement
from parts.slicing.overrides import Override, remedy
from parts.slicing.own_profile import OwnProfile, without_private_lines
from parts.slicing.profile import reference_entries
from parts.slicing.slicer import Output, Program, Slicer, SlicerError
from parts.slicing.thumbnails import with_thumbnails
from parts.slicing.toolpaths import SKIRT, TOWER, Toolpaths, read_toolpaths
from rules_engine.base.names import abridged
from rules_engine.base.progress import Progress
from rules_engine.errors import KitError

_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
#: Our answers to the slicer's advice.
_REPLIES = {
    "enabling supports": "Leave supports off: they would mark the parts.",
    "enabling brim": "Add a brim only if a part comes loose on a clean bed.",
}


class Sliced(NamedTuple):
    gcode: bytes
    estimate: Estimate


@dataclass
class Slicing:
    #: By the plate's file.
    plates: dict[str, Sliced] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read_estimate(gcode: str) -> Estimate | None:
    grams = re.search(r"^; total filament used \[g\] = ([\d.]+)", gcode, re.MULTILINE)
    time = re.search(r"^; estimated printing time \(normal mode\) = (.+)", gcode, re.MULTILINE)
    if not grams or not time:
        return None
    seconds = sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d+)([dhms])", time[1]))
    return Estimate(float(grams[1]), seconds)


def _remedy(paths: Toolpaths, bed: Bed, limits: PrintLimits) -> tuple[str, Override] | None:
    for role in (TOWER, SKIRT):
        if misplacement(paths, role, bed, limits) and (override := remedy(role, paths.settings)):
            return role, override
    return None


@dataclass
class _Job:
    """Slices one run's plates, and gathers what there is to say about them."""

    slicer: Slicer
    settings: Settings
    meshes: Mapping[str, Mesh]
    #: The files that each remark is about.
    remarks: dict[str, list[str]] = field(default_factory=dict)

    def _remark(self, name: str, text: str) -> None:
        self.remarks.setdefault(text, []).append(name)

    def _model(self, plate: Plate, picture: bytes, tool: int = 1) -> bytes:
        # The profile says which extruder prints.
        plate = replace(plate, slots=())
        return threemf_bytes(plate, self.meshes, self.settings.spool_colors, picture, "prusa", tool)

    def _accepted(self, name: str, plate: Plate, output: Output) -> Sliced:
        estimate = read_estimate(output.gcode.decode(errors="replace"))
        if estimate is None:
            raise SlicerError(f"PrusaSlicer could not slice {name}: its G-code is cut short")
        if warnings := output.warnings:
            # By kind, so that plates with the same warning share one note.
            for part in plate.parts:
                warnings = warnings.replace(part.id, part.kind)
            replies = (reply for advice, reply in _REPLIES.items() if advice in warnings)
            self._remark(name, " ".join(["PrusaSlicer says:", warnings, *replies]))
        return Sliced(output.gcode, estimate)

    def with_reference(self, plate: Plate, picture: bytes) -> Sliced:
        entries = reference_entries(self.settings.print_bed, self.settings.limits)
        model = self._model(plate, picture)
        return self._accepted(plate.file, plate, self.slicer.slice(plate.file, model, entries))

    def with_own(self, plate: Plate, picture: bytes, own: OwnProfile) -> Sliced:
        """Raises `KitError` if the G-code fails a check."""
        name, layer = plate.file, self.settings.limits.layer
        if plate.swaps:
            own.check_color_change()
        plate = replace(
            plate, swaps=tuple(on_layers(it, own.first_layer, layer) for it in plate.swaps)
        )
        model, entries = self._model(plate, picture, own.tools[0]), own.for_slicer
        bed, limits = own.usable(self.settings.print_bed), self.settings.limits
        tried: list[tuple[str, Override]] = []
        while True:
            output = self.slicer.slice(name, model, entries)
            paths = read_toolpaths(output.gcode.decode(errors="replace"))
            if not (next_try := _remedy(paths, bed, limits)) or next_try in tried:
                break
            tried.append(next_try)
            entries |= next_try[1].values
        sliced = self._accepted(name, plate, output)
        meshes = [self.meshes[part.recipe.key] for part in plate.parts]
        if faults := gcode_faults(paths, meshes, bed, limits, plate.swaps):
            raise SlicerError(
                f"the G-code for {name} was refused: {'; '.join(faults)}. Correct that in "
                f"PrusaSlicer and export {own.path} again, or open the plate there yourself"
            )
        for role, override in tried:
            cause = f"the {role} of {own.path.name} did not fit on the bed"
            self._remark(name, f"{cause}, so it was sliced with {override.change}.")
        if paths.part_tools[1:]:
            tools = " and ".join(map(str, paths.part_tools))
            self._remark(
                name, f"{own.path.name} uses extruders {tools}: load the same colour in each."
            )
        return sliced._replace(
            gcode=with_thumbnails(without_private_lines(sliced.gcode), picture, own.entries)
        )

    def notes(self) -> Iterator[str]:
        for text, names in self.remarks.items():
            yield f"For {abridged(names)}, {text}"


def _slice_all(
    job: _Job, pictures: Sequence[tuple[Plate, bytes]], own: OwnProfile | None, progress: Progress
) -> Slicing:
    result = Slicing()
    try:
        for done, (plate, picture) in enumerate(pictures):
            progress("Slicing plates", done, len(pictures))
            result.plates[plate.file] = (
                job.with_own(plate, picture, own) if own else job.with_reference(plate, picture)
            )
    except SlicerError as error:
        advice = own.mismatch(job.slicer.program()) if own and own.source else None
        raise KitError("\n".join(filter(None, [str(error), advice]))) from error
    if own and result.plates:
        heading = next(iter(result.plates.values())).gcode[:200].decode(errors="replace")
        result.notes += filter(None, [own.mismatch(Program.named_in(heading)), own.overrides_note])
    return replace(result, notes=[*result.notes, *job.notes()])


def slice_plates(
    settings: Settings,
    plates: Sequence[Plate],
    own: OwnProfile | None,
    meshes: Mapping[str, Mesh],
    thumbnail: Callable[[Plate], bytes],
    progress: Progress,
) -> Slicing:
    """Multi-material plates are left out: their waste depends on the printer."""
    pictures = [(plate, thumbnail(plate)) for plate in plates if not plate.multi_material]
    if not pictures:
        return Slicing()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            return _slice_all(
                _Job(Slicer(Path(scratch)), settings, meshes), pictures, own, progress
            )
    except OSError as error:
        raise KitError(f"cannot run PrusaSlicer: {error}") from error
