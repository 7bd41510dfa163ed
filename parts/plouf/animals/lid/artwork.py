"""The lettering on the lid."""

from parts.lettering import typesetting
from parts.plouf.animals.dimensions import PoolSize
from parts.plouf.animals.fits import PLANK_RIM_WIDTH
from parts.shapes.outlines import Shape, moved


def lid_words(size: PoolSize, text: str, font: str | None) -> Shape:
    """The lettering is centred, unless it must move right to clear the plank's cut-out."""
    length, width, _ = size.pool
    room = length - 2 * (size.plank_length + 6)
    low, high = -width / 2 + 7 + 22 * size.scale, width / 2 - size.ladder_reach - 6
    words = typesetting.fitted(text, font, room, high - low, size.limits, face_down=False)
    left = -length / 2 + size.plank_cut_out[0] + PLANK_RIM_WIDTH + 1.2
    shift = 0 if words.is_empty else max(0, left - words.bounds[0])
    return moved(words, shift, (low + high) / 2).normalize()
