"""The theme of each style."""

from rules_engine.base.names import choose
from rules_engine.base.palette import Palette
from rules_engine.plouf.art.animals.theme import AnimalsTheme
from rules_engine.plouf.art.kids.theme import KidsTheme
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.layout import ANIMALS, KIDS, STYLES

_THEMES: dict[str, type[Theme]] = {ANIMALS: AnimalsTheme, KIDS: KidsTheme}


def theme_of(style: str | None, palette: Palette, *, by_figure: bool = False) -> Theme:
    """None is the default style."""
    return _THEMES[choose("style", style or ANIMALS, STYLES)](palette, by_figure)
