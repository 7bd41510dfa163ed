"""Telling a drawing from its ground: paper in uneven light, a plain colour, or transparency."""

from typing import NamedTuple

import numpy as np
import shapely
from scipy import ndimage

from parts.pictures.pixels import (
    Levels,
    Mask,
    brightest,
    darkest,
    local_quantile,
    pieces_with,
    resized,
    rim,
    shrunk,
)
from parts.pictures.sheet_edges import hull, on_the_sheet

#: Paper is found in a copy with this many pixels along its longer side.
_COARSE = 320
#: In those pixels. A median over this window takes out the lines, and averages crayon.
_WINDOW = 13
#: In those pixels too: twice as far as the sheet's edge, or a scanner's lid, reaches in.
_MARGIN = 15
#: The least of its light that a shadow leaves the paper. Beyond an edge, darker is a table.
_DEEPEST_SHADOW, _DEEPEST_HARD_SHADOW = 0.18, 0.35
#: How far the paper's hue may vary: in full light, and what a deep shadow adds.
_TINT, _SHADOW_TINT = 0.15, 0.22
#: A change across three pixels, as a share of the light, that only an edge has.
_EDGE = 0.1
#: Most pixels of a table or of crayon differ from their median by more than this.
_GRAIN = 0.025


class Page(NamedTuple):
    #: The picture as it would look in even light, on white paper.
    color: Levels
    #: For each channel, how far a pixel is from the ground. The table round a sheet has none.
    contrast: Levels
    #: What is well away from the edges of the sheet and of hard shadows.
    clear: Mask
    #: Whether its ground is uneven, so that it may have folds, shadows and thumbs on it.
    is_photo: bool = False


def _is_rectangle(mask: Mask, solid: float) -> bool:
    """Return whether the mask is a sheet or a page, of which it covers at least this share."""
    if mask.mean() < 0.1:
        return False
    outline = hull(mask)
    box = shapely.oriented_envelope(outline).area
    return bool(outline.area > 0.85 * box and mask.sum() > solid * box)


def _on_transparency(rgb: Levels, alpha: Levels) -> Page:
    """White counts as drawn where it borders on nothing. Inside an outline, it is paper."""
    # A hairline covers only part of each pixel.
    alpha = np.minimum(alpha / np.quantile(alpha[alpha > 0.02], 0.9), 1)
    is_white = (darkest(rgb) > 0.85) & (alpha > 0.02)
    is_drawn = ~is_white | pieces_with(is_white, ndimage.maximum_filter(alpha < 0.5, 3))
    contrast = np.repeat((alpha * is_drawn)[..., None], 3, axis=2)
    return Page(1 - alpha[..., None] * (1 - rgb), contrast, np.ones_like(is_white))


def _plain_ground(rgb: Levels) -> Levels | None:
    """Return the colour all round a drawing, if it is perfectly even, or darker than the lines."""
    coarse = rgb[::4, ::4]
    border = rim(coarse.shape)
    ground = np.median(coarse[border], axis=0)
    distance = brightest(np.abs(coarse - ground))
    is_drawn = distance > 0.12
    is_even = (distance[border] < 0.01).mean() > 0.7 and (distance[~is_drawn] < 0.01).mean() > 0.7
    is_lighter = (coarse - ground).mean(axis=2) > 0.25
    is_dark = is_drawn[border].mean() < 0.2 and is_lighter.sum() > 0.4 * is_drawn.sum()
    return (
        ground
        if (is_even or is_dark) and not _is_rectangle(is_drawn, 0.85 if is_even else 0.6)
        else None
    )


def _bare_paper(coarse: Levels, smooth: Levels) -> tuple[Mask, Mask]:
    """Return the large pale region in the middle: alone, and with its hard shadows."""
    rows, columns = (np.hanning(side + 2)[1:-1] for side in smooth.shape[:2])
    centrality = np.outer(rows, columns)
    middle = smooth[centrality > 0.1]
    whiteness = darkest(middle)
    white = np.median(middle[whiteness >= np.quantile(whiteness, 0.8)], axis=0)
    relative = smooth / np.maximum(white, 0.02)
    light = np.maximum(brightest(relative), 0.01)
    has_hue = 1 - darkest(relative) / light < _TINT + _SHADOW_TINT * np.maximum(1 - light, 0)
    is_even = brightest(ndimage.morphological_gradient(relative, (3, 3, 1))) < _EDGE * light
    grain = local_quantile(brightest(np.abs(coarse - smooth)) / light, _WINDOW, 0.5)
    is_even &= grain < max(_GRAIN, 2.5 * float(np.quantile(grain[centrality > 0.1], 0.3)))
    regions, count = ndimage.label(
        ndimage.grey_opening(has_hue & is_even & (light > _DEEPEST_SHADOW), 5)
    )
    scores = np.bincount(regions.ravel(), (np.minimum(light, 1) ** 4 * centrality).ravel())
    bare = regions == 1 + scores[1:].argmax() if count else darkest(smooth) == darkest(smooth).max()
    # Beyond an edge lies more paper, a hard shadow, a filled area or the table. A shadow falls
    # from outside, so it is never enclosed, and it does not enclose the paper as a table does.
    main, enclosed, centre = bare.copy(), ndimage.binary_fill_holes(bare), hull(bare).centroid
    for label in 1 + np.flatnonzero(np.bincount(regions.ravel())[1:] > regions.size / 100):
        region = regions == label
        shore = main & ndimage.maximum_filter(region, 2 * _WINDOW)
        if not shore.any() or enclosed[region].all() or hull(region).contains(centre):
            continue
        if np.median(light[region]) > _DEEPEST_HARD_SHADOW * np.median(light[shore]):
            bare |= region
    return main, bare


def _on_paper(rgb: Levels) -> Page:
    coarse = shrunk(rgb, max(rgb.shape) / _COARSE)
    smooth = local_quantile(coarse, _WINDOW, 0.5)
    lit, bare = _bare_paper(coarse, smooth)
    # Under a filled area, the paper has the colour of the nearest that is bare.
    nearest = ndimage.distance_transform_edt(~bare, return_distances=False, return_indices=True)
    paper = smooth[tuple(nearest)]
    is_filled = ndimage.grey_opening(~bare, 9)
    paper[is_filled] = ndimage.gaussian_filter(paper, (12, 12, 0))[is_filled]
    sheet = on_the_sheet(coarse / np.maximum(paper, 0.02), lit, bare)
    # A median rounds a shadow's corners, so the shadows are widened to cover them again.
    shaded = ndimage.minimum_filter(paper, (7, 7, 1))
    is_even = ndimage.minimum_filter(darkest(shaded / np.maximum(paper, 0.02)), 7) > 0.75
    clear = is_even & ndimage.minimum_filter(sheet, _MARGIN, mode="constant")
    whitest = np.quantile(paper[bare], 0.98, axis=0)
    paper = resized(ndimage.uniform_filter(shaded, (3, 3, 1)), rgb.shape)
    # Against the sensor's noise and JPEG's. In dim light, a dark channel counts for less.
    rgb = ndimage.uniform_filter(rgb, (3, 3, 1))
    color = 1 - (paper - rgb) / np.maximum(paper, 0.25)
    color[resized(sheet, rgb.shape) < 0.99] = 1
    # The light on a fill is a guess, so its hue must not depend on that. It may be white paint.
    in_fill = resized(is_filled & sheet, rgb.shape) > 0.99
    color[in_fill] /= np.maximum(brightest(color[in_fill]), 1)[:, None]
    np.clip(color, 0, 1, out=color)
    contrast = 1 - color
    contrast[in_fill & (brightest(rgb - 1.25 * whitest) > 0)] = 1
    return Page(color, contrast, resized(clear, rgb.shape) > 0.5, is_photo=True)


def find_page(rgba: Levels) -> Page:
    rgb, alpha = rgba[..., :3], rgba[..., 3]
    is_opaque = alpha > 0.5
    if is_opaque.mean() < 0.99:
        if not _is_rectangle(is_opaque[::4, ::4], 0.93):
            return _on_transparency(rgb, alpha)
        (page,) = ndimage.find_objects(is_opaque.view(np.uint8))
        rgb = (1 - alpha[..., None] * (1 - rgb))[page]
    if (ground := _plain_ground(rgb)) is None:
        return _on_paper(rgb)
    return Page(rgb, np.abs(rgb - ground), ~rim(rgb.shape, max(rgb.shape) // 100))
