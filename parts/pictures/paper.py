"""Finding the sheet in a photo, and the colour that bare paper would have at each pixel."""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

Levels = NDArray[np.float32]
Mask = NDArray[np.bool_]

#: Of the picture's longer side. Anything darker than its surroundings and narrower is a line.
_WIDEST_LINE = 0.04
#: Regions are told apart at this fraction of the resolution.
_STEP = 4
#: A shadow leaves the paper at least this much of its light, and changes its hue only this much.
_DEEPEST_SHADOW = 0.3
_MOST_TINT, _MOST_SHADOW_TINT = 0.24, 0.14
#: A change of brightness from one coarse pixel to the next that only an edge has.
_EDGE = 0.09


class Paper(NamedTuple):
    #: Red, green and blue, from 0 to 1.
    color: Levels
    #: Where the sheet is, and not the table.
    sheet: Mask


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
    size = int(_WIDEST_LINE * max(rgb.shape)) | 1
    # Padding continues a strip of table outwards, so that even a narrow one is no line.
    pad = size // 2
    planes = (np.pad(rgb[..., channel], pad, mode="edge") for channel in range(3))
    return np.dstack([ndimage.grey_closing(it, size)[pad:-pad, pad:-pad] for it in planes])


def _bare_paper(lit: Levels, seen: Levels) -> Mask:
    """Return where `lit`, the picture without its lines, shows paper, in light or in shadow."""
    height, width, _ = lit.shape
    middle = lit[height // 8 : height - height // 8, width // 8 : width - width // 8]
    whiteness = darkest(middle)
    white = np.median(middle[whiteness >= np.quantile(whiteness, 0.85)], axis=0)
    relative = lit / np.maximum(white, 0.02)
    light = np.maximum(brightest(relative), 0.01)
    tint = 1 - darkest(relative) / light
    is_smooth = ndimage.morphological_gradient(light, 3) < 2 * _EDGE * light
    regions, count = ndimage.label((tint < _MOST_TINT) & (light > _DEEPEST_SHADOW) & is_smooth)
    if not count:
        return np.ones((height, width), bool)
    index = np.arange(1, count + 1)
    areas = np.bincount(regions.ravel())[1:]
    main = int(ndimage.sum_labels(np.minimum(light, 1) ** 4, regions, index).argmax())
    # Beyond an edge lies more paper in a hard shadow, or a table, which has a colour or a grain.
    grain = ndimage.median(darkest(seen / np.maximum(lit, 0.02)), regions, index)
    is_paper = (ndimage.mean(tint, regions, index) < _MOST_SHADOW_TINT) & (areas > regions.size / 200)
    is_paper &= grain > grain[main] - 0.06
    is_paper[main] = True
    return np.asarray(np.append(False, is_paper)[regions])


def _enlarged(coarse: NDArray[np.generic], shape: tuple[int, ...]) -> Levels:
    image = Image.fromarray(coarse.astype(np.float32))
    return np.asarray(image.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def find_paper(rgb: Levels) -> Paper:
    """Return the paper of a photo or a scan, whose drawing is darker than it in some channel."""
    lit = _without_lines(rgb)
    coarse = lit[::_STEP, ::_STEP]
    bare = _bare_paper(coarse, rgb[::_STEP, ::_STEP])
    # A filled area is too wide for the closing, so it takes the colour of the nearest paper.
    nearest = ndimage.distance_transform_edt(~bare, return_distances=False, return_indices=True)
    around = ndimage.uniform_filter(coarse[tuple(nearest)], (9, 9, 1))
    # The edge of a hard shadow is not bare either, but it is narrow.
    filled = ndimage.maximum_filter(ndimage.minimum_filter(~bare, 7), 11)
    is_filled = _enlarged(filled, rgb.shape) > 0.5
    for channel in range(3):
        plane = lit[..., channel]
        np.maximum(plane, _enlarged(around[..., channel], rgb.shape), out=plane, where=is_filled)
    return Paper(lit, _enlarged(hull(bare), rgb.shape) > 0.99)
