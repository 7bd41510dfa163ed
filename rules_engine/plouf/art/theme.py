"""What a style draws in its own way. A picture asks its theme, and never which style it is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from rules_engine.art.shades import contrast, ink_on
from rules_engine.art.svg import at
from rules_engine.base.palette import NEUTRAL, Palette
from rules_engine.plouf.art.pieces import Pose, blank_coin, floating, foot, splashing
from rules_engine.plouf.art.pool import Pool
from rules_engine.plouf.teams import Figure
from rules_engine.plouf.variants import TRAMPOLINE

#: Below this contrast with what it lies on, an emblem shows only as its outline.
_LEAST_CONTRAST = 1.5


@dataclass(frozen=True)
class Theme(ABC):
    """One style's swimmers and pool in one palette, as SVG in the real pieces' millimetres."""

    palette: Palette
    #: Whether teams go by their figures, so that any of them may share the pool's shade.
    by_figure: bool = False

    style: ClassVar[str]
    #: Seen from the side, how far above the other seats the trampoline holds its swimmer.
    trampoline_lift: ClassVar[float]

    @abstractmethod
    def afloat(self, color: str, pose: Pose) -> str:
        """A swimmer without its foot."""

    @abstractmethod
    def insert(self, color: str, ground: str) -> str:
        """The picture on a team's coin, as it looks on a coin of the shade `ground`."""

    @abstractmethod
    def pocket(self, color: str, fill: str) -> str:
        """The hollow in which that picture lies."""

    @abstractmethod
    def water(self, pool: Pool) -> str:
        """The basin from above, with what is marked on its floor."""

    @abstractmethod
    def ladder(self) -> str:
        """From above. The water's edge runs through the origin, with the water below it."""

    @abstractmethod
    def trampoline(self, pool: Pool) -> str:
        """From above and centred on its seat, with its plank pointing to the right."""

    @abstractmethod
    def trampoline_from_water(self) -> str:
        """As a swimmer who has fallen in sees it, with its seat on the deck at the origin."""

    @abstractmethod
    def trampoline_from_side(self) -> str:
        """The same, with the water on its left."""

    @abstractmethod
    def lid(self, pool: Pool) -> str:
        """From above, where it lies on the pool."""

    @abstractmethod
    def lid_size(self, pool: Pool) -> tuple[float, float]:
        """The length and width of a box round the origin that holds the lid."""

    @abstractmethod
    def bath_toy(self) -> str:
        """Something to float on a paper board, which nobody could take for a swimmer."""

    @property
    def species(self) -> Mapping[str, Figure]:
        """Which animal a team is, where it is one."""
        return {}

    @property
    def neutral(self) -> str:
        return self.palette[NEUTRAL].shade

    def emblem_shade(self, color: str, ground: str) -> str:
        """The team's shade, or ink if teams go by figure and it would be lost on `ground`."""
        shade = self.palette[color].shade
        is_lost = self.by_figure and contrast(shade, ground) < _LEAST_CONTRAST
        return ink_on(ground) if is_lost else shade

    def coin(self, color: str, ground: str | None = None) -> str:
        """A team's coin, face up. It is neutral unless `ground` gives another shade."""
        ground = ground or self.neutral
        return blank_coin(ground) + self.insert(color, ground)

    def swimmer(self, color: str, pose: Pose = "rest") -> str:
        """At rest it is about 20 wide and at most 30 tall. It stands on the origin."""
        return foot(self.palette[color]) + self.afloat(color, pose)

    def splashing(self, color: str, turn: float = 14) -> str:
        return splashing(self.afloat(color, "fall"), turn)

    def floating(self, color: str, pose: Pose = "cheer") -> str:
        return floating(self.afloat(color, pose))

    def deck(self, pool: Pool) -> str:
        return pool.outside(self.neutral)

    def fittings(self, pool: Pool) -> str:
        """All of the pool but its deck."""
        trampoline = at(*pool.seat(TRAMPOLINE), self.trampoline(pool))
        return self.water(pool) + at(*pool.ladder, self.ladder()) + trampoline

    def board(self, pool: Pool, fills: Mapping[int, str] | None = None) -> str:
        """The empty pool. `fills` gives some seats a shade of their own."""
        return self.deck(pool) + pool.seats(self.neutral, fills or {}) + self.fittings(pool)
