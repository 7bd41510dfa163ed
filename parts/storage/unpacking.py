"""Putting a kit that was sent as a zip, or as its folder's files, into a folder of our own."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from parts.formats.stored import LARGEST_FILE
from parts.storage.transaction import is_inside
from rules_engine.base.names import quoted
from rules_engine.errors import InputError, Message

#: In bytes, both as it is sent and once it is unpacked.
LARGEST_KIT = 300_000_000
MOST_FILES = 1000
#: Opening a kit needs none, and it may be larger than all the rest.
UNNEEDED_ENDING = ".gcode"
#: How each entry in a zip's list starts, and room for more of them than a kit has.
_LIST_ENTRY, _LIST_SIZE = b"PK\1\2", 1_000_000
#: A zip with a password raises `RuntimeError`.
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def _check_size(count: int, size: int, largest: int) -> None:
    if count > MOST_FILES or size > largest:
        template = "it is too large for a kit: the limit is {files:,} files and {size:,} MB"
        raise InputError(Message(template, files=MOST_FILES, size=largest // 10**6))


def _open_zip(file: IO[bytes], largest: int) -> tuple[zipfile.ZipFile, list[zipfile.ZipInfo]]:
    """With its files, once their stated sizes are within the limits. Reading stops at those."""
    # Its list is at its end, and a very long one would take many seconds to parse.
    file.seek(max(file.seek(0, os.SEEK_END) - _LIST_SIZE, 0))
    if (listed := file.read().count(_LIST_ENTRY)) > 2 * MOST_FILES:
        _check_size(listed, 0, largest)
    archive, skipped = zipfile.ZipFile(file), ("/", "\\", UNNEEDED_ENDING)
    members = [it for it in archive.infolist() if not it.filename.endswith(skipped)]
    _check_size(len(members), sum(it.file_size for it in members), largest)
    # The other methods unpack a whole block before they look at the stated size.
    if any(it.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for it in members):
        raise zipfile.BadZipFile
    return archive, members


def _write(folder: Path, name: str, content: IO[bytes]) -> None:
    # PowerShell's zips have backslashes.
    name = name.replace("\\", "/")
    if not is_inside(name):
        raise InputError(Message("its file {name} lies outside the kit", name=quoted(name)))
    (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
    with path.open("w+b") as file:
        shutil.copyfileobj(content, file)
        if zipfile.is_zipfile(file):
            # A plate is a zip too, and is later read whole.
            _open_zip(file, LARGEST_FILE)


def unpack(files: Mapping[str, IO[bytes]], folder: Path) -> None:
    """Write these files, by their relative paths, or the content of a lone zip.

    Raises `InputError` if that is damaged, over a limit, or has a path that leaves the folder.
    """
    try:
        if len(files) == 1 and next(iter(files)).lower().endswith(".zip"):
            archive, members = _open_zip(next(iter(files.values())), LARGEST_KIT)
            for member in members:
                with archive.open(member) as content:
                    _write(folder, member.filename, content)
        else:
            for name, content in files.items():
                _write(folder, name, content)
    except InputError:
        raise
    except (*_DAMAGED, OSError) as error:
        template = "it is damaged, or packed in a way that we cannot read; choose its folder"
        raise InputError(Message(template)) from error
