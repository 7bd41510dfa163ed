"""Flat pictures of the swimmers and coins, in the millimetres of the real pieces."""

from typing import Literal

from rules_engine.art.shades import INK, WHITE, darker, ink_on, lighter, mix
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
    tube,
    wave,
)
from rules_engine.art.symbols import emblem
from rules_engine.base.palette import Color, polar

WATER = "#7fd3f2"
DEEP_WATER = "#3fb2e6"
FOAM = "#d8f3fc"

Pose = Literal["rest", "cheer", "fall"]
_ARMS = {
    "rest": "M3.4-10.8Q6.6-10.6 7.6-8",
    "cheer": "M3.4-10.4Q8.6-11 10.2-16",
    "fall": "M3.4-10.4Q9-10.4 11.4-14",
}
_SCALLOPS = 18


def _ring(shade: str) -> str:
    stripe = path("M2.4-6 4.9-6.9Q7.6-5.6 6.9-2.4L3.4-1.3Q4-4 2.4-6Z", lighter(shade, 0.88), NONE)
    return (
        ellipse(0, -6.2, 10, 5.2, shade, NONE)
        + mirrored(stripe)
        + ellipse(0, -6.2, 10, 5.2, NONE)
        + ellipse(0, -8, 5.6, 2.2, darker(shade, 0.35))
    )


def _face(pose: Pose, skin: str, shade: str) -> str:
    cheeks = mirrored(ellipse(4.7, -13.9, 1.1, 0.7, mix(skin, shade, 0.45), NONE))
    goggles = line("M-7.3-17.4H7.3", INK, 1.1) + mirrored(circle(2.8, -17.2, 2.4, WHITE, INK, 0.7))
    look = -17.6 if pose == "fall" else -17.1
    eyes = mirrored(circle(2.55, look, 1.05, INK, NONE))
    glints = "".join(circle(x, look - 0.4, 0.35, WHITE, NONE) for x in (-2.2, 2.9))
    mouth = {
        "rest": line("M-2-13.5Q0-11.6 2-13.5"),
        "cheer": path("M-2.1-13.9H2.1Q1.9-11.6 0-11.6T-2.1-13.9Z", INK, INK, 0.3),
        "fall": ellipse(0, -12.9, 1.05, 1.3, INK, NONE),
    }[pose]
    return cheeks + goggles + eyes + glints + mouth


def swimmer(color: Color, pose: Pose = "rest", *, afloat: bool = False) -> str:
    """A swimmer, 20 wide and 29 tall, that stands on the origin."""
    shade, skin = color.shade, lighter(color.shade, 0.68)
    return "".join(
        (
            "" if afloat else ellipse(0, -1.5, 7.4, 2.3, darker(shade, 0.3)),
            _ring(shade),
            mirrored(tube(_ARMS[pose], skin, 2.1, 0.55)),
            path("M-4.2-7V-11H4.2V-7Q0-5 -4.2-7Z", skin, NONE),
            line("M-4.2-9V-7Q0-5 4.2-7V-9"),
            ellipse(0, -17.2, 7.4, 6.7, skin),
            path("M-7.5-18.2C-8.2-25.4-4.6-28.2 0-28.2S8.2-25.4 7.5-18.2Q0-21.4-7.5-18.2Z", shade),
            at(0, -23.9, emblem(color, 3.5)),
            _face(pose, skin, shade),
        )
    )


def underside(color: Color, number: int) -> str:
    """A swimmer from below, 20 across, showing its number."""
    base = lighter(color.shade, 0.8)
    return (
        circle(0, 0, 10, color.shade) + circle(0, 0, 7.2, base) + lettering(f"{number}", 0, 0, 12)
    )


def _droplet(x: float, y: float, turn: float, size: float) -> str:
    drop = path("M0 2.2Q-2-.6-1.2-1.5T1.2-1.5Q2-.6 0 2.2Z", FOAM, DEEP_WATER, 0.4)
    return at(x, y, drop, turn=turn, scale=size)


def splashing(color: Color, turn: float = 14) -> str:
    """A swimmer that has just hit the water, whose surface is at the origin."""
    crest = (
        "M-12 2Q-13-2-17-6Q-11-6-8.5-2.5Q-7-5-5.5-5Q-4.5-2-2.5-1.5Q0-4.5 2.5-1.5"
        "Q4.5-2 5.5-5Q7-5 8.5-2.5Q11-6 17-6Q13-2 12 2Q0 6.5-12 2Z"
    )
    return (
        ellipse(0, 2.4, 17, 4.2, NONE, WHITE, 0.7)
        + at(0, 2.4, swimmer(color, "fall", afloat=True), turn=turn)
        + path(crest, WHITE, DEEP_WATER, 0.5)
        + mirrored(_droplet(19, -10.5, 40, 1), _droplet(21.5, -5, 70, 0.7))
    )


def floating(color: Color, pose: Pose = "cheer") -> str:
    """A swimmer that bobs in water whose surface is at the origin."""
    return ellipse(0, 0, 13.5, 4.6, FOAM, WHITE, 0.7) + at(
        0, 3.4, swimmer(color, pose, afloat=True)
    )


def _blank_coin(neutral: str) -> str:
    arcs = (
        ("A", 3.4, 3.4, 0, 0, 1, *polar(13.2, 360 * i / _SCALLOPS)) for i in range(1, _SCALLOPS + 1)
    )
    edge = trace("M", 13.2, 0, *(command for arc in arcs for command in arc), "Z")
    return path(edge, neutral) + circle(0, 0, 10.9, NONE, mix(neutral, ink_on(neutral), 0.4), 0.5)


def coin_face(color: Color, neutral: str, *, filled: bool = True) -> str:
    """A coin, 28 across, with its emblem in colour or as an empty pocket."""
    fill = color.shade if filled else mix(neutral, ink_on(neutral), 0.25)
    return _blank_coin(neutral) + emblem(color, 8.8, fill, ink_on(neutral))


def coin_back(neutral: str) -> str:
    ink = mix(neutral, ink_on(neutral), 0.6)
    return _blank_coin(neutral) + "".join(
        line(wave(-7, y, 2, 7, 2.2), ink, 1.1) for y in (-4, 0, 4)
    )
