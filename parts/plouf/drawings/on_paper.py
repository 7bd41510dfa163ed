"""A team's drawing for the sheets and the pages, as the swimmer has it."""

from functools import lru_cache

import shapely

from parts.plouf.animal_size import AnimalSize
from parts.plouf.drawings.cut_out import cut_out
from parts.plouf.drawings.lines import MARGIN, RING_TOP, silhouette, standing
from parts.plouf.drawings.reading import outline_of
from parts.settings.print_limits import PrintLimits
from parts.shapes.outlines import Shape, disc, polygons
from rules_engine.base.palette import Drawing

#: Ink is finer than any nozzle.
_SIZE = AnimalSize(1, PrintLimits(nozzle=0.25))


def _path_data(shape: Shape) -> str:
    """Holes run the other way round than outlines, so either fill rule leaves them open."""
    rings = shapely.get_rings(shapely.orient_polygons(polygons(shape)))
    points = (" ".join(f"{x:.2f} {-y:.2f}" for x, y in ring.coords[:-1]) for ring in rings)
    return "".join(f"M{each}Z" for each in points)


@lru_cache(maxsize=16)
def _drawn(outline: Shape) -> Drawing:
    # A drawing that a kit has lost is a blank sign.
    lines = disc(7, 0, 14.4) if outline.is_empty else standing(outline, _SIZE).shape
    plate = cut_out(lines, 1) & shapely.box(-99, RING_TOP - 1, 99, 99)
    backing = silhouette(lines, MARGIN)
    middle = shapely.minimum_bounding_circle(backing).centroid
    circle = middle.x, -middle.y, shapely.minimum_bounding_radius(backing)
    ink = outline if outline.is_empty else lines
    return Drawing(_path_data(ink), _path_data(backing.simplify(0.05)), _path_data(plate), circle)


def drawing(team: str, path: str) -> Drawing:
    """Raises `SettingError` if the file cannot be read."""
    return _drawn(outline_of(team, path, _SIZE))
