"""The stock presets of Bambu Studio that suit a printer, a nozzle and a layer height."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from parts.settings.hardware.printers import PRINTERS
from parts.settings.print_limits import STANDARD, PrintLimits

_STOCK = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@dataclass(frozen=True)
class Presets:
    #: The printer's name without its nozzle.
    model: str
    printer: str
    process: str
    filament: str
    #: The process's own layer height, which may not be the kit's.
    layer: float
    #: What the nozzle holds, in mm³.
    nozzle_volume: int
    #: The plate that the printer ships with, which today is the same for all.
    bed_type: str = "Textured PEI Plate"


def _layer(process: str) -> float:
    return float(process.partition("mm")[0])


def presets_for(printer: str | None, limits: PrintLimits) -> Presets | None:
    """None unless it is a Bambu printer with one nozzle, of a size that has presets."""
    stock, nozzle = _STOCK["printers"].get(printer), f"{limits.nozzle:g}"
    names = stock and _STOCK["processes"][stock["series"]].get(nozzle)
    if not printer or not names:
        return None
    # Of two that are as near, the thicker one's speeds are safe for the kit's layers too.
    nearest = min(reversed(names), key=lambda name: round(abs(_layer(name) - limits.layer), 4))
    tag, size = f" @BBL {stock['tag']}", f" {nozzle} nozzle"
    process = nearest + tag + ("" if limits.nozzle == STANDARD.nozzle else size)
    # Only the finest nozzle has a filament preset of its own, and the X1 series' have no tag.
    is_fine = limits.nozzle < STANDARD.nozzle
    if stock["series"] == "X1":
        filament = "Generic PLA" + (f" @{nozzle} nozzle" if is_fine else "")
    else:
        filament = "Generic PLA" + tag + (size if is_fine else "")
    model = PRINTERS[printer].name
    return Presets(
        model,
        model + size,
        _STOCK["renamed"].get(printer, {}).get(process, process),
        filament,
        _layer(nearest),
        stock["nozzle_volume"],
    )
