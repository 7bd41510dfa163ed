"""Bringing a folder to what a manifest lists, by checksum. What the user changed is never lost."""

import os
from collections.abc import Mapping

from parts.storage import transaction
from parts.storage.manifest import Manifest
from parts.storage.paths import MANIFEST
from parts.storage.stored_kit import StoredKit
from rules_engine.errors import InputError
from rules_engine.files.checksums import checksum, checksum_on_disk


def _refuse_foreign_files(stored: StoredKit, found: Mapping[str, str | None]) -> None:
    """`found` has the checksum of what is now in the place of each file that is to be written."""
    folder, ours = stored.folder, {*stored.manifest.files, MANIFEST}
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


def sync(stored: StoredKit, manifest: Manifest, files: Mapping[str, bytes]) -> list[str]:
    """Change the folder in one transaction, and return notes for the user.

    A file that `manifest` lists and `files` lacks stays as it is.
    """
    folder, earlier = stored.folder, stored.manifest
    new = {**files, MANIFEST: manifest.to_bytes()}
    on_disk = {path: checksum_on_disk(folder / path) for path in new}
    found = {path: now for path, now in on_disk.items() if now != checksum(new[path])}
    _refuse_foreign_files(stored, found)
    left = [p for p in earlier.files if p not in manifest.files and os.path.lexists(folder / p)]
    linked = [path for path in left if transaction.is_linked(folder, path)]
    removals = [path for path in left if path not in linked]
    edited = [
        path
        for path in (*filter(found.get, found), *removals)
        if (earlier.was_edited if path == MANIFEST else not stored.is_intact(path))
        or path in earlier.adopted
    ]
    notes = [
        f"{it} has left the kit, but is behind a link, so it was not removed." for it in linked
    ]
    if found or removals:
        notes += transaction.commit(folder, {path: new[path] for path in found}, removals, edited)
    return notes
