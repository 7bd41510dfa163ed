"""Small operations on arrays of pixels. Levels run from 0 to 1."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from skimage.filters import rank

Levels = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]

#: Pixels that touch at a corner belong together.
TOUCHING = np.ones((3, 3), bool)


def brightest(rgb: Levels) -> Levels:
    return np.maximum(np.maximum(rgb[..., 0], rgb[..., 1]), rgb[..., 2])


def darkest(rgb: Levels) -> Levels:
    return np.minimum(np.minimum(rgb[..., 0], rgb[..., 1]), rgb[..., 2])


def resized(image: Levels | Mask, shape: tuple[int, ...]) -> Levels:
    if image.ndim == 3:
        return np.dstack([resized(image[..., channel], shape) for channel in range(3)])
    plane = Image.fromarray(image.astype(np.float32))
    return np.asarray(plane.resize((shape[1], shape[0]), Image.Resampling.BILINEAR))


def shrunk(image: Levels | Mask, factor: float) -> Levels:
    return resized(image, tuple(max(2, round(side / factor)) for side in image.shape[:2]))


def local_quantile(image: Levels, size: int, share: float) -> Levels:
    """Return the level that this share of the square round each pixel is below."""
    if image.ndim == 3:
        return np.dstack([local_quantile(image[..., it], size, share) for it in range(3)])
    plane = np.clip(image * 255 + 0.5, 0, 255).astype(np.uint8)
    return np.asarray(rank.percentile(plane, np.ones((size, size)), p0=share) / np.float32(255))


def grown(mask: Mask, radius: float) -> Mask:
    return np.asarray(ndimage.distance_transform_edt(~mask) <= radius) if mask.any() else mask


def pieces_with(mask: Mask, seeds: Mask) -> Mask:
    """Return the connected pieces of the mask that hold a seed."""
    labels, count = ndimage.label(mask, TOUCHING)
    return np.asarray((np.bincount(labels[seeds & mask], minlength=count + 1) > 0)[labels])


def rim(shape: tuple[int, ...], width: int = 1) -> Mask:
    """Return the pixels along the edges of a picture."""
    mask = np.ones(shape[:2], bool)
    mask[width:-width, width:-width] = False
    return mask
