"""Finding the sheet in a photo, and the colour that bare paper would have at each pixel."""

from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

Levels = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

#: Of the picture's longer side. Anything darker than its surroundings and narrower is a line.
WIDEST_LINE = 0.04
#: Regions are told apart at this fraction of the resolution.
_STEP = 4
#: A shadow leaves the paper at least this much of its light.
_DEEPEST_SHADOW = 0.18
#: How far the paper's hue may vary: in full light, and what a deep shadow adds.
_TINT, _SHADOW_TINT = 0.15, 0.22
#: How much more grain than the paper a table has, as a share of its brightness.
_GRAIN = 0.04
#: A change of brightness across three coarse pixels that only an edge has.
_EDGE = 0.18


class Paper(NamedTuple):
    #: Red, green and blue, from 0 to 1.
    color: Levels
    #: Where the sheet is, and not the table.
    sheet: Mask
    #: For each channel, how far the camera's noise reaches.
    noise: Levels
    #: How far in from the sheet's edge a mark may be that edge, as a share of the longer side.
    margin: float = 0.025


def white_paper(rgb: Levels, margin: float) -> Paper:
    """For a picture that a computer drew."""
    return Paper(np.ones_like(rgb), np.ones(rgb.shape[:2], bool), np.zeros(3, np.float32), margin)


def brightest(rgb: Levels) -> Levels:
    return np.maximum(np.maximum(rgb[..., 0], rgb[..., 1]), rgb[..., 2])


def darkest(rgb: Levels) -> Levels:
    return np.minimum(np.minimum(rgb[..., 0], rgb[..., 1]), rgb[..., 2])


def hull(mask: Mask) -> Mask:
    """Return the convex hull of a mask that is not empty."""
    rows = np.flatnonzero(mask.any(axis=1))
    left, right = mask[rows].argmax(axis=1), mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    ends = np.column_stack([np.concatenate([left, right]), np.tile(rows, 2)])
    corners = shapely.get_coordinates(shapely.multipoints(ends).convex_hull)
    image = Image.new("1", mask.shape[::-1])
    ImageDraw.Draw(image).polygon([*map(tuple, corners), tuple(corners[0])], fill=1, outline=1)
    return np.array(image)


def _without_lines(rgb: Levels) -> Levels:
    """A closing removes dark lines, and keeps the edge of a shadow or a table where it is."""
    size = int(WIDEST_LINE * max(rgb.shape)) | 1
    # Padding continues a strip of table outwards, so that even a narrow one is no line.
    pad = size // 2
    planes = (np.pad(rgb[..., channel], pad, mode="edge") for channel in range(3))
    return np.dstack([ndimage.grey_closing(it, size)[pad:-pad, pad:-pad] for it in planes])


def _middle(image: Levels) -> Levels:
    height, width = image.shape[:2]
    return image[height // 5 : height - height // 5, width // 5 : width - width // 5]


def _has_paper_color(lit: Levels) -> tuple[Mask, Levels]:
    """Return what has the paper's hue and is not an edge, and how much light falls on it."""
    middle = _middle(lit)
    whiteness = darkest(middle)
    white = np.median(middle[whiteness >= np.quantile(whiteness, 0.7)], axis=0)
    relative = lit / np.maximum(white, 0.02)
    light = np.maximum(brightest(relative), 0.01)
    tint = 1 - darkest(relative) / light
    has_hue = tint < _TINT + _SHADOW_TINT * np.maximum(1 - light, 0)
    is_smooth = ndimage.morphological_gradient(light, 3) < _EDGE * light
    return has_hue & is_smooth & (light > _DEEPEST_SHADOW), light


def _has_no_grain(lit: Levels, dips: Levels) -> Mask:
    shares = dips / np.maximum(lit, 0.05)
    # Capped, so that a few lines count for less than a texture that is everywhere.
    depth = np.clip(shares.mean(axis=2), -0.1, 0.12)
    # Grain is a darker shade of the table. A scribbled sky has a hue that its ground lacks.
    depth[ndimage.maximum_filter(brightest(shares) - darkest(shares) > 0.25, 3)] = 0
    return np.asarray(ndimage.uniform_filter(depth, max(depth.shape) // 25 | 1) < _GRAIN)


def _bare_paper(candidates: Mask, light: Levels) -> Mask:
    """Return the large bright region in the middle, and those that are its hard shadows."""
    regions, count = ndimage.label(candidates)
    if not count:
        return candidates
    rows, columns = (np.hanning(side + 2)[1:-1] for side in regions.shape)
    weights = np.minimum(light, 1) ** 2 * np.outer(rows, columns)
    main = regions == 1 + np.bincount(regions.ravel(), weights.ravel())[1:].argmax()
    bare, enclosed, within = main.copy(), ndimage.binary_fill_holes(main), hull(main)
    # Beyond an edge lies more paper in a hard shadow, a filled area, or a table round the sheet.
    for label in 1 + np.flatnonzero(np.bincount(regions.ravel())[1:] > regions.size / 100):
        region = regions == label
        # Outside the lit part of the sheet, a very dark region is more likely a table.
        least = 0 if within[region].mean() > 0.5 else 2 * _DEEPEST_SHADOW
        is_shadow = least < np.median(light[region]) / np.median(light[main]) < 1
        if is_shadow and not enclosed[region].all() and hull(region)[main].mean() < 0.5:
            bare |= region
    return np.asarray(bare)


def _enlarged(coarse: NDArray[np.generic], shape: tuple[int, ...]) -> Levels:
    image = Image.fromarray(coarse.astype(np.float32))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def find_paper(rgb: Levels) -> Paper:
    """Return the paper of a photo or a scan, whose drawing is darker than it in some channel."""
    lit = _without_lines(rgb)
    coarse = lit[::_STEP, ::_STEP]
    dips = coarse - rgb[::_STEP, ::_STEP]
    # A closing follows the peaks of the noise, and most pixels in the middle are bare.
    noise = np.quantile(_middle(dips), 0.4, axis=(0, 1)).astype(np.float32)
    has_color, light = _has_paper_color(coarse)
    bare = _bare_paper(has_color & _has_no_grain(coarse, dips - noise), light)
    if not bare.any():
        return Paper(lit, np.zeros(rgb.shape[:2], bool), noise)
    # A filled area is too wide for the closing, so it takes the colour of the nearest paper.
    nearest = ndimage.distance_transform_edt(~bare, return_distances=False, return_indices=True)
    around = ndimage.uniform_filter(coarse[tuple(nearest)], (9, 9, 1))
    areas, _ = ndimage.label(has_color)
    other = ~np.isin(areas, np.unique(areas[bare]))
    # The edge of a hard shadow is not paper either, but it is narrow.
    filled = ndimage.maximum_filter(ndimage.minimum_filter(other, 9), 13)
    is_filled = _enlarged(filled, rgb.shape) > 0.5
    for channel in range(3):
        plane = lit[..., channel]
        np.maximum(plane, _enlarged(around[..., channel], rgb.shape), out=plane, where=is_filled)
    return Paper(lit - noise, _enlarged(hull(bare), rgb.shape) > 0.99, noise)
