"""The coloured emblem that presses into a coin's face."""

import cadquery as cq

from parts.plouf.coins import CoinSize
from parts.plouf.kids.emblems import coin_emblem
from parts.shapes.limits import RIB_GRIP, press_gap
from parts.shapes.press_fit import plug


def insert(size: CoinSize, color: str, clearance: float) -> cq.Solid:
    """Its shape is its key: it goes into its own coin and no other."""
    gap = press_gap(clearance)
    return plug(
        coin_emblem(size, color), size.insert_height, gap, gap + RIB_GRIP, size.limits.rib_width
    )
