"""Which pixels were drawn on: not the paper's grain or ruling, nor dust, nor a thumb."""

import numpy as np
from scipy import ndimage
from skimage.color import rgb2hsv
from skimage.transform import hough_line, hough_line_peaks

from parts.pictures.paper import Page
from parts.pictures.pixels import TOUCHING, Levels, Mask, brightest, darkest, resized, shrunk

#: A mark takes at least this share of the paper's light, and a firm one this share.
_FAINTEST, _FIRM = 0.07, 0.25
#: Of the picture's longer side: a grain of dust, a dot, the shortest faint line, and a thumb.
_SPECK, _DOT, _DASH, _THUMB = 0.004, 0.01, 0.025, 0.3
#: A doubtful mark is dropped only if it lies this far outside the rest of the drawing.
_FAR = 0.02
#: A mark is blurred if its edges are less steep than this share of most marks' edges.
_SHARP = 0.87
#: So many parallel lines across a sheet are its ruling, if they take no more light than this.
_RULED, _DARKEST_RULING = 6, 0.5


def _strokes(strength: Levels) -> Mask:
    """Each stroke ends where it has half of its own strength, so yellow is as wide as black."""
    # What a pixel differs from its neighbour by, on most of the page, is noise.
    noise = np.quantile(np.abs(strength[::4, 3::4] - strength[::4, :-3:4]), 0.75)
    faintest = np.clip(5 * noise, _FAINTEST, _FIRM)
    peak = ndimage.maximum_filter(strength, 7)
    return np.asarray((peak > faintest) & (strength > np.clip(peak / 2, 0.7 * faintest, 0.4)))


def _straight_lines(page: Page, marked: Mask) -> tuple[Mask, Levels | None]:
    """Return where long faint lines run straight, or else the contrast of the ruling."""
    thin = shrunk(marked, max(marked.shape) / 400) > 0.15
    thin &= ~ndimage.grey_opening(thin, 5)
    votes, *axes = hough_line(thin, np.radians(np.arange(-90, 90, 0.25)))
    if votes.max() < (shortest := 0.5 * min(thin.shape)):
        return np.zeros_like(marked), None
    _, angles, distances = hough_line_peaks(votes, *axes, 3, 12, shortest, 120)
    y, x = np.indices(thin.shape, np.float32)
    peaks = resized(ndimage.maximum_filter(page.contrast, (5, 5, 1)), thin.shape)
    bands = np.array(
        [
            np.abs(x * np.cos(angle) + y * np.sin(angle) - distance) < 2.5
            for angle, distance in zip(angles, distances, strict=True)
        ]
    )
    # A drawn line may follow a ruled one for much of its length.
    levels = np.array([np.quantile(peaks[band & thin], 0.3, axis=0) for band in bands])
    strengths, pen = levels.max(axis=1), np.quantile(brightest(peaks)[thin], 0.98)
    faint = min(0.8 * pen, _DARKEST_RULING)
    rules = max(np.abs(np.sin(angles - angles[:, None])) < 0.1, key=sum) & (strengths < faint)
    if rules.sum() < _RULED:
        return resized(bands[strengths < 0.5 * pen].any(axis=0), marked.shape) > 0.5, None
    # It counts everywhere, since a sheet that is not flat bends some lines out of the search.
    usual = np.median(levels[rules], axis=0)
    ruling = np.broadcast_to(usual, peaks.shape).copy()
    # A margin has another colour.
    for index in np.flatnonzero(strengths < min(2 * usual.max(), faint)):
        ruling[bands[index]] = np.maximum(ruling[bands[index]], levels[index])
    return np.zeros_like(marked), resized(ruling, marked.shape)


class _Marks:
    """The separate marks of a mask. Each array has one value for each mark."""

    def __init__(self, mask: Mask) -> None:
        self.mask, (self.labels, self.count) = mask, ndimage.label(mask, TOUCHING)
        self.of_pixel = self.labels[mask] - 1
        boxes = [(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(self.labels)]
        self.starts, self.stops = np.hsplit(np.reshape(boxes, (-1, 4)) / max(mask.shape), 2)
        self.sizes = (self.stops - self.starts).max(axis=1)

    def mean(self, values: Levels | Mask) -> Levels:
        return np.bincount(self.of_pixel, values[self.mask]) / np.bincount(self.of_pixel)


def _are_sharp(marks: _Marks, strength: Levels, clear: Mask) -> Mask:
    """A shadow, a cloth out of focus, or what shows through from the back has no sharp edge."""
    edge = clear & marks.mask & ~ndimage.minimum_filter(marks.mask, 3)
    if not edge.any():
        return np.zeros(marks.count, bool)
    near, far = (ndimage.morphological_gradient(strength, size) for size in (3, 11))
    steepness = marks.mean(edge * ndimage.maximum_filter(near, 3)) / (marks.mean(edge * far) + 1e-6)
    return np.asarray(steepness > _SHARP * np.median(steepness[marks.labels[edge] - 1]))


def _may_be_thumbs(marks: _Marks, color: Levels) -> Mask:
    """Skin of any shade is a dull orange."""
    hue, saturation, _ = rgb2hsv(np.transpose([marks.mean(color[..., it]) for it in range(3)])).T
    return np.asarray((marks.sizes < _THUMB) & (hue < 0.1) & (np.abs(saturation - 0.38) < 0.22))


def _is_paint(color: Levels) -> Mask:
    """A bright colour that is not that of wood, of skin or of a warm shadow."""
    red, green, blue = np.moveaxis(color, 2, 0)
    light = brightest(color)
    is_warm = (green >= blue - 0.05) & (red - green > 0.5 * (green - blue))
    return np.asarray((light > 0.7) & (light - darkest(color) > 0.2) & ~is_warm)


def find_marks(page: Page) -> Mask:
    strength = brightest(page.contrast)
    marked = _strokes(strength)
    straight, ruling = _straight_lines(page, marked)
    if ruling is not None:
        # What is darker stays, so the drawing is whole where it crosses a ruled line.
        marked &= brightest(page.contrast - 1.45 * ruling) > 0.04
    if not marked.any():
        return marked
    marks = _Marks(marked)
    is_firm = marks.mean(strength > _FIRM) > 0
    keep = marks.sizes > np.where(is_firm, _SPECK, _DASH)
    clear, is_sure = marks.mean(page.clear), keep & (marks.sizes > _DOT)
    if page.is_photo:
        is_sharp = _are_sharp(marks, strength, page.clear)
        keep &= is_firm | is_sharp
        is_sure &= keep & ((clear > 0.9) | is_sharp & ~_may_be_thumbs(marks, page.color))
        # A fold, or the edge of a sheet on a white table.
        is_sure &= marks.mean(straight) < 0.55
        # A sky or a sun at the edge has no sharp side, and may have run into the table.
        is_sure |= (marks.sizes > _DOT) & (marks.mean(_is_paint(page.color)) > 0.4)
    is_sure &= clear > 0.25
    if not is_sure.any():
        return np.zeros_like(marked)
    low, high = marks.starts[is_sure].min(axis=0), marks.stops[is_sure].max(axis=0)
    keep &= np.maximum(low - marks.starts, marks.stops - high).max(axis=1) < _FAR
    return np.asarray(np.append(False, keep)[marks.labels])
