"""What to print when pieces are lost, so that the box is whole and the secrets are kept."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from parts.settings.command import command_line, repeated
from rules_engine.base.palette import COLORS, NEUTRAL
from rules_engine.core.components import Component, Findings, Remedy
from rules_engine.plouf.components import COINS, COMPONENTS, SWIMMERS
from rules_engine.plouf.count import compare_count, read_count

_INSERTS = {f"insert-{color}": color for color in COLORS}


def _filament(part: Component) -> str:
    return part.color if part.color and part.kind == "swimmer" else NEUTRAL


def _command(parts: Iterable[str]) -> str:
    return command_line({}, *repeated("--part", parts))


def _remedies(lost: Sequence[Component], bare: Sequence[str]) -> list[Remedy]:
    remedies = []
    if missing := [*(part.id for part in lost), *bare]:
        remedies.append(Remedy("Print what is missing", _command(missing)))
    swimmers = Counter(str(part.color) for part in lost if part.kind == "swimmer")
    per_color = Counter(part.color for part in SWIMMERS)
    if marked := [color for color, count in swimmers.items() if count < per_color[color]]:
        purpose = "If your filament differs, players can spot a new swimmer, so print its team"
        remedies.append(Remedy(purpose, _command(f"swimmers-{color}" for color in marked)))
    if 0 < sum(part.kind == "coin" for part in lost) < len(COINS):
        purpose = "If your filament differs, players can spot a new coin, so print all the coins"
        remedies.append(Remedy(purpose, _command(["coins"])))
    return remedies


def check_count(path: Path, filaments: Sequence[str]) -> Findings:
    """With `filaments`, only the parts that print in those are looked at."""

    def counts(filament: str) -> bool:
        return not filaments or filament in filaments

    found = read_count(path, tuple(_INSERTS))
    wanted = [part for part in COMPONENTS if counts(_filament(part))]
    what = f"{' and '.join(filaments)} parts" if filaments else "parts"
    findings = compare_count(path, found, wanted, what)
    lost = [part for part in wanted if found[part.id] < part.quantity]
    # An insert that the count does not list is not missed.
    bare = [name for name, color in _INSERTS.items() if found.get(name) == 0 and counts(color)]
    findings.notes += [f"{name} is missing; a coin that is painted needs none" for name in bare]
    findings.remedies += _remedies(lost, bare)
    return findings
