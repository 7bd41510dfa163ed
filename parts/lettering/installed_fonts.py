"""Finding the fonts installed on this computer. One is used only when the user names it."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import uharfbuzz as hb

from parts.lettering.font_files import LARGEST_FONT, has_outlines, is_coloured
from parts.settings.kinds import SettingError
from parts.settings.mentions import Key
from rules_engine.base.names import quoted
from rules_engine.errors import Message

BOLD = 700
_EXTENSIONS = (".ttf", ".otf", ".ttc", ".otc")


@dataclass(frozen=True)
class InstalledFont:
    path: Path
    #: The font's index in a collection file.
    index: int
    family: str
    #: Other names for it, such as its family and style together.
    aliases: tuple[str, ...]
    #: A sort key: how far its slant, width and weight are from upright, normal and bold.
    style_distance: tuple[bool, float, float]


def _folders() -> list[Path]:
    home, variable = Path(os.path.expanduser("~")), os.environ.get  # noqa: PTH111
    if sys.platform == "win32":
        own = Path(variable("LOCALAPPDATA", home), "Microsoft/Windows/Fonts")
        return [own, Path(variable("WINDIR", "C:/Windows"), "Fonts")]
    if sys.platform == "darwin":
        return [root / "Library/Fonts" for root in (home, Path("/"), Path("/System"))]
    shared = (variable("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    data = [variable("XDG_DATA_HOME") or home / ".local/share", *shared]
    return [home / ".fonts", *(Path(folder, "fonts") for folder in data)]


def _describe_font(path: Path, index: int, face: hb.Face) -> InstalledFont:
    names = hb.OTNameIdPredefined
    short_family = face.get_name(names.FONT_FAMILY) or path.stem
    family = face.get_name(names.TYPOGRAPHIC_FAMILY) or short_family
    style = face.get_name(names.TYPOGRAPHIC_SUBFAMILY) or face.get_name(names.FONT_SUBFAMILY)
    others = (short_family, f"{family} {style}", face.get_name(names.FULL_NAME) or family)
    value = hb.Font(face).get_style_value
    style_distance = (
        bool(value(hb.StyleTag.ITALIC) or value(hb.StyleTag.SLANT_ANGLE)),
        abs(value(hb.StyleTag.WIDTH) - 100),
        abs(value(hb.StyleTag.WEIGHT) - BOLD),
    )
    return InstalledFont(path, index, family, others, style_distance)


def _faces(path: Path) -> list[hb.Face]:
    """Return the fonts in a file, or none if it is unreadable. It is memory-mapped, for speed."""
    try:
        if not path.is_file():
            return []
        blob = hb.Blob.from_file_path(path)
    except (OSError, UnicodeError, hb.HarfBuzzError):
        return []
    return [hb.Face(blob, index) for index in range(hb.Face(blob).count)]


@cache
def _fonts_in(*folders: Path) -> list[InstalledFont]:
    paths = (
        Path(parent, name)
        for folder in folders
        for parent, _, names in sorted(os.walk(folder))
        for name in sorted(names)
        if name.lower().endswith(_EXTENSIONS)
    )
    fonts = (_describe_font(path, *each) for path in paths for each in enumerate(_faces(path)))
    return sorted(fonts, key=lambda font: font.style_distance)


def _name_key(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _fonts_named(name: str) -> Iterator[InstalledFont]:
    fonts = _fonts_in(*_folders())
    yield from (font for font in fonts if _name_key(font.family) == _name_key(name))
    yield from (font for font in fonts if _name_key(name) in map(_name_key, font.aliases))


def is_installed(name: str) -> bool:
    return any(_fonts_named(name))


def find(name: str) -> InstalledFont:
    """Return a family's bold style, or the exact style that is named.

    Raises `InputError` if no installed font has that name.
    """
    if font := next(_fonts_named(name), None):
        return font
    families = {_name_key(font.family): font.family for font in _fonts_in(*_folders())}
    close = get_close_matches(_name_key(name), families, 1, 0.75)
    fixes = {"lid_font": families[close[0]]} if close else {}
    template = "did you mean {nearest!r}?" if close else "install it, or give its file"
    message = Message(
        "{name} {value} is neither a file nor an installed font; {hint}",
        name=Key("lid_font"),
        value=quoted(name),
        hint=Message(template, nearest=fixes.get("lid_font")),
    )
    raise SettingError("lid_font", message, fixes, value=name)


def family_with(characters: Iterable[str]) -> str | None:
    """Return the name of an installed family that has all these characters, or None."""
    wanted = set(map(ord, characters))
    # The first of a family is the one that its name stands for.
    by_family = {font.family: font for font in reversed(_fonts_in(*_folders()))}
    for font in sorted(by_family.values(), key=lambda font: (font.style_distance, font.family)):
        for face in _faces(font.path)[font.index : font.index + 1]:
            usable = has_outlines(face) and not is_coloured(face)
            # These fallback fonts draw a box for every character.
            if not usable or "lastresort" in _name_key(font.family):
                continue
            has_all = all(map(hb.Font(face).get_nominal_glyph, wanted))
            if has_all and font.path.stat().st_size <= LARGEST_FONT:
                return font.family
    return None
