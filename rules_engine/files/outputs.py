"""Writing a file that the user named. Our own last output is replaced; any other is backed up."""

import contextlib
import os
from pathlib import Path

from rules_engine.errors import KitError
from rules_engine.files.atomic import write_atomically
from rules_engine.files.backups import Suffix, backed_up
from rules_engine.files.checksums import checksum, checksum_on_disk
from rules_engine.files.paths import cache_folder, is_file


def _checksum_record(target: Path) -> Path:
    """Return the cache file with the checksum of our last write. Losing it costs only a backup."""
    return cache_folder() / "written" / checksum(os.fsencode(target))


def _would_be_lost(target: Path, data: bytes) -> bool:
    replaceable = [checksum(b""), checksum(data)]
    with contextlib.suppress(OSError):
        replaceable.append(_checksum_record(target).read_bytes().hex())
    return is_file(target) and checksum_on_disk(target) not in replaceable


def write_output(path: Path, data: bytes, *, remember: bool = True) -> list[str]:
    """Write the file, and return a note if what it replaced was backed up.

    With `remember`, its checksum is cached, so that the next write needs no backup. Raises
    `KitError` if the file or its backup cannot be written.
    """
    target, notes = Path(os.path.realpath(path)), []
    with contextlib.ExitStack() as stack:
        if _would_be_lost(target, data):
            kept = stack.enter_context(backed_up(target, Suffix.EARLIER))
            shown = kept if path.is_symlink() else path.with_name(kept.name)
            notes.append(f"{path} already existed, so the old file is kept as {shown}.")
        write_atomically(path, data)
    if remember:
        with contextlib.suppress(KitError):
            write_atomically(_checksum_record(target), bytes.fromhex(checksum(data)))
    return notes
