"""The G-code beside a kit's plates. It stays for as long as its plate is unchanged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from parts.kit.build import Built
from parts.kit.request import Request
from parts.kit.run_plan import RunPlan
from parts.kit.suggestions import command_in, slicing_flags
from parts.planning.plan import KitPlan
from parts.planning.plates import Plate
from parts.planning.two_color import two_color_plates
from parts.slicing.estimate import Sliced
from parts.slicing.own_profile import OwnProfile
from parts.storage.manifest import ListedFile, Manifest
from parts.storage.paths import gcode_file, is_written
from parts.storage.stored_kit import StoredKit
from parts.storage.write_plan import KitFiles


class Gcode(NamedTuple):
    path: str
    #: None if the user has changed or removed the file.
    data: bytes | None
    #: The name of the profile that made it. Earlier releases did not record that.
    profile: str | None


def _holders(plate: Plate, plates: Sequence[Plate]) -> list[Plate]:
    """Return the `plates` that print a two-colour plate's part in one colour."""
    return [it for it in plates if plate.part_ids[0] in it.part_ids and not it.multi_material]


def _is_unchanged(
    plate: Plate, run: RunPlan, built: Built, stored: StoredKit, files: KitFiles
) -> bool:
    if plate.swaps:
        holders = _holders(plate, run.kit.plates)
        return any(_is_unchanged(holder, run, built, stored, files) for holder in holders)
    if plate.file in files.made:
        return ListedFile.of(files.made[plate.file]) == stored.manifest.files.get(plate.file)
    if is_written(run.kit, plate):
        return True
    # Without 3MF files no layout is stored, and any new shape may move the parts of its filament.
    alike = (p for p in run.kit.plates if p.filaments == plate.filaments and p.spare == plate.spare)
    is_moved = any(part.id in built.new_shapes for other in alike for part in other.parts)
    return not (is_moved or run.changes_plates)


def stored_gcode(
    run: RunPlan, built: Built, stored: StoredKit, files: KitFiles
) -> dict[str, Gcode]:
    """The G-code that still matches its plate, by the plate's file."""
    return {
        plate.file: Gcode(path, stored.read(path), stored.manifest.profiles.get(path))
        for plate in (*run.kit.plates, *two_color_plates(run.kit, built.meshes))
        if (path := gcode_file(plate)) in stored.manifest.files
        and _is_unchanged(plate, run, built, stored, files)
    }


def wanted_in_two_colors(
    request: Request, plan: KitPlan, built: Built, printed: Sequence[Plate]
) -> list[Plate]:
    """The two-colour plates that go with the G-code of `printed`."""
    if not (request.gcode and request.profile):
        return []
    plates = two_color_plates(plan, built.meshes, request.profile.first_layer)
    return [plate for plate in plates if _holders(plate, printed)]


def why_no_color_change(profile: OwnProfile) -> str | None:
    if not profile.color_change:
        return (
            "has no command for a colour change. If your printer has one, such as M600, enter it "
            "in PrusaSlicer under Printers > Custom G-code, and export the profile again"
        )
    if profile.tools[1:]:
        return "prints with several extruders. For a colour change, export a profile that uses one"
    return None


def add_gcode(
    files: KitFiles,
    plates: Sequence[Plate],
    kept: Mapping[str, Gcode],
    new: Mapping[str, Sliced],
    profile: str | None,
) -> dict[str, Gcode]:
    """`new` is for some of `plates`. Returns all of the kit's G-code, by the plate's file."""
    files.kept |= {each.path for file, each in kept.items() if file not in new}
    gcode = dict(kept)
    for plate in (plate for plate in plates if plate.file in new):
        files.made[gcode_file(plate)] = data = new[plate.file].gcode
        gcode[plate.file] = Gcode(gcode_file(plate), data, profile)
    return gcode


def dropped_gcode(earlier: Manifest, files: KitFiles) -> list[str]:
    return [path for path in earlier.files if path.endswith(".gcode") and path not in files]


def two_color_notes(profile: OwnProfile, plan: KitPlan, plates: Sequence[Plate]) -> Iterator[str]:
    def spool(name: str) -> str:
        return (plan.settings.spool_colors[name].label or name).lower()

    for plate in plates:
        (part,) = plate.part_ids
        if reason := why_no_color_change(profile):
            yield f"The G-code prints the {part} in one colour: {profile.path} {reason}."
            continue
        stops = " and ".join(
            f"before layer {it.layer} ({it.height:g} mm) for {spool(it.filament)}"
            for it in plate.swaps
        )
        note = (
            f"For a {part} in two colours, print {gcode_file(plate)} in place of the plain one. "
            f"Start with {spool(plate.filaments[0])}. It stops with {profile.color_change} {stops}."
        )
        if shared := [it for it in _holders(plate, plan.plates) if it.parts[1:]]:
            note += f" {gcode_file(shared[0])} has other parts, and still prints a plain {part}."
        if profile.entries.get("gcode_flavor") == "klipper" and profile.color_change == "M600":
            note += " Klipper stops only if your printer.cfg has a macro of that name."
        yield note


def gcode_notes(
    request: Request, plan: KitPlan, dropped: list[str], gcode: Mapping[str, Gcode]
) -> Iterator[str]:
    profile = request.profile
    if dropped:
        yield (
            f"Earlier G-code is no longer part of the kit: {', '.join(dropped)}. "
            "To make it again, add --profile FILE.ini --gcode."
        )
    if profile and request.gcode:
        yield f"The G-code is only for the printer and the filament of {profile.path}."
        for each in gcode.values():
            if each.profile != profile.path.name:
                source = each.profile or "a profile that was not recorded"
                yield f"{each.path} is from {source}, and may be for another printer."
        if profile.has_script:
            yield "Its post-processing script was not run. If you need it, slice in PrusaSlicer."
        if plan.is_whole and not request.is_partial:
            flags = ["--fit-test", *slicing_flags(request)]
            command = command_in(request.folder / "fit-test", plan.settings.game, flags)
            yield f"Print the fit test first. For its G-code:\n  {command}"
        if plan.multi_material:
            yield "Multi-material plates get no G-code: slice them with your filaments loaded."
    if profile and profile.first_layer != plan.settings.limits.layer:
        yield (
            f"The first layer of {profile.path} is not as thick as its others, so make a "
            "filament swap at the guide's height, and not at its layer number."
        )
