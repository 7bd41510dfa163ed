"""Which files of a folder a run writes, removes or leaves. What the user changed is never lost."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from parts.storage import transaction
from parts.storage.manifest import NAME, Manifest
from parts.storage.paths import FIT_TEST_FOLDER
from parts.storage.stored_kit import StoredKit
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum, checksum_on_disk


@dataclass
class KitFiles:
    """The files of the kit that a run leaves behind, apart from its manifest."""

    #: Those that this run made.
    made: dict[str, bytes] = field(default_factory=dict)
    #: Those of the stored kit that stay as they are, whatever the user has done to them.
    kept: set[str] = field(default_factory=set)
    #: Made only because a setting changed. One that came out the same counts as kept.
    unasked: set[str] = field(default_factory=set)

    def __contains__(self, path: str) -> bool:
        return path in self.made or path in self.kept


def orphans(stored: StoredKit, files: KitFiles) -> tuple[str, ...]:
    """The files that were once the kit's, and stay in the folder because the user changed them."""
    return tuple(
        path
        for path in dict.fromkeys([*stored.manifest.orphans, *stored.manifest.files])
        if path not in files
        and os.path.lexists(stored.folder / path)
        and not stored.is_intact(path)
    )


def _refuse_foreign_files(
    folder: Path, found: Mapping[str, str | None], ours: Collection[str]
) -> None:
    """`found` has the checksum of what is now in the place of each file that is to be written."""
    if linked := [path for path in found if transaction.is_linked(folder, path)]:
        raise InputError(
            f"{folder / linked[0]} is behind a link, and files behind links are never changed; "
            "remove the link, or use another folder with -o DIR"
        )
    if foreign := [path for path in found if found[path] and path not in ours]:
        raise InputError(
            f"{folder} holds {', '.join(foreign)}, which its manifest does not list; "
            "move what you want to keep, or use another folder with -o DIR"
        )


def _removals(stored: StoredKit, files: KitFiles, notes: list[str]) -> list[str]:
    removals = []
    for path in (path for path in stored.manifest.files if path not in files):
        if transaction.is_linked(stored.folder, path):
            notes.append(
                f"{path} is no longer part of the kit, but is behind a link, so it was not removed."
            )
        elif stored.is_intact(path):
            removals.append(path)
        elif os.path.lexists(stored.folder / path):
            notes.append(f"{path} is no longer part of the kit, but it was changed, so it stays.")
    return removals


def store(
    stored: StoredKit, files: KitFiles, manifest: Manifest, unlisted: Mapping[str, bytes]
) -> list[str]:
    """Change the folder in one transaction, and return notes for the user.

    `unlisted` are files to write that do not belong to the kit, such as replaced STLs.
    """
    folder, earlier = stored.folder, stored.manifest
    listed = {path: entry.sha256 for path, entry in earlier.files.items()}
    new = {**unlisted, **files.made, NAME: manifest.to_bytes()}
    kept = files.kept | {path for path in files.unasked if checksum(new[path]) == listed.get(path)}
    notes = [
        f"{path} was changed, and this run did not ask for it, so it stays."
        for path in sorted(kept)
        if not stored.is_intact(path) and os.path.lexists(folder / path)
    ]
    on_disk = {path: checksum_on_disk(folder / path) for path in new if path not in kept}
    found = {path: now for path, now in on_disk.items() if now != checksum(new[path])}
    ours = {*listed, *earlier.orphans}
    if stored:
        # The zips of earlier releases hold the fit test without listing it.
        ours |= {NAME, *(path for path in found if path.startswith(f"{FIT_TEST_FOLDER}/"))}
    _refuse_foreign_files(folder, found, ours)
    edited = [
        path for path in found if path != NAME and found[path] not in (None, listed.get(path))
    ]
    if NAME in found and earlier.was_edited:
        edited.append(NAME)
    removals = _removals(stored, files, notes)
    if not (found or removals):
        return notes
    return transaction.commit(folder, {path: new[path] for path in found}, removals, edited) + notes
