"""The shark: a pointed snout over a grin of blunt teeth, gills, and a tall fin."""

from rules_engine.art.shades import INK, WHITE
from rules_engine.art.svg import NONE, at, circle, line, mirrored, path
from rules_engine.plouf.art.animals.features import (
    AnimalShades,
    Layers,
    eyes,
    gasp,
    open_mouth,
)
from rules_engine.plouf.art.pieces import Pose


def drawing(shades: AnimalShades, pose: Pose) -> Layers:
    fin = path("M-3.2-22Q-2.2-28 2.4-29.4Q3.5-29.6 3.1-28.4Q2-25.4 3.4-22Z", shades.skin)
    hide = (
        "M0-23.6C5.4-23.6 8.2-19.4 8.2-14.6Q8.2-9.6 6-6.8Q0-3.8-6-6.8"
        "Q-8.2-9.6-8.2-14.6C-8.2-19.4-5.4-23.6 0-23.6Z"
    )
    belly = "M0-17.4Q3-15 7.6-14.4Q7.2-9.4 5-6.4Q0-4.2-5-6.4Q-7.2-9.4-7.6-14.4Q-3-15 0-17.4Z"
    snout = line("M-2-16.4Q0-18.6 2-16.4", INK, 0.5) + mirrored(circle(0.8, -15.8, 0.28, INK, NONE))
    row = "M-3.3-13.7q1.1 2.9 2.2 .3q1.1 2.7 2.2 0q1.1 2.6 2.2-.3Q0-13.2-3.3-13.7Z"
    teeth = path(row, WHITE, NONE)
    grin = {
        "rest": open_mouth(shades, -14.2, 4.3, 3.8) + teeth,
        "cheer": open_mouth(shades, -14.3, 4.6, 4.8) + teeth,
        "fall": at(0, -12.4, gasp(shades, 0), scale=1.4),
    }[pose]
    head = (
        fin
        + path(hide, shades.skin, NONE)
        + path(belly, shades.belly, NONE)
        + line(hide)
        + snout
        + eyes(pose, 4.3, -18.6, 0.92)
        + mirrored(line("M7-15.2q.4 1.1 0 2.2M6-14.9q.3 .8 0 1.6", INK, 0.4))
        + grin
    )
    flipper = path("M-1-2.2Q3.6-2.6 6 1.2Q6.3 2.1 5.3 2.1Q1.6 2.4-1 1.4Z", shades.skin)
    x, y, turn = {"rest": (6, -8.6, -56), "cheer": (7, -12, -58), "fall": (7, -11, -22)}[pose]
    return Layers(mirrored(at(x, y, flipper, turn=turn)), head)
