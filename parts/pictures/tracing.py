"""A user's picture file as an outline."""

import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from parts.pictures import outline_file
from parts.pictures.contours import contour
from parts.pictures.decoder import LARGEST_PICTURE, decode
from parts.pictures.ink import find_ink
from parts.pictures.paper import Mask
from parts.shapes.outlines import Shape
from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import read_bytes

#: In pixels. The blur takes out their steps, and the ragged edge that a pen leaves on paper.
_BLUR, _TOLERANCE = 1.0, 0.3
_MOST_REMEMBERED = 8
_TOO_DETAILED = Message(
    "has too much fine detail to print; use a simpler drawing, or crop it to one figure"
)


class Traced(NamedTuple):
    #: The outline, as the text of `outline_file`.
    svg: str
    outline: Shape
    notes: tuple[Message, ...] = ()


#: By the file's checksum. A run plans several times, and the customiser after every change.
_remembered: dict[str, Traced] = {}
_one_at_a_time = threading.Lock()


def _outline_of(mask: Mask) -> str:
    if ndimage.label(mask)[1] + ndimage.label(~mask)[1] > 4 * outline_file.MOST_RINGS:
        raise InputError(_TOO_DETAILED)
    field = ndimage.gaussian_filter(np.pad(mask, 4).astype(np.float32), _BLUR)
    # A little below half, so that a line of one or two pixels stays whole.
    outline = contour(field, 0.45, _TOLERANCE)
    if outline.is_empty or outline_file.is_too_detailed(svg := outline_file.as_svg(outline)):
        raise InputError(_TOO_DETAILED)
    return svg


def _trace(data: bytes) -> Traced:
    text = data.decode("latin-1").replace("\r\n", "\n")
    if outline_file.is_outline_file(text) and (outline := outline_file.from_svg(text)).area:
        return Traced(text, outline)
    pixels = decode(data)
    try:
        ink = find_ink(pixels)
    except InputError as error:
        message = error.message
        for each in pixels.notes:
            message = Message("{first}. It {then}", first=message, then=each)
        raise InputError(message) from None
    svg = _outline_of(ink.mask)
    return Traced(svg, outline_file.from_svg(svg), pixels.notes + ink.notes)


def trace(path: Path) -> Traced:
    """Return the drawing in a picture file, and note any doubts about it.

    Raises `InputError` if the file is unreadable, over a limit, blank, or a photograph.
    """
    data = read_bytes(path, LARGEST_PICTURE)
    key = checksum(data)
    with _one_at_a_time:
        try:
            traced = _remembered.pop(key, None) or _trace(data)
        except InputError as error:
            raise InputError(Message("{path} {text}", path=path, text=error.message)) from None
        _remembered[key] = traced
        if len(_remembered) > _MOST_REMEMBERED:
            del _remembered[next(iter(_remembered))]
    for text in traced.notes:
        note(Message("{path} {text}", path=path, text=text))
    return traced
