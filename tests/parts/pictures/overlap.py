"""How well a shape matches the drawing that it was traced from."""

import numpy as np
import shapely
from shapely import affinity


def aligned(drawing, onto):
    """The drawing, moved and scaled onto the other shape, but never turned or stretched."""
    (low, high), (to_low, to_high) = (np.reshape(it.bounds, (2, 2)) for it in (drawing, onto))
    scale = (to_high - to_low).max() / (high - low).max()
    shift = (to_low + to_high) / 2 - scale * (low + high) / 2
    return affinity.affine_transform(drawing, [scale, 0, 0, scale, *shift])


def agreement(drawing, shape, slack):
    """The lesser of each one's shares that lie within `slack` of the other."""
    drawing = aligned(drawing, shape)
    pairs = (drawing, shape), (shape, drawing)
    return min(one.intersection(other.buffer(slack, 2)).area / one.area for one, other in pairs)


def intersection_over_union(drawing, shape):
    drawing = aligned(drawing, shape)
    return drawing.intersection(shape).area / shapely.union(drawing, shape).area
