"""The octopus: a great dome of a head, two arms that wave, and more that hang over the ring."""

from rules_engine.art.shades import INK
from rules_engine.art.svg import NONE, at, circle, line, mirrored, path
from rules_engine.plouf.art.animals.features import (
    AnimalShades,
    Layers,
    cheeks,
    eyes,
    laughing_eyes,
    mouth,
)
from rules_engine.plouf.art.pieces import Pose


def drawing(shades: AnimalShades, pose: Pose) -> Layers:
    dome = (
        "M-4.8-9.4C-5.4-12-8.7-13-8.7-18.2C-8.7-22.6-5.6-26.6 0-26.6"
        "S8.7-22.6 8.7-18.2C8.7-13 5.4-12 4.8-9.4"
    )
    spots = ((3.3, -23.6, 1.1), (6.2, -21.8, 0.65), (0.8, -24.7, 0.6))
    head = (
        path(dome, shades.skin)
        + "".join(circle(*spot, shades.belly, NONE) for spot in spots)
        + (laughing_eyes(3.6, -16.8) if pose == "cheer" else eyes(pose, 3.6, -16.8))
        + mirrored(line("M2.8-20.2Q3.8-21 4.9-20.1", INK, 0.5))
        + cheeks(shades, 5, -13.4)
        + mouth(shades, pose, -13.2, 1.8)
    )
    tentacle = (
        "M-1-1.8Q2.6-1 2.8-4C2.4-8 3.6-10.6 6-10.8Q7-10.4 6.2-9.4"
        "C4.8-7.4 6-5.4 5.9-3C5.8 1.4 2 2.2-1 1.2Z"
    )
    suckers = (
        circle(x, y, 0.45, shades.belly, NONE)
        for x, y in ((3, 0.1), (4.3, -1.4), (4.5, -3.4), (4.3, -5.4))
    )
    arm = path(tentacle, shades.skin) + "".join(suckers)
    x, y, turn = {"rest": (4.8, -8.4, 2), "cheer": (6, -10.4, 2), "fall": (5.6, -10.6, 12)}[pose]
    draped = (
        "M-4.8-10Q-5.6-8-8.4-7C-10.6-6-9.4-3.6-6.8-5.2C-7.6-2-3.6-1.8-3.4-5H3.4"
        "C3.6-1.8 7.6-2 6.8-5.2C9.4-3.6 10.6-6 8.4-7Q5.6-8 4.8-10"
    )
    folds = mirrored(line("M6.8-5.2Q6.6-6 5.9-6.6"))
    return Layers(mirrored(at(x, y, arm, turn=turn)) + path(draped, shades.skin) + folds, head)
