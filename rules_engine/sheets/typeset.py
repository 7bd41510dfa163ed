"""Turns a document into a PDF with Typst. The document goes in as JSON, never as markup."""

import dataclasses
import json
import shutil
import tempfile
from pathlib import Path

from rules_engine.art.fonts import FONTS, check_printable
from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK
from rules_engine.errors import KitError
from rules_engine.sheets.content import Theme
from rules_engine.sheets.edition import Edition

TEMPLATES = Path(__file__).parent / "templates"
_OVERFULL = "overfull"


def _as_data(value: object, pictures: dict[Picture, str]) -> object:
    if isinstance(value, Picture):
        return pictures.setdefault(value, f"{len(pictures)}.{value.format}")
    if isinstance(value, str):
        check_printable("the text", value.replace("\n", " "))
    elif isinstance(value, tuple | list):
        return [_as_data(item, pictures) for item in value]
    elif dataclasses.is_dataclass(value):
        fields = {name: _as_data(field, pictures) for name, field in vars(value).items()}
        return {"kind": type(value).__name__, **fields}
    return value


def typeset(template: str, title: str, document: object, theme: Theme, edition: Edition) -> bytes:
    import typst

    pictures: dict[Picture, str] = {}
    data = {
        "title": title,
        "lang": edition.lang.partition("-")[0],
        "paper": edition.paper,
        "theme": {"ink": INK, **vars(theme)},
        "document": _as_data(document, pictures),
    }
    try:
        with tempfile.TemporaryDirectory(prefix="plouf-") as name:
            folder = Path(name)
            # The font packages hold each face twice, and Typst would take whichever it met first.
            for source in (*TEMPLATES.glob("*.typ"), *(font.path for font in FONTS)):
                shutil.copyfile(source, folder / source.name)
            for picture, file in pictures.items():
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
            raise KitError(
                f"the words of {title} do not fit their page; "
                f"shorten the colours' names or the entries in {edition.lang}.toml"
            ) from error
        raise KitError(f"cannot typeset {title}: {error.message}") from error
