"""Where the sheet ends in a photo. What may be paint is kept, so that no drawing is cut."""

from itertools import pairwise

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import convex_hull_image

from parts.pictures.pixels import Levels, Mask, brightest, darkest, local_quantile, rim

#: Of the picture's longer side: the shortest edge, how far paper waves about a smooth curve, and
#: how much is cut off with the table, to be rid of the edge's own shadow.
_SHORTEST, _WAVE, _TRIM = 0.2, 0.006, 0.006
#: A sheet that does not lie flat bows by at most this share of an edge's length.
_BOW = 0.05
#: Paint and felt pens are this far from grey, and few tables are.
_VIVID = 0.35


def hull(mask: Mask) -> shapely.Polygon:
    """Return the convex hull of a mask that is not empty, with x along its rows."""
    rows = np.flatnonzero(mask.any(axis=1))
    left, right = mask[rows].argmax(axis=1), mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    ends = np.column_stack([np.concatenate([left, right]), np.tile(rows, 2)])
    return shapely.multipoints(ends).convex_hull.buffer(0.5, 1)


def _beyond(start: Levels, end: Levels, paper: Mask, bare: Mask, lines: Mask) -> Mask | None:
    """Return what lies beyond a side of the paper's hull, if that side is the sheet's edge."""
    side, length = max(bare.shape), float(np.hypot(*(end - start)))
    if length < _SHORTEST * side:
        return None
    (cos, sin), (y, x) = (end - start) / length, np.indices(bare.shape) - start[::-1, None, None]
    along, inward = x * cos + y * sin, y * cos - x * sin
    # The paper's outermost pixel, at each step along the side.
    steps, depths = np.arange(int(length)), np.full(int(length), np.inf)
    beside = paper & (along >= 0) & (along < len(steps))
    np.minimum.at(depths, along[beside].astype(int), inward[beside])
    # The hull is tilted wherever a pale part of the table has passed for paper.
    depths, lag = np.minimum(depths, side), len(steps) // 3
    slope = np.median(depths[lag:] - depths[:-lag]) / lag
    line = np.polynomial.Polynomial([np.median(depths - slope * steps), slope])
    depths -= line(steps)
    near = np.abs(depths) < _BOW * length
    for slack in (4 * _WAVE, 2 * _WAVE, _WAVE):
        if near.mean() < 0.75:
            return None
        bow = np.polynomial.Polynomial.fit(steps[near], depths[near], 3)
        near = np.abs(depths - bow(steps)) < slack * side
    if near.mean() < 0.75 or np.ptp(bow(steps)) > _BOW * length:
        return None
    depth = (inward - line(along) - bow(np.clip(along, 0, length))) / side
    outside = (depth > -0.04) & (depth < -0.015) & (along > 0) & (along < length)
    if outside.any() and bare[outside].mean() > 0.7:
        return None
    # A line that runs across it was drawn on both sides.
    strokes, _ = ndimage.label(lines & (np.abs(depth) < 0.035), np.ones((3, 3)))
    crossing = np.intersect1d(strokes[depth > 0.025], strokes[depth < -0.025])
    return None if crossing.any() else np.asarray(depth < _TRIM)


def on_the_sheet(tone: Levels, lit: Mask, bare: Mask) -> Mask:
    """Return all but the table.

    `tone` is the picture, divided by the colour of its paper. `bare` is the paper with nothing on
    it. It may take pale parts of a cloth for shadows, so the edges of its `lit` part are tried too.
    """
    smooth = local_quantile(tone, 9, 0.5)
    lines = brightest(0.75 * smooth - tone) > 0.03
    found = (
        _beyond(start, end, paper, bare, lines)
        for paper in ([bare] if (lit == bare).all() else [lit, bare])
        for start, end in pairwise(
            shapely.get_coordinates(shapely.orient_polygons(hull(paper).simplify(4)))
        )
    )
    tables = [table for table in found if table is not None]
    chroma = brightest(tone) - darkest(tone)
    # A straight band of colour may be a sky or a lawn, unless it runs round the paper.
    if bare[rim(bare.shape)].mean() > 0.2:
        tables = [it for it in tables if not it.any() or np.median(chroma[it]) < _VIVID]
    table = np.any([np.zeros_like(bare), *tables], axis=0)
    seen = ndimage.minimum_filter(table, 7)
    if not seen.any():
        return np.asarray(~table)
    # Where paint reaches an edge, the sheet is what spans every colour that is not the table's.
    hue = smooth / (smooth.sum(axis=2, keepdims=True) + 0.01)
    differs = brightest(np.abs(hue - np.median(hue[seen], axis=0))) > 0.05
    sheet = convex_hull_image(ndimage.grey_opening(differs & ~table, 5) | bare & ~table)
    return np.asarray(ndimage.minimum_filter(sheet | table, 5) & ~table)
