"""The coloured emblem that presses into a coin's face."""

from parts.plouf.coins import CoinSize, coin_emblem
from parts.sculpting.csg import Csg
from parts.shapes.limits import RIB_HEIGHT, press_gap
from parts.shapes.press_fit import thin_plug


def insert(size: CoinSize, color: str, clearance: float) -> Csg:
    """It fits only its own coin. Its ribs draw back with its sides as the clearance grows."""
    emblem, gap = coin_emblem(size, color), press_gap(clearance)
    return Csg.of(thin_plug(emblem, size.insert_height, gap, RIB_HEIGHT, size.limits.rib_width))
