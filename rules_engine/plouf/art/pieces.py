"""What every style shares: feet, splashes and coins, in the millimetres of the real pieces."""

from typing import Literal

from rules_engine.art.shades import WHITE, darker, ink_on, lighter, mix
from rules_engine.art.svg import (
    NONE,
    at,
    circle,
    ellipse,
    lettering,
    line,
    mirrored,
    path,
    trace,
    wave,
)
from rules_engine.base.geometry import polar
from rules_engine.base.palette import Color
from rules_engine.plouf.layout import SCALLOPS

WATER = "#7fd3f2"
DEEP_WATER = "#3fb2e6"
FOAM = "#d8f3fc"
CORAL = "#f0544f"

Pose = Literal["rest", "cheer", "fall"]


def foot(color: Color) -> str:
    """What shows of a swimmer's foot, under its ring."""
    return ellipse(0, -1.5, 7.4, 2.3, darker(color.shade, 0.3))


def underside(color: Color, number: int) -> str:
    """A swimmer from below, 20 across, showing its number."""
    base = lighter(color.shade, 0.8)
    return (
        circle(0, 0, 10, color.shade) + circle(0, 0, 7.2, base) + lettering(f"{number}", 0, 0, 12)
    )


def _droplet(x: float, y: float, turn: float, size: float) -> str:
    drop = path("M0 2.2Q-2-.6-1.2-1.5T1.2-1.5Q2-.6 0 2.2Z", FOAM, DEEP_WATER, 0.4)
    return at(x, y, drop, turn=turn, scale=size)


def splashing(swimmer: str, turn: float) -> str:
    """A swimmer that has just hit the water, whose surface is at the origin."""
    crest = (
        "M-12 2Q-13-2-17-6Q-11-6-8.5-2.5Q-7-5-5.5-5Q-4.5-2-2.5-1.5Q0-4.5 2.5-1.5"
        "Q4.5-2 5.5-5Q7-5 8.5-2.5Q11-6 17-6Q13-2 12 2Q0 6.5-12 2Z"
    )
    return (
        ellipse(0, 2.4, 17, 4.2, NONE, WHITE, 0.7)
        + at(0, 2.4, swimmer, turn=turn)
        + path(crest, WHITE, DEEP_WATER, 0.5)
        + mirrored(_droplet(19, -10.5, 40, 1), _droplet(21.5, -5, 70, 0.7))
    )


def floating(swimmer: str) -> str:
    """A swimmer that bobs in water whose surface is at the origin."""
    return ellipse(0, 0, 13.5, 4.6, FOAM, WHITE, 0.7) + at(0, 3.4, swimmer)


def blank_coin(neutral: str) -> str:
    """It is 28 across."""
    notches = (polar(12.7, 360 * i / SCALLOPS) for i in range(1, SCALLOPS + 1))
    arcs = (("A", 4.6, 4.6, 0, 0, 1, *notch) for notch in notches)
    edge = trace("M", 12.7, 0, *(command for arc in arcs for command in arc), "Z")
    return path(edge, neutral) + circle(0, 0, 10.9, NONE, mix(neutral, ink_on(neutral), 0.4), 0.5)


def coin_back(neutral: str) -> str:
    ink = mix(neutral, ink_on(neutral), 0.6)
    return blank_coin(neutral) + "".join(line(wave(-7, y, 2, 7, 2.2), ink, 1.1) for y in (-4, 0, 4))
