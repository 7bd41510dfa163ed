"""Keeping a user's file under another name when something is about to replace it."""

import contextlib
import os
import re
import shutil
import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from pathlib import Path, PurePath

from rules_engine.errors import KitError
from rules_engine.files.checksums import UNREADABLE, checksum_on_disk


class Suffix(StrEnum):
    """What is added to a file's name: `red.3mf` becomes `red-yours.3mf`, then `red-yours-2.3mf`."""

    #: A kit's file that the user changed.
    YOURS = "yours"
    #: What a named output or a saved game replaced.
    EARLIER = "earlier"
    #: A game that goes on in a new file, because something else changed its own.
    CONTINUED = "continued"

    def marks(self, path: str) -> bool:
        """Return whether a file's name ends in this suffix, numbered or not."""
        return bool(re.search(rf"-{self}(-\d+)?$", PurePath(path).stem))


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    for number in count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def _suffixed(path: Path, suffix: str) -> Path:
    return path.with_stem(f"{path.stem}-{suffix}")


def numbered_name(path: Path, content: str | None = None) -> Path:
    """`path`, or if it is taken `NAME-2` and so on. A file with the checksum `content` will do."""

    def is_usable(name: Path) -> bool:
        if not os.path.lexists(name):
            return True
        return (
            content not in (None, UNREADABLE)
            and not name.is_symlink()
            and checksum_on_disk(name) == content
        )

    return next(filter(is_usable, _numbered(path)))


def free_name(path: Path, suffix: str) -> Path:
    """The first name with this suffix that is not taken."""
    return numbered_name(_suffixed(path, suffix))


def link_or_copy(source: Path, target: Path) -> None:
    """Hard-link the file, or copy it where the file system has no links."""
    # On Windows, a link to a file that is open somewhere could not be removed again.
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            target.hardlink_to(os.path.realpath(source))
            return
    try:
        shutil.copy2(source, target)
    except OSError:
        target.unlink(missing_ok=True)
        raise


@contextlib.contextmanager
def backed_up(path: Path, suffix: Suffix) -> Iterator[Path]:
    """Keep a copy beside a file that the block replaces, and yield the copy's path.

    An identical copy that is already there is reused. A new copy is removed again if the block
    fails and the file is unchanged. Raises `KitError` if no copy can be made.
    """
    checksum = checksum_on_disk(path)
    copy = numbered_name(_suffixed(path, suffix), checksum)
    if os.path.lexists(copy):
        yield copy
        return
    try:
        link_or_copy(path, copy)
    except OSError as error:
        raise KitError(
            f"cannot keep a copy of {path}: {error.strerror}; move it away, or write to another "
            "name. Nothing was changed"
        ) from error
    try:
        yield copy
    except BaseException:
        if checksum_on_disk(path) == checksum:
            with contextlib.suppress(OSError):
                copy.unlink()
        raise
