"""Keeping what a run replaces: the STLs of shapes that change, and a replaced kit's settings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from parts.formats.stl import stl_bytes
from parts.kit.build import Built
from parts.kit.changes import changed_settings
from parts.kit.request import Request, settings_from
from parts.kit.run_plan import RunPlan
from parts.kit.settings_file import relative_inputs, settings_bytes
from parts.settings.command import command_line, shown_setting
from parts.storage.manifest import Manifest
from parts.storage.paths import EARLIER_FOLDER, SETTINGS_FILE
from parts.storage.stored_kit import StoredKit
from rules_engine.base.names import abridged
from rules_engine.files.backups import Suffix, numbered_name
from rules_engine.files.checksums import checksum


@dataclass
class Earlier:
    #: By path in the kit's folder. The manifest does not list them.
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def keep(self, folder: Path, path: str, data: bytes) -> str:
        """Returns the path that it gets, which no other content has."""
        name = numbered_name(folder / path, checksum(data)).relative_to(folder).as_posix()
        self.files[name] = data
        return name


def _keep_shapes(earlier: Earlier, stored: StoredKit, changed: Sequence[str]) -> Iterator[str]:
    kept = []
    for part in changed:
        mesh = stored.mesh(part)
        if data := stored.read(stored.manifest.parts[part].stl) or (mesh and stl_bytes(mesh, part)):
            kept.append(earlier.keep(stored.folder, f"{EARLIER_FOLDER}/{part}.stl", data))
    where = f" The earlier STLs are kept in {stored.folder / EARLIER_FOLDER}." if kept else ""
    yield f"The shape of {abridged(changed)} has changed.{where}"


def _keep_settings(earlier: Earlier, run: RunPlan, stored: StoredKit) -> Iterator[str]:
    before, after = settings_from(stored.manifest.settings), run.kit.settings
    if changed := changed_settings(stored.manifest, after):
        data = settings_bytes(before, relative_inputs(before, stored.folder))
        name = earlier.keep(stored.folder, SETTINGS_FILE.replace(".", f"-{Suffix.EARLIER}."), data)
        changes = "; ".join(
            f"{shown_setting(name, before)} is now {shown_setting(name, after, with_flag=False)}"
            for name in changed
        )
        command = command_line({}, "-o", str(stored.folder), config=stored.folder / name)
        yield (
            f"This kit replaces one with other settings: {changes}. "
            f"The earlier settings are kept in {name}. To go back to them:\n  {command}"
        )


def earlier_files(
    request: Request, run: RunPlan, built: Built, stored: StoredKit, manifest: Manifest
) -> Earlier:
    """`manifest` is the new kit's."""
    earlier, listed = Earlier(), stored.manifest.parts
    if stored and not request.is_partial:
        earlier.notes += _keep_settings(earlier, run, stored)
    if changed := [
        part.id
        for part in manifest.parts.values()
        if part.id in listed and not part.likeness.matches(listed[part.id].likeness)
    ]:
        earlier.notes += _keep_shapes(earlier, stored, changed)
    if others := [part for part in manifest.parts if part in built.for_look_alikes]:
        earlier.notes.append(
            f"{abridged(others)} had to be rebuilt too. Pieces that keep a secret must look alike, "
            "and this version's shape differs from the kit's, so print the whole set again."
        )
    return earlier
