"""Slicers, and the printers of `printers.toml` with their beds."""

import difflib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parts.settings.hardware.beds import Area, Bed
from parts.settings.kinds import Choice, NearMissError, Subject
from parts.settings.mentions import Flag
from rules_engine.base.names import normalise, quoted
from rules_engine.errors import InputError, Message

SLICERS = {"prusa": "PrusaSlicer", "bambu": "Bambu Studio", "orca": "OrcaSlicer", "cura": "Cura"}
DEFAULT_SLICER = "prusa"
#: What a shop adds to a printer's name for its filament changer. The page's script uses it too.
CHANGER_WORDS = (
    r"(?:[\s(-](?:with|mit|avec|con|\+))?[\s(+-]*(?:combo|ams|mmu|cfs|ace[\s-]?pro)"
    r"(?:[\s-]?(?:lite|pro|[23]s?))*\b\)?"
)
_LONGEST_NAME = 60
_MOST_SHOWN = 20


@dataclass(frozen=True)
class Printer:
    maker: str
    #: The first is the one that is shown.
    models: tuple[str, ...]
    bed: Bed
    slicer: str
    #: Of its usual multi-material unit; None if it has none that we know of.
    slots: int | None = None
    #: The bed that earlier releases gave it, as a value of `--bed`, if that was another.
    former: str | None = None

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
    more = entry.get("slots"), entry.get("former")
    return Printer(entry["maker"], models, bed, entry["slicer"], *more)


def _key(name: str) -> str:
    """What is left of a name when spaces, dashes and the words of a shop's label are gone."""
    words = re.sub(rf"\b(original|3d|printer)\b|{CHANGER_WORDS}", "", normalise(name))
    return re.sub(r"\W", "", words.replace("+", "plus"))


DEFAULT_BED = Bed(Area(0, 0, 180, 180), 180)
_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PRINTERS = {name: _printer(entry) for name, entry in _ENTRIES.items()}
_BY_KEY = {_key(typed): name for name, it in PRINTERS.items() for typed in (name, *it.spellings)}


def _misspelt(key: str) -> str | None:
    """The one printer that this can only mean: a key is doubled, or the maker is misspelt."""

    def single(text: str) -> str:
        return re.sub(r"(.)\1+", r"\1", text)

    def has_model_of(printer: Printer) -> bool:
        typed = [key.removesuffix(end) for end in map(_key, printer.models) if key.endswith(end)]
        makers = _key(printer.maker), _key(printer.maker.split()[0])
        return any(difflib.get_close_matches(maker, makers, cutoff=0.7) for maker in typed)

    meant = {name for known, name in _BY_KEY.items() if single(known) == single(key)}
    meant |= {name for name, printer in PRINTERS.items() if has_model_of(printer)}
    return meant.pop() if len(meant) == 1 else None


def _similar(key: str) -> list[str]:
    """All whose name holds these letters or, failing that, the few nearest."""
    if holding := [name for known, name in _BY_KEY.items() if key and key in known]:
        return list(dict.fromkeys(holding))
    close = difflib.get_close_matches(key, _BY_KEY, n=12, cutoff=0.6)
    return list(dict.fromkeys(_BY_KEY[known] for known in close))[:3]


def _named(name: str) -> Message:
    return Message("{id!r}", form="{name}", id=name, name=PRINTERS[name].name)


def _find_printer(typed: str) -> str:
    """The id of the printer that was meant, or an `InputError`.

    A similar name is often another machine with another bed, so it is never offered as a fix.
    """
    key = _key(typed[: 2 * _LONGEST_NAME])[:_LONGEST_NAME]
    if key in _BY_KEY:
        return _BY_KEY[key]
    if meant := _misspelt(key):
        hint = Message("did you mean {printer}?", printer=_named(meant))
    elif 0 < len(similar := _similar(key)) <= _MOST_SHOWN:
        names = Message.join(", ", map(_named, similar))
        hint = Message("choose one of these only if it is your very model: {names}.", names=names)
    else:
        hint = Message("--help lists them.", form="pick one from the list.")
    message = Message(
        "unknown printer {value}; {hint} For any other, give the size of its bed, as in {bed}",
        value=quoted(typed.strip()),
        hint=hint,
        bed=Flag("bed", "220x220"),
    )
    raise NearMissError(message, meant) if meant else InputError(message)


@dataclass(frozen=True)
class PrinterChoice(Choice):
    choices: tuple[str, ...] = tuple(PRINTERS)

    def read(self, name: Subject, value: object) -> object:
        return _find_printer(str(value))

    def label(self, choice: str) -> str:
        return PRINTERS[choice].name
