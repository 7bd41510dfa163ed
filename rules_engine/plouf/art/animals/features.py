"""What the six animals have in common: their shades, chest, eyes, cheeks and mouths."""

from dataclasses import dataclass

from rules_engine.art.shades import INK, WHITE, contrast, darker, lighter, mix
from rules_engine.art.svg import NONE, at, circle, ellipse, line, mirrored, path, trace
from rules_engine.plouf.art.pieces import Pose

_PINK = "#ff8fa3"
_BEAK = "#ff8a3d"
#: Below this contrast with the ink, a face's lines are lost.
_LEAST_CONTRAST = 2.6


@dataclass(frozen=True)
class AnimalShades:
    skin: str
    belly: str
    markings: str
    blush: str
    beak: str

    @classmethod
    def of(cls, shade: str) -> "AnimalShades":
        """A little lighter than the ring, and as much more as a dark shade needs."""
        skin = _readable(lighter(shade, 0.14))
        return cls(skin, lighter(shade, 0.82), darker(shade, 0.22), lighter(_PINK, 0.15), _BEAK)

    @classmethod
    def unpainted(cls, shade: str) -> "AnimalShades":
        skin = _readable(shade)
        return cls(skin, skin, mix(skin, INK, 0.3), skin, skin)


def _readable(shade: str) -> str:
    while contrast(shade, INK) < _LEAST_CONTRAST:
        shade = lighter(shade, 0.05)
    return shade


@dataclass(frozen=True)
class Layers:
    """Body, head and limbs are drawn in that order. The tail goes behind the ring."""

    body: str
    head: str
    #: Whatever lies on the ring or waves in front of the head.
    limbs: str = ""
    tail: str = ""


def chest(shades: AnimalShades) -> str:
    return path("M-4.4-13Q-6-10-5.6-6.6Q0-3.8 5.6-6.6Q6-10 4.4-13Z", shades.skin)


def eyes(pose: Pose, apart: float, y: float, size: float = 1) -> str:
    """Big and shiny, and wider still in a fall. Both glints are on the left, like the light."""
    pupil = 1.05 if pose == "fall" else 1.6

    def eye(side: int) -> str:
        inwards = -0.25 * side
        return at(
            apart * side,
            y,
            ellipse(0, 0, 2.15, 2.4, WHITE, INK, 0.4),
            ellipse(inwards, 0.05, pupil, pupil * 1.14, INK, NONE),
            circle(inwards - 0.33 * pupil, -0.42 * pupil, 0.4 * pupil, WHITE, NONE),
            circle(inwards + 0.4 * pupil, 0.52 * pupil, 0.18 * pupil, WHITE, NONE),
            scale=size,
        )

    return eye(-1) + eye(1)


def laughing_eyes(apart: float, y: float) -> str:
    return mirrored(line(trace("M", apart - 1.7, y + 0.9, "q1.7-3.2 3.4 0"), INK, 0.9))


def cheeks(shades: AnimalShades, apart: float, y: float) -> str:
    return mirrored(ellipse(apart, y, 1.3, 0.85, shades.blush, NONE))


def open_mouth(shades: AnimalShades, y: float, reach: float, depth: float) -> str:
    """A laugh whose corners are `reach` to either side, with its tongue showing."""
    lips = trace("M", -reach, y, "Q", 0, y + depth * 0.3, reach, y)
    jaw = trace("C", reach * 0.8, y + depth * 4 / 3, -reach * 0.8, y + depth * 4 / 3, -reach, y)
    tongue = ellipse(0, y + depth * 0.73, reach * 0.42, depth * 0.23, shades.blush, NONE)
    return path(f"{lips} {jaw}Z", INK, INK, 0.4) + tongue


def gasp(shades: AnimalShades, y: float) -> str:
    return ellipse(0, y, 1.15, 1.35, INK, NONE) + ellipse(
        0, y + 0.6, 0.65, 0.45, shades.blush, NONE
    )


def mouth(shades: AnimalShades, pose: Pose, y: float, reach: float) -> str:
    if pose == "fall":
        return gasp(shades, y + 1.2)
    if pose == "cheer":
        return open_mouth(shades, y - 0.2, reach * 1.1, 3)
    return open_mouth(shades, y, reach, 2)
