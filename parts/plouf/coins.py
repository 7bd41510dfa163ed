"""The sizes and emblems of the coins, for both styles."""

from dataclasses import dataclass

from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.palette import PALETTE

# Slim emblems are drawn larger than plump ones: they look alike in size, and no insert then
# fits another colour's pocket.
_EMBLEM_SIZES = {"triangle": 1.1, "diamond": 1.1, "star": 1.06, "clover": 0.96, "moon": 0.96}


@dataclass(frozen=True)
class CoinSize:
    scale: float
    limits: PrintLimits = STANDARD
    #: Before it is rounded up to whole layers.
    thinnest_insert: float = 1.2

    @property
    def floor(self) -> float:
        """Leaves 1.8 mm under the back's engraving; 1.6 mm hides a colour in light plastic."""
        return self.limits.whole_layers(1.8 + self.limits.engraving)

    @property
    def insert_height(self) -> float:
        return self.limits.whole_layers(self.thinnest_insert)

    @property
    def pocket_depth(self) -> float:
        """The insert lies a little below the rim."""
        return self.insert_height + self.limits.engraving

    @property
    def paint_depth(self) -> float:
        return self.limits.whole_layers(1.0)

    def well_depth(self, coins: str) -> float:
        """For this value of `--coins`."""
        return self.pocket_depth if coins == "insert" else self.paint_depth

    def floor_layers(self, coins: str) -> int:
        """How many layers lie under that well."""
        return round((self.height - self.well_depth(coins)) / self.limits.layer)

    @property
    def height(self) -> float:
        return self.floor + self.pocket_depth

    @property
    def radius(self) -> float:
        """Just under 14, so that all six fit in a row beside the board on a 180 mm bed."""
        return 13.65 * self.scale

    @property
    def emblem_radius(self) -> float:
        return 9.6 * self.scale


def coin_emblem_radius(size: CoinSize, color: str) -> float:
    return size.emblem_radius * _EMBLEM_SIZES.get(PALETTE[color].emblem, 1)


def coin_emblem(size: CoinSize, color: str) -> Shape:
    return outlines.emblem(color, coin_emblem_radius(size, color), corner=0.9)
