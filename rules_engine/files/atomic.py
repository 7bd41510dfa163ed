"""Writing a file completely or not at all: write a draft, then rename it."""

import contextlib
import os
import stat
import sys
from functools import partial
from pathlib import Path

from rules_engine.errors import KitError
from rules_engine.files.paths import is_file

#: Matches the drafts of `replace_file`, which a killed process can leave behind.
DRAFTS = ".plouf-*.tmp"
#: The mode of a file that only its owner may read.
PRIVATE = 0o600


def write_draft(path: Path, data: bytes, *, sync: bool = True, private: bool = False) -> None:
    """Create a new file, flushed to disk if `sync`. Raises `OSError`, also if it exists.

    Only its owner may read a `private` file.
    """
    with open(path, "xb", opener=partial(os.open, mode=PRIVATE if private else 0o666)) as file:
        file.write(data)
        if sync:
            file.flush()
            os.fsync(file.fileno())


def replace_file(
    path: Path,
    data: bytes,
    *,
    draft_folder: Path | None = None,
    sync: bool = True,
    private: bool = False,
) -> None:
    """Write `data` to a draft, by default beside `path`, and rename it. Raises `OSError`."""
    draft = (draft_folder or path.parent) / DRAFTS.replace("*", os.urandom(6).hex())
    try:
        # If a file is in the folder's place, opening the draft gives the clearer error.
        with contextlib.suppress(FileExistsError):
            path.parent.mkdir(parents=True)
        write_draft(draft, data, sync=sync, private=private)
        if path.exists() and not private:
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def why_unwritable(path: Path, error: OSError) -> str:
    """Return the reason for a failed write, with a hint where Windows has the file locked."""
    reason = error.strerror or str(error)
    if sys.platform == "win32" and isinstance(error, PermissionError) and is_file(path):
        return (
            f"{reason.rstrip('.')}. It is probably open in a viewer or a slicer, or else "
            "read-only; close it there, and run this again"
        )
    return reason


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """`replace_file` for a path that the user named: it follows links, and raises `KitError`."""
    try:
        if path.exists() and not path.is_file():
            # Renaming over a device or a pipe would replace it.
            path.write_bytes(data)
        else:
            replace_file(Path(os.path.realpath(path)), data, private=private)
    except OSError as error:
        raise KitError(f"cannot write {path}: {why_unwritable(path, error)}") from error
