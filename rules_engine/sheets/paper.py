"""Pages to cut up, on which everything has an exact place. Lengths are millimetres."""

from dataclasses import dataclass, field
from typing import Literal

from rules_engine.art.picture import Picture
from rules_engine.art.shades import INK, WHITE
from rules_engine.art.svg import NONE, box, line, picture, trace
from rules_engine.sheets.content import Block, Rich
from rules_engine.sheets.texts import Texts

#: Left, top, width and height.
Area = tuple[float, float, float, float]

BAR_LENGTH = 100
BAR_HEIGHT = 2.4
_BAR_STEP = 10


@dataclass(frozen=True)
class Art:
    area: Area
    picture: Picture


@dataclass(frozen=True)
class Label:
    """Words in an area. They wrap, and then shrink from `size` points until they fit."""

    area: Area
    text: Rich
    size: float = 10
    ink: str = INK
    align: Literal["left", "center", "right"] = "left"
    display: bool = False
    #: Whether it reads upwards.
    turned: bool = False


@dataclass(frozen=True)
class Flow:
    """Blocks that fill areas of one size in turn, in the first of the text `sizes` that fits."""

    areas: tuple[Area, ...]
    blocks: tuple[Block, ...]
    sizes: tuple[float, ...]
    #: For an area that is left over.
    filler: Picture


@dataclass
class Page:
    """Layers, from the bottom up."""

    layers: list[Art | Label | Flow] = field(default_factory=list)
    #: Its width and height once it is trimmed, if not the locale's paper.
    size: tuple[float, float] | None = None
    #: How far the page goes on beyond that, on every side.
    bleed: float = 0

    def draw(self, area: Area, *shapes: str) -> None:
        """Add shapes whose origin is the area's top left corner. They are clipped to it."""
        self.layers.append(Art(area, picture(area[2], area[3], *shapes)))

    def write(self, label: Label) -> None:
        self.layers.append(label)

    def scale_bar(self, x: float, y: float, width: float, texts: Texts) -> None:
        """The bar that checks the printer's scale, with its words in the rest of `width`."""
        rim = 0.25
        gaps = (
            box(left, rim, _BAR_STEP, BAR_HEIGHT - 2 * rim, WHITE, NONE)
            for left in range(_BAR_STEP // 2, BAR_LENGTH, 2 * _BAR_STEP)
        )
        bar = box(0, 0, BAR_LENGTH, BAR_HEIGHT, INK, NONE)
        self.draw((x, y, BAR_LENGTH, BAR_HEIGHT), bar, *gaps)
        beside = (x + BAR_LENGTH + 2, y - 0.4, width - BAR_LENGTH - 2, BAR_HEIGHT + 0.8)
        self.write(Label(beside, texts.rich("paper.bar", length=BAR_LENGTH), 8))


def cut_line(*commands: str | float) -> str:
    return line(trace(*commands), INK, 0.3)


def fold_line(*commands: str | float) -> str:
    return line(trace(*commands), INK, 0.25, dash="1.2 1.2")
