"""The sizes of the coins, for both styles."""

from dataclasses import dataclass

from parts.settings.print_limits import STANDARD, PrintLimits


@dataclass(frozen=True)
class CoinSize:
    scale: float
    limits: PrintLimits = STANDARD
    #: Before it is rounded up to whole layers.
    thinnest_insert: float = 1.2
    #: At scale 1.
    unit_radius: float = 12.0

    @property
    def floor(self) -> float:
        """Leaves 1.8 mm under the back's engraving; 1.6 mm hides a colour in light plastic."""
        return self.limits.whole_layers(1.8 + self.limits.engraving)

    @property
    def insert_height(self) -> float:
        return self.limits.whole_layers(self.thinnest_insert)

    @property
    def pocket_depth(self) -> float:
        """The insert lies a little below the rim."""
        return self.insert_height + self.limits.engraving

    @property
    def floor_layers(self) -> int:
        return round(self.floor / self.limits.layer)

    @property
    def height(self) -> float:
        return self.floor + self.pocket_depth

    @property
    def radius(self) -> float:
        return self.unit_radius * self.scale
