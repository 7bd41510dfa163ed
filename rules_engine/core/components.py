"""An inventory, and what is missing from or extra in one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Component:
    """One kind of piece that a complete game holds."""

    id: str
    kind: str
    color: str | None = None
    number: int | None = None
    quantity: int = 1


def compare(
    wanted: Iterable[Component], found: Mapping[str, int]
) -> tuple[Counter[str], Counter[str]]:
    """How many of each id are missing, and how many are extra."""
    needed = Counter({component.id: component.quantity for component in wanted})
    return needed - Counter(found), Counter(found) - needed


@dataclass(frozen=True)
class Remedy:
    """A command that fixes faults, and what it is for."""

    purpose: str
    command: str


@dataclass
class Findings:
    """What `validate` found. Any fault fails the check; a note does not."""

    summary: str = ""
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    remedies: list[Remedy] = field(default_factory=list)
