"""Where PrusaSlicer is installed."""

import os
import shutil
from pathlib import Path

from rules_engine.errors import KitError

_APP = "PrusaSlicer.app/Contents/MacOS/PrusaSlicer"
_FLATPAK = "com.prusa3d.PrusaSlicer"


def find_slicer(scratch: Path) -> list[str]:
    """The command that starts PrusaSlicer with access to the `scratch` folder."""
    if chosen := os.environ.get("PRUSA_SLICER"):
        if not shutil.which(chosen):
            raise KitError(f"PRUSA_SLICER is {chosen}, which is not a program")
        return [chosen]
    applications = [Path("/Applications"), Path.home() / "Applications"]
    program_files = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"))
    candidates: list[str | Path] = [
        *("prusa-slicer-console", "prusa-slicer", "PrusaSlicer", "prusaslicer"),
        *(top / inner / _APP for top in applications for inner in ("", "Original Prusa Drivers")),
        program_files / "Prusa3D/PrusaSlicer/prusa-slicer-console.exe",
    ]
    for candidate in candidates:
        if found := shutil.which(str(candidate)):
            return [found]
    stores = [Path("/var/lib/flatpak"), Path.home() / ".local/share/flatpak"]
    if shutil.which("flatpak") and any((store / "app" / _FLATPAK).exists() for store in stores):
        return ["flatpak", "run", f"--filesystem={scratch}", "--command=prusa-slicer", _FLATPAK]
    raise KitError(
        "slicing needs PrusaSlicer: install it from prusa3d.com or with "
        "`sudo apt install prusa-slicer`, or set PRUSA_SLICER to the program's path"
    )
