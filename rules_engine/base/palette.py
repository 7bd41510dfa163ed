"""Each colour's name, shade and emblem. The emblems let people play without seeing colour."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_engine.base import emblems
from rules_engine.base.geometry import Outline

NEUTRAL = "neutral"
#: The filament of eyes and mouths. No whole part prints in it, so it is not in `FILAMENTS`.
DARK = "dark"


class Drawing(NamedTuple):
    """SVG path data, in the millimetres of a piece that stands on the origin."""

    lines: str
    #: Their silhouette; and the plate behind them, down to the piece's base.
    backing: str
    cut_out: str
    #: The centre and the radius of the least circle round the lines.
    circle: tuple[float, float, float]


@dataclass(frozen=True)
class OwnFigure:
    """A user's drawing, in place of a team's figure."""

    name: str | None
    #: What prints it, unless any spool may.
    spool: "Color | None"
    #: Its file, which `load` traces.
    source: str
    load: Callable[[], Drawing] = field(compare=False)


@dataclass(frozen=True)
class Color:
    """`name` is the fixed id; `label` is the user's own name for it, if they gave one."""

    name: str
    shade: str
    emblem: str = ""
    symbol: str = ""
    outline: Outline = ()
    label: str | None = None
    figure: OwnFigure | None = None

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
