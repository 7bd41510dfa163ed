"""The pictures that a printer's screen shows for a G-code file.

Written here, because PrusaSlicer's command line writes none before 2.9.
"""

import base64
import io
import re
from collections.abc import Mapping

from PIL import Image, ImageOps

#: The keys of a profile that ask for them.
THUMBNAIL_KEYS = ("thumbnails", "thumbnails_format")
_TAGS = {"PNG": "thumbnail", "JPG": "thumbnail_JPG", "QOI": "thumbnail_QOI"}
#: PrusaSlicer allows sides below 1000 pixels too.
_SIZE = re.compile(r"\b([1-9]\d{0,2})x([1-9]\d{0,2})\b(?:/(PNG|JPG|QOI))?")
_MOST = 10
_LINE = 78


def _block(picture: Image.Image, size: tuple[int, int], kind: str) -> str:
    fitted, file = ImageOps.pad(picture, size, color=(0, 0, 0, 0)), io.BytesIO()
    if kind == "JPG":
        ground = Image.new("RGBA", size, "black")
        Image.alpha_composite(ground, fitted).convert("RGB").save(file, "JPEG")
    else:
        fitted.save(file, kind)
    text, tag = base64.b64encode(file.getvalue()).decode(), _TAGS[kind]
    lines = "".join(f"; {text[at : at + _LINE]}\n" for at in range(0, len(text), _LINE))
    return f"\n;\n; {tag} begin {size[0]}x{size[1]} {len(text)}\n{lines}; {tag} end\n;\n"


def with_thumbnails(gcode: bytes, png: bytes, entries: Mapping[str, str]) -> bytes:
    """Return the G-code with the thumbnails that the profile asks for, after its first line."""
    sizes, usual = (entries.get(key, "").upper().replace("X", "x") for key in THUMBNAIL_KEYS)
    picture = Image.open(io.BytesIO(png)).convert("RGBA")
    blocks = "".join(
        _block(picture, (int(width), int(height)), kind or (usual if usual in _TAGS else "PNG"))
        for width, height, kind in _SIZE.findall(sizes)[:_MOST]
    )
    heading, line_end, rest = gcode.partition(b"\n")
    return heading + line_end + blocks.encode() + rest
