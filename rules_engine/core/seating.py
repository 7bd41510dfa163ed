"""Who plays which game: from the flags, or from a saved game."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from rules_engine.base import checks
from rules_engine.base.names import normalise, printable, quoted
from rules_engine.core import records
from rules_engine.core.chance import nth_seed, seed_or_fresh
from rules_engine.core.companion import HUMAN, Asked, Setup, companion_of
from rules_engine.core.match import Match
from rules_engine.core.saving import SaveFile
from rules_engine.errors import InputError
from rules_engine.games import GameEntry

USUAL_PLAYERS = 4
LONGEST_NAME = 20


def read_seats(what: str, typed: str | Sequence[object], known: Sequence[str]) -> tuple[str, ...]:
    faults = checks.Faults()
    seats = []
    words = typed.replace(",", " ").replace(";", " ").split() if isinstance(typed, str) else typed
    for word in words:
        with faults.at():
            seats.append(checks.one_of(what, word, known))
    faults.raise_any()
    if not seats:
        raise InputError(f"no {what} is named; choose from {', '.join(known)}")
    return tuple(seats)


def one_for_each(flag: str, named: tuple[str, ...], players: int | None) -> tuple[str, ...]:
    """One name stands for every seat."""
    if len(named) == 1:
        return named * checks.player_count(USUAL_PLAYERS if players is None else players)
    if players is not None and len(named) != checks.player_count(players):
        raise InputError(
            f"{flag} has {len(named)} names for {players} players; give 1 or {players}"
        )
    checks.player_count(len(named))
    return named


def _seats(
    entry: GameEntry, typed: str | Sequence[object] | None, players: int | None
) -> tuple[str, ...]:
    companion = companion_of(entry)
    if typed is None:
        return (HUMAN, *one_for_each("--seats", (companion.opponent,), players)[1:])
    return one_for_each("--seats", read_seats("seat", typed, (HUMAN, *companion.bots)), players)


def setup_of(asked: Asked, players: int | None = None) -> Setup:
    players = players or (USUAL_PLAYERS if asked.players is None else asked.players)
    return Setup(checks.player_count(players), asked.entry.variant(asked.variant), asked.deck)


def read_names(typed: object, players: int) -> tuple[str, ...]:
    """What each player is called, or '' for one who gave no name."""
    names = [
        " ".join(checks.text("a name", name).split()) for name in checks.listed("names", typed)
    ]
    if len(names) != players:
        raise InputError(f"there are {len(names)} names for {players} players")
    for name in names:
        if len(name) > LONGEST_NAME or printable(name) != name:
            raise InputError(
                f"the name {quoted(name)} must be at most {LONGEST_NAME} printable characters"
            )
    return tuple(names)


def new_match(
    asked: Asked, seats: str | Sequence[object] | None, save: Path | None, names: object = None
) -> Match:
    seated = _seats(asked.entry, seats, asked.players)
    called = () if names is None else read_names(names, len(seated))
    seed = seed_or_fresh(asked.seed)
    game = companion_of(asked.entry).dealer(setup_of(asked, len(seated)))(seed)
    return Match(asked.entry, game, seated, seed, SaveFile(save) if save else None, called)


def next_seed(last: Match) -> int:
    return nth_seed(last.seed, 1)


def next_match(last: Match, seed: int, seats: Sequence[str], names: Sequence[str]) -> Match:
    """A new deal, with the same rules and deck."""
    game = last.companion.deal_again(last.game, len(seats), seed)
    file = SaveFile(last.file.path) if last.file else None
    return Match(last.entry, game, seats, seed, file, names)


def resumed_match(asked: Asked, seats: str | None, save: Path | None, path: Path) -> Match:
    """A saved game goes on being saved to its file. Any other record is left as it is."""
    entry = asked.entry
    # Opened first, so that what another program writes while we read counts as a change.
    file = SaveFile(save or path, path)
    game, original = records.replayed(entry, path)
    file.original = original
    record = {normalise(key): value for key, value in original.items()}
    faults = checks.Faults()
    saved: dict[str, Any] = {}
    if "sitting" in record:
        with faults.at(f"{path}: sitting"):
            saved = checks.fields(record["sitting"], ("seats", "seed"))
            saved["seed"] = seed_or_fresh(checks.whole_number("seed", saved["seed"]))
            saved["seats"] = _seats(entry, checks.listed("seats", saved["seats"]), game.players)
        faults.raise_any()
    seed = saved.get("seed", asked.seed)
    kept = companion_of(entry).write_record(game)
    variant = asked.variant and entry.variant(asked.variant)
    for flag, wanted, actual in (
        ("players", asked.players, game.players),
        (entry.variant_flag, variant, kept[entry.variant_flag]),
        ("seed", asked.seed, seed),
        ("deck", asked.deck and component_rows(entry, asked.deck), kept.get("deck")),
    ):
        if wanted is not None and wanted != actual:
            faults.add(
                f"--{flag} differs from the game in {path}; leave it out to resume that game"
            )
    faults.raise_any()
    seated = _seats(entry, saved.get("seats") if seats is None else seats, game.players)
    is_closed = bool(saved) and record["sitting"].get(records.CLOSED) is True
    if saved and (game.ending or is_closed):
        seated = saved["seats"]
    # Taken out of `original`, or it would be kept for ever as one of the user's own fields.
    unfinished = record["sitting"].pop(records.UNFINISHED_TURN, None) if saved else None
    names = recorded_names(original, game.players)
    match = Match(entry, game, seated, seed_or_fresh(seed), file if save or saved else None, names)
    match.is_closed = is_closed
    match.restore_turn(unfinished)
    return match


def recorded_names(record: dict[str, Any], players: int) -> tuple[str, ...]:
    """Return the players' names in a record, or () if it has none."""
    sitting = {normalise(key): value for key, value in record.items()}.get("sitting")
    # Any other `names` is a note of the user's own, and stays in the file as it is.
    with suppress(InputError):
        return read_names(sitting.get("names") if isinstance(sitting, dict) else None, players)
    return ()


def component_rows(entry: GameEntry, deck: Path | None) -> list[dict[str, object]]:
    """A list of components as a record or JSON holds it."""
    header, rows = companion_of(entry).components(deck)
    pairs = (zip(header, row, strict=True) for row in rows)
    return [{key: cell for key, cell in row if cell != ""} for row in pairs]
