"""Reading the text files that users save, and writing files so that nothing is lost."""

import codecs
import contextlib
import os
import stat
from pathlib import Path

from rules_engine.errors import InputError, KitError

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content. One of more than `limit` bytes is refused without being read whole."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    """A file's text with `\\n` line ends, as Notepad, Excel or anything else saved it."""
    data = read_bytes(path, limit)
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp1252"]:
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{path} is not a text file; save it as plain text or CSV, in UTF-8")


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
        raise KitError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
