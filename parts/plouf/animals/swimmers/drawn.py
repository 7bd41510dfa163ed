"""A drawing as a swimmer: its plate on the numbered ring, with its lines raised on both faces."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

import shapely

from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals.swimmers.grooves import spine
from parts.plouf.animals.swimmers.markings import LINES_DEEP, OWN
from parts.plouf.animals.swimmers.ring import ring
from parts.plouf.animals.swimmers.swimmer import number_cut
from parts.plouf.drawings.cut_out import cut_out
from parts.plouf.drawings.lines import PLATE, standing
from parts.sculpting.color_bodies import ColorBody, ColorRegion
from parts.sculpting.csg import Csg
from parts.sculpting.regions import prism
from parts.shapes.limits import RISE_PER_REACH
from parts.shapes.lofts import Bend, Extrusion, Loft
from parts.shapes.outlines import Shape, moved, tidy
from rules_engine.base.palette import DARK

#: How far the lines stand out, whatever the scale.
_RELIEF = 0.72
#: The seam's groove: its depth, and half its width where it starts, this far outside the edge.
_GROOVE_DEPTH, _GROOVE_HALF_WIDTH, _GROOVE_START = 1.3, 0.5, 0.3


def _upright(shape: Shape, thickness: float) -> Csg:
    return Csg.of(Extrusion(shape, -thickness / 2, thickness)).tilted(90)


def _raised(lines: Shape, size: AnimalSize) -> Iterator[Csg]:
    """In steps, each a layer above the last, so that no line's underside needs support."""
    steps = math.ceil(_RELIEF * RISE_PER_REACH / size.limits.layer - 0.01)
    shape = lines
    for step in range(1, steps + 1):
        if not shape.is_empty:
            yield _upright(shape, PLATE * size.scale + 2 * _RELIEF * step / steps)
        # Each is a little narrower too, since walls that coincide leave slivers.
        shape = shape & moved(shape, y=size.limits.layer)
        shape = tidy(shape.buffer(-0.07).buffer(0.03))


def _grooves(plate: Shape) -> Iterator[Loft]:
    """Up every edge that faces right, so that each island of each layer has one for its seam."""

    def wedge(x: float) -> list[Bend]:
        start, half = x + _GROOVE_START, _GROOVE_HALF_WIDTH
        return [((x - _GROOVE_DEPTH, 0),), ((start, -half),), ((start, half),)]

    corners = shapely.get_coordinates(shapely.orient_polygons(plate))[:-1].tolist()
    lowest = min(range(len(corners)), key=lambda index: corners[index][1])
    edges = pairwise([*corners[lowest:], *corners[: lowest + 1]])
    for is_rising, run in groupby(edges, lambda edge: edge[1][1] > edge[0][1] + 0.01):
        if is_rising:
            rising = list(run)
            x, z = rising[-1][1]
            path = [*(start for start, _ in rising), (x, z), (x, z + 0.1)]
            yield Loft([(wedge(x), z) for x, z in path])


@lru_cache(maxsize=2)
def _figure(size: AnimalSize, drawing: Shape) -> Csg:
    lines = standing(drawing, size).shape
    plate = cut_out(lines, size.scale)
    figure = Csg.of(_upright(plate, PLATE * size.scale), *_raised(lines, size))
    # On the same side as the plate's groove, or a layer with both would leave the slicer a choice.
    base = ring().cut(spine([], [(0, 7)]).rotated(z=-90)).scaled(size.scale)
    return Csg.of(base, figure.cut(*_grooves(plate)))


def swimmer(size: AnimalSize, team: str, number: int, drawing: Shape) -> Csg:
    """Its number is all that differs within a team."""
    return _figure(size, drawing).cut(number_cut(size, number))


@lru_cache(maxsize=1)
def _color_regions(size: AnimalSize, drawing: Shape) -> tuple[ColorRegion, ...]:
    """The dark lies under each line too, and is two printed lines wide."""
    line, face = size.limits.line, PLATE * size.scale / 2
    lines = standing(drawing, size).shape.buffer(line - size.limits.stroke / 2, 3)
    depth = min(LINES_DEEP * line - _RELIEF, face - line)
    dark = prism(lines, depth + _RELIEF + 0.1).translate((0, 0, face - depth))
    return (ColorRegion(DARK, (dark + dark.mirror((0, 0, 1))).rotate((90, 0, 0))),)


def team_body(size: AnimalSize, team: str, number: int, drawing: Shape) -> ColorBody:
    """The share of a swimmer that prints in its team's filament."""
    return ColorBody(swimmer(size, team, number, drawing), _color_regions(size, drawing), OWN)


def detail_body(size: AnimalSize, team: str, filament: str, drawing: Shape) -> ColorBody:
    """The dark share. It lies above the number, so it serves the whole team."""
    return ColorBody(Csg.of(_figure(size, drawing)), _color_regions(size, drawing), filament)
