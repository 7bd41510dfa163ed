"""A user's picture file as an outline."""

import threading
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from parts.pictures import outline_file
from parts.pictures.contours import contour
from parts.pictures.decoder import LARGEST_PICTURE, decode
from parts.shapes.outlines import Shape
from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import read_bytes

#: In pixels. The blur takes out their steps, and the ragged edge that a pen leaves on paper.
_BLUR, _TOLERANCE = 1.0, 0.3
_MOST_REMEMBERED = 16
_BLANK = Message(
    "is blank, or too faint to trace; go over the lines with a felt pen, and fill the frame"
)
_BLOT = Message("would print as one blot; use a drawing with lines, or with several colours")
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


def _outline_of(mask: NDArray[np.bool_]) -> str:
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
    # Imported here, since a stored outline does without the libraries that find ink.
    from parts.pictures.ink import find_ink

    rgba = np.frombuffer(pixels.rgba, np.uint8).reshape(pixels.height, pixels.width, 4)
    is_uniform = min(rgba.shape[:2]) < 8 or all(np.ptp(rgba[..., it]) < 16 for it in range(4))
    if is_uniform or not (ink := find_ink(rgba / np.float32(255))).any():
        is_dark = (rgba[..., 3] > 127) & (rgba[..., :3].min(axis=2) < 80)
        raise InputError(_BLOT if is_dark.mean() > 0.3 else _BLANK)
    (box,) = ndimage.find_objects(ink.view(np.uint8))
    if ink[box].mean() > 0.95 and min(ink[box].shape) > max(ink[box].shape) / 5:
        raise InputError(_BLOT)
    svg = _outline_of(ink)
    return Traced(svg, outline_file.from_svg(svg), pixels.notes)


def trace(path: Path) -> Traced:
    """Return the drawing in a picture file, and note what was changed in it.

    Raises `InputError` if the file is unreadable, over a limit, blank, or one blot.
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
