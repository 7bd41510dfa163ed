"""Standard output and error, whatever their encoding, and also when they are full or closed."""

import codecs
import contextlib
import errno
import os
import sys
import unicodedata
from collections.abc import Iterator

from rules_engine.errors import KitError

_LOOKALIKES = {
    "V": "♥",
    "^": "▲",
    "*": "★•",
    "&": "♣",
    "C": "☾",
    "%": "♦",
    "#": "✱█▐▌▯■",
    "+": "╭╮╰╯┌┐└┘├┴╔╚╦╞",
    "-": "─–—−",
    "=": "═",
    "|": "│║",
    ">": "→▶",
    "<": "←",
    "o": "○",
    "x": "×",
    "'": "‘’",
    '"': "“”„«»",
}
#: One character for one, so that a drawing keeps its shape.
AS_ASCII = {ord(symbol): plain for plain, symbols in _LOOKALIKES.items() for symbol in symbols}
_ERROR_HANDLER = "plouf-ascii-fallback"
_FAILED_WRITES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO, errno.EPIPE)


def can_encode_symbols(encoding: str) -> bool:
    """Return whether the encoding has every symbol that the terminal game draws with."""
    try:
        "".join(_LOOKALIKES.values()).encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def _ascii_fallback(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end].translate(AS_ASCII)
    letters = (
        c for c in unicodedata.normalize("NFKD", unencodable) if not unicodedata.combining(c)
    )
    return "".join(letter if letter.isascii() else "?" for letter in letters), error.end


def write_utf8(text: str) -> None:
    """Write to standard output in UTF-8, whatever the locale. Raises `KitError` if closed."""
    if sys.stdout is None:
        raise KitError("cannot write the output: standard output is closed")
    sys.stdout.buffer.write(text.encode())


@contextlib.contextmanager
def guarded_output() -> Iterator[None]:
    """Print unencodable characters as ASCII, and turn an `OSError` into a `KitError`.

    A broken pipe exits quietly with code 1.
    """
    codecs.register_error(_ERROR_HANDLER, _ascii_fallback)
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors=_ERROR_HANDLER)
    try:
        try:
            yield
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        if error.filename or error.errno not in _FAILED_WRITES:
            raise KitError(f"the system refused: {error}") from error
        # Python would try again as it exits, and complain.
        with contextlib.suppress(OSError, AttributeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        raise KitError(f"cannot write the output: {error.strerror}") from error
