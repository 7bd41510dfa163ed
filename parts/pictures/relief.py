"""A traced outline at its printed size, with every line as wide as the nozzle needs."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from scipy import ndimage

from parts.lettering.thickening import fill_tiny_holes
from parts.pictures.contours import contour
from parts.settings.print_limits import PrintLimits
from parts.shapes import outlines
from parts.shapes.outlines import Shape

#: The bitmap in which the lines' middles are found: pixels to a stroke, and at most to a side.
_PIXELS_A_STROKE, _MOST_PIXELS = 6, 1500
#: An island is a speck if it is shorter than these shares of a stroke, and of the whole picture.
_SPECK, _DOT = 0.5, 0.007
#: Millimetres. Lines that run together into an area this wide make a blot.
_BLOT = 2.0


class PrintableLines(NamedTuple):
    #: Centred on the origin.
    shape: Shape
    #: The share of it in which separate lines have run together.
    blotted: float


def extent(shape: Shape) -> tuple[float, float]:
    left, bottom, right, top = shape.bounds
    return right - left, top - bottom


def _bitmap(shape: Shape, size: tuple[int, int]) -> NDArray[np.bool_]:
    """Every pixel that the shape touches, so that no hairline is lost."""
    image = Image.new("1", size)
    draw = ImageDraw.Draw(image)
    # An island in a hole comes after the piece that has the hole.
    for piece in sorted(outlines.polygons(shape), key=lambda it: -it.envelope.area):
        for index, ring in enumerate(shapely.get_rings(piece)):
            points = shapely.get_coordinates(ring).round().ravel().tolist()
            draw.polygon(points, fill=int(index == 0), outline=1)
    return np.array(image)


def _thickened(shape: Shape, stroke: float) -> tuple[Shape, float]:
    """Draw a line of this width along the middle of each thinner one. Wider ones do not change."""
    pixel = max(stroke / _PIXELS_A_STROKE, max(extent(shape)) / _MOST_PIXELS)
    corner, radius = np.array(shape.bounds[:2]) - 2 * stroke, stroke / 2 / pixel
    width, height = (int((side + 4 * stroke) / pixel) for side in extent(shape))
    mask = _bitmap(
        shapely.transform(shape, lambda points: (points - corner) / pixel), (width, height)
    )
    depth = ndimage.distance_transform_edt(mask)
    middles = mask & (depth > ndimage.maximum_filter(depth, 3) - 0.45) & (depth < radius + 1.5)
    if not middles.any():
        return shape, 0
    distance = ndimage.gaussian_filter(ndimage.distance_transform_edt(~middles), 1)
    lines = shapely.transform(contour(-distance, -radius, 0.2), lambda at: at * pixel + corner)

    thick, size = mask | (distance < radius), int(_BLOT / pixel)
    # A gap of half a stroke closes in print.
    closed = ndimage.grey_closing(thick, round(radius))
    blots = ndimage.grey_opening(closed, size) & ~ndimage.grey_opening(mask, size // 2)
    return shape.union(lines), blots.sum() / thick.sum()


def fitting_scale(outline: Shape, width: float, height: float, limits: PrintLimits) -> float:
    """Return the largest scale at which the outline fits, with room for its lines to thicken."""
    across, up = extent(outline)
    return min((width - limits.stroke) / across, (height - limits.stroke) / up)


@lru_cache(maxsize=32)
def relief(outline: Shape, scale: float, limits: PrintLimits) -> PrintableLines:
    """Return the outline, scaled to millimetres, as the nozzle can print it. It may be empty."""
    stroke = limits.stroke
    pieces = outlines.polygons(outlines.centred(outlines.scaled(outline, scale)))
    speck = min(_SPECK * stroke, _DOT * scale * max(extent(outline)))
    pieces = [piece for piece in pieces if max(extent(piece)) > speck]
    if not pieces:
        return PrintableLines(shapely.MultiPolygon(), 0)
    thick, blotted = _thickened(shapely.MultiPolygon(pieces), stroke)
    # Close the cracks and round the tips that the nozzle cannot follow.
    crack, tip = stroke / 6, 0.38 * stroke
    smooth = thick.buffer(crack, 3).buffer(-crack - tip, 3).buffer(tip, 3)
    return PrintableLines(
        fill_tiny_holes(outlines.tidy(smooth), limits).normalize(), float(blotted)
    )
