"""The six animals, as they sit in their rings. Each leads with the real piece's bold feature."""

from collections.abc import Callable
from dataclasses import dataclass

from rules_engine.art.shades import INK, WHITE
from rules_engine.art.svg import NONE, at, circle, ellipse, line, mirrored, path, trace, tube
from rules_engine.plouf.art.animals.features import (
    Coat,
    cheeks,
    eyes,
    gasp,
    laughing_eyes,
    mouth,
    open_mouth,
)
from rules_engine.plouf.art.pieces import Pose
from rules_engine.plouf.teams import FIGURE_OF


@dataclass(frozen=True)
class Layers:
    """Body, head and limbs are drawn in that order. The tail goes behind the ring."""

    body: str
    head: str
    #: Whatever lies on the ring or waves in front of the head.
    limbs: str = ""
    tail: str = ""


def _chest(coat: Coat) -> str:
    return path("M-4.4-13Q-6-10-5.6-6.6Q0-3.8 5.6-6.6Q6-10 4.4-13Z", coat.skin)


def crab(coat: Coat, pose: Pose) -> Layers:
    """Two great claws held high, and its eyes on top of its shell."""
    pincer = (
        "M0 .4C4 .4 4.4-5.6 1.2-8.4Q.1-9.1 0-7.8Q.3-5.2-.6-3.9"
        "Q-1.5-4.8-1.7-6.2Q-2.3-7.4-3.1-6.2C-4.4-3.4-3.2 .4 0 .4Z"
    )
    claw = path(pincer, coat.skin) + line("M2-5.2Q2.5-4 2.2-2.8", coat.belly)
    arm = tube("M0 0Q2.2-2.6 1.6-7", coat.skin, 1.8) + at(1.3, -6.8, claw)
    spread = {"rest": 0, "cheer": 9, "fall": 24}[pose]
    legs = tube("M6-10.8Q9.6-11.4 10-8.6M4-9.4Q7.4-9 7.6-6.2", coat.skin, 1.4, 0.55)
    head = (
        mirrored(at(6.2, -13.4, arm, turn=spread))
        + path("M0-17.6C11.6-17.6 10.4-5.4 0-5.4S-11.6-17.6 0-17.6Z", coat.skin)
        + eyes(pose, 2.75, -18.2, 1.2)
        + cheeks(coat, 5.4, -13.4)
        + mouth(coat, pose, -13.6, 2.8)
    )
    return Layers(mirrored(legs), head)


def cat(coat: Coat, pose: Pose) -> Layers:
    """Pointed ears, whiskers, and a tail that it keeps out of the water."""
    ear = path("M1.8-23Q4.6-27 7.2-28Q8-28.2 8.2-27.2Q8.8-23.6 7.4-19.6Z", coat.skin)
    ear += path("M4.4-23Q5.6-25 6.9-25.8Q7.3-23.8 6.8-21.6Z", coat.blush, NONE)
    skull = "M0-24C5-24 8.6-21 8.8-16.2C8.9-12 5-10 0-10S-8.9-12-8.8-16.2C-8.6-21-5-24 0-24Z"
    lips = line("M-2.2-13.3Q-1 -11.9 0-13.6Q1-11.9 2.2-13.3", INK, 0.5)
    muzzle = {
        "rest": lips,
        "cheer": open_mouth(coat, -13.2, 1.8, 2.4),
        "fall": gasp(coat, -12.2),
    }[pose]
    head = (
        mirrored(ear)
        + path(skull, coat.skin)
        + line("M0-23.1V-21.1M-2-22.9-1.7-21.6M2-22.9 1.7-21.6", coat.markings, 0.9)
        + ellipse(0, -13, 3.5, 2.4, coat.belly, NONE)
        + (laughing_eyes(3.9, -17.3) if pose == "cheer" else eyes(pose, 3.9, -17.3))
        + cheeks(coat, 5.5, -13.8)
        + mirrored(line("M7.2-15.2 10.4-16M7.2-13.8 10.2-13.3", INK, 0.45))
        + muzzle
        + path("M-.9-15H.9L0-14Z", INK, INK, 0.5)
    )
    tail = tube("M7-7Q11.6-7.4 11-11.2", coat.skin, 2)
    if pose == "rest":
        paw = ellipse(6, -7.6, 2.3, 2, coat.belly) + line("M5.4-5.8v-1M6.8-5.9v-1", INK, 0.4)
        return Layers(_chest(coat), head, mirrored(paw), tail)
    paw = circle(0, -6.4, 2, coat.belly) + circle(0, -6.3, 0.9, coat.blush, NONE)
    leg = at(5, -8, tube("M0 0V-6", coat.skin, 2.6), paw, turn=55 if pose == "cheer" else 70)
    return Layers(mirrored(leg) + _chest(coat), head)


def duck(coat: Coat, pose: Pose) -> Layers:
    """A round head with a tuft, a broad beak, and wings that point up."""
    tuft = (
        "M-1.8-24Q-3.8-26-2.8-27Q-1.8-27.4-.9-26.2Q-1.2-29 .6-29"
        "Q2-28.6 1.2-26Q2.6-27.2 3.3-26.2Q3.4-25 1.8-24Z"
    )
    gape = {"rest": 0, "cheer": 1.5, "fall": 1.9}[pose]
    jaw = at(0, gape, path("M-3.2-14Q-3-11.4 0-11.4T3.2-14Z", coat.beak, INK, 0.5))
    throat = open_mouth(coat, -13.6, 2.9, 1.2 + gape * 0.8) if gape else ""
    bill = (
        "M0-16.3C1.8-16.3 2-15 4-14.9Q5-14.4 4-13.5Q0-11.8-4-13.5"
        "Q-5-14.4-4-14.9C-2-15-1.8-16.3 0-16.3Z"
    )
    head = (
        path(tuft, coat.skin)
        + path("M0-24.6C9-24.6 12.4-10.4 0-10.4S-9-24.6 0-24.6Z", coat.skin)
        + eyes(pose, 3.3, -18.6, 0.96)
        + cheeks(coat, 5.9, -15.5)
        + jaw
        + throat
        + path(bill, coat.beak, INK, 0.5)
        + mirrored(circle(0.8, -15, 0.25, INK, NONE))
    )
    feathers = (
        "M-1-1.6Q3-2 5-6.4Q6-7.6 6.4-6Q6.6-4.6 5.9-3.6Q6.8-2.4 5.2-1Q5.4 .6 3.4 1Q1 2.4-1 1.4Z"
    )
    x, y, turn = {"rest": (3.8, -7.6, 2), "cheer": (5.4, -9, -4), "fall": (5, -9.4, 22)}[pose]
    wing = at(x, y, path(feathers, coat.skin), turn=turn)
    return Layers(mirrored(wing) + _chest(coat), head)


def frog(coat: Coat, pose: Pose) -> Layers:
    """A wide, low head with its eyes on top, a grin from cheek to cheek, and its hands out."""
    skull = (
        "M1.3-21.6C1.6-26.2 9-26 8.2-19.6Q9.8-18 9.8-15.8C9.8-11.8 5-9.8 0-9.8"
        "S-9.8-11.8-9.8-15.8Q-9.8-18-8.2-19.6C-9-26-1.6-26.2-1.3-21.6Q0-22.1 1.3-21.6Z"
    )
    chin = "M-9.4-14.2Q0-15.6 9.4-14.2C8-11.2 4.4-9.8 0-9.8S-8-11.2-9.4-14.2Z"
    grin = {
        "rest": open_mouth(coat, -15.8, 5.2, 2.8),
        "cheer": open_mouth(coat, -16, 5.2, 4.4),
        "fall": at(0, -14, gasp(coat, 0), scale=1.4),
    }[pose]
    head = (
        path(skull, coat.skin, NONE)
        + path(chin, coat.belly, NONE)
        + line(skull)
        + eyes(pose, 4.7, -21.1, 1.08)
        + mirrored(circle(0.9, -17.6, 0.3, INK, NONE))
        + cheeks(coat, 7.3, -16.2)
        + grin
    )
    toes = "M-1.1-1Q-3.4 1.4-2 2Q-1.2 2.2-.9 1.5Q-1.2 3.2 0 3.2T.9 1.5Q1.2 2.2 2 2Q3.4 1.4 1.1-1"
    hand = path(toes, coat.skin, INK, 0.5)
    x, y, turn, length = {
        "rest": (4.6, -10.6, -24, 3.6),
        "cheer": (5.4, -8, -114, 4.8),
        "fall": (5.6, -8.2, -98, 4.8),
    }[pose]
    arm = tube(trace("M", 0, 0, "V", length - 0.6), coat.skin, 1.7, 0.5) + at(0, length, hand)
    return Layers(_chest(coat) + mirrored(at(x, y, arm, turn=turn)), head)


def shark(coat: Coat, pose: Pose) -> Layers:
    """All head, with a tall fin on top and a grin full of blunt teeth."""
    fin = path("M-3.2-22Q-2.2-28 2.4-29.4Q3.5-29.6 3.1-28.4Q2-25.4 3.4-22Z", coat.skin)
    hide = (
        "M0-23.6C5.4-23.6 8.2-19.4 8.2-14.6Q8.2-9.6 6-6.8Q0-3.8-6-6.8"
        "Q-8.2-9.6-8.2-14.6C-8.2-19.4-5.4-23.6 0-23.6Z"
    )
    belly = "M0-16Q4.4-15.8 7.2-12.6Q6.6-9 5-6.4Q0-4.2-5-6.4Q-6.6-9-7.2-12.6Q-4.4-15.8 0-16Z"
    row = "M-3.3-13.7q1.1 2.9 2.2 .3q1.1 2.7 2.2 0q1.1 2.6 2.2-.3Q0-13.2-3.3-13.7Z"
    teeth = path(row, WHITE, NONE)
    grin = {
        "rest": open_mouth(coat, -14.2, 4.3, 3.8) + teeth,
        "cheer": open_mouth(coat, -14.3, 4.6, 4.8) + teeth,
        "fall": at(0, -12.4, gasp(coat, 0), scale=1.4),
    }[pose]
    head = (
        fin
        + path(hide, coat.skin, NONE)
        + path(belly, coat.belly, NONE)
        + line(hide)
        + eyes(pose, 4, -18.2, 0.92)
        + cheeks(coat, 6.2, -15)
        + grin
    )
    flipper = path("M-1-2.2Q3.6-2.6 6 1.2Q6.3 2.1 5.3 2.1Q1.6 2.4-1 1.4Z", coat.skin)
    x, y, turn = {"rest": (6, -8.6, -56), "cheer": (7, -12, -58), "fall": (7, -11, -22)}[pose]
    return Layers(mirrored(at(x, y, flipper, turn=turn)), head)


def octopus(coat: Coat, pose: Pose) -> Layers:
    """A great dome of a head, two arms that wave, and more that hang over the ring."""
    dome = (
        "M-4.8-9.4C-5.4-12-8.7-13-8.7-18.2C-8.7-22.6-5.6-26.6 0-26.6"
        "S8.7-22.6 8.7-18.2C8.7-13 5.4-12 4.8-9.4"
    )
    spots = ((3.3, -23.6, 1.1), (6.2, -21.8, 0.65), (0.8, -24.7, 0.6))
    head = (
        path(dome, coat.skin)
        + "".join(circle(*spot, coat.belly, NONE) for spot in spots)
        + (laughing_eyes(3.6, -16.8) if pose == "cheer" else eyes(pose, 3.6, -16.8))
        + mirrored(line("M2.8-20.2Q3.8-21 4.9-20.1", INK, 0.5))
        + cheeks(coat, 5, -13.4)
        + mouth(coat, pose, -13.2, 1.8)
    )
    tentacle = "M-1-1.8Q2.6-1 3-4Q3.4-7.6 5.6-7.4Q6.6-7 5.9-5.9Q5.3-4.8 5.6-3C5.8 1.4 2 2.2-1 1.2Z"
    suckers = (
        circle(x, y, 0.45, coat.belly, NONE) for x, y in ((3, 0.1), (4.2, -1.3), (4.4, -3.1))
    )
    arm = path(tentacle, coat.skin) + "".join(suckers)
    x, y, turn = {"rest": (4.8, -8.4, 2), "cheer": (6, -10.4, 2), "fall": (5.6, -10.6, 26)}[pose]
    draped = (
        "M-4.8-10Q-5.6-8-8.4-7C-10.6-6-9.4-3.6-6.8-5.2C-7.6-2-3.6-1.8-3.4-5H3.4"
        "C3.6-1.8 7.6-2 6.8-5.2C9.4-3.6 10.6-6 8.4-7Q5.6-8 4.8-10"
    )
    folds = mirrored(line("M6.8-5.2Q6.6-6 5.9-6.6"))
    return Layers(mirrored(at(x, y, arm, turn=turn)) + path(draped, coat.skin) + folds, head)


SPECIES = {team: figure.id for team, figure in FIGURE_OF.items()}
FIGURES: dict[str, Callable[[Coat, Pose], Layers]] = {
    "crab": crab,
    "cat": cat,
    "duck": duck,
    "frog": frog,
    "shark": shark,
    "octopus": octopus,
}
