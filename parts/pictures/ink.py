"""Deciding which pixels of a picture are its drawing."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from parts.pictures import dirt
from parts.pictures.decoder import Pixels
from parts.pictures.paper import (
    Levels,
    Mask,
    Paper,
    brightest,
    darkest,
    find_paper,
    hull,
    white_paper,
)
from rules_engine.errors import InputError, Message

_WHAT_WORKS = Message(
    "What works is a drawing in dark or coloured pen on plain paper, a colouring page, or a logo"
)
_BLANK = Message(
    "is blank, or too faint to trace; go over the lines with a felt pen, and fill the frame"
)
_PHOTOGRAPH = Message(
    "looks like an ordinary photograph, which would print as blots. {advice}", advice=_WHAT_WORKS
)
_DOUBTFUL = Message(
    "may be a photograph, or has shading, so look at the preview. {advice}",
    advice=_WHAT_WORKS,
)

#: A pen takes at least this share of the paper's light, in its darkest channel.
_FAINTEST = 0.2
#: Ruled lines and what shows through from the back are fainter than this share of the pen.
_FAINTEST_OF_PEN = 0.33
#: A pale pen is as faint as those, but broad, and at least this far from grey.
_PALEST_COLOR = 0.13
#: The share of a drawing's edges that border on bare paper. Photographs that were tried had 0.3 to
#: 0.8, and line drawings 0.94 or more.
_CRISP_ENOUGH, _CRISP = 0.6, 0.88
#: Of the drawing's longer side: the narrowest filled area, and the gap left round a line in it.
_FILL, _GAP = 0.035, 0.013


class Ink(NamedTuple):
    mask: Mask
    notes: tuple[Message, ...] = ()


def _light_shapes_darkened(rgb: Levels, alpha: Levels) -> Levels:
    """Return a picture with transparency on white. A shape that is mostly white is inverted."""
    # A hairline covers only part of each pixel.
    alpha = np.minimum(alpha / np.quantile(alpha[alpha > 0.02], 0.9), 1)
    shapes, count = ndimage.label(alpha > 0.1)
    areas = np.bincount(shapes.ravel(), minlength=count + 1)
    is_white = darkest(rgb) > 0.75
    white = np.bincount(shapes[is_white], minlength=count + 1)
    edge = (alpha > 0.5) & ndimage.maximum_filter(alpha <= 0.5, 3)
    white_edge, dark_edge = (
        np.bincount(shapes[edge & it], minlength=count + 1) for it in (is_white, ~is_white)
    )
    inverts = (white > 0.7 * areas) & (white_edge > 3 * dark_edge)
    for label, box in enumerate(ndimage.find_objects(shapes), 1):
        # A large white rectangle is a page, if anything is drawn on it.
        is_page = areas[label] > max(0.93 * shapes[box].size, shapes.size / 10)
        inverts[label] &= not is_page
    rgb = np.where(inverts[shapes][..., None], np.where(is_white, 0, 1)[..., None], rgb)
    return np.asarray(1 - alpha[..., None] * (1 - rgb), np.float32)


def _border(plane: Levels) -> Levels:
    return np.concatenate([plane[0], plane[-1], plane[:, 0], plane[:, -1]])


def _on_light_ground(rgb: Levels) -> Levels:
    """Return the picture, inverted if it is light on a plain dark ground."""
    coarse = rgb[::4, ::4]
    ground = np.median(_border(coarse), axis=0)
    is_ground = brightest(np.abs(coarse - ground)) < 0.12
    is_lighter = (coarse - ground).mean(axis=2) > 0.25
    if is_ground.mean() < 0.4 or is_lighter.sum() < max(0.4 * (~is_ground).sum(), 1):
        return rgb
    # A sheet on a dark table is lighter too, but it is convex.
    if is_lighter.sum() > 0.6 * hull(is_lighter).sum():
        return rgb
    return np.repeat(1 - brightest(np.abs(rgb - ground))[..., None], 3, axis=2)


def _paper(rgb: Levels) -> Paper:
    """A picture that a computer drew has pure white paper and no table."""
    level = darkest(rgb[::2, ::2])
    is_white, is_pale = level > 0.98, level > 0.8
    if is_white.mean() > 0.1 and is_white.sum() > 0.9 * is_pale.sum():
        return white_paper(rgb, margin=0.008)
    return find_paper(rgb)


def _strokes(tone: Levels, sheet: Mask) -> Mask:
    """Each stroke ends where it has half of its own strength, so yellow is as wide as black."""
    strength = 1 - darkest(tone)
    marked = strength[sheet & (strength > _FAINTEST)]
    if not marked.size:
        return np.zeros_like(sheet)
    faintest = max(_FAINTEST, _FAINTEST_OF_PEN * float(np.quantile(marked, 0.9)))
    peak = ndimage.maximum_filter(strength, 7)
    is_pastel = ndimage.grey_opening(strength - (1 - brightest(tone)), 7) > _PALEST_COLOR
    is_pen = (peak > faintest) | is_pastel
    return np.asarray(sheet & is_pen & (strength > np.minimum(peak / 2, 0.4)))


def _with_lines_in_fills(mask: Mask, tone: Levels) -> Mask:
    """Leave a gap on the lighter side of each edge within a filled area, or a face is a blot."""
    (box,) = ndimage.find_objects(mask.view(np.uint8))
    mask, tone, side = mask[box], tone[box], max(mask[box].shape)
    filled = ndimage.grey_opening(mask, int(_FILL * side) | 1)
    if not filled.any():
        return np.asarray(mask)
    near_fill = ndimage.maximum_filter(filled, int(_FILL * side) | 1)
    reach = max(2, round(_GAP * side))
    # An octagon, which is round enough, and far quicker than a disc.
    square, diamond = 2 * round(0.41 * reach) + 1, round(0.59 * reach)
    darker = ndimage.minimum_filter(ndimage.uniform_filter(tone, (3, 3, 1)), (square, square, 1))
    for _ in range(diamond):
        wide = np.pad(darker, ((1, 1), (1, 1), (0, 0)), mode="edge")
        for shifted in (wide[2:, 1:-1], wide[:-2, 1:-1], wide[1:-1, 2:], wide[1:-1, :-2]):
            np.minimum(darker, shifted, out=darker)
    return np.asarray(mask & ~(near_fill & (brightest(tone - darker) > 0.35)))


def _crispness(tone: Levels, sheet: Mask) -> float:
    """A pen stroke ends at bare paper. In a photograph, most dark areas fade into other tones."""
    strength, sheet = 1 - darkest(tone[::2, ::2]), sheet[::2, ::2]
    is_dark = strength > 0.25
    edges = is_dark & ~ndimage.minimum_filter(is_dark, 3) & sheet
    return float(ndimage.maximum_filter(strength < 0.07, 5)[edges].mean()) if edges.any() else 1


def find_ink(pixels: Pixels) -> Ink:
    """Return the drawing, cropped. Raises `InputError` for a blank page or a photograph."""
    rgba = np.frombuffer(pixels.rgba, np.uint8).reshape(pixels.height, pixels.width, 4)
    levels: Levels = rgba / np.float32(255)
    rgb, alpha = levels[..., :3], levels[..., 3]
    is_uniform = all(np.ptp(rgba[..., channel]) < 30 for channel in range(4))
    if is_uniform or min(alpha.shape) < 8:
        raise InputError(_BLANK)
    is_cut_out = (alpha < 0.5).mean() > 0.01
    rgb = _light_shapes_darkened(rgb, alpha) if is_cut_out else _on_light_ground(rgb)
    # Against the sensor's noise and JPEG's.
    rgb = ndimage.uniform_filter(rgb, (3, 3, 1))
    paper = white_paper(rgb, margin=0) if is_cut_out else _paper(rgb)
    if paper.sheet.mean() < 0.1:
        raise InputError(_PHOTOGRAPH)
    # In dim light, a channel that is mostly noise counts for less.
    tone = np.clip(1 - (paper.color - rgb) / np.maximum(paper.color, 6 * paper.noise + 0.02), 0, 1)
    mask, is_scattered = dirt.cleaned(_strokes(tone, paper.sheet), tone, paper)
    if not mask.any():
        raise InputError(_BLANK)
    crispness = _crispness(tone, paper.sheet)
    if crispness < _CRISP_ENOUGH and not is_cut_out:
        raise InputError(_PHOTOGRAPH)
    is_off_centre = not paper.sheet[pixels.height // 2, pixels.width // 2]
    is_doubtful = crispness < _CRISP or is_scattered or is_off_centre
    return Ink(_with_lines_in_fills(mask, tone), (_DOUBTFUL,) if is_doubtful else ())
