"""Turns a document into a PDF with Typst. The document goes in as JSON, never as markup."""

import dataclasses
import json
import shutil
import tempfile
from pathlib import Path

from rules_engine.art.fonts import DISPLAY_FACES, FONTS, Font, check_printable, display_face
from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK
from rules_engine.errors import KitError, Message
from rules_engine.sheets.content import SheetColors, Span
from rules_engine.sheets.locale import Locale
from rules_engine.sheets.paper import Label

TEMPLATES = Path(__file__).parent / "templates"
_OVERFULL = "overfull"


class _Needs:
    """Turns a document into plain data, and notes the files that it needs."""

    def __init__(self) -> None:
        self.pictures: dict[Picture, str] = {}
        #: For the texts that the usual display face does not cover.
        self.faces: dict[str, Font] = {}

    def _note_face(self, text: str) -> None:
        if (face := display_face(text)) and face != DISPLAY_FACES[0]:
            self.faces[text] = face

    def as_data(self, value: object, display: bool = False) -> object:
        if isinstance(value, Picture):
            return self.pictures.setdefault(value, f"{len(self.pictures)}.{value.format}")
        if isinstance(value, str):
            check_printable("the text", value.replace("\n", " "), display=display)
            self._note_face(value)
        elif isinstance(value, tuple | list):
            self._note_face("".join(item.text for item in value if isinstance(item, Span)))
            return [self.as_data(item, display) for item in value]
        elif dataclasses.is_dataclass(value):
            display = value.display if isinstance(value, Label) else display
            fields = {name: self.as_data(field, display) for name, field in vars(value).items()}
            return {"kind": type(value).__name__, **fields}
        return value


def _face(font: Font) -> dict[str, object]:
    return {"family": font.family, "weight": font.weight}


def typeset(
    template: str, title: str, document: object, colors: SheetColors, locale: Locale
) -> bytes:
    import typst

    needs = _Needs()
    data = {
        "title": title,
        "lang": locale.lang.partition("-")[0],
        "paper": locale.paper,
        "colors": {"ink": INK, **vars(colors)},
        "document": needs.as_data(document),
        "display": _face(DISPLAY_FACES[0]),
        "faces": {text: _face(font) for text, font in needs.faces.items()},
    }
    font_files = {font.path for font in (*FONTS, *needs.faces.values())}
    try:
        with tempfile.TemporaryDirectory(prefix="plouf-") as name:
            folder = Path(name)
            # The font packages hold each face twice, and Typst would take whichever it met first.
            for source in (*TEMPLATES.glob("*.typ"), *font_files):
                shutil.copyfile(source, folder / source.name)
            for picture, file in needs.pictures.items():
                (folder / file).write_bytes(picture.data)
            (folder / "data.json").write_text(json.dumps(data), encoding="ascii")
            fonts = typst.Fonts(
                include_system_fonts=False, include_embedded_fonts=False, font_paths=[folder]
            )
            return typst.compile(folder / f"{template}.typ", font_paths=fonts)
    except OSError as error:
        raise KitError(f"cannot typeset {title} in a temporary folder: {error.strerror}") from error
    except typst.TypstError as error:
        if _OVERFULL in error.message:
            message = Message(
                "the words of {title} do not fit their page; "
                "shorten the colours' names or the entries in {lang}.toml",
                form="the words do not fit on the sheets; shorten the colours' names",
                title=title,
                lang=locale.lang,
            )
            raise KitError(message) from error
        raise KitError(f"cannot typeset {title}: {error.message}") from error
