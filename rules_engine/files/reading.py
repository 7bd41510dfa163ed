"""Reading a file's bytes or text, with a size limit."""

from pathlib import Path

from rules_engine.errors import InputError
from rules_engine.files.encodings import decode


def read_prefix(path: Path, size: int) -> bytes:
    """Return up to `size` bytes from a file's start. Raises `InputError` if it is unreadable."""
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's content. Raises `InputError` if it is unreadable or over `limit` bytes."""
    data = read_prefix(path, limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    """Return a file's text with `\\n` line ends, in any encoding that `decode` knows.

    Raises `InputError` if it is unreadable, over `limit` bytes, or not text.
    """
    return decode(path, read_bytes(path, limit)).text
