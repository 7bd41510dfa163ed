"""The G-code beside the plates. It stays for as long as its parts, printer and profile do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from parts.kit.jobs.job import Job
from parts.kit.part_set import PartSet
from parts.planning.plates import Plate
from parts.slicing.estimate import read_estimate, slice_plates
from parts.slicing.forecast import Estimate
from parts.slicing.own_profile import without_private_lines
from parts.storage.manifest import ListedGcode
from parts.storage.paths import gcode_file
from rules_engine.base.progress import Progress
from rules_engine.errors import KitError

_PRINTER_SETTINGS = {"printer", "bed", "nozzle", "layer_height"}


@dataclass
class Gcode:
    #: By path.
    files: dict[str, bytes] = field(default_factory=dict)
    listed: dict[str, ListedGcode] = field(default_factory=dict)
    #: The slicer's own figures, by the plate's file.
    estimates: dict[str, Estimate] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    #: The kit is written even so, and the plates can be sliced by hand.
    failure: KitError | None = None

    def add(self, plate: Plate, data: bytes, listed: ListedGcode) -> None:
        self.files[gcode_file(plate.file)], self.listed[gcode_file(plate.file)] = data, listed
        if estimate := read_estimate(data.decode(errors="replace")):
            self.estimates.setdefault(plate.file, estimate)


def is_foreign(job: Job, listed: ListedGcode) -> bool:
    """Whether it is for another printer than the kit's, or another profile than this run's."""
    profile = job.request.profile if job.request.gcode else None
    return bool(
        job.changed_here & _PRINTER_SETTINGS or (profile and profile.checksum != listed.checksum)
    )


def gcode_for(
    job: Job,
    sets: Sequence[PartSet],
    to_print: Collection[str],
    changed: Collection[str],
    progress: Progress,
) -> Gcode:
    """`to_print` has the files of the plates to slice, and `changed` the ids of the new shapes."""
    request, stored, gcode = job.request, job.stored, Gcode()
    for plate in (plate for each in sets for plate in each.plan.plates):
        path = gcode_file(plate.file)
        listed, data = stored.manifest.gcode.get(path), stored.read(path)
        if not (listed and data) or is_foreign(job, listed) or plate.multi_material:
            continue
        is_same = (listed.parts, listed.swaps) == (plate.part_ids, len(plate.swaps))
        if is_same and not any(name in changed for name in plate.part_ids):
            gcode.add(plate, without_private_lines(data), listed)
    # The slicer stamps its G-code with the time, so what is there already is not made again.
    is_done = gcode.files if request.gcode and not request.rebuild else {}
    for each in sets if request.estimate or request.gcode else ():
        due = [
            p for p in each.plan.plates if p.file in to_print and gcode_file(p.file) not in is_done
        ]
        own, thumbnail = request.profile, each.renders.thumbnail
        try:
            slicing = slice_plates(each.plan.settings, due, own, each.meshes, thumbnail, progress)
        except KitError as error:
            gcode.failure = error
            break
        gcode.notes += slicing.notes
        for plate in (plate for plate in due if plate.file in slicing.plates):
            data, gcode.estimates[plate.file] = slicing.plates[plate.file]
            if own and request.gcode:
                made_by = own.path.name, own.checksum
                gcode.add(plate, data, ListedGcode(*made_by, plate.part_ids, len(plate.swaps)))
    return gcode
