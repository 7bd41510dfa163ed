"""A team's figure: an animal or the user's drawing, in its swim ring."""

import functools
from importlib import import_module

from rules_engine.art.shades import INK, darker, lighter
from rules_engine.art.svg import NONE, at, circle, ellipse, mirrored, path
from rules_engine.art.symbols import emblem
from rules_engine.base.palette import Color, Drawing
from rules_engine.plouf.art.animals.features import AnimalShades, Layers
from rules_engine.plouf.art.pieces import Pose
from rules_engine.plouf.teams import FIGURE_OF

#: The centre and the radius of the circle that a face fills.
_FACE = 0, -18.6, 11
#: A drawing has one pose, so it leans to show the others. In degrees.
_LEAN = {"rest": 0, "cheer": -7, "fall": 10}


def _animal(team: str, shades: AnimalShades, pose: Pose) -> Layers:
    """From the module in this folder that is named after the team's figure."""
    layers: Layers = import_module(f"{__package__}.{FIGURE_OF[team].id}").drawing(shades, pose)
    return layers


def _ring(shade: str) -> str:
    stripe = "M4.2-5.8 5.8-6.8Q8.6-6 8.5-2.9Q7.2-1.9 5.4-1.4Q5.8-4.4 4.2-5.8Z"
    return (
        ellipse(0, -5.4, 10, 4.7, shade, NONE)
        + mirrored(path(stripe, lighter(shade, 0.88), NONE))
        + ellipse(0, -5.4, 10, 4.7, NONE)
        + ellipse(0, -7.3, 6.2, 2, darker(shade, 0.35))
    )


def _cut_out(drawing: Drawing, shades: AnimalShades) -> str:
    plate = path(drawing.cut_out, shades.skin, shades.markings, 0.4)
    return plate + path(drawing.backing, shades.belly, NONE) + path(drawing.lines, INK, NONE)


@functools.lru_cache(maxsize=64)
def _swimming_animal(color: Color, pose: Pose) -> str:
    """With its colour's emblem on a badge at the front."""
    figure = _animal(color.name, AnimalShades.of(color.shade), pose)
    badge = at(0, -4.9, circle(0, 0, 3.9, color.shade), emblem(color, 3.05))
    return figure.tail + _ring(color.shade) + figure.body + figure.head + figure.limbs + badge


def swimmer(color: Color, pose: Pose) -> str:
    if not color.figure:
        return _swimming_animal(color, pose)
    figure = at(0, 7, _cut_out(color.figure.load(), AnimalShades.of(color.shade)))
    return _ring(color.shade) + at(0, -7.6, figure, turn=_LEAN[pose])


def face(color: Color, shades: AnimalShades) -> str:
    """What a coin and the lid show of a team, where an animal's head would be."""
    if not color.figure:
        return _animal(color.name, shades, "rest").head
    drawing = color.figure.load()
    x, y, radius = drawing.circle
    lines = path(drawing.backing, lighter(shades.skin, 0.3)) + path(drawing.lines, INK, NONE)
    return at(*_FACE[:2], at(-x, -y, lines), scale=_FACE[2] / radius)
