"""SHA-256 checksums, which tell a file that we wrote from one that the user changed."""

import contextlib
import hashlib
import os
from pathlib import Path

from rules_engine.files.paths import is_file

#: Stands for the checksum of a folder, a broken link or a file that cannot be opened.
UNREADABLE = "unreadable"


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum_on_disk(path: Path) -> str | None:
    """Return the file's checksum, `UNREADABLE`, or None if nothing is there."""
    if is_file(path):
        with contextlib.suppress(OSError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return UNREADABLE if os.path.lexists(path) else None
