"""A traced drawing at the sizes at which the pieces show it. It is slow to import."""

import shapely

from parts.pictures.relief import PrintableLines, fitting_scale, relief
from parts.plouf.animal_size import AnimalSize
from parts.settings.print_limits import PrintLimits
from parts.shapes.outlines import Shape, centred, moved, polygons

#: At scale 1, as all of these are: the plate's thickness, and its margin round the lines.
PLATE, MARGIN = 5.0, 0.7
#: The heights of the ring's top, and of the drawing's foot.
RING_TOP, _FOOT = 7.1, 7.4
#: The plate's corners stay within the swimmers' radius.
HALF_WIDTH = 10.18
#: A silhouette bridges the gaps in which a circle of this radius does not fit.
_BRIDGED = 1.2


def fitted(outline: Shape, width: float, height: float, limits: PrintLimits) -> PrintableLines:
    """Return the printable lines, as large as fits, and centred on the origin."""
    shape, blotted = relief(outline, fitting_scale(outline, width, height, limits), limits)
    return PrintableLines(shape if shape.is_empty else centred(shape), blotted)


def in_circle(outline: Shape, radius: float, limits: PrintLimits) -> Shape:
    """Return the printable lines, as large as fits in a circle about the origin."""
    scale = (radius - limits.stroke / 2) / shapely.minimum_bounding_radius(outline)
    lines = relief(outline, scale, limits).shape
    middle = shapely.minimum_bounding_circle(lines).centroid
    return moved(lines, -middle.x, -middle.y)


def standing(outline: Shape, size: AnimalSize) -> PrintableLines:
    """Return the lines as they stand on the ring, seen from the front."""
    foot, margin = _FOOT * size.scale, (MARGIN + 0.1) * size.scale
    width, height = 2 * (HALF_WIDTH * size.scale - margin), size.height - foot - margin
    shape, blotted = fitted(outline, width, height, size.limits)
    return PrintableLines(
        shape if shape.is_empty else moved(shape, y=foot - shape.bounds[1]), blotted
    )


def filled(shape: Shape) -> Shape:
    return shapely.union_all([shapely.Polygon(piece.exterior) for piece in polygons(shape)])


def silhouette(lines: Shape, margin: float) -> Shape:
    """Return what scissors would cut round the lines."""
    return filled(lines.buffer(margin + _BRIDGED, 4)).buffer(-_BRIDGED, 4)
