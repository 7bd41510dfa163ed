"""What an animal's module makes: its shape, and the features of its face by name.

A plain animal's eyes and mouth are deep, so that their own shadow makes them dark. Those in a dark
filament are shallow, since lining deep ones would take more layers, and so more filament changes.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from parts.sculpting.csg import Csg
from parts.sculpting.spline import Points, SplineSolid
from parts.sculpting.surface import Surface, oval
from rules_engine.base.geometry import Point

EYE_DEPTH = 1.35
#: Measured level. A pupil slopes down, and is half as long again.
_PUPIL_DEPTH = 3.4


@dataclass(frozen=True, eq=False)
class Eye:
    #: On the uncut head.
    centre: Points
    #: The head as it is seen from where the eye looks, and the eye's oval in that view.
    surface: Surface
    place: Point
    radii: Point
    #: A plain pupil's share of that oval. An eyeball needs a thick rim round it.
    pupil: float
    #: The height that it loses just inside, which leaves it a thick lower lip.
    lip: float

    def cutter(self, is_plain: bool) -> Csg:
        """To subtract. A glint is left standing, on the same side in both eyes."""
        (x, z), (wide, tall), surface = self.place, self.radii, self.surface
        if not is_plain:
            glint = oval(x - 0.45 * wide, z + 0.53 * tall, 0.39 * wide, 0.39 * wide, 6)
            socket = surface.hollow(oval(x, z, wide, tall), EYE_DEPTH)
            return Csg.of(socket).cut(surface.column(glint, EYE_DEPTH))
        wide, tall = wide * self.pupil, tall * self.pupil
        outline = oval(x, z, wide, tall)
        # Further out, so that it meets the wall in no sharp corner, which would draw the seam.
        glint = oval(x - 0.61 * wide, z + 0.6 * tall, 0.46 * wide, 0.46 * wide, 6)
        return Csg.of(surface.shaft(outline, _PUPIL_DEPTH, self.lip)).cut(surface.bracket(glint))


@dataclass(frozen=True, eq=False)
class Mouth:
    """Its floor must stay clear of the chin, which recedes, so it cannot slope as a pupil does."""

    surface: Surface
    outline: ArrayLike
    depth: float
    plain_depth: float
    teeth: Sequence[ArrayLike] = ()

    def cutter(self, is_plain: bool) -> Csg:
        """To subtract. The teeth are left standing."""
        depth = self.plain_depth if is_plain else self.depth
        teeth = (self.surface.column(tooth, depth) for tooth in self.teeth)
        return Csg.of(self.surface.hollow(self.outline, depth)).cut(*teeth)


@dataclass(frozen=True, eq=False)
class Sculpture:
    #: The animal in its ring, before its eyes and mouth are cut.
    blank: Csg
    eyes: tuple[Eye, Eye]
    #: None for a bill, or for a mouth that is closed.
    mouth: Mouth | None = None

    def cutters(self, is_plain: bool) -> list[Csg]:
        return [feature.cutter(is_plain) for feature in (*self.eyes, self.mouth) if feature]


def eyes(
    head: SplineSolid, place: Point, radii: Point, splay: float, pupil: float = 1, lip: float = 0.85
) -> tuple[Eye, Eye]:
    """In a head, or in a right eyeball and its mirror image.

    `place` is the right eye's, seen from the front. It looks `splay` degrees to its own side.
    """

    def eye(solid: SplineSolid, centre: Points, heading: float) -> Eye:
        surface = Surface(solid, heading=heading)
        return Eye(centre, surface, surface.place_of(centre), radii, pupil, lip)

    right = Surface(head).at(*place)
    return eye(head, right, splay), eye(head.mirrored(), right * (-1, 1, 1), -splay)
