"""What a game tells the pipeline about its parts, before any solid exists."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
import shapely

from parts.mesh.mesh import Floats
from parts.settings import Settings
from rules_engine.sheets.guide_facts import Swap

#: Width, depth and height of a box that holds a part, centred on its origin in x and y.
Size = tuple[float, float, float]
#: Each part's id, and the matrix that takes it from the way it prints to its place.
Scene = Mapping[str, Floats]


@dataclass(frozen=True, eq=False)
class Recipe:
    """A model and its arguments. The model is named, not imported, to keep CadQuery unloaded."""

    module: str
    function: str
    arguments: tuple[object, ...]

    @cached_property
    def key(self) -> str:
        exact = [a.wkb_hex if isinstance(a, shapely.Geometry) else a for a in self.arguments]
        return hashlib.sha256(repr((self.module, self.function, exact)).encode()).hexdigest()


@dataclass(frozen=True)
class Part:
    id: str
    kind: str
    filament: str
    recipe: Recipe
    size: Size
    color: str | None = None
    number: int | None = None
    #: Parts that must look alike to keep a secret share a plate, and so one run of one spool.
    alike: str | None = None


@dataclass(frozen=True)
class Assembly:
    """A part in two filaments, for a multi-material printer."""

    part: Part
    #: The name of the file that it shares with others of its kind.
    file: str
    body: Recipe
    inlay: Recipe
    inlay_name: str
    inlay_filament: str


def lettered(lid: Part, filament: str) -> Assembly:
    """A lid with its engraving filled. The picture is the last argument of a lid's model."""
    inlay = Recipe("parts.inlay", "lettering", lid.recipe.arguments[-1:])
    return Assembly(lid, "lid", lid.recipe, inlay, "lettering", filament)


class Design(Protocol):
    def parts(self, settings: Settings) -> Sequence[Part]:
        """Every part of the kit, from the game's list of components."""

    def scenes(self, settings: Settings) -> Mapping[str, Scene]:
        """`play` and `stowed`, and `showcase`, which is `play` as it looks best in a picture."""

    def assemblies(self, settings: Settings, parts: Sequence[Part]) -> Sequence[Assembly]:
        """The two-colour forms of these parts."""

    def swaps(self, settings: Settings) -> Sequence[Swap]:
        """Filament changes that give a part a second colour with one nozzle."""

    def sheets(self, settings: Settings) -> Mapping[str, bytes]:
        """The PDFs that go with the parts, by file name, apart from the print guide."""


def placed(x: float = 0, y: float = 0, z: float = 0, turn: float = 0, flip: bool = False) -> Floats:
    """Rolled over about the y axis if `flip`, turned by `turn` degrees about z, then moved."""
    cos, sin, side = math.cos(math.radians(turn)), math.sin(math.radians(turn)), -1 if flip else 1
    rows = [[cos * side, -sin, 0, x], [sin * side, cos, 0, y], [0, 0, side, z], [0, 0, 0, 1]]
    # Adding zero turns -0.0 into 0.0.
    return np.asarray(np.array(rows, float).round(9) + 0.0)
