"""Where an animal is light and where it is dark, for each value of `--details`."""

from collections.abc import Iterable

from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals.swimmers import faces
from parts.plouf.animals.swimmers.lookup import animal_of
from parts.plouf.animals.swimmers.markings import LINES_DEEP, OWN, Marking, Patch
from parts.plouf.animals.swimmers.medal import emblem_region, medal_disc
from parts.plouf.animals.swimmers.ring import stripes
from parts.plouf.animals.swimmers.sculpture import EYE_DEPTH, Eye
from parts.sculpting.color_bodies import ColorRegion
from parts.sculpting.regions import around
from rules_engine.base.palette import DARK, NEUTRAL

#: The dark goes this far over the socket's edge, so that its walls and floor are dark too.
_RIM = (0.5, 0.25)
#: The emblem goes this much deeper, so that the seam on its flat back lies inside the medal.
_HIDDEN_SEAM = 0.8


def _eye(eye: Eye, line: float) -> tuple[Patch, Patch]:
    """The glint is at least two lines wide, and has a line of dark on either side."""
    (x, z), (wide, tall) = eye.place, eye.radii
    radius = max(0.39 * wide, 1.1 * line)
    centre = x - 0.38 * wide, z + 0.45 * tall
    socket = faces.oval(x, z, wide + _RIM[0], tall + _RIM[1])
    dark = (socket | faces.oval(*centre, radius + line, radius + 0.3)).convex_hull
    return (
        Patch(DARK, eye.surface, dark, EYE_DEPTH),
        Patch(NEUTRAL, eye.surface, faces.oval(*centre, radius, radius), 0.5),
    )


def _color_regions(
    size: AnimalSize, team: str, eyes: tuple[Eye, Eye], details: str
) -> list[ColorRegion]:
    line = size.limits.line / size.scale

    def painted(markings: Iterable[Marking]) -> list[ColorRegion]:
        printable = (each for each in markings if size.prints_fine_lines or not each.is_fine)
        return [ColorRegion(each.filament, each.region(line)) for each in printable]

    darks, glints = zip(*(_eye(eye, line) for eye in eyes), strict=True)
    if details == "eyes":
        return painted([*darks, *glints])
    return [
        ColorRegion(NEUTRAL, stripes()),
        *painted([*animal_of(team).markings(), *darks, *glints]),
        ColorRegion(NEUTRAL, around(medal_disc())),
        ColorRegion(OWN, emblem_region(team, LINES_DEEP * line + _HIDDEN_SEAM)),
    ]


def color_regions(
    size: AnimalSize, team: str, eyes: tuple[Eye, Eye], details: str
) -> tuple[ColorRegion, ...]:
    """At the animal's own scale. None reaches down to the number, which is then in one filament."""
    return tuple(
        ColorRegion(
            filament, region.scale((size.scale,) * 3).trim_by_plane((0, 0, 1), size.foot_height)
        )
        for filament, region in _color_regions(size, team, eyes, details)
    )
