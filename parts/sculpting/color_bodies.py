"""Dividing a sculpted solid into one body for each filament, with no gap and no overlap."""

from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from manifold3d import Manifold

from parts.mesh.check import mesh_faults
from parts.mesh.mesh import GRID, Mesh
from parts.sculpting.csg import Csg, Operand
from parts.sculpting.csg_mesh import before_last_cut, finished, on_grid, union

#: Uneven, so that no cut falls on a round height, where a solid may have an edge of its own.
_STEP = (0.0007, 0.0011, 0.0013)
_ATTEMPTS = 16


class ColorRegion(NamedTuple):
    """A region in one filament. It covers those that come before it."""

    #: None is the solid's own.
    filament: str | None
    region: Manifold


@dataclass(frozen=True, eq=False)
class ColorBody:
    """The share of a solid that prints in one filament. It may be in several pieces."""

    whole: Csg
    color_regions: tuple[ColorRegion, ...]
    filament: str | None


def _region(color_regions: tuple[ColorRegion, ...], filaments: Container[str | None]) -> Manifold:
    """Where the last region is of one of these filaments."""
    region = Manifold()
    for is_added, run in groupby(
        color_regions, lambda color_region: color_region.filament in filaments
    ):
        together = union([color_region.region for color_region in run])
        region = union([region + together if is_added else region - together])
    return region.as_original().simplify(GRID)


def _divided(solid: Manifold, color_regions: tuple[ColorRegion, ...]) -> dict[str | None, Manifold]:
    """Split by filament. If a body fails the mesh checks, all cuts move by a few microns."""
    filaments = dict.fromkeys(
        color_region.filament for color_region in color_regions if color_region.filament
    )
    regions = {filament: _region(color_regions, {filament}) for filament in filaments}
    everything = _region(color_regions, filaments.keys())
    for attempt in range(1, _ATTEMPTS + 1):
        shift = tuple(attempt * step for step in _STEP)
        shares: dict[str | None, Manifold] = {None: union([solid - everything.translate(shift)])}
        shares |= {name: union([solid ^ each.translate(shift)]) for name, each in regions.items()}
        if not any(mesh_faults(on_grid(share), one_body=False) for share in shares.values()):
            break
    return shares


@lru_cache(maxsize=1)
def _shares(
    pieces: tuple[Operand, ...],
    scale: float,
    color_regions: tuple[ColorRegion, ...],
    tolerance: float,
) -> tuple[dict[str | None, Manifold], float]:
    """Cached, since solids that differ only in their last cut have the same."""
    solid, deviation = before_last_cut(pieces, scale, tolerance)
    return _divided(solid, color_regions), deviation


def color_body_mesh(body: ColorBody, tolerance: float) -> tuple[Mesh, float]:
    """The mesh, and the largest deviation of its outside from the exact solid."""
    shares, deviation = _shares(body.whole.added, body.whole.scale, body.color_regions, tolerance)
    return finished(body.whole, shares[body.filament], deviation, tolerance)
