"""The geometry of a print bed, and of rectangles on it. Lengths are in millimetres."""

import math
from dataclasses import dataclass, replace

from parts.settings.kinds import ROUND
from rules_engine.errors import Message


@dataclass(frozen=True)
class Area:
    x: float
    y: float
    width: float
    depth: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def back(self) -> float:
        return self.y + self.depth

    def __str__(self) -> str:
        return f"x {self.x:g} to {self.right:g}, y {self.y:g} to {self.back:g}"

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.depth / 2

    def grown(self, by: float) -> "Area":
        return Area(self.x - by, self.y - by, self.width + 2 * by, self.depth + 2 * by)

    def holds(self, other: "Area") -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.back <= self.back


@dataclass(frozen=True)
class Bed:
    area: Area
    #: None for a bed that the user gave without a height.
    height: float | None = None
    excluded: tuple[Area, ...] = ()
    #: Whether it is only the circle within `area`.
    is_round: bool = False

    @classmethod
    def from_setting(cls, text: str) -> "Bed":
        """From the stored form of `--bed`: `220x220`, `round200x250` or `220x220@-110x-110`.

        Unless it has a corner, a round bed has 0, 0 in its middle, as delta printers do.
        """
        size, _, corner = text.removeprefix(ROUND).partition("@")
        sides, is_round = list(map(float, size.split("x"))), text.startswith(ROUND)
        width, depth, *height = [sides[0], *sides] if is_round else sides
        usual = -width / 2 if is_round else 0
        x, y = map(float, corner.split("x")) if corner else (usual, usual)
        return cls(Area(x, y, width, depth), height[0] if height else None, is_round=is_round)

    @property
    def setting(self) -> str:
        """The value of `--bed` that gives it, apart from its excluded areas."""
        area = self.area
        size = f"{ROUND}{area.width:g}" if self.is_round else f"{area.width:g}x{area.depth:g}"
        size += f"x{self.height:g}" if self.height else ""
        is_usual = Bed.from_setting(size).area.middle == area.middle
        return size if is_usual else f"{size}@{area.x:zg}x{area.y:zg}"

    @property
    def corners(self) -> list[tuple[float, float]]:
        """The corners of its outline, anticlockwise."""
        area = self.area
        if not self.is_round:
            left, front, right, back = area.x, area.y, area.right, area.back
            return [(left, front), (right, front), (right, back), (left, back)]
        (x, y), radius = area.middle, area.width / 2
        angles = map(math.radians, range(0, 360, 5))
        return [
            (round(x + radius * math.cos(angle), 3), round(y + radius * math.sin(angle), 3))
            for angle in angles
        ]

    def grown(self, by: float) -> "Bed":
        return replace(self, area=self.area.grown(by))

    def covers(self, area: Area, corner: float = 0) -> bool:
        """Whether a rectangle with corners of this radius lies within its outline."""
        if not self.is_round:
            return self.area.holds(area)
        (x, y), core = self.area.middle, area.grown(-corner)
        reach = math.hypot(max(x - core.x, core.right - x), max(y - core.y, core.back - y))
        return reach + corner <= self.area.width / 2

    def holds(self, other: "Bed") -> bool:
        return self.covers(other.area, other.area.width / 2 if other.is_round else 0)

    @property
    def described(self) -> Message:
        template = "round {width:g} mm" if self.is_round else "{width:g} × {depth:g} mm"
        return Message(template, width=self.area.width, depth=self.area.depth)

    def __str__(self) -> str:
        return str(self.described)
