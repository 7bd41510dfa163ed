"""The cast of each style."""

from rules_engine.base.names import choose
from rules_engine.base.palette import Palette
from rules_engine.plouf.art.animals.cast import Animals
from rules_engine.plouf.art.cast import Cast
from rules_engine.plouf.art.kids.cast import Kids
from rules_engine.plouf.layout import ANIMALS, KIDS, STYLES

_CASTS: dict[str, type[Cast]] = {ANIMALS: Animals, KIDS: Kids}


def cast_of(style: str | None, palette: Palette, *, by_figure: bool = False) -> Cast:
    """None is the default style."""
    return _CASTS[choose("style", style or ANIMALS, STYLES)](palette, by_figure)
