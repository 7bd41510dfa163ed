"""Running PrusaSlicer's command line, and reading what it says."""

import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from parts.slicing.finding import find_slicer
from parts.slicing.profile import ini_text
from rules_engine.errors import KitError

TIMEOUT_SECONDS = 600
_PROGRAM = re.compile(r"(\w*Slic\w+|BambuStudio)[ -](\d+(?:\.\d+)+)")
#: Progress, and the log of the slicer's own workings.
_NOISE = re.compile(
    r"\d+ => |Slicing result exported|\[.*\] \[(trace|debug|info)\]|The following conf"
)
_STAMP = re.compile(r"^\[.*?\] \[0x\w+\] \[\w+\]\s*")
_SUBSTITUTION = re.compile(r'key = "(\w+)"\s+loaded = "(.*?)"?\s+substituted = "(.*)"')
_LONGEST_REPORT = 1000


class Program(NamedTuple):
    name: str
    version: tuple[int, ...]

    @classmethod
    def named_in(cls, text: str) -> "Program | None":
        found = _PROGRAM.search(text)
        return found and cls(found[1], tuple(map(int, found[2].split(".")[:3])))

    def __str__(self) -> str:
        return f"{self.name} {'.'.join(map(str, self.version))}"


class Output(NamedTuple):
    gcode: bytes
    #: All that the slicer said besides its progress; often nothing.
    warnings: str


class SlicerError(KitError):
    """The slicer ran, and gave no G-code."""


def _report(log: str) -> str:
    lines = (line.strip() for line in log.splitlines() if not _NOISE.match(line))
    template = r"It does not know \1 = \2, and used \3 in its place."
    said = (_SUBSTITUTION.sub(template, _STAMP.sub("", line)) for line in lines if line)
    sentences = (f"{line}." if line[-1].isalnum() else line for line in dict.fromkeys(said) if line)
    text = " ".join("".join(filter(str.isprintable, sentence)) for sentence in sentences)
    return text if len(text) <= _LONGEST_REPORT else f"{text[:_LONGEST_REPORT]}…"


class Slicer:
    def __init__(self, scratch: Path) -> None:
        self._scratch, self._command = scratch, find_slicer(scratch)

    def _run(self, *arguments: str | Path) -> tuple[int, str]:
        log = self._scratch / "slicer.log"
        # A file and not a pipe, which a hung slicer's children could hold open.
        with log.open("wb") as output:
            done = subprocess.run(
                [*self._command, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                timeout=TIMEOUT_SECONDS,
                check=False,
            )
        return done.returncode, log.read_text("utf-8", errors="replace")

    def program(self) -> Program | None:
        try:
            return Program.named_in(self._run("--help")[1])
        except subprocess.TimeoutExpired:
            return None

    def slice(self, name: str, model: bytes, profile: Mapping[str, object]) -> Output:
        """`model` is a 3MF file, and `name` is what errors call it."""
        # The slicer names a lone object after its file, in warnings and for the printer's screen.
        stem = re.sub(r"[^\w-]", "_", Path(name).stem, flags=re.ASCII)
        ini, plate, gcode = (self._scratch / f"{stem}.{end}" for end in ("ini", "3mf", "gcode"))
        ini.write_text(ini_text(profile), "utf-8")
        plate.write_bytes(model)
        gcode.unlink(missing_ok=True)
        try:
            code, log = self._run(
                "--export-gcode", "--dont-arrange", "--load", ini, "--output", gcode, plate
            )
        except subprocess.TimeoutExpired:
            raise KitError(
                f"PrusaSlicer did not finish {name} in {TIMEOUT_SECONDS} seconds"
            ) from None
        said = _report(log.replace(str(ini), "the profile").replace(f"{self._scratch}{os.sep}", ""))
        if code or not gcode.exists():
            # Systems report a crash as a negative code, or as a very large one.
            crash = "" if 0 <= code < 128 else f"it crashed, with code {code}. "
            reason = f"{crash}{said}".strip() or "it gave no reason"
            raise SlicerError(f"PrusaSlicer could not slice {name}: {reason}")
        return Output(gcode.read_bytes(), said)
