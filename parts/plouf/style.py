"""What differs between the styles of Plouf Party's kit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.planning.part import ColoredPart, Part, Recipe, Scene, Size, SlicerOverrides, Step
from parts.plouf.coins import CoinSize
from parts.plouf.settings import PloufSettings
from parts.settings.spool_choice import accent
from parts.shapes.outlines import Shape


def round_size(radius: float, height: float) -> Size:
    return 2 * radius, 2 * radius, height


class Style(ABC):
    #: The package that holds its `coin` and `insert` modules.
    package: str
    #: Whether the six coins print side by side, with no other part between them.
    coins_apart: bool

    def __init__(self, settings: PloufSettings) -> None:
        self.settings = settings

    @property
    @abstractmethod
    def coin(self) -> CoinSize: ...

    @abstractmethod
    def bare_coin(self, color: str) -> Recipe:
        """With an empty pocket."""

    @abstractmethod
    def coin_to_paint(self, color: str) -> Recipe: ...

    def drawing(self, color: str) -> tuple[Shape, ...]:
        """The user's drawing of this team, if any: one more argument for models that show it."""
        return ()

    def insert_material(self, color: str) -> str:
        """A flat insert shows only by its colour, which must then differ from the coin's."""
        return accent(color)

    @abstractmethod
    def insert_radius(self, color: str) -> float: ...

    @abstractmethod
    def swimmer(self, color: str, number: int) -> tuple[Recipe, Size]: ...

    @abstractmethod
    def pool(self) -> Sequence[Part]:
        """The board first, and then whatever is fixed to it."""

    @abstractmethod
    def lid(self) -> Part: ...

    @abstractmethod
    def overrides(self, part: Part) -> SlicerOverrides:
        """What the slicer must be told, for this part to keep its secret."""

    @abstractmethod
    def fit_test(self) -> Sequence[Part]: ...

    @abstractmethod
    def scenes(self) -> Mapping[str, Scene]: ...

    def steps(self) -> Mapping[str, Step]:
        return {}

    @abstractmethod
    def in_two_colors(self, part: Part) -> ColoredPart | None:
        """For a part of the pool, or the lid."""

    @abstractmethod
    def swaps(self, lid: Mesh) -> Sequence[Swap]: ...
