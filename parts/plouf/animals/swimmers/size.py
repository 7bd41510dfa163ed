"""The sizes of the animal swimmers, in millimetres: plain arithmetic, no CAD."""

from dataclasses import dataclass

from parts.settings.print_limits import STANDARD, PrintLimits
from rules_engine.plouf.layout import FOOT_RADIUS
from rules_engine.plouf.teams import FIGURE_OF


@dataclass(frozen=True)
class AnimalSize:
    scale: float
    limits: PrintLimits = STANDARD

    @property
    def digit_depth(self) -> float:
        """Enough that the digit keeps a dark shadow even if its roof sags."""
        return self.limits.whole_layers(1.2)

    @property
    def radius(self) -> float:
        """No animal reaches further than this from its axis."""
        return 10.5 * self.scale

    @property
    def foot_radius(self) -> float:
        return FOOT_RADIUS * self.scale

    @property
    def digit_height(self) -> float:
        """Any taller, and a slicer could bridge more than 10 mm along one of its strokes."""
        return min(9.4 * self.scale, 9.4)

    def height_of(self, color: str) -> float:
        return FIGURE_OF[color].height * self.scale
