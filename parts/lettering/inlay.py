"""The inlay that fills a lid's engraving on a multi-material printer."""

import cadquery as cq

from parts.shapes import outlines
from parts.shapes.outlines import Shape
from parts.shapes.solids import prisms


def lettering(picture: Shape, depth: float) -> cq.Compound:
    """Return the picture's solids from z = 0 to `depth`, mirrored to read from below."""
    return cq.Compound.makeCompound(prisms(outlines.seen_from_below(picture), 0, depth))
