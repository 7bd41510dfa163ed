"""Changing a kit's folder all at once, or not at all.

New files are first written whole into a staging folder. A journal then lists the renames to come,
so that a failure is undone at once, and a kill in that instant is undone by the next command.
"""

import contextlib
import getpass
import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import TypeVar

from filelock import FileLock

from rules_engine.base.files import is_file, keep_copy, why_unwritable
from rules_engine.errors import KitError

T = TypeVar("T")

STAGING = ".plouf-staging"
#: What is added to the name of a file that the user changed, when ours takes its place.
YOURS = "yours"
_JOURNAL = "journal.json"
#: Those of the new files, by which an undo tells them from what the user has saved since.
_CHECKSUMS = "checksums.json"


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum_on_disk(path: Path) -> str | None:
    """None if nothing is there."""
    if is_file(path):
        with contextlib.suppress(OSError), path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return "unreadable" if os.path.lexists(path) else None


def is_kept_copy(path: str) -> bool:
    return bool(re.search(rf"-{YOURS}(-\d+)?$", PurePosixPath(path).stem))


def kept_note(path: str, copy: str) -> str:
    return f"{path} had been changed, so that version is kept as {copy}."


def is_inside(path: str) -> bool:
    """Whether a path from a manifest or a journal stays inside the folder, on every system."""
    posix = PurePosixPath(path)
    odd = posix.is_absolute() or any(character in path for character in "\\:\0")
    return bool(posix.parts) and ".." not in posix.parts and not odd


def is_linked(folder: Path, name: str) -> bool:
    """Whether a link or a junction takes this path of the kit to some other place."""
    return Path(os.path.realpath(folder / name)) != Path(os.path.realpath(folder), name)


@contextlib.contextmanager
def held(folder: Path) -> Iterator[list[str]]:
    """Wait for any other command at work in the folder, and undo what a killed one left.

    Yields notes on the user's files that this had to keep.
    """
    with contextlib.ExitStack() as stack:
        # The lock lies elsewhere so that the kit holds nothing but the kit.
        with contextlib.suppress(OSError, KeyError, NotImplementedError):
            name = hashlib.sha256(os.fsencode(getpass.getuser() + os.path.realpath(folder)))
            path = Path(tempfile.gettempdir()) / f"plouf-party-{name.hexdigest()[:16]}.lock"
            stack.enter_context(FileLock(path))
        notes: list[str] = []
        try:
            with contextlib.suppress(OSError):
                _undo(folder, notes)
            yield notes
        except KitError as error:
            error.args = ("\n".join([str(error), *notes]),)
            raise


def _write(path: Path, data: bytes) -> None:
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    if "/" in name:
        with contextlib.suppress(OSError):
            (folder / name).parent.rmdir()


def _back_up(path: Path, backup: Path) -> None:
    # On Windows, a second name for a file that is open somewhere could not be removed again.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            backup.hardlink_to(path)
            return
    shutil.copyfile(path, backup)


def _undo_one(folder: Path, name: str, earlier: Path, written: object, notes: list[str]) -> None:
    """`earlier` is a copy of what was there, if any; `written` the checksum of what replaced it."""
    target = folder / name
    found, before = checksum_on_disk(target), checksum_on_disk(earlier)
    is_the_users = found not in (None, written)
    if found == before or (is_the_users and not before):
        return
    if not before:
        _remove(folder, name)
        return
    if is_the_users:
        copy = keep_copy(target, target.read_bytes(), YOURS)
        notes.append(kept_note(name, copy.relative_to(folder).as_posix()))
    # By way of a copy, so that `earlier` is still there if this is killed too.
    restored = earlier.with_name("restored")
    restored.unlink(missing_ok=True)
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(earlier, restored)
    restored.replace(target)


def _staged(path: Path, kind: type[T]) -> T:
    """Empty unless the file is whole."""
    with contextlib.suppress(ValueError, RecursionError):
        if is_file(path) and isinstance(value := json.loads(path.read_bytes()), kind):
            return value
    return kind()


def _undo(folder: Path, notes: list[str]) -> None:
    staging = folder / STAGING
    if is_linked(folder, STAGING):
        staging.unlink()
        return
    checksums = _staged(staging / _CHECKSUMS, dict)
    # Without a whole journal, nothing had moved yet, or everything had.
    for index, name in enumerate(_staged(staging / _JOURNAL, list)):
        earlier, is_waiting = f"{STAGING}/{index}.old", (staging / f"{index}.new").exists()
        if is_waiting or not (isinstance(name, str) and is_inside(name)):
            continue
        if not (is_linked(folder, name) or is_linked(folder, earlier)):
            _undo_one(folder, name, folder / earlier, checksums.get(name), notes)
    (staging / _JOURNAL).unlink(missing_ok=True)
    shutil.rmtree(staging, ignore_errors=True)


def commit(folder: Path, files: Mapping[str, bytes], removals: Collection[str]) -> None:
    """Write these files, in this order, and remove those."""
    staging, names = folder / STAGING, [*files, *removals]
    at = folder
    try:
        staging.mkdir(parents=True)
        for index, name in enumerate(names):
            at = folder / name
            if name in files:
                _write(staging / f"{index}.new", files[name])
            if at.exists():
                _back_up(at, staging / f"{index}.old")
        checksums = {name: checksum(data) for name, data in files.items()}
        (staging / _CHECKSUMS).write_text(json.dumps(checksums))
        _write(staging / _JOURNAL, json.dumps(names).encode())
        for index, name in enumerate(names):
            at = folder / name
            if name in files:
                at.parent.mkdir(exist_ok=True)
                (staging / f"{index}.new").replace(at)
            else:
                _remove(folder, name)
        (staging / _JOURNAL).unlink()
    except OSError as error:
        reason = why_unwritable(at, error)
        raise KitError(f"cannot write {at}: {reason}; nothing was changed") from error
    finally:
        with contextlib.suppress(OSError):
            _undo(folder, [])
