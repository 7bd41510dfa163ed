"""Profiles that PrusaSlicer ships, exported as its users export them.

`python -m tests.parts.stock_profile mini.ini` writes that of the Prusa MINI.
"""

import configparser
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.support import program

MINI = {
    "print": "0.20mm SPEED @MINI",
    "filament": "Prusament PLA",
    "printer": "Original Prusa MINI & MINI+",
}
#: The print settings, filament and printer of PrusaSlicer 2.9, by our name for each machine.
_CURRENT = {
    "prusa-mk4s": ("MK4S", "Original Prusa MK4S 0.4 nozzle"),
    "prusa-core-one": ("COREONE", "Prusa CORE One 0.4 nozzle"),
    "prusa-mini": ("MINIIS", "Original Prusa MINI & MINI+ Input Shaper"),
    "prusa-xl": ("XLIS", "Original Prusa XL Input Shaper 0.4 nozzle"),
    "mmu3": ("MK4S", "Original Prusa MK4S MMU3 0.4 nozzle"),
    "five tools": ("XLIS", "Original Prusa XL - 5T Input Shaper 0.4 nozzle"),
}


def _preset(bundle, kind, name):
    own, settings = dict(bundle[f"{kind}:{name}"]), {}
    for parent in filter(None, own.pop("inherits", "").split(";")):
        settings |= _preset(bundle, kind, parent.strip())
    return settings | own


@cache
def _bundle(path):
    bundle = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    bundle.read_string(path.read_text("utf-8"))
    return bundle


def current_slicer():
    """As `.ci/prusaslicer-2.9` unpacks it."""
    return program("prusa-slicer-2.9")


def export_current_profile(path, machine):
    slicer, (family, printer) = current_slicer(), _CURRENT[machine]
    folder = Path(slicer).resolve().parent.parent / "root/usr/share/PrusaSlicer/profiles"
    presets = {"print": f"0.20mm SPEED @{family} 0.4", "filament": f"Prusament PLA @{family}"}
    return _export(path, slicer, folder / "PrusaResearch.ini", presets | {"printer": printer})


def export_stock_profile(path, presets=MINI, vendor="PrusaResearch"):
    folder = Path(os.environ.get("PRUSA_PROFILES", "/usr/share/PrusaSlicer/profiles"))
    return _export(path, program("prusa-slicer"), folder / f"{vendor}.ini", presets)


def _export(path, slicer, bundle, presets):
    settings = {}
    for kind, name in presets.items():
        settings |= _preset(_bundle(bundle), kind, name)
    # The window gives each extruder an offset, and the slicer reads past a shorter list.
    if "," not in settings.get("extruder_offset", ""):
        settings["extruder_offset"] = re.sub("[^,]+", "0x0", settings["nozzle_diameter"])
    path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()), "utf-8")
    subprocess.run([slicer, "--load", path, "--save", path], check=True, capture_output=True)
    return path


if __name__ == "__main__":
    export_stock_profile(Path(sys.argv[1]))
