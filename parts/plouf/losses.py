"""What to print when pieces are lost, so that the box is whole and the secrets are kept."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from parts.planning.design import Reprint
from parts.planning.part import Part, Role
from parts.settings.command import command_line, repeated
from rules_engine.base.palette import COLORS, NEUTRAL
from rules_engine.core.components import Component, Findings, Remedy
from rules_engine.plouf.components import COINS, COMPONENTS, SWIMMERS
from rules_engine.plouf.count import compare_count, read_count

_INSERTS = {f"insert-{color}": color for color in COLORS}


def _filament(part: Component) -> str:
    return part.color if part.color and part.kind == "swimmer" else NEUTRAL


def _command(flag: str, values: Iterable[str]) -> str:
    return command_line({}, *repeated(flag, values))


def _remedies(lost: Sequence[Component], bare: Sequence[str]) -> list[Remedy]:
    remedies = []
    if lost:
        remedies.append(Remedy("Print what is missing", _command("--part", (p.id for p in lost))))
    coins = [part for part in lost if part.kind == "coin"]
    if inserts := dict.fromkeys([*(f"insert-{coin.color}" for coin in coins), *bare]):
        purpose = "Unless your coins are painted, print the coloured inserts too"
        remedies.append(Remedy(purpose, _command("--part", inserts)))
    swimmers = Counter(str(part.color) for part in lost if part.kind == "swimmer")
    per_color = Counter(part.color for part in SWIMMERS)
    if marked := [color for color, count in swimmers.items() if count < per_color[color]]:
        purpose = (
            "If your filament differs, players can spot a new swimmer, so print the whole colour"
        )
        remedies.append(Remedy(purpose, _command("--color", marked)))
    if 0 < len(coins) < len(COINS):
        purpose = "If your filament differs, players can spot a new coin, so print all the coins"
        remedies.append(Remedy(purpose, _command("--part", (coin.id for coin in COINS))))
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


def marked_pieces(named: Sequence[Part], known: Sequence[Part]) -> list[Reprint]:
    """Suggest reprints for pieces that are printed without those that they must look like."""
    reprints, named_ids = [], {part.id for part in named}
    for alike in dict.fromkeys(part.alike for part in named if part.alike):
        group = [part for part in known if part.alike == alike]
        alone = [part.id for part in group if part.id in named_ids]
        if len(alone) == len(group):
            continue
        warning = f"A lone reprint of {', '.join(alone)} may be recognised by its shade or shine"
        together, filament = repeated("--part", (part.id for part in group)), group[0].filament
        if group[0].kind == "coin":
            reprints.append(
                Reprint(f"{warning}. To keep the secret, print all the coins", together)
            )
            continue
        purpose = f"{warning}. To keep its number secret, print the whole colour"
        reprints.append(Reprint(purpose, ["--color", filament]))
        if any(part.role is Role.BOX and part.filament == filament for part in known):
            reprints.append(Reprint("Or print only that colour's swimmers", together))
    return reprints
