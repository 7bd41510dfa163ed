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
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import TypeVar

from filelock import FileLock

from rules_engine.errors import KitError
from rules_engine.files.atomic import replace_file, why_unwritable, write_draft
from rules_engine.files.backups import Suffix, backed_up, link_or_copy
from rules_engine.files.checksums import checksum, checksum_on_disk
from rules_engine.files.paths import is_file

T = TypeVar("T")

STAGING = ".plouf-staging"
_JOURNAL = "journal.json"
#: The new files' checksums, by which an undo tells them from what the user has saved since.
_CHECKSUMS = "checksums.json"


@contextlib.contextmanager
def _keeping(folder: Path, names: Iterable[str], notes: list[str]) -> Iterator[None]:
    """Keep the user's versions of these files, which the block replaces, and add a note on each."""
    with contextlib.ExitStack() as stack:
        copies = {n: stack.enter_context(backed_up(folder / n, Suffix.YOURS)) for n in names}
        yield
    for name, copy in copies.items():
        kept = copy.relative_to(folder).as_posix()
        notes.append(f"{name} had been changed, so that version is kept as {kept}.")


def is_inside(path: str) -> bool:
    """Whether a path from a manifest or a journal stays inside the folder, on every system."""
    posix = PurePosixPath(path)
    odd = posix.is_absolute() or any(character in path for character in "\\:\0")
    return bool(posix.parts) and ".." not in posix.parts and not odd


def is_linked(folder: Path, name: str) -> bool:
    """Whether a link or a junction takes this path of the kit to some other place."""
    return Path(os.path.realpath(folder / name)) != Path(os.path.realpath(folder), name)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[list[str]]:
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


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        for parent in PurePosixPath(name).parents[:-1]:
            (folder / parent).rmdir()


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
    with _keeping(folder, [name] if is_the_users else [], notes):
        # Copied, not moved, so that `earlier` is still there if this is killed too.
        replace_file(target, earlier.read_bytes(), draft_folder=earlier.parent)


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


def _apply(folder: Path, files: Mapping[str, bytes], removals: Collection[str]) -> None:
    staging, names = folder / STAGING, [*files, *removals]
    at = folder
    try:
        staging.mkdir(parents=True)
        for index, name in enumerate(names):
            at = folder / name
            if name in files:
                write_draft(staging / f"{index}.new", files[name])
            if at.exists():
                link_or_copy(at, staging / f"{index}.old")
        checksums = {name: checksum(data) for name, data in files.items()}
        (staging / _CHECKSUMS).write_text(json.dumps(checksums))
        write_draft(staging / _JOURNAL, json.dumps(names).encode())
        for index, name in enumerate(names):
            at = folder / name
            if name in files:
                at.parent.mkdir(parents=True, exist_ok=True)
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


def commit(
    folder: Path, files: Mapping[str, bytes], removals: Collection[str], edited: Iterable[str] = ()
) -> list[str]:
    """Write `files` in their order, and remove `removals`.

    The files in `edited` are kept as `NAME-yours`. Returns a note on each.
    """
    notes: list[str] = []
    with _keeping(folder, edited, notes):
        _apply(folder, files, removals)
    return notes
