"""Reading a file's bytes or text, with a size limit."""

from pathlib import Path

from rules_engine.errors import InputError
from rules_engine.files.encodings import decode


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
