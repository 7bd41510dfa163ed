"""Slicers, and the printers of `printers.toml` with their beds."""

import difflib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parts.settings.kinds import Choice, NearMissError, Subject
from parts.settings.mentions import Flag
from rules_engine.base.names import normalise, quoted
from rules_engine.errors import InputError, Message

SLICERS = {"prusa": "PrusaSlicer", "bambu": "Bambu Studio", "orca": "OrcaSlicer", "cura": "Cura"}
DEFAULT_SLICER = "prusa"
_LONGEST_NAME = 60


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

    def __str__(self) -> str:
        return f"x {self.x:g} to {self.right:g}, y {self.y:g} to {self.back:g}"

    @property
    def middle(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.depth / 2

    def grown(self, by: float) -> "Area":
        return Area(self.x - by, self.y - by, self.width + 2 * by, self.depth + 2 * by)

    def holds(self, other: "Area") -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.back <= self.back


@dataclass(frozen=True)
class Bed:
    area: Area
    #: None for a bed that the user gave without a height.
    height: float | None = None
    excluded: tuple[Area, ...] = ()

    @classmethod
    def from_setting(cls, text: str) -> "Bed":
        """From the stored form of `--bed`: `220x220`, `220x220x250` or `220x220@-110x-110`."""
        size, _, corner = text.partition("@")
        width, depth, *height = map(float, size.split("x"))
        x, y = map(float, corner.split("x")) if corner else (0, 0)
        return cls(Area(x, y, width, depth), height[0] if height else None)

    def __str__(self) -> str:
        return f"{self.area.width:g} × {self.area.depth:g} mm"


@dataclass(frozen=True)
class Printer:
    maker: str
    #: The first is the one that is shown.
    models: tuple[str, ...]
    bed: Bed
    slicer: str
    #: Of its usual multi-material unit; None if it has none that we know of.
    slots: int | None = None

    @property
    def name(self) -> str:
        return f"{self.maker} {self.models[0]}"

    @property
    def spellings(self) -> list[str]:
        makers = ("", self.maker, self.maker.split()[0])
        return [f"{maker} {model}" for maker in makers for model in self.models]


def _printer(entry: dict[str, Any]) -> Printer:
    (width, depth, height), (x, y) = entry["bed"], entry.get("origin", (0, 0))
    excluded = tuple(
        Area(left, front, right - left, back - front)
        for left, front, right, back in entry.get("excluded", ())
    )
    bed = Bed(Area(x, y, width, depth), height, excluded)
    models = (entry["model"], *entry.get("also", ()))
    return Printer(entry["maker"], models, bed, entry["slicer"], entry.get("slots"))


def _key(name: str) -> str:
    """What is left of a name when spaces, dashes and the words of a shop's label are gone."""
    words = re.sub(r"\b(original|combo|3d|printer)\b", "", normalise(name).replace("+", "plus"))
    return re.sub(r"\W", "", words)


DEFAULT_BED = Bed(Area(0, 0, 180, 180), 180)
_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PRINTERS = {name: _printer(entry) for name, entry in _ENTRIES.items()}
_BY_KEY = {_key(typed): name for name, it in PRINTERS.items() for typed in (name, *it.spellings)}


def _find_printer(typed: str) -> str:
    """The id of the printer that was meant, or an `InputError` with the nearest ones."""
    key = _key(typed)
    if key in _BY_KEY:
        return _BY_KEY[key]
    close = difflib.get_close_matches(key[:_LONGEST_NAME], _BY_KEY, n=12, cutoff=0.6)
    close += [known for known in _BY_KEY if key and key in known]
    nearest = list(dict.fromkeys(_BY_KEY[known] for known in close))[:3]
    if nearest:
        names = (Message("{id!r}", form="{name}", id=it, name=PRINTERS[it].name) for it in nearest)
        hint = Message("did you mean {printers}?", printers=Message.join(" or ", names))
    else:
        hint = Message("--help lists them.", form="pick one from the list.")
    message = Message(
        "unknown printer {value}; {hint} For any other, give the size of its bed, as in {bed}",
        value=quoted(typed.strip()),
        hint=hint,
        bed=Flag("bed", "220x220"),
    )
    raise NearMissError(message, nearest[0]) if nearest else InputError(message)


@dataclass(frozen=True)
class PrinterChoice(Choice):
    choices: tuple[str, ...] = tuple(PRINTERS)

    def read(self, name: Subject, value: object) -> object:
        return _find_printer(str(value))

    def label(self, choice: str) -> str:
        return PRINTERS[choice].name
