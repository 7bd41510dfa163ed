"""Slicers, and printers with their beds as the slicers' own profiles give them."""

from dataclasses import dataclass

SLICERS = {"prusa": "PrusaSlicer", "bambu": "Bambu Studio", "orca": "OrcaSlicer", "cura": "Cura"}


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


@dataclass(frozen=True)
class Bed:
    area: Area
    #: None for a bed that the user gave without a height.
    height: float | None = None
    excluded: tuple[Area, ...] = ()

    def __str__(self) -> str:
        return f"{self.area.width:g} × {self.area.depth:g} mm"


def _bed(width: float, depth: float, height: float, x: float = 0, y: float = 0) -> Bed:
    return Bed(Area(x, y, width, depth), height)


DEFAULT_BED = _bed(180, 180, 180)
_BAMBU_WITH_CUTTER = Bed(Area(0, 0, 256, 256), 250, excluded=(Area(0, 0, 18, 28),))
_ENDER_3 = _bed(225, 225, 250, x=3, y=3)

PRINTERS = {
    "prusa-mini": DEFAULT_BED,
    "prusa-mk3s": _bed(250, 210, 210),
    "prusa-mk4": _bed(250, 210, 220),
    "prusa-core-one": _bed(250, 220, 270),
    "prusa-xl": _bed(360, 360, 360),
    "bambu-a1-mini": DEFAULT_BED,
    "bambu-a1": _bed(256, 256, 256),
    "bambu-p1s": _BAMBU_WITH_CUTTER,
    "bambu-x1c": _BAMBU_WITH_CUTTER,
    "ender-3": _ENDER_3,
    "ender-3-pro": _ENDER_3,
    "ender-3-neo": _ENDER_3,
    "ender-3-v2": _bed(210, 220, 250, x=5),
    "ender-3-s1": _bed(210, 220, 270, x=5),
    "ender-3-v3-se": _bed(220, 220, 250),
    "voron-0": _bed(120, 120, 120),
}
