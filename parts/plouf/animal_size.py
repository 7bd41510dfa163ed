"""The sizes of the animal swimmers, in millimetres: plain arithmetic, no CAD."""

import math
from dataclasses import dataclass

from parts.settings.print_limits import STANDARD, PrintLimits
from rules_engine.plouf.layout import FOOT_RADIUS

#: The width of a coloured whisker or eyebrow at scale 1. It covers an engraved line.
STROKE = 0.9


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
    def height(self) -> float:
        """No animal is taller, so that each stands under the lid."""
        return 27 * self.scale

    @property
    def foot_radius(self) -> float:
        return FOOT_RADIUS * self.scale

    @property
    def digit_height(self) -> float:
        """Any taller, and a slicer could bridge more than 10 mm along one of its strokes."""
        return min(9.4 * self.scale, 9.4)

    @property
    def foot_height(self) -> float:
        """Up to here an animal is in one filament: its number, and the layers that close it."""
        return self.digit_depth + self.limits.floor

    @property
    def prints_fine_lines(self) -> bool:
        """Whether a whisker is wide enough to print in another filament."""
        return self.scale >= self.scale_for_fine_lines

    @property
    def scale_for_fine_lines(self) -> float:
        """The least at which a stroke is one and a half printed lines wide."""
        return math.ceil(100 * 1.5 * self.limits.line / STROKE - 1e-6) / 100
