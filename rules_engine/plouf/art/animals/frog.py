"""The frog: a wide, low head with its eyes on top, a broad grin, and its hands out."""

from rules_engine.art.shades import INK
from rules_engine.art.svg import NONE, at, circle, line, mirrored, path, trace, tube
from rules_engine.plouf.art.animals.features import (
    AnimalShades,
    Layers,
    cheeks,
    chest,
    eyes,
    gasp,
    open_mouth,
)
from rules_engine.plouf.art.pieces import Pose


def drawing(shades: AnimalShades, pose: Pose) -> Layers:
    skull = (
        "M1.3-21.6C1.6-26.2 9-26 8.2-19.6Q9.8-18 9.8-15.8C9.8-11.8 5-9.8 0-9.8"
        "S-9.8-11.8-9.8-15.8Q-9.8-18-8.2-19.6C-9-26-1.6-26.2-1.3-21.6Q0-22.1 1.3-21.6Z"
    )
    chin = "M-9.4-14.2Q0-15.6 9.4-14.2C8-11.2 4.4-9.8 0-9.8S-8-11.2-9.4-14.2Z"
    grin = {
        "rest": open_mouth(shades, -15.8, 5.2, 2.8),
        "cheer": open_mouth(shades, -16, 5.2, 4.4),
        "fall": at(0, -14, gasp(shades, 0), scale=1.4),
    }[pose]
    head = (
        path(skull, shades.skin, NONE)
        + path(chin, shades.belly, NONE)
        + line(skull)
        + eyes(pose, 4.7, -21.1, 1.08)
        + mirrored(circle(0.9, -17.6, 0.3, INK, NONE))
        + cheeks(shades, 7.3, -16.2)
        + grin
    )
    toes = "M-1.1-1Q-3.4 1.4-2 2Q-1.2 2.2-.9 1.5Q-1.2 3.2 0 3.2T.9 1.5Q1.2 2.2 2 2Q3.4 1.4 1.1-1"
    hand = path(toes, shades.skin, INK, 0.5)
    x, y, turn, length = {
        "rest": (4.6, -10.6, -24, 3.6),
        "cheer": (5.4, -8, -114, 4.8),
        "fall": (5.6, -8.2, -98, 4.8),
    }[pose]
    arm = tube(trace("M", 0, 0, "V", length - 0.6), shades.skin, 1.7, 0.5) + at(0, length, hand)
    return Layers(chest(shades) + mirrored(at(x, y, arm, turn=turn)), head)
