"""A team's drawing from its file, or the reason why it makes no swimmer."""

from pathlib import Path

import shapely

from parts.pictures.tracing import trace
from parts.plouf.animal_size import AnimalSize
from parts.plouf.drawings.lines import standing
from parts.settings.kinds import SettingError
from parts.shapes.outlines import Shape
from rules_engine.base.input_notes import note
from rules_engine.errors import InputError, Message

#: The shares of the lines that may run together: with no note, and at all.
_CLEAR, _LEGIBLE = 0.3, 0.75


def _check(outline: Shape, size: AnimalSize, path: str) -> None:
    lines, blotted = standing(outline, size)
    if lines.is_empty:
        template = "{path} has only specks, which are too small to print; draw with a felt pen"
        raise InputError(Message(template, path=path))
    if blotted > _LEGIBLE:
        template = (
            "{path} would print as one blot on a swimmer, which is as small as a thumb; "
            "crop it to one figure, or use a simpler drawing"
        )
        raise InputError(Message(template, path=path))
    if blotted > _CLEAR:
        template = (
            "{path} has lines that run together on a swimmer, so look at the preview. "
            "Crop it to one figure, or use a simpler drawing"
        )
        note(Message(template, path=path))


def outline_of(team: str, path: str, size: AnimalSize) -> Shape:
    """Return it as it was traced, or an empty shape for a file that is left unread.

    Raises `SettingError` if it cannot be read or printed.
    """
    if not path:
        return shapely.Polygon()
    try:
        outline = trace(Path(path)).outline
        _check(outline, size, path)
    except InputError as error:
        key = f"figure.{team}"
        raise SettingError(key, error.message, {key: None}, value=path) from None
    return outline
