"""The deck as it lies in its box, for pictures."""

from itertools import pairwise

import numpy as np

from parts.mesh.mesh import Mesh
from parts.mesh.prism import prism
from parts.planning.part import Prop
from parts.plumbs.dimensions import BoxSize
from parts.shapes import outlines
from rules_engine.base.palette import Palette

_PAPER, _PAPER_EDGE, _STEEL = "#fdf6e3", "#cfc4a8", "#9fb0bd"
#: Single cards would blur into grey, so the stack's edge has stripes this high.
_STRIPE = 0.8
_INK = 0.15


def card_stack(box: BoxSize, palette: Palette) -> list[Prop]:
    """With a red bend on top."""
    side, height = box.card_size, box.cards * box.card_thickness
    top, card = box.floor + height, outlines.rectangle(side, side)
    levels = np.linspace(top, box.floor, max(round(height / _STRIPE), 2) + 1)
    stripes = [prism(card, bottom, upper) for upper, bottom in pairwise(levels)]
    bend = outlines.moved(outlines.arc(side / 2, 90, 180, side / 4), side / 2, -side / 2)
    collar = outlines.moved(outlines.rectangle(side / 3, side / 10, 1), 0, -0.45 * side)
    collars = outlines.merged([collar, outlines.moved(collar, turn=90)])
    return [
        Prop(Mesh.together(stripes[::2]), _PAPER),
        Prop(Mesh.together(stripes[1::2]), _PAPER_EDGE),
        Prop(prism(bend.intersection(card), top, top + _INK), palette["red"].shade),
        Prop(prism(collars, top, top + 2 * _INK), _STEEL),
    ]
