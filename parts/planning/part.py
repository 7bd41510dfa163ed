"""A part and its place, described before any solid exists."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
import shapely

from parts.mesh.mesh import Floats, Mesh
from rules_engine.base.palette import COLORS
from rules_engine.errors import Message

#: Width, depth and height of a box that holds a part, centred on its origin in x and y.
Size = tuple[float, float, float]
#: Each part's id, and the matrix that takes it from the way it prints to its place.
Scene = Mapping[str, Floats]
#: A part's id, and the name of one of its bodies or None for the whole part.
ShapeId = tuple[str, str | None]

#: In square millimetres.
_SMALL_AREA = 4000


@dataclass(frozen=True, eq=False)
class Recipe:
    """A model and its arguments. The model is named, not imported, to keep CadQuery unloaded."""

    module: str
    function: str
    arguments: tuple[object, ...]
    #: A module's recipes share solids, so one worker makes them all, or all of one such batch.
    batch: str = ""
    #: The module that has the model's dimensions, if that is another one.
    source: str = ""

    @cached_property
    def key(self) -> str:
        exact = [a.wkb_hex if isinstance(a, shapely.Geometry) else a for a in self.arguments]
        return hashlib.sha256(repr((self.module, self.function, exact)).encode()).hexdigest()


class Role(Enum):
    """All that shared code knows about what a part is for."""

    PIECE = auto()
    #: What the pieces are packed in, and what closes it.
    BOX = auto()
    COVER = auto()
    #: No part of the game: it is made only when it is asked for by name.
    TRIAL = auto()


@dataclass(frozen=True)
class SlicerOverrides:
    """Settings that a plate gives the slicer for one object. A default leaves the user's own."""

    #: For a part whose shape steers no seam.
    rear_seam: bool = False
    #: Solid layers from the bed up, and their height, which holds if the user picks thinner ones.
    bottom_layers: int = 0
    bottom_thickness: float = 0
    #: The same under each top surface.
    top_layers: int = 0
    top_thickness: float = 0
    #: Of the lines of solid infill, and of top surfaces. Wide ones cover a large area sooner.
    solid_width: float = 0
    top_width: float = 0
    #: In square millimetres. Sparse infill of less is printed solid.
    smallest_sparse_area: float = 0
    #: Infill only where it holds up a top surface.
    lightning_infill: bool = False
    #: Lines of varying width, for a thin wall that would otherwise be two lines and a gap fill.
    arachne_walls: bool = False
    #: One layer thick, and not as thick as the nozzle.
    thin_bridges: bool = False


@dataclass(frozen=True)
class Part:
    id: str
    kind: str
    #: A team's colour or neutral: what `--color` selects it by, and its STL's folder.
    filament: str
    recipe: Recipe
    size: Size
    color: str | None = None
    number: int | None = None
    #: Parts that must look alike to keep a secret share a plate, and so one run of one spool.
    alike: str | None = None
    #: Whether they stay together on one patch of the bed, with no other part between them.
    apart: bool = False
    overrides: SlicerOverrides = SlicerOverrides()
    role: Role = Role.PIECE
    #: What to tell someone who asks for it.
    note: str = ""
    #: What its spool is chosen by, as `spool_choice.py` explains. By default, its filament.
    material: str = ""
    #: Seen from above, it stays within corners of this radius. That saves room on a round bed.
    corner: float = 0
    #: Whether it stays within a circle as wide as it is, since it is set down turned any way.
    is_round: bool = False
    #: The width and depth of a hole through its middle, in which other parts can print.
    opening: tuple[float, float] | None = None
    #: The ids of other parts that a spare of it needs.
    needs: tuple[str, ...] = ()
    #: The id of a part that it fits only if the same version's models made both.
    mate: str | None = None

    @property
    def is_team_piece(self) -> bool:
        """Whether it is one of the figures, with which a game can start."""
        return bool(self.alike) and self.material in COLORS

    @property
    def is_small(self) -> bool:
        """Whether it adds little to another part's print."""
        return self.role is Role.PIECE or self.size[0] * self.size[1] < _SMALL_AREA

    @property
    def identity(self) -> tuple[object, ...]:
        """What stays the same when other settings split the part, or join it."""
        return self.kind, self.color, self.number

    def __post_init__(self) -> None:
        object.__setattr__(self, "material", self.material or self.filament)


@dataclass(frozen=True)
class Step:
    """A picture for the print guide: parts, some of them on their way to their places."""

    scene: Scene
    #: The tip of each arrow that points down.
    arrows: tuple[tuple[float, float, float], ...] = ()


@dataclass(frozen=True)
class Prop:
    """Something that is not printed, but that pictures show. Its mesh is in its place."""

    mesh: Mesh
    shade: str

    @property
    def key(self) -> str:
        return self.mesh.digest


@dataclass(frozen=True)
class Body:
    """The share of a part that prints in one filament."""

    name: str
    #: A material as a design gives it, and a spool once it is in a plan.
    filament: str
    recipe: Recipe


@dataclass(frozen=True)
class ColoredPart:
    """A part in several filaments, for a multi-material printer."""

    part: Part
    #: The name of its plate's file. Those that have the same one are never split.
    file: str
    bodies: tuple[Body, ...]
    #: Whether pictures of the game show the part in this form.
    pictured: bool = True
    #: The ids of other parts that it makes unnecessary.
    includes: tuple[str, ...] = ()
    #: What to tell someone who is about to print it.
    warning: Message | None = None

    @classmethod
    def inlaid(cls, part: Part, file: str, base: Recipe, *inlays: Body) -> "ColoredPart":
        """With `base` in the part's own material."""
        return cls(part, file, (Body(part.id, part.material, base), *inlays))


def placed(x: float = 0, y: float = 0, z: float = 0, turn: float = 0, flip: bool = False) -> Floats:
    """Rolled over about the y axis if `flip`, turned by `turn` degrees about z, then moved."""
    cos, sin, side = math.cos(math.radians(turn)), math.sin(math.radians(turn)), -1 if flip else 1
    rows = [[cos * side, -sin, 0, x], [sin * side, cos, 0, y], [0, 0, side, z], [0, 0, 0, 1]]
    # Adding zero turns -0.0 into 0.0.
    return np.asarray(np.array(rows, float).round(9) + 0.0)
