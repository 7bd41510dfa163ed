"""The sideways force that snaps a print between two layers.

The part stands as it prints, and is cut every 0.4 mm. Each connected piece above a cut is a
cantilever, pushed at its top in its weakest direction. Notches are ignored, so the figures
serve to compare shapes, and are no safety test.
"""

from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

#: Of PLA across its layers, in MPa.
LAYER_STRENGTH = 30
_FIRST_CUT, _STEP = 1.5, 0.4
#: A finger cannot lever anything shorter.
_SHORTEST_PIECE = 2
#: Of a part with hardly any infill: its two walls, and the area inside them that is still solid.
_WALLS, _SOLID_AREA = 0.85, 15
_ANGLES = np.radians(np.arange(0, 180, 2))
_DIRECTIONS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


class Break(NamedTuple):
    newtons: float
    #: The height of the cut, and the centroid of the face that breaks.
    z: float
    x: float
    y: float


def _least_section_modulus(rings):
    """And the centroid. Outlines run anticlockwise and holes clockwise."""
    start = np.concatenate(rings)
    end = np.concatenate([np.roll(ring, -1, axis=0) for ring in rings])
    areas = (start[:, 0] * end[:, 1] - start[:, 1] * end[:, 0]) / 2
    centroid = areas @ (start + end) / 3 / areas.sum()
    # Each side makes a triangle with the origin, and these are the triangles' second moments.
    inertia = sum((areas * v.T) @ v for v in (start, end, start + end)) / 12
    inertia -= areas.sum() * np.outer(centroid, centroid)
    # For each direction in which the stress may rise: the moment, and the furthest fibre.
    moments = np.linalg.norm(inertia @ _DIRECTIONS, axis=0)
    fibres = np.abs((start - centroid) @ _DIRECTIONS).max(axis=0)
    return (moments / fibres).min(), centroid


def _walls(section):
    cores = (core for core in section.offset(-_WALLS).decompose() if core.area() > _SOLID_AREA)
    return section - sum(cores, CrossSection())


def breaks(solid, is_hollow=False):
    """Every way in which a `Manifold` that stands on z = 0 can snap, weakest first."""
    found, above = [], solid
    for z in np.arange(_FIRST_CUT, solid.bounding_box()[5] - _SHORTEST_PIECE, _STEP):
        above = above.trim_by_plane((0, 0, 1), z)
        for piece in above.decompose():
            height = piece.bounding_box()[5] - z
            # A closed cavity is a piece too, of negative volume.
            if height >= _SHORTEST_PIECE and piece.volume() > 0:
                section = piece.slice(z + 1e-4)
                rings = (_walls(section) if is_hollow else section).to_polygons()
                modulus, (x, y) = _least_section_modulus(rings)
                found.append(Break(*map(float, (LAYER_STRENGTH * modulus / height, z, x, y))))
    return sorted(found)


def weakest(solid, is_hollow=False):
    return breaks(solid, is_hollow)[0]


def withstands(solid, newtons, is_hollow=False):
    found = weakest(solid, is_hollow)
    assert found.newtons >= newtons, f"snaps at {found.newtons:.0f} N, at z = {found.z:.1f} mm"
