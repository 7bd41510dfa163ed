"""Running Bambu Studio's engine, and reading its G-code."""

import hashlib
import json
import os
import re
import subprocess
from pathlib import Path

from filelock import FileLock

from tests.support import program

#: Supports wherever the engine wants them, and only straight moves, which `read_layers` needs.
FOR_READING = ("--set", "enable_support=1", "--set", "enable_arc_fitting=0")
#: No project has such a plate, so the file is only opened.
NO_PLATE = ("--plate", "0")
_PRUSAS_WORDS = {
    "; CHANGE_LAYER": ";LAYER_CHANGE",
    "; LINE_WIDTH: ": ";WIDTH:",
    "; FEATURE: Outer wall": ";TYPE:External perimeter",
    "; FEATURE: Overhang wall": ";TYPE:Overhang perimeter",
    "; FEATURE: Sparse infill": ";TYPE:Internal infill",
    "; FEATURE: ": ";TYPE:",
}


def profiles_folder():
    return Path(program("bambu-slice")).resolve().with_name("profiles") / "BBL"


def sliced(file, *flags):
    """The engine's report. Tests share projects, so each is kept until the run ends."""
    key = hashlib.sha256(file.read_bytes() + repr(flags).encode()).hexdigest()
    folder = Path(os.environ["PLOUF_CACHE_DIR"]).with_name("bambu") / key
    folder.mkdir(parents=True, exist_ok=True)
    report = folder / "report.json"
    with FileLock(folder / "lock"):
        if not report.exists():
            command = [program("bambu-slice"), file, "--output", folder, *flags]
            done = subprocess.run(command, capture_output=True, check=False)
            assert done.stdout, done.stderr[-600:]
            report.write_bytes(done.stdout)
    return json.loads(report.read_bytes())


def gcode_of(plate):
    """`plate` is one of a report's."""
    return Path(plate["gcode"]).read_text("utf-8")


def setting(gcode, key):
    return re.search(rf"(?m)^; {key} = (.*)$", gcode)[1]


def nozzle_offset(gcode):
    """What to add to a move's x and y to get its place on the bed."""
    return tuple(map(float, setting(gcode, "extruder_offset").split(",")[0].split("x")))


def as_prusa_writes(gcode):
    """With PrusaSlicer's comments, and without the printer's own code, for `read_layers`."""
    start, layers = gcode.split("\n; CHANGE_LAYER", 1)
    layers = layers.partition("; MACHINE_END_GCODE_START")[0]
    first_tool = re.findall(r"(?m)^\s*M620 S(\d+)A", start)[0]
    layers = re.sub(r"(?ms)^M620 S(\d+)A.*?^\s*M621 S\d+A", r"T\1", layers)
    layers = re.sub(r"(?ms)^; SKIPPABLE_START.*?^; SKIPPABLE_END", "", layers)
    text = f"M83\nT{first_tool}\n; CHANGE_LAYER{layers}"
    for bambu, prusa in _PRUSAS_WORDS.items():
        text = text.replace(bambu, prusa)
    return text


def pauses(gcode):
    """The number and the top of each layer before which the printer waits."""
    layers = enumerate(gcode.split("\n; CHANGE_LAYER\n")[1:], 1)
    return [
        (number, float(re.match(r"; Z_HEIGHT: (.*)", layer)[1]))
        for number, layer in layers
        if "\nM400 U1" in layer.partition("; FEATURE: ")[0]
    ]
