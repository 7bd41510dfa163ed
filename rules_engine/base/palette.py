"""Each colour's name, shade and emblem. The emblems let people play without seeing colour."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from rules_engine.base import emblems
from rules_engine.base.geometry import Outline

NEUTRAL = "neutral"
#: The filament of eyes and mouths. No whole part prints in it, so it is not in `FILAMENTS`.
DARK = "dark"


@dataclass(frozen=True)
class Color:
    """`name` is the fixed id; `label` is the user's own name for it, if they gave one."""

    name: str
    shade: str
    emblem: str = ""
    symbol: str = ""
    outline: Outline = ()
    label: str | None = None

    @property
    def rgb(self) -> tuple[int, int, int]:
        red, green, blue = bytes.fromhex(self.shade[1:])
        return red, green, blue


Palette = Mapping[str, Color]


#: The six colours in their fixed order, then the neutral and dark filaments, which have no emblem.
PALETTE: Palette = {
    color.name: color
    for color in (
        Color("red", "#e03131", "heart", "♥", emblems.HEART),
        Color("orange", "#fb8318", "triangle", "▲", emblems.TRIANGLE),
        Color("yellow", "#fcd02c", "star", "★", emblems.STAR),
        Color("green", "#37a84b", "clover", "♣", emblems.CLOVER),
        Color("blue", "#2386e0", "moon", "☾", emblems.MOON),
        Color("purple", "#8e4cc9", "diamond", "♦", emblems.DIAMOND),
        Color(NEUTRAL, "#f3efe6"),
        Color(DARK, "#1c1c22"),
    )
}
FILAMENTS = tuple(name for name in PALETTE if name != DARK)
COLORS = tuple(name for name in FILAMENTS if name != NEUTRAL)


def customised(shades: Mapping[str, str], labels: Mapping[str, str]) -> Palette:
    """Return the palette with the user's own shades and colour names."""
    return {
        name: replace(color, shade=shades.get(name, color.shade), label=labels.get(name))
        for name, color in PALETTE.items()
    }
