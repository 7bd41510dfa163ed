"""Choosing the font of a lid's text: the user's, or the first bundled one that covers it."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import uharfbuzz as hb

from parts.lettering import installed_fonts
from parts.lettering.font_files import (
    LARGEST_FONT,
    colour_only,
    is_coloured,
    read_face,
    single_font,
)
from parts.lettering.typeface import EMBLEMS, Typeface
from parts.settings.kinds import SettingError, is_family_name
from parts.settings.mentions import Flag
from rules_engine.art.fonts import DISPLAY_FACES, Font, display_face, named_character, visible
from rules_engine.base.names import abridged
from rules_engine.errors import Message
from rules_engine.files.reading import read_bytes

_MOST_NAMED = 8


@cache
def _bundled_typeface(font: Font) -> Typeface:
    return Typeface(font.family, hb.Face(font.path.read_bytes()), font.weight, is_bundled=True)


@lru_cache(maxsize=1)
def _load_typeface(path: Path, index: int, version: object) -> Typeface:
    """Load a font file. `version` is only a cache key, so that a changed file is read again."""
    # A variable font's default weight is often too thin to engrave.
    return Typeface(str(path), read_face(path, index), installed_fonts.BOLD)


def _user_typeface(font: str) -> Typeface:
    path, index, version = Path(font), 0, None
    if is_family_name(font):
        found = installed_fonts.find(font)
        path, index = found.path, found.index
    # Reading it will say what is wrong.
    with suppress(OSError):
        version = path.stat().st_mtime_ns, path.stat().st_size
    return _load_typeface(path, index, version)


def font_file(font: str) -> tuple[str, bytes]:
    """The suffix and the content of a file that gives the same letters as this file or family."""
    if not is_family_name(font):
        return Path(font).suffix, read_bytes(Path(font), LARGEST_FONT)
    found = installed_fonts.find(font)
    data = read_bytes(found.path, LARGEST_FONT)
    return (".ttf", single_font(data, found.index)) if found.index else (found.path.suffix, data)


def _named(character: str) -> Message:
    code = f"U+{ord(character):04X} {unicodedata.name(character, 'unnamed')}"
    return named_character(character, code)


def _missing_error(text: str, letters: str, missing: list[str]) -> SettingError:
    names = abridged(list(map(_named, missing)), _MOST_NAMED)
    fixes: dict[str, str | None] = {}
    if family := installed_fonts.family_with(letters):
        template = "use {font}, which is installed and has the whole text"
        advice = Message(template, font=Flag("lid_font", f'"{family}"'))
        fixes["lid_font"] = family
    elif display_face(letters):
        template = "leave out {font}, since the bundled fonts have the whole text"
        advice = Message(template, font=Flag("lid_font"))
        fixes["lid_font"] = None
    else:
        advice = _without_a_font(missing)
    message = Message("the lid's font has no {names}; {advice}", names=names, advice=advice)
    return SettingError("lid_text", message, fixes, value=text)


def _without_a_font(missing: list[str]) -> Message:
    template = "change {text}, or give a font that has the whole text with {font}"
    advice = Message(template, text=Flag("lid_text"), font=Flag("lid_font"))
    for wanted in (missing, *missing[:_MOST_NAMED]):
        if family := installed_fonts.family_with(wanted):
            some = ", ".join(map(repr, wanted[:_MOST_NAMED]))
            template = '{advice}. The installed "{family}" has {some}, but not all the rest'
            return Message(template, advice=advice, family=family, some=some)
    return advice


def typeface_for(text: str, font: str | None) -> Typeface:
    """Return the typeface for a text. `font` is a file, an installed family, or None.

    Raises `SettingError` if the font lacks a character other than the emblems, and `InputError` if
    it cannot be found or read.
    """
    letters = "".join(c for c in dict.fromkeys(visible(text)) if c not in EMBLEMS and c.strip())
    if font:
        typeface = _user_typeface(font)
    else:
        typeface = _bundled_typeface(display_face(letters) or DISPLAY_FACES[-1])
    missing = [c for c in letters if not typeface.has(c)]
    if not missing:
        return typeface
    if is_coloured(typeface.face) and any(ord(c) in typeface.face.unicodes for c in missing):
        raise colour_only(typeface.name)
    raise _missing_error(text, letters, missing)
