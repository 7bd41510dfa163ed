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
_STAND_INS = "plouf-stand-ins"
_FAILED_WRITES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO, errno.EPIPE)


def has_symbols(encoding: str) -> bool:
    try:
        "".join(_LOOKALIKES.values()).encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(AS_ASCII)
    letters = (c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
    return "".join(letter if letter.isascii() else "?" for letter in letters), error.end


def write_utf8(text: str) -> None:
    """Data for a file, in which the locale may not cost a letter."""
    if sys.stdout is None:
        raise KitError("cannot write the output: standard output is closed")
    sys.stdout.buffer.write(text.encode())


@contextlib.contextmanager
def dependable_output() -> Iterator[None]:
    """A character that the output lacks gets a stand-in, and a failed write is a `KitError`."""
    codecs.register_error(_STAND_INS, _stand_ins)
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors=_STAND_INS)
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
