"""Reading a user's font file, which may be a web font, damaged or very large."""

import io
import logging
import struct
import zlib
from pathlib import Path
from typing import Any

import brotli
import uharfbuzz as hb
from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter

from parts.settings.kinds import SettingError
from parts.settings.mentions import Key
from rules_engine.errors import InputError, Message
from rules_engine.files.reading import read_bytes

LARGEST_FONT = 50_000_000
#: WOFF2 packs outlines in a way of its own, and undoing that takes seconds for each megabyte.
_MOST_PACKED_OUTLINES = 2_000_000
_WOFF2_HEADER_SIZE = 48

# fontTools logs harmless oddities of users' fonts to the terminal.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)


def _has_any_table(face: hb.Face, *tables: str) -> bool:
    return any(len(face.reference_table(table)) for table in tables)


def is_coloured(face: hb.Face) -> bool:
    return _has_any_table(face, "CBDT", "COLR", "sbix", "SVG ")


def has_outlines(face: hb.Face) -> bool:
    return _has_any_table(face, "glyf", "CFF ", "CFF2")


def font_error(font: object, template: str, limit: int | None = None) -> SettingError:
    """An error in the user's font. `template` may use `{name}`, `{font}` and `{limit}`."""
    message = Message(template, name=Key("lid_font"), font=font, limit=limit)
    return SettingError("lid_font", message, {"lid_font": None}, value=str(font))


def colour_only(name: object) -> InputError:
    return font_error(
        name,
        "{name} {font} is a colour-only font: it holds pictures, and a lid needs outlines; "
        "give a one-colour font, such as Noto Emoji, or none for hearts and stars",
    )


def _too_large(path: Path, limit: int) -> InputError:
    return font_error(
        path,
        "{name} {font} is too large once unpacked: the limit is {limit:,} bytes; "
        "give a smaller font, or this one as a .ttf or .otf file",
        limit,
    )


def _check_woff2_size(path: Path, data: bytes) -> None:
    """Raise `InputError` if it would decompress to too much, which fontTools checks too late."""
    from fontTools.ttLib.woff2 import WOFF2DirectoryEntry

    table_count, packed_size = struct.unpack_from(">H6xL", data, 12)
    file = io.BytesIO(data)
    file.seek(_WOFF2_HEADER_SIZE)
    for _ in range(table_count):
        entry = WOFF2DirectoryEntry()
        entry.fromFile(file)
        if entry.tag == "glyf" and entry.transformed and entry.length > _MOST_PACKED_OUTLINES:
            raise _too_large(path, _MOST_PACKED_OUTLINES)
    start = brotli.Decompressor().process(file.read(packed_size), output_buffer_limit=LARGEST_FONT)
    if len(start) >= LARGEST_FONT:
        raise _too_large(path, LARGEST_FONT)


def _check_woff_size(path: Path, data: bytes, entries: list[Any]) -> None:
    if sum(entry.origLength for entry in entries) > LARGEST_FONT:
        raise _too_large(path, LARGEST_FONT)
    for entry in entries:
        if entry.length < entry.origLength:
            stream = zlib.decompressobj()
            stream.decompress(data[entry.offset :][: entry.length], entry.origLength + 1)
            if not stream.eof:
                raise ValueError("a table is not as long as it says")


def _to_sfnt(path: Path, data: bytes, index: int) -> bytes:
    """Return the font as TrueType or OpenType bytes, since HarfBuzz reads no web font.

    Raises `ValueError` for a truncated file, which HarfBuzz would take for a font with few glyphs.
    """
    if data.startswith(b"wOF2"):
        _check_woff2_size(path, data)
    reader = SFNTReader(io.BytesIO(data), fontNumber=index)
    entries = list(reader.tables.values())
    if reader.flavor is None:
        needed = (entry for entry in entries if entry.tag != "DSIG")
        if any(entry.offset + entry.length > len(data) for entry in needed):
            raise ValueError("the file is cut short")
        return data
    if reader.flavor == "woff":
        _check_woff_size(path, data, entries)
    return single_font(data, index)


def single_font(data: bytes, index: int) -> bytes:
    """Return a web font, or one font of a collection, as a TrueType or OpenType file."""
    reader, plain = SFNTReader(io.BytesIO(data), fontNumber=index), io.BytesIO()
    writer = SFNTWriter(plain, len(reader.tables), reader.sfntVersion)
    for tag in reader.tables:
        writer[tag] = reader[tag]
    writer.close()
    return plain.getvalue()


def read_face(path: Path, index: int = 0) -> hb.Face:
    """Return the font in a file; `index` picks one of a collection.

    Raises `InputError` if the file is unreadable, too large or damaged, or has no outlines.
    """
    damaged = font_error(path, "{name} {font} is not a whole TrueType, OpenType or WOFF font")
    data = read_bytes(path, LARGEST_FONT)
    try:
        face = hb.Face(_to_sfnt(path, data, index), index)
    except InputError:
        raise
    except Exception as error:  # fontTools raises all sorts on a damaged file.
        raise damaged from error
    if is_coloured(face) and not has_outlines(face):
        raise colour_only(path)
    if not (has_outlines(face) and face.glyph_count and face.unicodes):
        raise damaged
    return face
