"""The emblems on the coins, each of which is also its insert's key."""

from parts.plouf.coins import CoinSize
from parts.shapes import outlines
from parts.shapes.outlines import Shape
from rules_engine.base.palette import PALETTE

# Slim emblems are drawn larger than plump ones: they look alike in size, and no insert then
# fits another colour's pocket.
_SIZES = {"triangle": 1.1, "diamond": 1.1, "star": 1.06, "clover": 0.96, "moon": 0.96}


def coin_emblem_radius(size: CoinSize, color: str) -> float:
    return 9.6 * size.scale * _SIZES.get(PALETTE[color].emblem, 1)


def coin_emblem(size: CoinSize, color: str) -> Shape:
    return outlines.emblem(color, coin_emblem_radius(size, color), corner=0.9)
