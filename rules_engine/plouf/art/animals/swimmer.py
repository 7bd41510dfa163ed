"""An animal in its swim ring, with its colour's emblem on a badge at the front."""

import functools
from importlib import import_module

from rules_engine.art.shades import darker, lighter
from rules_engine.art.svg import NONE, at, circle, ellipse, mirrored, path
from rules_engine.art.symbols import emblem
from rules_engine.base.palette import Color
from rules_engine.plouf.art.animals.features import Coat, Layers
from rules_engine.plouf.art.pieces import Pose
from rules_engine.plouf.teams import FIGURE_OF


def drawing_of(team: str, coat: Coat, pose: Pose) -> Layers:
    """From the module in this folder that is named after the team's figure."""
    layers: Layers = import_module(f"{__package__}.{FIGURE_OF[team].id}").drawing(coat, pose)
    return layers


def _ring(shade: str, stripes: str) -> str:
    stripe = "M4.2-5.8 5.8-6.8Q8.6-6 8.5-2.9Q7.2-1.9 5.4-1.4Q5.8-4.4 4.2-5.8Z"
    return (
        ellipse(0, -5.4, 10, 4.7, shade, NONE)
        + mirrored(path(stripe, stripes, NONE))
        + ellipse(0, -5.4, 10, 4.7, NONE)
        + ellipse(0, -7.3, 6.2, 2, darker(shade, 0.35))
    )


@functools.lru_cache(maxsize=64)
def animal(color: Color, pose: Pose) -> str:
    figure = drawing_of(color.name, Coat.of(color.shade), pose)
    badge = at(0, -4.9, circle(0, 0, 3.9, color.shade), emblem(color, 3.05))
    ring = _ring(color.shade, lighter(color.shade, 0.88))
    return figure.tail + ring + figure.body + figure.head + figure.limbs + badge
