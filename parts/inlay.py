"""What fills a lid's engraving on a multi-material printer."""

import cadquery as cq

from parts import outlines
from parts.limits import ENGRAVING
from parts.outlines import Shape
from parts.solids import prisms


def lettering(picture: Shape) -> cq.Compound:
    return cq.Compound.makeCompound(prisms(outlines.seen_from_below(picture), 0, ENGRAVING))
