"""Reading a file's bytes or text, with a size limit."""

import re
from pathlib import Path

from rules_engine.base.input_notes import note
from rules_engine.base.names import abridged, quoted
from rules_engine.errors import InputError, Message

#: For a file with no byte order mark. Any bytes are Latin-1, so that one stands for "neither".
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
_MOST_SHOWN = 12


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


def _non_ascii_values(text: str) -> list[str]:
    """Return the cells and values that an encoding can change, with comments last."""
    values = dict.fromkeys(part.strip() for part in re.split(r'[\n\t,;|"=]', text))
    doubtful = sorted((v for v in values if not v.isascii()), key=lambda v: v.startswith("#"))
    # A long value is quoted only in part, so that part starts near its first such letter.
    starts = (next(i for i, letter in enumerate(v) if not letter.isascii()) for v in doubtful)
    return [
        quoted(value[max(0, start - 40) :]) for value, start in zip(doubtful, starts, strict=True)
    ]


def decode(path: Path, data: bytes) -> str:
    """Return a file's text with `\\n` line ends. If it is not Unicode, note how it was read.

    Raises `InputError`, naming `path`, if the data is not text.
    """
    # Imported late: it takes longer than a whole command that reads no file.
    from bs4 import UnicodeDammit

    # Notepad saves an empty file as a byte order mark alone, which the library takes for letters.
    if not data.strip(b"\xef\xbb\xbf\xfe\xff"):
        return ""
    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = (read.unicode_markup or "").lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or read.original_encoding == "latin-1":
        raise InputError(
            Message(
                "{path} is not a text file, or is in an unknown encoding; save it as plain "
                "text or CSV, in UTF-8",
                path=path,
            )
        )
    if read.original_encoding == "cp1252":
        note(
            Message(
                "{path} is not in UTF-8, so it was read as Windows-1252, which gives "
                "{values}. If that is wrong, save it again as UTF-8 (in an editor: Save As, "
                "then Encoding; in a spreadsheet: CSV UTF-8, or .xlsx)",
                path=path,
                values=abridged(_non_ascii_values(text), _MOST_SHOWN),
            )
        )
    return text


def read_text(path: Path, limit: int) -> str:
    """Return a file's text with `\\n` line ends, in any encoding that `decode` knows.

    Raises `InputError` if it is unreadable, over `limit` bytes, or not text.
    """
    return decode(path, read_bytes(path, limit))


def in_file(path: Path, error: InputError) -> InputError:
    """Return the error with the file's name before each of its lines."""
    return InputError("\n".join(f"{path}: {line}" for line in str(error).split("\n")))
