"""The duck: a round head with a tuft, a broad bill that is open to quack, and wings."""

from rules_engine.art.shades import INK
from rules_engine.art.svg import NONE, at, circle, mirrored, path
from rules_engine.plouf.art.animals.features import (
    AnimalShades,
    Layers,
    cheeks,
    chest,
    eyes,
    open_mouth,
)
from rules_engine.plouf.art.pieces import Pose


def drawing(shades: AnimalShades, pose: Pose) -> Layers:
    tuft = "M-1.8-24Q-4-25.8-3-27Q-1.8-27.6-.7-26Q-.2-28.8 2.6-28.8Q3.6-28.6 3-27.6Q2-26 2.2-24Z"
    gape = {"rest": 0.9, "cheer": 1.6, "fall": 1.9}[pose]
    jaw = at(0, gape, path("M-3.2-14Q-3-11.4 0-11.4T3.2-14Z", shades.beak, INK, 0.5))
    throat = open_mouth(shades, -13.6, 2.9, 1.2 + gape * 0.8)
    bill = (
        "M0-16.3C1.8-16.3 2-15 4-14.9Q5-14.4 4-13.5Q0-11.8-4-13.5"
        "Q-5-14.4-4-14.9C-2-15-1.8-16.3 0-16.3Z"
    )
    head = (
        path(tuft, shades.skin)
        + path("M0-24.6C9-24.6 12.4-10.4 0-10.4S-9-24.6 0-24.6Z", shades.skin)
        + eyes(pose, 3.3, -18.6, 0.96)
        + cheeks(shades, 5.9, -15.5)
        + jaw
        + throat
        + path(bill, shades.beak, INK, 0.5)
        + mirrored(circle(0.8, -15, 0.25, INK, NONE))
    )
    feathers = (
        "M-1-1.6Q3-2 5-6.4Q6-7.6 6.4-6Q6.6-4.6 5.9-3.6Q6.8-2.4 5.2-1Q5.4 .6 3.4 1Q1 2.4-1 1.4Z"
    )
    x, y, turn = {"rest": (3.8, -7.6, 2), "cheer": (5.4, -9, -4), "fall": (5, -9.4, 22)}[pose]
    wing = at(x, y, path(feathers, shades.skin), turn=turn)
    return Layers(mirrored(wing) + chest(shades), head)
