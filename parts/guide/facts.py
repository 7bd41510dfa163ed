"""What a print guide is told about one kit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Effort(NamedTuple):
    """What a plate takes in all, and how many filament changes are part of that."""

    grams: float
    seconds: float
    changes: int = 0


@dataclass(frozen=True)
class SpoolUse:
    """What one of the user's own spools prints."""

    spool: str
    teams: tuple[str, ...]
    #: How many other parts of each kind.
    counts: Mapping[str, int]
    #: Whether a coloured plate needs it.
    has_details: bool


@dataclass(frozen=True)
class Tower:
    """The prime tower of a multi-material plate."""

    #: Width and depth, with its brim.
    size: tuple[int, int]
    #: The front left corner of its room; None if the bed has none.
    corner: tuple[float, float] | None = None
    #: Where the middle of the parts must go back to, if centring them takes that room.
    parts_at: tuple[float, float] | None = None
    #: The brim's width. A slicer's coordinates for the tower leave it out.
    brim: int = 0
    #: Whether the slicer itself puts it clear of the parts.
    is_placed: bool = False

    @property
    def moves(self) -> int:
        """How much is left to someone who opens the single plate. Having no room is the worst."""
        return bool(self.parts_at) + (not self.is_placed) if self.corner else 3


@dataclass(frozen=True)
class SpareSet:
    folder: str
    clearance: float
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class ZipExport:
    """The further files of a kit that is given away. A set is None at the end of the range."""

    looser: SpareSet | None
    tighter: SpareSet | None


@dataclass(frozen=True)
class Swap:
    """Printing `part` with one nozzle, this layer (counted from 1) is the first in `filament`."""

    part: str
    layer: int
    #: The top of that layer, which is the height that slicers show for it.
    height: float
    filament: str
    #: It is the first layer whose middle lies above this height.
    above: float = 0


@dataclass(frozen=True)
class GuidePlate:
    #: One 3MF file, or the plate's STL or STEP files when the kit has no 3MF.
    files: tuple[str, ...]
    #: The spools that it uses, each with its slot if that matters.
    spools: tuple[tuple[int | None, str], ...]
    #: How many parts of each kind.
    counts: Mapping[str, int]
    #: A square PNG with a transparent background.
    picture: bytes
    effort: Effort
    #: The teams whose figures are on it.
    teams: tuple[str, ...] = ()
    #: The kinds of its parts that print in several colours.
    colored: frozenset[str] = frozenset()
    #: Its G-code file, if the kit has one. The effort is then the slicer's own figure.
    gcode: str | None = None
    #: Whether it gives the slicer settings for some of its parts.
    has_overrides: bool = False
    tower: Tower | None = None
    swaps: tuple[Swap, ...] = ()


@dataclass(frozen=True)
class Project:
    """The whole print list as one file for Bambu Studio."""

    file: str
    #: The build plate that it selects.
    bed_type: str


@dataclass(frozen=True)
class GuideFacts:
    #: The print list.
    plates: tuple[GuidePlate, ...]
    #: A PNG of the packed box, open; None when the folder holds no box.
    packed_picture: bytes | None
    #: A PNG of each of the design's steps; empty if the folder lacks one of its parts.
    steps: Mapping[str, bytes] = field(default_factory=dict)
    project: Project | None = None
    #: The name of the slicer profile that made the G-code. An early release did not record it.
    profile: str | None = None
    #: Empty unless the user listed their spools.
    spool_uses: tuple[SpoolUse, ...] = ()
    zip_export: ZipExport | None = None
    #: The fit test's files, if the kit holds it among its extras.
    fit_test: tuple[str, ...] = ()

    @property
    def kinds(self) -> set[str]:
        """The kinds of all the parts that are printed."""
        return {kind for plate in self.plates for kind in plate.counts}

    @property
    def has_plate_files(self) -> bool:
        return all(plate.files[0].endswith(".3mf") for plate in self.plates)
