"""The players' faces and the buttons' signs. No face has one of the six colours to itself."""

from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE
from rules_engine.art.svg import (
    NONE,
    box,
    circle,
    ellipse,
    line,
    mirrored,
    path,
    picture,
    polygon,
)
from rules_engine.art.symbols import chip, cross, crown, sparkle
from rules_engine.base.geometry import polar
from rules_engine.base.palette import COLORS, Palette
from rules_engine.browser.robot_faces import SEATS, robot_face

_BLUSH = "#ff9fb0"
_PEN = 0.8

_FRINGE = "M-9.6 1Q-11.5-10.5 0-10.5T9.6 1Q8-3 5-5Q0-1.5-7-3.4Q-9-2-9.6 1Z"
_PARTING = "M-9.6 2Q-11.5-10.5 0-10.5T9.6 2Q7.5-3.5 0-5.6Q-7.5-3.5-9.6 2Z"
_SPIKES = (
    "M-9.4 0Q-11-7-7-9L-7-12-3-10.4-.5-13.4 2.4-10.4 6.4-12 6.8-9Q11-7 9.4 0Q8-4.6 0-4.6T-9.4 0Z"
)
#: Skin, hair, the hair over the brow, and the (x, y, radius) of each tuft behind the head.
_CHILDREN: tuple[tuple[str, str, str, tuple[tuple[float, float, float], ...]], ...] = (
    ("#ffd9b8", "#8a4b24", _FRINGE, ()),
    ("#b9794f", "#33262b", _PARTING, ((-8.6, -8, 4.4), (8.6, -8, 4.4))),
    ("#ffe2c6", "#f2bd4b", _SPIKES, ()),
    ("#f0bf94", "#3a3040", _FRINGE, ((0, -10.5, 3.6),)),
    ("#96603f", "#2b2226", _PARTING, tuple((*polar(9, a), 3.8) for a in range(180, 361, 30))),
    ("#ffd9b8", "#c9622f", _PARTING, ((-10.2, 5, 3.2), (10.2, 5, 3.2))),
)

#: Drawn with a pen, in a square of 24.
_SIGNS = {
    "home": "M3 12 12 4l9 8M6 10v10h12V10M12 20v-5",
    "rules": "M12 7Q8 4 3 5v13q5-1 9 2q4-3 9-2V5q-5-1-9 2v13",
    "hint": "M9 17q0-2-1.6-3.6a6.2 6.2 0 1 1 9.2 0Q15 15 15 17ZM10 21h4",
    "sound": "M4 10v4h3l5 4V6l-5 4ZM16 9q2 3 0 6M19 6q4 6 0 12",
    "silent": "M4 10v4h3l5 4V6l-5 4ZM16 9.5l5 5m0-5-5 5",
    "play": "M8 5v14l11-7Z",
    "skip": "M4 6v12l7-6ZM12 6v12l7-6ZM21 6v12",
    "again": "M19.5 13A7.5 7.5 0 1 1 17 6.5L20 9M20 4v5h-5",
    "review": "M4.5 13A7.5 7.5 0 1 0 7 6.5L4 9M4 4v5h5M12 9v4l2.5 1.5",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "back": "M15 5l-7 7 7 7",
    "next": "M9 5l7 7-7 7",
    "close": "M6 6l12 12M18 6 6 18",
    "done": "M5 13l5 5 9-11",
    "more": "M12 5v14M5 12h14",
    "less": "M5 12h14",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "eye": "M2 12q10-13 20 0-10 13-20 0ZM12 10a2 2 0 1 0 .01 0",
    "no-looking": "M3 9q9 10 18 0M12 14v4M7 13l-2 3.5M17 13l2 3.5",
    "screen": "M4 5h16v11H4ZM9 20h6M12 16v4",
    "swap-seat": "M4 8h15l-4-4M20 16H5l4 4",
    "language": "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3q-8 9 0 18 8-9 0-18",
}


def _square(*shapes: str, side: float = 29) -> Picture:
    return picture(side, side, *shapes, origin=(side / 2, side / 2))


def _child(number: int) -> Picture:
    skin, hair, brow, tufts = _CHILDREN[number - 1]
    return _square(
        *(circle(x, y, radius, hair, INK, _PEN) for x, y, radius in tufts),
        mirrored(circle(9.4, 3, 1.9, skin, INK, _PEN)),
        ellipse(0, 2, 9.5, 9.6, skin, INK, _PEN),
        path(brow, hair, INK, _PEN),
        mirrored(ellipse(3.7, 2, 1.25, 1.7, INK, NONE), circle(6.2, 5.4, 1.6, _BLUSH, NONE)),
        *(circle(x, 1.3, 0.5, WHITE, NONE) for x in (-3.3, 4.1)),
        path("M-2.8 5.8H2.8Q2.4 9.2 0 9.2T-2.8 5.8Z", WHITE, INK, 0.7),
    )


def _pointing_hand() -> Picture:
    """Its fingertip is at the top, a third of the way across."""
    glove = (
        "M-6-11a2.2 2.2 0 0 1 4.4 0v7a2 2 0 0 1 4 .6a2 2 0 0 1 3.8 1a2 2 0 0 1 3.6 1.4"
        "V4q0 4-2.4 6H-3.4Q-6 8-10.4 1.6q-1-2.8 2-2.6L-6 1.6Z"
    )
    cuff = box(-4.4, 9.6, 12.8, 3.6, GOLD, INK, 1, radius=1.2)
    return _square(path(glove, WHITE, INK, 1), line("M-1.6-4v4M2.4-3v3M6.2-2v2.4"), cuff)


def shared_pictures(palette: Palette) -> dict[str, Picture]:
    star = polygon((polar((10, 5)[i % 2], 36 * i - 90) for i in range(10)), GOLD, INK, 1.6)
    return {
        **{f"child-{number}": _child(number) for number in range(1, len(_CHILDREN) + 1)},
        **{f"robot-{i}-{n}": _square(robot_face(i, n)) for i in SEATS for n in (1, 2, 3)},
        "robot-1": _square(robot_face(2, 1)),
        **{f"chip-{name}": chip(palette[name]) for name in COLORS},
        **{name: picture(24, 24, line(data, "currentColor", 2.5)) for name, data in _SIGNS.items()},
        "pointer": _pointing_hand(),
        "star": _square(star, side=23),
        "crown": _square(crown(), side=13),
        "sparkle": _square(sparkle(5), side=10),
        "wrong": _square(cross(4.5), side=10),
    }
