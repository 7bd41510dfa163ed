"""The crab: two great claws held high, and its eyes on top of its shell."""

from rules_engine.art.svg import at, line, mirrored, path, tube
from rules_engine.plouf.art.animals.features import AnimalShades, Layers, cheeks, eyes, mouth
from rules_engine.plouf.art.pieces import Pose


def drawing(shades: AnimalShades, pose: Pose) -> Layers:
    pincer = (
        "M0 .4C4 .4 4.4-5.6 1.2-8.4Q.1-9.1 0-7.8Q.3-5.2-.6-3.9"
        "Q-1.5-4.8-1.7-6.2Q-2.3-7.4-3.1-6.2C-4.4-3.4-3.2 .4 0 .4Z"
    )
    claw = path(pincer, shades.skin) + line("M2-5.2Q2.5-4 2.2-2.8", shades.belly)
    arm = tube("M0 0Q2-2 1.6-5", shades.skin, 3) + at(1.2, -4.8, claw, scale=1.14)
    spread = {"rest": 0, "cheer": 9, "fall": 24}[pose]
    legs = tube("M6-10.8Q9.6-11.4 10-8.6M4-9.4Q7.4-9 7.6-6.2", shades.skin, 1.4, 0.55)
    head = (
        mirrored(at(6.2, -13.4, arm, turn=spread))
        + path("M0-17.6C11.6-17.6 10.4-5.4 0-5.4S-11.6-17.6 0-17.6Z", shades.skin)
        + eyes(pose, 2.75, -18.2, 1.2)
        + cheeks(shades, 5.4, -13.4)
        + mouth(shades, pose, -13.6, 2.8)
    )
    return Layers(mirrored(legs), head)
