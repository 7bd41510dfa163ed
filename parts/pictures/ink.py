"""What is raised of a drawing: its lines, and the borders between its colours."""

import numpy as np
from scipy import ndimage
from skimage.color import rgb2lab
from skimage.feature import canny
from skimage.morphology import remove_small_objects

from parts.pictures.marks import find_marks
from parts.pictures.paper import find_page
from parts.pictures.pixels import (
    TOUCHING,
    Levels,
    Mask,
    brightest,
    darkest,
    grown,
    local_quantile,
    pieces_with,
    resized,
    rim,
    shrunk,
)

#: The drawing's longer side in pixels, whatever share of the photo it has.
_SIDE = 1200
#: Areas are found at this fraction of that resolution. The lengths below are in its pixels.
_STEP = 3
#: Radii: of the narrowest filled area, of a gap in crayon's grain, and of one between its strokes.
_FILL, _GAP, _STREAK = 5.5, 1.5, 4.5
#: Medians over this window leave the colour of a fill, without its lines and its texture.
_WINDOW = 13
#: The grain of paint and of crayon. A computer's fill has less.
_PAINT, _CRAYON = 0.008, 0.035
#: A grey that is darker than this is as good as black.
_BLACK = 0.42
#: The gradients in CIELAB at which a border goes on, and at which one starts.
_WEAK_BORDER, _BORDER = 9, 19


def _wide(mask: Mask) -> Mask:
    return grown(~grown(~mask, _FILL), _FILL + 1) & mask


def _filled_areas(marked: Mask, coarse: Levels) -> tuple[Mask, float]:
    """Return what is coloured in, and its grain: how much it varies from pixel to pixel."""
    dense = shrunk(marked, _STEP) > 0.5
    closed = ~grown(~grown(dense, _GAP), _GAP)
    filled = _wide(closed)
    steps = brightest(np.abs(np.diff(coarse, axis=1)))[filled[:, 1:]]
    if not steps.size or (grain := float(np.median(steps))) < _PAINT:
        return _wide(dense), 0
    # Paper that shows between the strokes of a crayon is no part of the picture.
    paper = pieces_with(~closed, ~grown(closed, _STREAK) | rim(closed.shape))
    return _wide(closed | pieces_with(~closed & ~paper, grown(filled, 3))), grain


def _lines_in_fills(color: Levels, grain: float) -> Mask:
    """Return what is black, and what is darker than a second coat of the colour round it."""
    strokes = shrunk(ndimage.minimum_filter(color, (3, 3, 1)), 2 * _STEP)
    fill = local_quantile(strokes, _WINDOW - 2, 0.35) ** (1.9 if grain else 1.2)
    darker, light = brightest(resized(fill, color.shape) - color), brightest(color)
    around = resized(brightest(local_quantile(shrunk(strokes, 2), 15, 0.5)), color.shape)
    is_black = (light < _BLACK) & (light - darkest(color) < 0.17)
    is_dark_spot = light < np.minimum(0.55 * around, 0.5)
    lines = pieces_with(darker > 0.06, darker > 0.16) | is_black | is_dark_spot
    if grain > _CRAYON:
        # In a shadow, the darkest grains of a crayon pass for black.
        lines = pieces_with(lines, ndimage.minimum_filter(lines, 5))
    return np.asarray(remove_small_objects(lines, max_size=80, connectivity=2))


def _borders(coarse: Levels, among: Mask, grain: float) -> Mask:
    if grain:
        coarse = ndimage.grey_opening(coarse, (7, 7, 1))
    lab = rgb2lab(local_quantile(coarse, _WINDOW if grain else 5, 0.5))
    # Lightness and saturation count for less than hue: they vary with the pressure on a crayon.
    chroma = np.hypot(lab[..., 1], lab[..., 2]) + 0.01
    fullest = np.interp(grain, (_PAINT, _CRAYON), (40, 18))
    hue = lab[..., 1:] * (60 * np.tanh(chroma / fullest) / chroma)[..., None]
    lightness = lab[..., 0] * np.interp(grain, (0, _PAINT, _CRAYON), (2, 0.6, 0.3))
    planes = lightness, hue[..., 0], hue[..., 1]
    edges = [canny(it, 2, _WEAK_BORDER, _BORDER, mode="nearest") for it in planes]
    borders = grown(np.any(edges, axis=0) & among, 1)
    return np.asarray(remove_small_objects(borders, max_size=45, connectivity=2))


def _smoothly(coarse: Mask, shape: tuple[int, ...]) -> Levels:
    return resized(ndimage.gaussian_filter(coarse.astype(np.float32), 1), shape)


def find_ink(rgba: Levels) -> Mask:
    """Return the drawing, cropped. It is empty for a blank page."""
    page = find_page(rgba)
    marked = find_marks(page)
    if not marked.any():
        return marked
    (box,) = ndimage.find_objects(marked.view(np.uint8))
    factor, pad = max(marked[box].shape) / _SIDE, 4 * _STEP
    marked = np.pad(shrunk(marked[box], factor) > 0.4, pad)
    color = np.pad(shrunk(page.color[box], factor), ((pad,), (pad,), (0,)), mode="edge")
    coarse = shrunk(color, _STEP)
    filled, grain = _filled_areas(marked, coarse)
    if not filled.any():
        return marked
    level = _smoothly(filled, marked.shape)
    in_fill, outline = level > 0.25, (level > 0.25) & (level < 0.85)
    details = _lines_in_fills(color, grain) & in_fill & marked
    # Where a line parts two colours, it is their border.
    lineless = ~grown(~filled | (shrunk(details, _STEP) > 0.5), 3)
    details |= _smoothly(_borders(coarse, lineless, grain), marked.shape) > 0.45
    # An area with no outline, and nothing in it, is raised whole, as the letters of a logo are.
    areas, count = ndimage.label(in_fill, TOUCHING)
    within, along, border = (
        np.bincount(areas[it], minlength=count + 1)
        for it in (details & (level > 0.99), details & outline, outline)
    )
    is_outlined = (within > 100) | (along > 0.15 * border)
    is_outlined[0] = False
    return np.where(is_outlined[areas], details | outline, marked | (bool(grain) & (level > 0.5)))
