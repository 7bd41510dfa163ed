"""The bundled fonts. System fonts are never used, so a sheet is the same on every machine."""

import functools
import importlib.util
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import font_fredoka_one
import font_source_sans_pro
import fontpkg_nunito

from rules_engine.base.names import quoted
from rules_engine.errors import InputError, Message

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


def _matplotlibs(file: str) -> Path:
    """Found without importing matplotlib, which is slow."""
    package = importlib.util.find_spec("matplotlib")
    assert package and package.origin
    return Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / file


#: The bold faces for names and headings, the roundest first. One of them sets the whole of a text.
DISPLAY_FACES = (
    FONTS[0],
    Font("Nunito", 900, fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf"),
    FONTS[2],
    Font("DejaVu Sans", 700, _matplotlibs("DejaVuSans-Bold.ttf")),
)

#: What Unicode calls default ignorable, and the mark that a pasted picture leaves behind.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff9-\ufffc\U000e0000-\U000e0fff]"
)

#: Characters that are known to be there. Reading the fonts to find out costs more than a page does.
EVERYDAY = frozenset([*filter(str.isprintable, map(chr, range(256))), *"\u00a0‘’“”„–−…Œœ"])


def visible(text: str, keep: str = "") -> str:
    """Without the invisible characters that come with pasted text, but for those to keep."""
    shown = _INVISIBLE.sub(lambda found: found[0] if found[0] in keep else "", text)
    return unicodedata.normalize("NFC", shown)


@functools.cache
def _characters_of(font: Font) -> frozenset[str]:
    import uharfbuzz

    found = map(chr, uharfbuzz.Face(font.path.read_bytes()).unicodes)
    return frozenset(c for c in found if unicodedata.category(c) != "Cc")


@functools.cache
def characters() -> frozenset[str]:
    """Those that running text may hold."""
    return frozenset().union(*map(_characters_of, FONTS))


def display_face(text: str) -> Font | None:
    """The first that has every character, so that no name mixes two faces."""
    needed = set("".join(text.split()))
    return next((font for font in DISPLAY_FACES if needed <= _characters_of(font)), None)


def named_character(character: str, code: str) -> Message:
    """For an error. A form leaves out the code, unless the character cannot be seen."""
    is_visible = character.isprintable() and not character.isspace()
    form = "{character!r}" if is_visible else None
    return Message("{character!r} ({code})", form=form, character=character, code=code)


def check_printable(what: str | Message, text: str, *, display: bool = False) -> None:
    """Raise an `InputError` that names each character of `text` that the sheets' fonts lack.

    `display` says that it is set in a display face, and not as running text.
    """
    if display and display_face(text):
        return
    unusual = [c for c in unicodedata.normalize("NFC", text) if c not in EVERYDAY]
    missing = [c for c in dict.fromkeys(unusual) if c not in characters()]
    if missing:
        names = Message.join(", ", (named_character(c, f"U+{ord(c):04X}") for c in missing))
        template = (
            "{what} {value} cannot be printed: the sheets' fonts lack {names}; "
            "use Latin, Greek or Cyrillic letters"
        )
        raise InputError(Message(template, what=what, value=quoted(text), names=names))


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
