"""The cat: pointed ears, whiskers, and a tail that it keeps out of the water."""

from rules_engine.art.shades import INK
from rules_engine.art.svg import NONE, at, circle, ellipse, line, mirrored, path, tube
from rules_engine.plouf.art.animals.features import (
    AnimalShades,
    Layers,
    cheeks,
    chest,
    eyes,
    gasp,
    laughing_eyes,
    open_mouth,
)
from rules_engine.plouf.art.pieces import Pose


def drawing(shades: AnimalShades, pose: Pose) -> Layers:
    ear = path("M1.8-23Q4.6-27 7.2-28Q8-28.2 8.2-27.2Q8.8-23.6 7.4-19.6Z", shades.skin)
    ear += path("M4.4-23Q5.6-25 6.9-25.8Q7.3-23.8 6.8-21.6Z", shades.blush, NONE)
    skull = "M0-24C5-24 8.6-21 8.8-16.2C8.9-12 5-10 0-10S-8.9-12-8.8-16.2C-8.6-21-5-24 0-24Z"
    lips = line("M-2.2-13.3Q-1 -11.9 0-13.6Q1-11.9 2.2-13.3", INK, 0.5)
    muzzle = {
        "rest": lips,
        "cheer": open_mouth(shades, -13.2, 1.8, 2.4),
        "fall": gasp(shades, -12.2),
    }[pose]
    head = (
        mirrored(ear)
        + path(skull, shades.skin)
        + line("M0-23.1V-21.1M-2-22.9-1.7-21.6M2-22.9 1.7-21.6", shades.markings, 0.9)
        + ellipse(0, -13, 3.5, 2.4, shades.belly, NONE)
        + (laughing_eyes(3.9, -17.3) if pose == "cheer" else eyes(pose, 3.9, -17.3))
        + cheeks(shades, 5.5, -13.8)
        + mirrored(line("M7.2-15.2 10.4-16M7.2-13.8 10.2-13.3", INK, 0.45))
        + muzzle
        + path("M-.9-15H.9L0-14Z", INK, INK, 0.5)
    )
    tail = tube("M7-7Q11.6-7.4 11-11.2", shades.skin, 2)
    if pose == "rest":
        paw = ellipse(6, -7.6, 2.3, 2, shades.belly) + line("M5.4-5.8v-1M6.8-5.9v-1", INK, 0.4)
        return Layers(chest(shades), head, mirrored(paw), tail)
    paw = circle(0, -6.4, 2, shades.belly) + circle(0, -6.3, 0.9, shades.blush, NONE)
    leg = at(5, -8, tube("M0 0V-6", shades.skin, 2.6), paw, turn=55 if pose == "cheer" else 70)
    return Layers(mirrored(leg) + chest(shades), head)
