"""What a print guide is told about one kit."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class GuidePlate:
    #: One 3MF file, or the plate's STL or STEP files when the kit has no 3MF.
    files: tuple[str, ...]
    #: One filament; several, in extruder order, for a multi-material plate; none for "any one".
    filaments: tuple[str, ...]
    #: How many parts of each kind: swimmer, coin, insert, board, lid, box, fit-test.
    counts: Mapping[str, int]
    #: A square PNG with a transparent background.
    picture: bytes


@dataclass(frozen=True)
class Swap:
    """Printing `part` with one nozzle, this layer (counted from 1) is the first in `filament`."""

    part: str
    layer: int
    #: The top of that layer, which is the height that slicers show for it.
    height: float
    filament: str


@dataclass(frozen=True)
class GuideFacts:
    game: str
    plates: tuple[GuidePlate, ...]
    #: Plates that replace the coins, board and lid on a printer with several filaments.
    multi_material: tuple[GuidePlate, ...]
    slicer: str
    #: In printing order for each part. A part whose layer 1 is listed starts in that filament.
    swaps: tuple[Swap, ...]
    #: `insert` or `paint`; None when the folder holds neither coins nor inserts.
    coins: str | None
    bed: tuple[float, float]
    scale: float
    clearance: float
    #: `generate-parts` with the flags, but for `--clearance`, that make a part fit this kit.
    command: str
    layer_height: float
    #: A PNG of the packed box without its lid; None when the folder holds no box.
    packed_picture: bytes | None
