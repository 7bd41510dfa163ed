"""`validate`: opens a kit's real files and compares them with what the game needs."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parts.formats.reading import Placement, read_placements
from parts.formats.stored import DamagedError, read_bytes
from parts.kit.inputs import edited_inputs, inputs_of, made_from, missing_inputs, only_inputs
from parts.kit.request import choose_filaments, settings_from
from parts.kit.suggestions import command_in
from parts.mesh.likeness import Likeness
from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.planning.plan import catalogue
from parts.planning.two_color import two_color_stem
from parts.settings.beds import Bed
from parts.settings.shared import Settings
from parts.storage import transaction
from parts.storage.manifest import NAME, ListedPlate, Manifest, read_manifest
from parts.storage.paths import EARLIER_FOLDER, FIT_TEST_FOLDER, default_folder, part_file
from parts.storage.stored_kit import StoredKit
from parts.validation.plate_checks import layout_faults
from parts.validation.remedies import Repairs
from parts.workshop.cache import Cache, toolchain
from parts.workshop.workshop import Workshop
from rules_engine.base import input_notes
from rules_engine.base.names import abridged, choose
from rules_engine.base.palette import FILAMENTS
from rules_engine.command_line.shell_quoting import shell_word
from rules_engine.core.components import Findings, Remedy
from rules_engine.errors import InputError, KitError
from rules_engine.files.backups import Suffix
from rules_engine.files.paths import cache_folder, is_file
from rules_engine.games import GAMES

_PRINTABLE = (".stl", ".3mf", ".step")
_UNKNOWN_SHAPE = "a shape that is not part of the kit"
_MOST_KITS = 5
_SHEETS = (".pdf", ".png", ".html")


@dataclass
class _Inspection:
    kit: StoredKit
    #: What each part should be like.
    expected: dict[str, Likeness]
    findings: Findings
    repairs: Repairs = field(default_factory=Repairs)

    @property
    def folder(self) -> Path:
        return self.kit.folder

    @property
    def manifest(self) -> Manifest:
        return self.kit.manifest

    def _built_by_this_version(self, ids: Iterable[str]) -> bool:
        """Whether today's models give these parts, so that rebuilding them changes no shape."""
        return all(self.manifest.toolchain_of(name) == toolchain() for name in ids)

    def _fault(self, text: str) -> bool:
        self.findings.faults.append(text)
        return False

    def _names(self, placements: Sequence[Placement]) -> list[str]:
        """Which part each object of a file really is."""
        likenesses = (Likeness.of(each.sized) for each in placements)
        return [
            next(
                (name for name, right in self.expected.items() if right.matches(seen)),
                _UNKNOWN_SHAPE,
            )
            for seen in likenesses
        ]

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
        names = self._names(placements)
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

    def check_part(self, part: Part, formats: Sequence[str]) -> None:
        stl, repairs = part_file(part, "stl"), self.repairs
        if "stl" in formats and not self.holds(stl, [part.id]):
            # A wrong file that the manifest vouches for would be reused.
            (repairs.from_models if self.kit.is_intact(stl) else repairs.parts).add(part.id)
        if "step" in formats and not self.is_unchanged(part_file(part, "step")):
            self.repair_from_models([part.id])
        if "3mf" in formats and not any(part.id in plate.parts for plate in self.manifest.plates):
            self._fault(f"{part.id} is on no plate")
            repairs.parts.add(part.id)

    def repair_from_models(self, ids: Sequence[str]) -> None:
        """Plan the repair of a file that cannot be made from a stored mesh."""
        (
            self.repairs.parts if self._built_by_this_version(ids) else self.repairs.from_models
        ).update(ids)

    def check_plate(self, plate: ListedPlate, parts: Sequence[Part], bed: Bed) -> None:
        is_valid = self.holds(plate.file, plate.parts, bed)
        if plate.gcode and not self.is_unchanged(plate.gcode):
            self.findings.notes.append(f"For {plate.gcode}, add --profile FILE.ini --gcode.")
            is_valid = False
        if is_valid:
            return
        filaments = {part.filament for part in parts}
        same = (part.id for part in self.manifest.parts.values() if part.filament in filaments)
        if not plate.spare and self._built_by_this_version(same):
            self.repairs.filaments |= filaments
        else:
            self.repairs.plates.append(plate.parts)

    def check_other_gcode(self, needed: Sequence[Part]) -> None:
        """Check a two-colour lid's G-code, which belongs to no listed plate."""
        for part in needed:
            file = f"{two_color_stem(part)}.gcode"
            if file in self.manifest.files and not self.is_unchanged(file):
                self.findings.notes.append(f"For {file}, add --profile FILE.ini --gcode.")
                self.repairs.parts.add(part.id)

    def check_documents(self, first: Part) -> None:
        """Check the sheets and extras. Any repair run redraws the sheets, so one is enough."""
        files, repairs = self.manifest.files, self.repairs
        extras = [file for file in files if file.startswith(f"{FIT_TEST_FOLDER}/")]
        repairs.fit_test = bool([file for file in extras if not self.is_unchanged(file)])
        damaged = [file for file in files if file.endswith(_SHEETS) and not self.is_unchanged(file)]
        if damaged and not (repairs.parts or repairs.filaments):
            if self._built_by_this_version(self.manifest.parts):
                repairs.filaments.add(first.filament)
            else:
                repairs.parts.add(first.id)


def _modelled(manifest: Manifest, settings: Settings, notes: list[str]) -> dict[str, Likeness]:
    """The measures of today's models, for the parts that they built."""
    known = catalogue(only_inputs(settings))
    edited = edited_inputs(settings, manifest)
    for name in sorted(edited):
        notes.append(f"{settings.values[name]} has changed since this kit was made from it.")
    unusable = made_from(settings, edited | missing_inputs(settings), known) | {*manifest.outdated}
    listed = [part for part in known if part.id in manifest.parts]
    own = [p for p in listed if manifest.toolchain_of(p.id) == toolchain() and p.id not in unusable]
    measured, reason = {}, "Another version, computer or input file made"
    try:
        inputs = inputs_of(settings, (part.kind for part in own))
        ids = {part.id for part in own}
        parts = [part for part in catalogue(only_inputs(settings, inputs)) if part.id in ids]
        with Workshop(Cache(cache_folder()), workers=0) as workshop:
            meshes = workshop.meshes(part.recipe for part in parts)
        measured = {part.id: Likeness.of(meshes[part.recipe.key]) for part in parts}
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
        and name.parts[0] != EARLIER_FOLDER
        and not name.name.startswith(".")
        and (filaments is None or name.parts[0] in filaments)
    )


def _inspect(kit: StoredKit, game: str, colors: Sequence[str]) -> Findings:
    findings, folder, manifest = Findings(), kit.folder, kit.manifest
    settings = settings_from(manifest.settings)
    known = catalogue(only_inputs(settings))
    expected = {name: part.likeness for name, part in manifest.parts.items()}
    expected |= _modelled(manifest, settings, findings.notes)
    all_filaments = [part.filament for part in known]
    filaments = choose_filaments(colors or all_filaments, known)
    in_kit = (part for part in known if part.role is not Role.TRIAL or part.id in expected)
    needed = [part for part in in_kit if part.filament in filaments]
    inspection = _Inspection(kit, expected, findings)
    for filament in filaments:
        own = [part for part in needed if part.filament == filament]
        if absent := [part.id for part in own if part.id not in manifest.parts]:
            findings.faults.append(f"missing from the kit: {', '.join(absent)}")
            inspection.repairs.filaments.add(filament)
    for part in needed:
        if part.id in manifest.parts:
            inspection.check_part(part, settings.format)
    for plate in manifest.plates:
        if parts := [part for part in needed if part.id in plate.parts]:
            inspection.check_plate(plate, parts, settings.print_bed)
    for colored in manifest.multi_material:
        is_needed = any(part.id in colored.parts for part in needed)
        if is_needed and not inspection.is_unchanged(colored.file):
            inspection.repair_from_models(colored.parts)
    inspection.check_other_gcode(needed)
    inspection.check_documents(needed[0])
    for file in _strays(folder, manifest, filaments if colors else None):
        if Suffix.YOURS.marks(file):
            findings.notes.append(f"{file} is a changed file that was kept; it was not checked")
        else:
            findings.faults.append(f"{file} is extra: it is not part of this kit, so move it away")

    findings.remedies += [
        Remedy("Make what is missing or damaged", command_in(folder, game, flags))
        for flags in inspection.repairs.runs(needed, filaments)
    ]
    scope = f" in {', '.join(filaments)}" if colors else ""
    findings.summary = (
        f"{folder} is not a complete kit{scope}."
        if findings.faults
        else f"{folder} holds all {len(needed)} parts of {GAMES[game].title}{scope}."
    )
    return findings


def _kits_below(folder: Path) -> list[Path]:
    """Unzipping often adds a folder or two above a kit."""
    with contextlib.suppress(OSError):
        for pattern in (f"*/{NAME}", f"*/*/{NAME}"):
            if kits := [
                path.parent for path in sorted(folder.glob(pattern)) if _game_in(path.parent)
            ]:
                return kits
    return []


def _game_in(folder: Path) -> str | None:
    with contextlib.suppress(InputError):
        if manifest := read_manifest(folder):
            return str(manifest.settings["game"])
    return None


def _no_kit(folder: Path, game: str) -> InputError:
    if kits := _kits_below(folder)[:_MOST_KITS]:
        commands = (f"{_game_in(kit)} validate {shell_word(kit)}" for kit in kits)
        return InputError(
            "\n".join(f"{folder} is not a kit, but holds one; check it with: {c}" for c in commands)
        )
    lack = f"has no {NAME}" if folder.is_dir() else "is not a folder"
    return InputError(f"{folder} {lack}; make a kit there with: {command_in(folder, game, [])}")


def validate_kit(folder: Path, game: str, colors: Sequence[str] = ()) -> Findings:
    with transaction.locked(folder) as recovered:
        manifest = read_manifest(folder)
        if manifest is None:
            raise _no_kit(folder, game)
        if (held := manifest.settings["game"]) != game:
            raise InputError(f"{folder} holds a kit of {GAMES[held].title}; use `{held} validate`")
        findings = _inspect(StoredKit(folder, manifest), game, colors)
        findings.notes += [*recovered, *manifest.notes]
        return findings


def validate(game: str, path: Path | None, deck: Path | None, colors: Sequence[str]) -> Findings:
    """A kit's folder, or a file that lists components."""
    if path and deck:
        raise InputError("validate checks one thing at a time; give a path or --deck")
    path = path or deck or default_folder(game)
    filaments = list(dict.fromkeys(choose("color", color, FILAMENTS) for color in colors))
    if path.suffix.lower() == ".zip" and is_file(path):
        raise InputError(f"{path} is a zip file; unpack it, and run {game} validate on its folder")
    means_a_file = bool(deck) or path.exists() or path.suffix.lower() in (".csv", ".xlsx", ".ods")
    if means_a_file and not path.is_dir():
        with input_notes.collected() as notes:
            findings = design_of(game).check_file(path, filaments)
        findings.notes[:0] = notes
        return findings
    return validate_kit(path, game, filaments)
