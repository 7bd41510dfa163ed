"""Profiles that PrusaSlicer ships, exported as its users export them.

`python -m tests.parts.stock_profile mini.ini` writes that of the Prusa MINI.
"""

import configparser
import os
import subprocess
import sys
from pathlib import Path

from tests.support import program

MINI = {
    "print": "0.20mm SPEED @MINI",
    "filament": "Prusament PLA",
    "printer": "Original Prusa MINI & MINI+",
}


def _preset(bundle, kind, name):
    own, settings = dict(bundle[f"{kind}:{name}"]), {}
    for parent in filter(None, own.pop("inherits", "").split(";")):
        settings |= _preset(bundle, kind, parent.strip())
    return settings | own


def export_stock_profile(path, presets=MINI, vendor="PrusaResearch"):
    slicer = program("prusa-slicer")
    folder = Path(os.environ.get("PRUSA_PROFILES", "/usr/share/PrusaSlicer/profiles"))
    bundle = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    bundle.read_string((folder / f"{vendor}.ini").read_text("utf-8"))
    settings = {}
    for kind, name in presets.items():
        settings |= _preset(bundle, kind, name)
    path.write_text("".join(f"{key} = {value}\n" for key, value in settings.items()), "utf-8")
    subprocess.run([slicer, "--load", path, "--save", path], check=True, capture_output=True)
    return path


if __name__ == "__main__":
    export_stock_profile(Path(sys.argv[1]))
