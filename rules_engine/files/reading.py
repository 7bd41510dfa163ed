"""Reading a file's bytes or text, with a size limit."""

from pathlib import Path

from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message


def read_prefix(path: Path, size: int) -> bytes:
    """Return up to `size` bytes from a file's start. Raises `InputError` if it is unreadable."""
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise InputError(
            Message("cannot read {path}: {reason}", path=path, reason=error.strerror)
        ) from error


def check_file_size(path: Path, data: bytes, limit: int) -> None:
    """Raise `InputError`, naming `path`, if the data is over `limit` bytes."""
    if len(data) > limit:
        raise InputError(
            Message("{path} is too large: the limit is {limit:,} bytes", path=path, limit=limit)
        )


def read_bytes(path: Path, limit: int) -> bytes:
    """Return a file's content. Raises `InputError` if it is unreadable or over `limit` bytes."""
    data = read_prefix(path, limit + 1)
    check_file_size(path, data, limit)
    return data


def decode(path: Path, data: bytes) -> str:
    """Return a file's text with `\\n` line ends. If it is not Unicode, note how it was read."""
    # Imported late: it takes longer than a whole command that reads no file.
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])
    if not (read.original_encoding or "utf").startswith("utf"):
        template = (
            "{path} is not in UTF-8, so its accented letters are a guess. "
            "If they are wrong, save it as UTF-8"
        )
        note(Message(template, path=path))
    return (read.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, limit: int) -> str:
    """Return a file's text with `\\n` line ends, in any encoding that `decode` knows.

    Raises `InputError` if it is unreadable or over `limit` bytes.
    """
    return decode(path, read_bytes(path, limit))


def in_file(path: Path, error: InputError) -> InputError:
    """Return the error with the file's name before each of its lines."""
    return InputError("\n".join(f"{path}: {line}" for line in str(error).split("\n")))
