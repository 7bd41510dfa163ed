"""Text from bytes, and telling when a file's encoding was probably guessed wrong."""

import codecs
import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from rules_engine.base.names import quoted
from rules_engine.errors import InputError

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_FALLBACK_ENCODING = "cp1252"
_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿŒœŠšŽžŸ]"
#: What the letters of other encodings become in Windows-1252, and no western word looks like.
_MOJIBAKE = re.compile(
    rf"{_LETTER}[³¹²¼½¾¿¡±£¥§¶‹›]{{1,4}}{_LETTER}"  # Z³¹czka
    r"|[a-zß-öø-ÿ][À-ÖØ-ÞŒŠŽŸ]"  # clŽ
    rf"|{_LETTER}[ˆ˜ƒ¨¸¯¦¬¤]|[ˆ˜ƒ¨¸¯¦¬¤]{_LETTER}"  # cittˆ
    r"|[À-ÖØ-öø-ÿ]{5}"  # Greek and Cyrillic
    r"|¿ó|ó³"  # ¿ó³ty
)


class Decoded(NamedTuple):
    #: With `\n` line ends.
    text: str
    #: Whether the file did not tell its encoding, so that Windows-1252 was assumed.
    guessed: bool


def decode(path: Path, data: bytes) -> Decoded:
    """Return a file's text: by its byte order mark, else as UTF-8, else as Windows-1252.

    Raises `InputError`, naming `path`, if the data is not text.
    """
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", _FALLBACK_ENCODING]:
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
                return Decoded(text, encoding == _FALLBACK_ENCODING)
    raise InputError(f"{path} is not a text file; save it as plain text or CSV, in UTF-8")


def encoding_warning(value: str) -> str:
    """Return the warning for a value from a file whose encoding was guessed."""
    return (
        f"the file is not in UTF-8, so its encoding is in doubt, and it reads as {quoted(value)}; "
        "if that is wrong, save it again as UTF-8 (in a spreadsheet: CSV UTF-8, or .xlsx)"
    )


def check_not_garbled(value: str) -> None:
    """Raise `InputError` if the value looks like another encoding read as Windows-1252."""
    if _MOJIBAKE.search(value):
        raise InputError(encoding_warning(value).replace("if that is wrong, ", ""))
