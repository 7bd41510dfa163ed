"""Reading the text files that users save, and writing files so that nothing is lost."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from rules_engine.base.encodings import decode
from rules_engine.errors import InputError, KitError


def start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. One of more than `limit` bytes is refused without being read whole."""
    data = start_of(path, limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    """A file's text with `\\n` line ends, as Notepad, Excel or anything else saved it."""
    return decode(path, read_bytes(path, limit)).text


def at_home(path: Path | str) -> Path:
    """With the user's folder for a leading `~`. A name such as `~draft.csv` stays as it is."""
    expanded = Path(os.path.expanduser(Path(path)))  # noqa: PTH111
    # Windows takes any name after `~` for a user's.
    is_one_name = len(Path(path).parts) == 1
    return Path(path) if is_one_name and not os.path.isdir(expanded) else expanded  # noqa: PTH112


def is_file(path: Path) -> bool:
    """Unlike `Path.is_file`, it has an answer for a name that is too long or out of reach."""
    return os.path.isfile(path)  # noqa: PTH113


def same_file(one: Path, other: Path) -> bool:
    """Also by way of a link, or of another letter case."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def check_not_an_input(output: Path, inputs: Mapping[str, Path | str | None]) -> None:
    """`inputs` are the files that a command was given, by what they are to it."""
    for what, path in inputs.items():
        if path and is_file(output) and same_file(output, Path(path)):
            raise InputError(
                f"writing {output} would replace the {what} file that was given; "
                "write to another name"
            )


def _names_beside(path: Path, word: str) -> Iterator[Path]:
    for number in count(1):
        yield path.with_stem(
            f"{path.stem}-{word}" if number == 1 else f"{path.stem}-{word}-{number}"
        )


def free_name(path: Path, word: str) -> Path:
    """`game-WORD.json`, or if that is taken `game-WORD-2.json`, and so on."""
    return next(name for name in _names_beside(path, word) if not os.path.lexists(name))


def keep_copy(path: Path, data: bytes, word: str) -> Path:
    """Put a file's content beside it, under a `free_name`, unless such a copy is there already."""
    free = free_name(path, word)
    for name in _names_beside(path, word):
        if name == free:
            break
        if is_file(name) and start_of(name, len(data) + 1) == data:
            return name
    write_atomically(free, data)
    with contextlib.suppress(OSError):
        free.chmod(stat.S_IMODE(path.stat().st_mode))
    return free


def why_unwritable(path: Path, error: OSError) -> str:
    """Windows denies access to a file for as long as another program has it open."""
    reason = error.strerror or str(error)
    if sys.platform == "win32" and isinstance(error, PermissionError) and is_file(path):
        return (
            f"{reason.rstrip('.')}. It is probably open in a viewer or a slicer, or else "
            "read-only; close it there, and run this again"
        )
    return reason


def write_atomically(path: Path, data: bytes) -> None:
    """Write all of `data`, or leave the earlier file as it was. A missing folder is made."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".plouf-{os.urandom(6).hex()}.tmp"
    try:
        if path.exists() and not path.is_file():
            # Renaming over a device or a pipe would replace it.
            path.write_bytes(data)
            return
        # If a file is in the folder's place, opening the draft says so better.
        with contextlib.suppress(FileExistsError):
            target.parent.mkdir(parents=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise KitError(f"cannot write {path}: {why_unwritable(path, error)}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
