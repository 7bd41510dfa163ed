"""A child in a bathing cap, goggles and a swim ring."""

from rules_engine.art.shades import INK, WHITE, darker, lighter, mix
from rules_engine.art.svg import NONE, at, circle, ellipse, line, mirrored, path, tube
from rules_engine.art.symbols import emblem
from rules_engine.base.palette import Color
from rules_engine.plouf.art.pieces import Pose

_ARMS = {
    "rest": "M3.4-10.8Q6.6-10.6 7.6-8",
    "cheer": "M3.4-10.4Q8.6-11 10.2-16",
    "fall": "M3.4-10.4Q9-10.4 11.4-14",
}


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


def child(color: Color, pose: Pose) -> str:
    shade, skin = color.shade, lighter(color.shade, 0.68)
    return "".join(
        (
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
