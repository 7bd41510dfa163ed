"""What a print guide is told about one kit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Effort(NamedTuple):
    grams: float
    seconds: float


class Purging(NamedTuple):
    """What a plate's filament changes add, on a printer that purges one nozzle."""

    changes: int
    grams: float
    seconds: int


@dataclass(frozen=True)
class SpoolUse:
    """What one of the user's own spools prints."""

    spool: str
    teams: tuple[str, ...]
    #: How many other parts of each kind.
    counts: Mapping[str, int]
    #: Whether a multi-material plate needs it.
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


@dataclass(frozen=True)
class Replaced:
    """A file with parts that multi-material plates hold too."""

    file: str
    by: tuple[str, ...]
    #: How many such parts of each kind, and how many others it holds.
    counts: Mapping[str, int]
    remaining: Mapping[str, int]

    @property
    def is_whole(self) -> bool:
        return not self.remaining


@dataclass(frozen=True)
class SpareSet:
    folder: str
    clearance: float
    kinds: tuple[str, ...]


@dataclass(frozen=True)
class Gift:
    """The further files of a kit that is given away. A set is None at the end of the range."""

    looser: SpareSet | None
    tighter: SpareSet | None


@dataclass(frozen=True)
class GuidePlate:
    #: One 3MF file, or the plate's STL or STEP files when the kit has no 3MF.
    files: tuple[str, ...]
    #: One spool; several, in slot order, for a multi-material plate; none for "any one".
    filaments: tuple[str, ...]
    #: How many parts of each kind.
    counts: Mapping[str, int]
    #: A square PNG with a transparent background.
    picture: bytes
    #: About what it takes. None where that depends on the printer, as with several filaments.
    effort: Effort | None = None
    #: Its G-code file, if the kit has one. The effort is then the slicer's own figure.
    gcode: str | None = None
    #: The name of the slicer profile that made it; an earlier release did not record that.
    profile: str | None = None
    #: Whether it gives the slicer settings for some of its parts.
    has_overrides: bool = False
    tower: Tower | None = None
    purging: Purging | None = None
    unused_slots: frozenset[str] = frozenset()
    #: Reasons to print the plain parts and not this multi-material plate.
    is_split: bool = False
    lacks_slots: bool = False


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
class GuideFacts:
    plates: tuple[GuidePlate, ...]
    #: Plates that replace some of those on a printer with several filaments.
    multi_material: tuple[GuidePlate, ...]
    #: In printing order for each part. A part whose layer 1 is listed starts in that filament.
    swaps: tuple[Swap, ...]
    #: A PNG of the packed box, open; None when the folder holds no box.
    packed_picture: bytes | None
    #: A PNG of each of the design's steps; empty if the folder lacks one of its parts.
    steps: Mapping[str, bytes] = field(default_factory=dict)
    #: G-code that prints a part of those plates alone, and stops for its filament changes.
    two_color: tuple[GuidePlate, ...] = ()
    replaced: tuple[Replaced, ...] = ()
    #: Empty unless the user listed their spools.
    spool_uses: tuple[SpoolUse, ...] = ()
    gift: Gift | None = None
    #: The fit test's files, if the kit holds it among its extras.
    fit_test: tuple[str, ...] = ()
    #: What the guide's commands give to `--config`.
    settings_file: str = "settings.toml"

    @property
    def kinds(self) -> set[str]:
        """The kinds of all the parts that the folder holds."""
        return {kind for plate in self.plates for kind in plate.counts}
