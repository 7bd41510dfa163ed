"""Changing a kit's folder all at once, or not at all.

New files are first written whole into a staging folder. A journal then lists the renames to come,
so that a failure is undone at once, and a kill in that instant is undone by the next command.
"""

import contextlib
import getpass
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from filelock import FileLock

from rules_engine.errors import KitError

STAGING = ".plouf-staging"
_JOURNAL = "journal.json"


def is_inside(path: str) -> bool:
    """Whether a path from a manifest or a journal stays inside the folder, on every system."""
    posix = PurePosixPath(path)
    odd = posix.is_absolute() or any(character in path for character in "\\:\0")
    return bool(posix.parts) and ".." not in posix.parts and not odd


@contextlib.contextmanager
def held(folder: Path) -> Iterator[None]:
    """Wait for any other command at work in the folder, and undo what a killed one left."""
    with contextlib.ExitStack() as stack:
        # The lock lies elsewhere so that the kit holds nothing but the kit.
        with contextlib.suppress(OSError, KeyError, NotImplementedError):
            name = hashlib.sha256(os.fsencode(getpass.getuser() + os.path.realpath(folder)))
            path = Path(tempfile.gettempdir()) / f"plouf-party-{name.hexdigest()[:16]}.lock"
            stack.enter_context(FileLock(path))
        with contextlib.suppress(OSError):
            _undo(folder)
        yield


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


def _undo_one(folder: Path, name: str, earlier: Path, later: Path) -> None:
    """`earlier` is a copy of what was there, if any. `later` exists until it moves in."""
    target, has_moved_in = folder / name, not later.exists()
    if not earlier.exists():
        if has_moved_in:
            _remove(folder, name)
        return
    if target.exists() and (not has_moved_in or earlier.samefile(target)):
        return
    # By way of a copy, so that `earlier` is still there if this is killed too.
    restored = earlier.with_name("restored")
    target.parent.mkdir(exist_ok=True)
    shutil.copyfile(earlier, restored)
    restored.replace(target)


def _undo(folder: Path) -> None:
    staging = folder / STAGING
    try:
        names = json.loads((staging / _JOURNAL).read_text())
    except (FileNotFoundError, ValueError):
        names = []  # Without a whole journal, nothing had moved yet, or everything had.
    for index, name in enumerate(names):
        if is_inside(name):
            _undo_one(folder, name, staging / f"{index}.old", staging / f"{index}.new")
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
                try:
                    (staging / f"{index}.old").hardlink_to(at)
                except OSError:
                    shutil.copyfile(at, staging / f"{index}.old")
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
        raise KitError(f"cannot write {at}: {error.strerror}; nothing was changed") from error
    finally:
        with contextlib.suppress(OSError):
            _undo(folder)
