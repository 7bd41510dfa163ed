"""The coloured emblem that presses into a coin's face."""

import cadquery as cq

from parts.plouf.coins import CoinSize, coin_emblem
from parts.shapes.press_fit import plug


def insert(size: CoinSize, color: str, gap: float, rib_height: float) -> cq.Solid:
    """Its shape is its key: it goes into its own coin and no other."""
    return plug(
        coin_emblem(size, color), size.insert_height, gap, rib_height, size.limits.rib_width
    )
