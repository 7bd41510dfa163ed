"""Marks that are no part of a drawing: dust, shadows, the sheet's edge, and slips of the pen."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from parts.pictures.paper import WIDEST_LINE, Levels, Mask, Paper, brightest, darkest

#: Of the picture's longer side: a grain of dust, a dot, a stray mark, and a long line.
_SPECK, _DOT, _STRAY, _LONG = 0.004, 0.01, 0.02, 0.12
#: A stray mark that lies this far outside the drawing would spoil its crop.
_FAR = 0.06
#: The shadow under a sheet's edge is grey, and takes less than this share of the light.
_EDGE_SHADOW = 0.45


class _Marks:
    """The separate marks of a mask. Each array has one value for each mark."""

    def __init__(self, mask: Mask) -> None:
        self.mask = mask
        self.labels, self.count = ndimage.label(mask, np.ones((3, 3)))
        self._of_pixel = self.labels[mask] - 1
        self.areas = np.bincount(self._of_pixel, minlength=self.count)
        boxes = [(y.start, x.start, y.stop, x.stop) for y, x in ndimage.find_objects(self.labels)]
        self._boxes = np.reshape(boxes, (-1, 4)) / max(mask.shape)
        self.sizes = (self._boxes[:, 2:] - self._boxes[:, :2]).max(axis=1)

    def mean(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """`values` has one for each pixel of the mask."""
        return np.asarray(np.bincount(self._of_pixel, values.astype(float)) / self.areas)

    def least(self, values: Levels) -> Levels:
        found = np.full(self.count, np.inf, np.float32)
        np.minimum.at(found, self._of_pixel, values)
        return found

    def reach_beyond(self, others: Mask) -> NDArray[np.float64]:
        """Return how far each mark reaches out of the bounding box of these."""
        low, high = self._boxes[others, :2].min(axis=0), self._boxes[others, 2:].max(axis=0)
        beyond = np.maximum(low - self._boxes[:, :2], self._boxes[:, 2:] - high)
        return np.asarray(beyond.max(axis=1))


def _along_the_edge(marks: _Marks, paper: Paper) -> Mask:
    window = 2 * int(paper.margin * max(marks.mask.shape)) + 1
    inner = ndimage.minimum_filter(paper.sheet, window, mode="constant")
    outside = marks.mean(~inner[marks.mask])
    at_edge = outside > 0.9
    # A drawing that is cropped closely has small pieces at the edge too, but no long ones.
    is_cropped = (outside * marks.areas)[~at_edge].sum() > marks.areas[at_edge].sum() / 2
    return np.asarray(at_edge & (marks.sizes > 2 * _LONG) if is_cropped else at_edge)


def _edge_shadows(marks: _Marks, tone: Levels, among: Mask) -> Mask:
    """On a white table, the sheet's edge is a long, faint, grey line outside the drawing."""
    seen = tone[marks.mask]
    is_faint = marks.mean(1 - darkest(seen)) < _EDGE_SHADOW
    is_faint &= marks.mean(brightest(seen) - darkest(seen)) < 0.12
    firm = among & ~is_faint
    if marks.areas[firm].sum() <= marks.areas[among].sum() / 2:
        return np.zeros_like(among)
    return np.asarray(is_faint & (marks.sizes > _LONG) & (marks.reach_beyond(firm) > 0))


def _shadow_corners(marks: _Marks, tone: Levels, paper: Paper) -> Mask:
    """The corner of a hard shadow is as narrow as a line. It touches the rest, and is no darker."""
    coarse = darkest(paper.color[::8, ::8])
    steps = ndimage.minimum_filter(coarse, 5) / np.maximum(coarse, 0.02)
    rows, columns = np.nonzero(marks.mask)
    shadow = marks.least(steps[rows // 8, columns // 8])
    is_as_light = marks.mean(darkest(tone[marks.mask])) > shadow - 0.1
    return np.asarray((shadow < 0.75) & is_as_light & (marks.sizes < 2 * WIDEST_LINE))


def cleaned(mask: Mask, tone: Levels, paper: Paper) -> tuple[Mask, bool]:
    """Return the mask without dirt, and whether only a scatter of small marks is left."""
    marks = _Marks(mask)
    keep = (marks.sizes > _SPECK) & ~_along_the_edge(marks, paper)
    keep &= ~_shadow_corners(marks, tone, paper)
    keep &= ~_edge_shadows(marks, tone, keep)
    largest = marks.sizes[keep].max(initial=0)
    if largest < _DOT:
        return np.zeros_like(mask), False
    reach = marks.reach_beyond(keep & (marks.sizes >= min(_STRAY, largest / 4)))
    keep &= reach < np.where(marks.sizes < _DOT, _FAR / 3, _FAR)
    return np.append(False, keep)[marks.labels], largest < _LONG and keep.sum() > 100
