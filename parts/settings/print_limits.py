"""What a nozzle and a layer height can print, in millimetres. `--scale` changes none of it."""

import math
from dataclasses import dataclass

#: As a share of the nozzle's diameter.
THICKEST_LAYER = 0.75


@dataclass(frozen=True)
class PrintLimits:
    nozzle: float = 0.4
    layer: float = 0.2

    def whole_layers(self, height: float) -> float:
        """The height rounded up to a layer, so that the slicer rounds nothing away."""
        return round(math.ceil(height / self.layer - 1e-6) * self.layer, 4)

    @property
    def line(self) -> float:
        """The width of one line of plastic, and so the smallest island that a slicer prints."""
        return round(1.125 * self.nozzle, 4)

    @property
    def wall(self) -> float:
        """One that stands free: two lines, and never so thin that a child would crack it."""
        return round(max(0.8, 2 * self.line + 0.1), 4)

    @property
    def floor(self) -> float:
        """Three layers close a surface."""
        return self.whole_layers(max(0.6, 3 * self.layer))

    @property
    def stroke(self) -> float:
        """The narrowest groove that stays open."""
        return round(1.5 * self.nozzle, 4)

    @property
    def engraving(self) -> float:
        """The depth at which a groove reads."""
        return self.whole_layers(0.4)

    @property
    def rib_width(self) -> float:
        """The nozzle smooths a narrower crush rib away."""
        return round(max(1.0, 3.5 * self.nozzle), 4)


STANDARD = PrintLimits()
