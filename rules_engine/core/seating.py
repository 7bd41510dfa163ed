"""Who plays which game: from the flags, or from a saved game."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from rules_engine.base import checks
from rules_engine.base.names import normalise, printable, quoted
from rules_engine.core import records
from rules_engine.core.definition import HUMAN, GameOptions, Setup, definition_of
from rules_engine.core.match import Match
from rules_engine.core.rng import nth_seed, seed_or_fresh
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
    definition = definition_of(entry)
    if typed is None:
        return (HUMAN, *one_for_each("--seats", (definition.opponent,), players)[1:])
    return one_for_each("--seats", read_seats("seat", typed, (HUMAN, *definition.bots)), players)


def setup_of(game_options: GameOptions, players: int | None = None) -> Setup:
    players = players or (USUAL_PLAYERS if game_options.players is None else game_options.players)
    return Setup(
        checks.player_count(players),
        game_options.entry.variant(game_options.variant),
        game_options.deck,
    )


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
    game_options: GameOptions,
    seats: str | Sequence[object] | None,
    save: Path | None,
    names: object = None,
) -> Match:
    seated = _seats(game_options.entry, seats, game_options.players)
    called = () if names is None else read_names(names, len(seated))
    seed = seed_or_fresh(game_options.seed)
    game = definition_of(game_options.entry).dealer(setup_of(game_options, len(seated)))(seed)
    return Match(game_options.entry, game, seated, seed, SaveFile(save) if save else None, called)


def next_seed(last: Match) -> int:
    return nth_seed(last.seed, 1)


def next_match(last: Match, seed: int, seats: Sequence[str], names: Sequence[str]) -> Match:
    """A new deal, with the same rules and deck."""
    game = last.definition.deal_again(last.game, len(seats), seed)
    file = SaveFile(last.file.path) if last.file else None
    return Match(last.entry, game, seats, seed, file, names)


def resumed_match(
    game_options: GameOptions, seats: str | None, save: Path | None, path: Path
) -> Match:
    """A saved game goes on being saved to its file. Any other record is left as it is."""
    entry = game_options.entry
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
    seed = saved.get("seed", game_options.seed)
    kept = definition_of(entry).write_record(game)
    variant = game_options.variant and entry.variant(game_options.variant)
    for flag, wanted, actual in (
        ("players", game_options.players, game.players),
        (entry.variant_flag, variant, kept[entry.variant_flag]),
        ("seed", game_options.seed, seed),
        ("deck", game_options.deck and component_rows(entry, game_options.deck), kept.get("deck")),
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
    header, rows = definition_of(entry).components(deck)
    pairs = (zip(header, row, strict=True) for row in rows)
    return [{key: cell for key, cell in row if cell != ""} for row in pairs]
