"""The bundled fonts. System fonts are never used, so a sheet is the same on every machine."""

import functools
import io
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro

from rules_engine.base.names import quoted
from rules_engine.errors import InputError

DISPLAY = "Fredoka One"
BODY = "Source Sans Pro"


@dataclass(frozen=True)
class Font:
    family: str
    weight: int
    path: Path


FONTS = (
    Font(DISPLAY, 400, Path(font_fredoka_one.font_directory, "FredokaOne-Regular.ttf")),
    Font(BODY, 400, Path(font_source_sans_pro.font_directory, "SourceSansPro-Regular.ttf")),
    Font(BODY, 700, Path(font_source_sans_pro.font_directory, "SourceSansPro-Bold.ttf")),
)


#: Characters that are known to be there. Reading the fonts to find out costs more than a page does.
EVERYDAY = frozenset([*filter(str.isprintable, map(chr, range(256))), *"\u00a0‘’“”„–−…Œœ"])


@functools.cache
def characters() -> frozenset[str]:
    from fontTools.ttLib import TTFont

    found: set[str] = set()
    for font in FONTS:
        with TTFont(font.path, lazy=True) as file:
            found.update(map(chr, file.getBestCmap()))
    return frozenset(c for c in found if unicodedata.category(c) != "Cc")


def check_printable(what: str, text: str) -> None:
    """Raise an `InputError` that names each character of `text` that no bundled font has."""
    unusual = [c for c in unicodedata.normalize("NFC", text) if c not in EVERYDAY]
    missing = [c for c in dict.fromkeys(unusual) if c not in characters()]
    if missing:
        names = ", ".join(f"{c!r} (U+{ord(c):04X})" for c in missing)
        raise InputError(
            f"{what} {quoted(text)} cannot be printed: the sheets' fonts lack {names}; "
            "use Latin, Greek or Cyrillic letters"
        )


def web_font(font: Font, text: str) -> bytes:
    """A WOFF file with only the glyphs of `text`."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    options = subset.Options(layout_features=["kern"], hinting=False)
    options.drop_tables += ["FFTM"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    packed = io.BytesIO()
    with TTFont(font.path, recalcTimestamp=False) as file:
        subsetter.subset(file)
        file.flavor = "woff"
        file.save(packed)
    return packed.getvalue()
