"""The coloured emblem that presses into a coin's face."""

from parts.plouf.coins import CoinSize, coin_emblem
from parts.shapes.figure import Figure
from parts.shapes.limits import RIB_HEIGHT, press_gap
from parts.shapes.press_fit import thin_plug


def insert(size: CoinSize, color: str, clearance: float) -> Figure:
    """It fits only its own coin. Its ribs draw back with its sides as the clearance grows."""
    emblem, gap = coin_emblem(size, color), press_gap(clearance)
    return Figure.of(thin_plug(emblem, size.insert_height, gap, RIB_HEIGHT, size.limits.rib_width))
