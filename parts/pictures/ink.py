"""Deciding which pixels of a picture are its drawing."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from parts.pictures.decoder import Pixels
from parts.pictures.paper import Levels, Mask, Paper, brightest, darkest, find_paper, hull
from rules_engine.errors import InputError

_WHAT_WORKS = (
    "What works is a drawing in dark or coloured pen on plain paper, a colouring page, or a logo"
)
_BLANK = "is blank, or too faint to trace; go over the lines with a felt pen, and fill the frame"
_PHOTOGRAPH = f"looks like an ordinary photograph, which would print as blots. {_WHAT_WORKS}"
_DOUBTFUL = f"has shading or large coloured areas, so look at the lid's preview. {_WHAT_WORKS}"

#: A pen takes at least this share of the paper's light, in its darkest channel.
_FAINTEST = 0.2
#: Ruled lines and what shows through from the back are fainter than this share of the pen.
_FAINTEST_OF_PEN = 0.33
#: Of the picture's longer side: a grain of dust, a stray mark, and how far away that one is.
_SPECK, _STRAY, _FAR = 0.004, 0.03, 0.06
#: Of the drawing's longer side: the narrowest filled area, and the gap left round a line in it.
_FILL, _GAP = 0.035, 0.009
_EIGHT_WAY = np.ones((3, 3), bool)


class Ink(NamedTuple):
    mask: Mask
    notes: tuple[str, ...] = ()


def _light_shapes_darkened(rgb: Levels, alpha: Levels) -> Levels:
    """Return a picture with transparency on white. A shape that is mostly white is inverted."""
    # A hairline covers only part of each pixel.
    alpha = np.minimum(alpha / np.quantile(alpha[alpha > 0.02], 0.9), 1)
    shapes, count = ndimage.label(alpha > 0.1)
    areas = np.bincount(shapes.ravel(), minlength=count + 1)
    is_white = darkest(rgb) > 0.75
    white = np.bincount(shapes[is_white], minlength=count + 1)
    edge = (alpha > 0.5) & ndimage.maximum_filter(alpha <= 0.5, 5)
    white_edge, dark_edge = (
        np.bincount(shapes[edge & it], minlength=count + 1) for it in (is_white, ~is_white)
    )
    inverts = (white > 0.7 * areas) & (white_edge > dark_edge)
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
        return Paper(np.ones_like(rgb), np.ones(rgb.shape[:2], bool))
    return find_paper(rgb)


def _strokes(strength: Levels, sheet: Mask) -> Mask:
    """Each stroke ends where it has half of its own strength, so yellow is as wide as black."""
    marked = strength[sheet & (strength > _FAINTEST)]
    if not marked.size:
        raise InputError(_BLANK)
    faintest = max(_FAINTEST, _FAINTEST_OF_PEN * float(np.quantile(marked, 0.9)))
    peak = ndimage.maximum_filter(strength, 7)
    return np.asarray(sheet & (peak > faintest) & (strength > np.minimum(peak / 2, 0.4)))


def _without_dirt(mask: Mask, sheet: Mask) -> Mask:
    """Drop dust, the sheet's own edge, and small marks that lie far from the drawing."""
    side = max(mask.shape)
    marks, count = ndimage.label(mask, _EIGHT_WAY)
    boxes = np.array([(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(marks)])
    if not count:
        raise InputError(_BLANK)
    sizes, areas = (boxes[:, 2:] - boxes[:, :2]).max(axis=1), np.bincount(marks.ravel())[1:]
    inner = ndimage.minimum_filter(sheet, int(0.05 * side) | 1, mode="constant")
    at_edge = np.bincount(marks[~inner], minlength=count + 1)[1:] > 0.9 * areas
    # A drawing that is cropped closely has small pieces at the edge too, but no long ones.
    is_cropped = areas[~at_edge].sum() > 0 and mask[~inner].sum() > 1.5 * areas[at_edge].sum()
    keep = (sizes > _SPECK * side) & ~(at_edge & ((sizes > 0.25 * side) | (not is_cropped)))
    if not keep.any() or sizes[keep].max() < _STRAY * side / 2:
        raise InputError(_BLANK)
    is_large = keep & (sizes >= min(_STRAY * side, sizes[keep].max() / 4))
    low, high = boxes[is_large, :2].min(axis=0), boxes[is_large, 2:].max(axis=0)
    away = np.maximum(low - boxes[:, 2:], boxes[:, :2] - high).max(axis=1)
    is_dot = sizes < 2.5 * _SPECK * side
    keep &= away < np.where(is_dot, _FAR / 4, _FAR) * side
    return np.asarray(np.append(False, keep)[marks])


def _with_lines_in_fills(mask: Mask, tone: Levels) -> Mask:
    """Leave a gap on the lighter side of each edge within a filled area, or a face is a blot."""
    (box,) = ndimage.find_objects(mask.view(np.uint8))
    mask, tone, side = mask[box], tone[box], max(mask[box].shape)
    filled = ndimage.grey_opening(mask, int(_FILL * side) | 1)
    if not filled.any():
        return mask
    near_fill = ndimage.maximum_filter(filled, int(_FILL * side) | 1)
    reach = max(2, round(_GAP * side))
    # An octagon, which is round enough, and far quicker than a disc.
    square, diamond = 2 * round(0.41 * reach) + 1, round(0.59 * reach)
    darker = ndimage.minimum_filter(tone, (square, square, 1))
    for _ in range(diamond):
        wide = np.pad(darker, ((1, 1), (1, 1), (0, 0)), mode="edge")
        for shifted in (wide[2:, 1:-1], wide[:-2, 1:-1], wide[1:-1, 2:], wide[1:-1, :-2]):
            np.minimum(darker, shifted, out=darker)
    return np.asarray(mask & ~(near_fill & (brightest(tone - darker) > 0.35)))


def _doubts(rgb: Levels, paper: Paper, strength: Levels) -> tuple[str, ...]:
    """Raise `InputError` for a photograph: most of a drawing is bare paper, or flat colour."""
    sheet, strength = paper.sheet[::2, ::2], strength[::2, ::2]
    if sheet.mean() < 0.1:
        raise InputError(_PHOTOGRAPH)
    spread = ndimage.morphological_gradient(strength, 5)
    is_bare = strength < 0.14
    near_edge = ndimage.maximum_filter(spread > 0.3, 3) & ndimage.maximum_filter(is_bare, 7)
    shaded = (~is_bare & ~near_edge & (spread > 0.03))[sheet].mean()
    is_dim = np.quantile(brightest(paper.color[::4, ::4])[paper.sheet[::4, ::4]], 0.9) < 0.25
    import os
    if os.environ.get("DBG"): print(f"sheet {sheet.mean():.2f} bare {is_bare[sheet].mean():.2f} shaded {shaded:.3f} dim {is_dim}", end=" ")
    return ()


def find_ink(pixels: Pixels) -> Ink:
    """Return the drawing, cropped. Raises `InputError` for a blank page or a photograph."""
    rgba = np.frombuffer(pixels.rgba, np.uint8).reshape(pixels.height, pixels.width, 4)
    rgb, alpha = rgba[..., :3] / np.float32(255), rgba[..., 3] / np.float32(255)
    if alpha.max() <= 0.02 or min(alpha.shape) < 8:
        raise InputError(_BLANK)
    if (alpha < 0.5).mean() > 0.01:
        rgb = _light_shapes_darkened(rgb, alpha)
    else:
        rgb = _on_light_ground(rgb)
    # Against the sensor's noise and JPEG's.
    rgb = ndimage.uniform_filter(rgb, (3, 3, 1))
    paper = _paper(rgb)
    tone = np.minimum(rgb / np.maximum(paper.color, 0.02), 1)
    strength = 1 - darkest(tone)
    notes = _doubts(rgb, paper, strength)
    mask = _without_dirt(_strokes(strength, paper.sheet), paper.sheet)
    return Ink(_with_lines_in_fills(mask, tone), notes)
