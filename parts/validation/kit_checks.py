"""`validate`: opens a kit's real files and compares them with what the game needs."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parts.formats.reading import Placement, read_placements
from parts.formats.stored import DamagedError, read_bytes
from parts.kit.advice import command_for
from parts.kit.request import choose_filaments, settings_from
from parts.mesh.likeness import Likeness
from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.planning.plan import catalogue
from parts.settings.command import repeated
from parts.settings.kinds import File
from parts.settings.printers import Bed
from parts.settings.registry import SETTINGS
from parts.storage import transaction
from parts.storage.manifest import NAME, ListedPlate, Manifest, read_manifest
from parts.storage.paths import part_file
from parts.validation.plate_checks import layout_faults
from parts.workshop.cache import Cache, toolchain
from parts.workshop.workshop import Workshop
from rules_engine.base.names import choose
from rules_engine.base.palette import FILAMENTS
from rules_engine.command_line.shell_quoting import shell_word
from rules_engine.core.components import Findings, Remedy
from rules_engine.errors import InputError, KitError
from rules_engine.files.backups import Suffix
from rules_engine.files.checksums import checksum
from rules_engine.files.paths import cache_folder
from rules_engine.games import GAMES

_PRINTABLE = (".stl", ".3mf", ".step")
_STRANGER = "a shape that is no part of the kit"
_MOST_KITS = 5
_SHEETS = (".pdf", ".png", ".html")


@dataclass
class _Inspection:
    folder: Path
    manifest: Manifest
    #: What each part should be like.
    expected: dict[str, Likeness]
    findings: Findings
    #: What to make again: whole filaments with their plates, single parts, and spare plates.
    filaments: set[str] = field(default_factory=set)
    parts: list[str] = field(default_factory=list)
    spare_plates: list[tuple[str, ...]] = field(default_factory=list)

    def _fault(self, text: str) -> bool:
        self.findings.faults.append(text)
        return False

    def _names(self, placements: Sequence[Placement]) -> list[str]:
        """Which part each object of a file really is."""
        likenesses = (Likeness.of(each.sized) for each in placements)
        return [
            next((name for name, right in self.expected.items() if right.matches(seen)), _STRANGER)
            for seen in likenesses
        ]

    def is_unchanged(self, file: str) -> bool:
        try:
            if checksum(read_bytes(self.folder / file)) == self.manifest.checksums.get(file):
                return True
        except DamagedError as error:
            return self._fault(f"{file} {error}")
        return self._fault(f"{file} is damaged or was changed: its checksum is not the manifest's")

    def holds(self, file: str, wanted: Sequence[str], bed: Bed | None = None) -> bool:
        """With a bed, they must also lie on it ready to print."""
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
        sound = True
        if "stl" in formats:
            sound &= self.holds(part_file(part, "stl"), [part.id])
        if "step" in formats:
            sound &= self.is_unchanged(part_file(part, "step"))
        if "3mf" in formats and not any(part.id in plate.parts for plate in self.manifest.plates):
            sound = self._fault(f"{part.id} is on no plate")
        if not sound:
            self.parts.append(part.id)

    def check_plate(self, plate: ListedPlate, parts: Sequence[Part], bed: Bed) -> None:
        sound = self.holds(plate.file, plate.parts, bed)
        if plate.gcode and not self.is_unchanged(plate.gcode):
            self.findings.notes.append(f"For {plate.gcode}, add --profile FILE.ini --gcode.")
            sound = False
        if not sound:
            if plate.spare:
                self.spare_plates.append(plate.parts)
            else:
                self.filaments |= {part.filament for part in parts}

    def check_sheets(self, any_filament: str) -> None:
        sheets = [file for file in self.manifest.checksums if file.endswith(_SHEETS)]
        damaged = [file for file in sheets if not self.is_unchanged(file)]
        # Any run draws the sheets again, so one is added only if there would be none.
        if damaged and not (self.parts or self.filaments):
            self.filaments.add(any_filament)

    def runs(self, needed: Sequence[Part], filaments: Sequence[str]) -> list[list[str]]:
        """The flags of each run that it takes to mend the kit."""
        whole = [filament for filament in filaments if filament in self.filaments]
        singles = [p.id for p in needed if p.id in self.parts and p.filament not in whole]
        runs = [repeated("--color", whole) + repeated("--part", singles)]
        runs += [repeated("--part", ids) for ids in self.spare_plates]
        return [flags for flags in runs if flags]


def _expected(manifest: Manifest, findings: Findings) -> tuple[list[Part], dict[str, Likeness]]:
    """The game's parts, and their measures: from the models if those are the kit's own."""
    listed = {name: part.likeness for name, part in manifest.parts.items()}
    if manifest.toolchain == toolchain():
        try:
            known = catalogue(settings_from(manifest.settings))
            with Workshop(Cache(cache_folder()), workers=0) as workshop:
                meshes = workshop.meshes(part.recipe for part in known if part.id in listed)
            return known, {p.id: Likeness.of(meshes[p.recipe.key]) for p in known if p.id in listed}
        except KitError as error:
            reason = f"The parts cannot be modelled again ({error})"
    else:
        reason = "Another version or computer made this kit"
    findings.notes.append(f"{reason}, so its shapes were compared with the manifest's measures.")
    # The user's own files may be gone, and they change no part's name.
    no_files = {name: None for name, each in SETTINGS.items() if isinstance(each.type, File)}
    return catalogue(settings_from(manifest.settings, no_files, {"lid_text": ""})), listed


def _strays(folder: Path, manifest: Manifest, filaments: Sequence[str] | None) -> list[str]:
    """Printable files that are not the kit's, in its folder and the folders just below."""
    paths = (path for pattern in ("*", "*/*") for path in folder.glob(pattern))
    names = (path.relative_to(folder) for path in paths if path.suffix.lower() in _PRINTABLE)
    return sorted(
        name.as_posix()
        for name in names
        if name.as_posix() not in manifest.checksums
        and not name.name.startswith(".")
        and (filaments is None or name.parts[0] in filaments)
    )


def _inspect(folder: Path, manifest: Manifest, game: str, colors: Sequence[str]) -> Findings:
    findings = Findings()
    known, expected = _expected(manifest, findings)
    all_filaments = [part.filament for part in known]
    filaments = choose_filaments(colors or all_filaments, known)
    in_kit = (part for part in known if part.role is not Role.TRIAL or part.id in expected)
    needed = [part for part in in_kit if part.filament in filaments]
    inspection = _Inspection(folder, manifest, expected, findings)
    for filament in filaments:
        own = [part for part in needed if part.filament == filament]
        if absent := [part.id for part in own if part.id not in manifest.parts]:
            findings.faults.append(f"missing from the kit: {', '.join(absent)}")
            inspection.filaments.add(filament)
    settings = settings_from(manifest.settings)
    for part in needed:
        if part.id in manifest.parts:
            inspection.check_part(part, settings.format)
    for plate in manifest.plates:
        if parts := [part for part in needed if part.id in plate.parts]:
            inspection.check_plate(plate, parts, settings.print_bed)
    for plate in manifest.multi_material:
        parts = [part for part in needed if part.id in plate.parts]
        if parts and not inspection.is_unchanged(plate.file):
            inspection.parts += plate.parts
    inspection.check_sheets(filaments[0])
    for file in _strays(folder, manifest, filaments if colors else None):
        if Suffix.YOURS.marks(file):
            findings.notes.append(f"{file} is a changed file that was kept; it was not checked")
        else:
            findings.faults.append(f"{file} is extra: it is no part of this kit, so move it away")

    findings.remedies += [
        Remedy("Make what is missing or damaged", command_for(folder, game, flags))
        for flags in inspection.runs(needed, filaments)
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
    return InputError(f"{folder} {lack}; make a kit there with: {command_for(folder, game, [])}")


def validate_kit(folder: Path, game: str, colors: Sequence[str] = ()) -> Findings:
    with transaction.locked(folder) as recovered:
        manifest = read_manifest(folder)
        if manifest is None:
            raise _no_kit(folder, game)
        if (held := manifest.settings["game"]) != game:
            raise InputError(f"{folder} holds a kit of {GAMES[held].title}; use `{held} validate`")
        findings = _inspect(folder, manifest, game, colors)
        findings.notes += [*recovered, *manifest.notes]
        return findings


def validate(game: str, path: Path | None, deck: Path | None, colors: Sequence[str]) -> Findings:
    """A kit's folder, or a file that lists components."""
    if path and deck:
        raise InputError("validate checks one thing at a time; give a path or --deck")
    path = path or deck or Path("output", game)
    filaments = list(dict.fromkeys(choose("color", color, FILAMENTS) for color in colors))
    means_a_file = bool(deck) or path.exists() or path.suffix.lower() in (".csv", ".xlsx", ".ods")
    if means_a_file and not path.is_dir():
        return design_of(game).check_file(path, filaments)
    return validate_kit(path, game, filaments)
