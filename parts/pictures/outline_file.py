"""A traced outline as an SVG file, which is all that a zip holds of a user's picture.

Any program can show the file. We read it back point for point, so it gives the same lid again.
"""

import re

import numpy as np
import shapely

from parts.pictures.contours import valid
from parts.shapes.outlines import Shape, polygons, scaled

#: The outline's longer side, in the file's whole units.
SIDE = 10_000
MOST_POINTS = 60_000
MOST_RINGS = 3000
_START = '<svg xmlns="http://www.w3.org/2000/svg" class="traced-outline" viewBox="0 0 {} {}">\n'
_PATH = '<path fill-rule="evenodd" d="{}"/>\n'
_END = "</svg>\n"


def _pattern(template: str, value: str) -> str:
    return re.escape(template).replace(re.escape("{}"), value)


_RING = r"M(?:\d{1,5},\d{1,5} ){3,}+Z"
_FILE = re.compile(
    _pattern(_START, r"\d+") + f"(?:{_pattern(_PATH, f'(?:{_RING})++')})++" + re.escape(_END)
)


def is_too_detailed(text: str) -> bool:
    return text.count(",") > MOST_POINTS or text.count("M") > MOST_RINGS


def as_svg(outline: Shape) -> str:
    """Return the file for an outline whose y runs down the page."""
    left, top, right, bottom = outline.bounds
    moved = shapely.transform(outline, lambda points: points - (left, top))
    snapped = shapely.set_precision(scaled(moved, SIDE / max(right - left, bottom - top)), 1)

    def ring_data(ring: shapely.LinearRing) -> str:
        return "M" + "".join(f"{x:z.0f},{y:z.0f} " for x, y in ring.coords[:-1]) + "Z"

    paths = ("".join(map(ring_data, shapely.get_rings(piece))) for piece in polygons(snapped))
    start = _START.format(*map(round, snapped.bounds[2:]))
    return start + "".join(map(_PATH.format, paths)) + _END


def is_outline_file(text: str) -> bool:
    """Return whether it is still as `as_svg` wrote it. An edited one is an SVG like any other."""
    return not is_too_detailed(text) and bool(_FILE.fullmatch(text))


def from_svg(text: str) -> Shape:
    """Return the outline of such a file, with y running up."""
    pieces = []
    for path in re.findall(r' d="([^"]*)"', text):
        numbers = (re.findall(r"\d+", ring) for ring in path.split("Z")[:-1])
        shell, *holes = (np.array(ring, float).reshape(-1, 2) * (1, -1) for ring in numbers)
        pieces.append(shapely.Polygon(shell, holes))
    return valid(shapely.MultiPolygon(pieces))
