"""Finding a team's animal: `ANIMAL`, in the module of `species` that is named after it."""

from importlib import import_module
from typing import Protocol

from parts.plouf.animals.swimmers.markings import Marking
from parts.plouf.animals.swimmers.sculpture import Sculpture
from parts.shapes.outlines import Shape
from rules_engine.plouf.layout import ANIMAL_OF


class Animal(Protocol):
    def sculpture(self) -> Sculpture:
        """In its ring at scale 1, facing -y, without its team's medal."""

    def markings(self) -> list[Marking]:
        """Its colours in `--details full`, apart from its eyes and ring. Later ones lie on top."""

    def lid_face(self) -> Shape:
        """A flat picture about 16 wide, with its chin on y = 0."""


def animal_of(team: str) -> Animal:
    animal: Animal = import_module(f"{__package__}.species.{ANIMAL_OF[team]}").ANIMAL
    return animal
