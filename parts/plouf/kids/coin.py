"""The coins, which look alike from behind and from the edge."""

from functools import lru_cache

import cadquery as cq

from parts.plouf.coins import CoinSize
from parts.plouf.kids import artwork
from parts.plouf.kids.dimensions import ENGRAVING
from parts.plouf.kids.emblems import coin_emblem
from parts.shapes.limits import BED_CHAMFER
from parts.shapes.solids import Relief, loft, prism
from rules_engine.base.geometry import polar
from rules_engine.plouf.layout import SCALLOPS


def _scalloped(radius: float, inset: float, z: float) -> cq.Wire:
    step = 360 / SCALLOPS
    valley = 0.935 * radius - inset * 1.1
    scallop = ((valley, -0.5), (radius - inset, 0), (valley, 0.5))
    return cq.Wire.assembleEdges(
        cq.Edge.makeThreePointArc(*((*polar(r, (index + at) * step), z) for r, at in scallop))
        for index in range(SCALLOPS)
    )


@lru_cache(maxsize=1)
def _blank(size: CoinSize) -> cq.Solid:
    """All that the six coins share: a shell-like edge, and waves on the back."""
    bevel = 0.5
    levels = [(BED_CHAMFER, 0), (0, 0.6), (0, size.height - 0.6), (bevel, size.height)]
    disc = loft([_scalloped(size.radius, inset, z) for inset, z in levels])
    return Relief(disc).engrave(artwork.coin_back(size), 0, ENGRAVING).solid()


def coin(size: CoinSize, color: str, depth: float) -> cq.Solid:
    """Face up, with a well in the shape of the emblem for an insert or for paint."""
    return Relief(_blank(size)).engrave(coin_emblem(size, color), size.height, depth).solid()


def inlay(size: CoinSize, color: str) -> cq.Solid:
    """What a multi-material printer puts in the pocket in place of an insert."""
    return prism(coin_emblem(size, color), size.floor, size.insert_height)
