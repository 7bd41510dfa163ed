"""`validate`: opens a kit's real files and compares them with what the game needs."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parts.building.builder import Builder
from parts.building.cache import Cache
from parts.building.hashes import build_hash
from parts.formats.reading import Placement, read_placements
from parts.formats.stored import DamagedError, read_bytes
from parts.mesh.fingerprint import Fingerprint
from parts.planning.dependencies import inputs_of, only_inputs
from parts.planning.design import design_of
from parts.planning.part import Role
from parts.planning.plan import catalogue, colored_parts_of
from parts.planning.selection import choose_filaments
from parts.settings.command import repeated
from parts.settings.hardware.beds import Bed
from parts.settings.input_keys import value_at
from parts.settings.merging import settings_from
from parts.settings.shared import Settings
from parts.storage import transaction
from parts.storage.finding import command_in, find_kit, game_in
from parts.storage.manifest import ListedPart, Manifest
from parts.storage.paths import EARLIER_FOLDER, INPUTS_FOLDER, MANIFEST, SPARES_FOLDER, shown_folder
from parts.storage.stored_kit import StoredKit
from parts.validation.plate_checks import layout_faults
from rules_engine.base import input_notes
from rules_engine.base.names import abridged
from rules_engine.command_line.shell_quoting import shell_word
from rules_engine.core.components import Findings, Remedy
from rules_engine.errors import InputError, KitError
from rules_engine.files.backups import Suffix
from rules_engine.files.paths import cache_folder, is_file
from rules_engine.games import GAMES

_PRINTABLE = (".stl", ".3mf", ".step")
_UNKNOWN_SHAPE = "a shape that is not part of the kit"
_MOST_KITS = 5


@dataclass
class _Inspection:
    kit: StoredKit
    #: What each part should be like.
    expected: dict[str, Fingerprint]
    findings: Findings
    #: The ids of the parts whose stored shape is wrong, although the manifest vouches for it.
    to_rebuild: list[str] = field(default_factory=list)

    @property
    def folder(self) -> Path:
        return self.kit.folder

    def _fault(self, text: str) -> bool:
        self.findings.faults.append(text)
        return False

    def _names(self, placements: Sequence[Placement], wanted: Sequence[str]) -> list[str]:
        """Which part each object of a file really is. Of identical parts, it is a wanted one."""
        names: list[str] = []
        for seen in (Fingerprint.of(each.sized) for each in placements):
            alike = [name for name, right in self.expected.items() if right.matches(seen)]
            missing = Counter(wanted) - Counter(names)
            names.append(max(alike, key=missing.__contains__, default=_UNKNOWN_SHAPE))
        return names

    def is_unchanged(self, file: str) -> bool:
        try:
            if self.kit.is_intact(file):
                return True
            read_bytes(self.folder / file)
        except DamagedError as error:
            return self._fault(f"{file} {error}")
        return self._fault(f"{file} is damaged or was changed: its checksum is not the manifest's")

    def holds(self, file: str, wanted: Sequence[str], bed: Bed | None = None) -> bool:
        """Check that the file has just these parts and, given a bed, that they lie on it."""
        try:
            placements = read_placements(self.folder / file)
        except DamagedError as error:
            return self._fault(f"{file} {error}")
        names = self._names(placements, wanted)
        found = Counter(names)
        lacking = ", ".join(Counter(wanted) - found)
        surplus = ", ".join(found - Counter(wanted))
        if lacking and surplus:
            return self._fault(f"{file} holds {surplus} in place of {lacking}")
        if lacking or surplus:
            return self._fault(
                f"{file} lacks {lacking}" if lacking else f"{file} has extra: {surplus}"
            )
        if bed and (faults := layout_faults(names, placements, bed)):
            return self._fault(f"{file}: {'; '.join(faults)}")
        return True

    def check_part(self, part: ListedPart) -> None:
        if part.stl and not self.holds(part.stl, [part.id]) and self.kit.is_intact(part.stl):
            self.to_rebuild.append(part.id)
        if part.step and not self.is_unchanged(part.step):
            # Only a model gives a STEP file.
            is_older = self.kit.manifest.build_hash_of(part.id) != build_hash()
            self.to_rebuild += [part.id] * is_older


def _modelled(kit: StoredKit, settings: Settings, notes: list[str]) -> dict[str, Fingerprint]:
    """The measures of today's models, for the parts that they built from inputs that are there."""
    manifest = kit.manifest
    unusable = {it for it in manifest.inputs if not kit.is_intact(value_at(manifest.settings, it))}
    listed = [part for part in catalogue(only_inputs(settings)) if part.id in manifest.parts]
    own = {
        part.id
        for part in listed
        if manifest.build_hash_of(part.id) == build_hash()
        and not inputs_of(settings, [part.id]) & unusable
    }
    measured, reason = {}, "Another version, computer or input file made"
    try:
        known = catalogue(only_inputs(settings, inputs_of(settings, own)))
        parts = [part for part in known if part.id in own]
        with Builder(Cache(cache_folder()), workers=0) as builder:
            meshes = builder.meshes(part.recipe for part in parts)
        measured = {part.id: Fingerprint.of(meshes[part.recipe.key]) for part in parts}
    except KitError as error:
        reason = f"The models failed ({error}) for"
    if others := [part.id for part in listed if part.id not in measured]:
        which = abridged(others) if measured else "this kit"
        notes.append(
            f"{reason} {which}, so those shapes were compared with the manifest's record of them."
        )
    return measured


def _strays(folder: Path, manifest: Manifest, filaments: Sequence[str] | None) -> list[str]:
    """Printable files that are not the kit's, in its folder and the folders just below."""
    paths = (path for pattern in ("*", "*/*") for path in folder.glob(pattern))
    names = (path.relative_to(folder) for path in paths if path.suffix.lower() in _PRINTABLE)
    return sorted(
        name.as_posix()
        for name in names
        if name.as_posix() not in manifest.files
        and name.parts[0] not in (EARLIER_FOLDER, SPARES_FOLDER)
        and not name.name.startswith(".")
        and (filaments is None or name.parts[0] in filaments)
    )


def _check_files(inspection: _Inspection, settings: Settings, needed: Sequence[str]) -> None:
    """Spares are no part of the game, and the settings and inputs are the user's to edit."""
    manifest, findings = inspection.kit.manifest, inspection.findings
    held = [manifest.parts[name] for name in needed if name in manifest.parts]
    for part in held:
        inspection.check_part(part)
    colored = {plate.file for plate in manifest.multi_material}
    plates = {plate.file: plate.parts for plate in manifest.plates}
    plates |= {plate.file: plate.parts for plate in manifest.multi_material}
    for file, parts in plates.items():
        if not set(needed).isdisjoint(parts):
            if file in colored:
                inspection.is_unchanged(file)
            else:
                inspection.holds(file, parts, settings.print_bed)
    if "3mf" in settings.format:
        blank = only_inputs(settings)
        printed = {name for spare in manifest.spares for name in spare.parts}.union(
            *plates.values()
        )
        printed |= {
            it for each in colored_parts_of(blank, catalogue(blank)) for it in each.includes
        }
        findings.faults += [f"{it.id} is on no plate" for it in held if it.id not in printed]
    checked = {path for part in manifest.parts.values() for path in (part.stl, part.step)}
    checked |= {*plates, inspection.kit.settings_file}
    checked |= {path for spare in manifest.spares for path in spare.files}
    for file in (it for it in manifest.files if it not in checked and manifest.files[it].sha256):
        is_input = file.startswith(f"{INPUTS_FOLDER}/")
        if is_input and not inspection.kit.is_intact(file):
            findings.notes.append(f"{file} is gone, or was edited since the last run.")
        elif not inspection.is_unchanged(file) and file in manifest.gcode:
            findings.notes.append(f"For {file}, add --profile FILE.ini --gcode.")


def _inspect(kit: StoredKit, game: str, colors: Sequence[str]) -> Findings:
    findings, folder, manifest = Findings(), kit.folder, kit.manifest
    settings = settings_from(kit.made_with)
    known = catalogue(only_inputs(settings))
    expected = {name: part.fingerprint for name, part in manifest.parts.items()}
    expected |= _modelled(kit, settings, findings.notes)
    filaments = choose_filaments(colors or [part.filament for part in known], settings, known)
    in_kit = (part for part in known if part.role is not Role.TRIAL or part.id in expected)
    needed = [part for part in in_kit if part.filament in filaments]
    for filament in filaments:
        if absent := [
            p.id for p in needed if p.filament == filament and p.id not in manifest.parts
        ]:
            findings.faults.append(f"missing from the kit: {', '.join(absent)}")
    inspection = _Inspection(kit, expected, findings)
    _check_files(inspection, settings, [part.id for part in needed])
    runs = (
        [[*repeated("--part", inspection.to_rebuild), "--rebuild"]] if inspection.to_rebuild else []
    )
    runs += [repeated("--color", filaments if colors else ())] if findings.faults else []
    findings.remedies += [
        Remedy("Make what is missing or damaged", command_in(folder, game, flags)) for flags in runs
    ]
    for file in _strays(folder, manifest, filaments if colors else None):
        if Suffix.YOURS.marks(file):
            findings.notes.append(f"{file} is a changed file that was kept; it was not checked")
        else:
            findings.faults.append(f"{file} is extra: it is not part of this kit, so move it away")
    scope = f" in {', '.join(filaments)}" if colors else ""
    findings.summary = (
        f"{shown_folder(folder)} is not a complete kit{scope}."
        if findings.faults
        else f"{shown_folder(folder)} holds all {len(needed)} parts of {GAMES[game].title}{scope}."
    )
    return findings


def _kits_below(folder: Path) -> list[Path]:
    """Unzipping often adds a folder or two above a kit."""
    with contextlib.suppress(OSError):
        for pattern in (f"*/{MANIFEST}", f"*/*/{MANIFEST}"):
            if kits := [
                path.parent for path in sorted(folder.glob(pattern)) if game_in(path.parent)
            ]:
                return kits
    return []


def _no_kit(folder: Path, game: str) -> InputError:
    if kits := _kits_below(folder)[:_MOST_KITS]:
        commands = (f"{game_in(kit)} validate {shell_word(kit)}" for kit in kits)
        return InputError(
            "\n".join(f"{folder} is not a kit, but holds one; check it with: {c}" for c in commands)
        )
    lack = f"has no {MANIFEST}" if folder.is_dir() else "is not a folder"
    return InputError(f"{folder} {lack}; make a kit there with: {command_in(folder, game, [])}")


def validate_kit(folder: Path, game: str, colors: Sequence[str] = ()) -> Findings:
    with transaction.locked(folder) as recovered:
        if not (kit := StoredKit.open(folder)):
            raise _no_kit(folder, game)
        if (held := kit.made_with["game"]) != game:
            raise InputError(f"{folder} holds a kit of {GAMES[held].title}; use `{held} validate`")
        findings = _inspect(kit, game, colors)
        findings.notes += recovered
        return findings


def validate(game: str, path: Path | None, deck: Path | None, colors: Sequence[str]) -> Findings:
    """A kit's folder, or a file that lists components."""
    if path and deck:
        raise InputError("validate checks one thing at a time; give a path or --deck")
    path = path or deck or find_kit(game)
    if path.suffix.lower() == ".zip" and is_file(path):
        raise InputError(f"{path} is a zip file; unpack it, and run {game} validate on its folder")
    means_a_file = bool(deck) or path.exists() or path.suffix.lower() in (".csv", ".xlsx", ".ods")
    if means_a_file and not path.is_dir():
        settings = settings_from({"game": game, "lid_text": ""})
        filaments = choose_filaments(colors, settings, catalogue(settings)) if colors else []
        with input_notes.collected() as notes:
            findings = design_of(game).check_file(path, filaments)
        findings.notes[:0] = notes
        return findings
    return validate_kit(path, game, colors)
