"""Writing a file that the user named. It replaces our own last one, and keeps any other."""

import contextlib
import os
from pathlib import Path

from rules_engine.errors import KitError
from rules_engine.files.atomic import write_atomically
from rules_engine.files.backups import Suffix, backed_up
from rules_engine.files.checksums import checksum, checksum_on_disk
from rules_engine.files.paths import cache_folder, is_file


def _receipt(target: Path) -> Path:
    """Holds the checksum of what we last wrote there. Losing it costs only a needless copy."""
    return cache_folder() / "written" / checksum(os.fsencode(target))


def _would_be_lost(target: Path, data: bytes) -> bool:
    expendable = [checksum(b""), checksum(data)]
    with contextlib.suppress(OSError):
        expendable.append(_receipt(target).read_bytes().hex())
    return is_file(target) and checksum_on_disk(target) not in expendable


def write_output(path: Path, data: bytes, *, remember: bool = True) -> list[str]:
    """Returns a note if a file had to be kept. With `remember`, the cache gets a receipt."""
    target, notes = Path(os.path.realpath(path)), []
    with contextlib.ExitStack() as stack:
        if _would_be_lost(target, data):
            kept = stack.enter_context(backed_up(target, Suffix.EARLIER))
            shown = kept if path.is_symlink() else path.with_name(kept.name)
            notes.append(f"{path} held something else, which is kept as {shown}.")
        write_atomically(path, data)
    if remember:
        with contextlib.suppress(KitError):
            write_atomically(_receipt(target), bytes.fromhex(checksum(data)))
    return notes
