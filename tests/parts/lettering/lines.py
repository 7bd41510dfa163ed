"""The longest straight line in a shape, found in another way than the stencil finds it."""

import numpy as np
import shapely

#: A line of plastic that passes this near to a wall rests on it.
GRAZING = 0.05


def longest_line(shape):
    """A longest line touches two corners, so the line through each pair of them is tried."""
    longest = 0.0
    for piece in shapely.get_parts(shape.buffer(-GRAZING, join_style="mitre")):
        if 2 * shapely.minimum_bounding_radius(piece) <= longest:
            continue
        corners = np.unique(shapely.get_coordinates(piece.simplify(0.01)), axis=0)
        a, b = (corners[index] for index in np.triu_indices(len(corners), 1))
        reach = 100 * (b - a) / np.linalg.norm(b - a, axis=1, keepdims=True)
        lines = shapely.linestrings(np.stack([a - reach, a + reach], axis=1))
        inside = shapely.intersection(lines, piece.buffer(GRAZING / 2, join_style="mitre"))
        longest = max(longest, shapely.length(shapely.get_parts(inside)).max())
    return longest
