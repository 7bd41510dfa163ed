"""Who plays which game: from the flags, or from a saved game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rules_engine import checks, records
from rules_engine.chance import seed_or_fresh
from rules_engine.companion import HUMAN, Setup
from rules_engine.errors import InputError
from rules_engine.games import Asked, Listing
from rules_engine.terminal.session import Sitting

USUAL_PLAYERS = 4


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
    listing: Listing, typed: str | Sequence[object] | None, players: int | None
) -> tuple[str, ...]:
    companion = listing.companion
    if typed is None:
        return (HUMAN, *one_for_each("--seats", (companion.opponent,), players)[1:])
    return one_for_each("--seats", read_seats("seat", typed, (HUMAN, *companion.bots)), players)


def setup_of(asked: Asked, players: int | None = None) -> Setup:
    players = players or (USUAL_PLAYERS if asked.players is None else asked.players)
    return Setup(checks.player_count(players), asked.listing.variant(asked.variant), asked.deck)


def new_sitting(asked: Asked, seats: str | None, save: Path | None) -> Sitting:
    seated = _seats(asked.listing, seats, asked.players)
    seed = seed_or_fresh(asked.seed)
    game = asked.listing.companion.dealer(setup_of(asked, len(seated)))(seed)
    return Sitting(game, seated, seed, save)


def resumed_sitting(asked: Asked, seats: str | None, save: Path | None, path: Path) -> Sitting:
    """A saved game goes on being saved to its file. Any other record is left as it is."""
    listing = asked.listing
    game, record = records.replayed(listing, path)
    faults = checks.Faults()
    saved: dict[str, Any] = {}
    if "sitting" in record:
        with faults.at(f"{path}: sitting"):
            saved = checks.fields(record["sitting"], ("seats", "seed"))
            saved["seed"] = seed_or_fresh(checks.whole_number("seed", saved["seed"]))
            saved["seats"] = _seats(listing, checks.listed("seats", saved["seats"]), game.players)
        faults.raise_any()
    seed = saved.get("seed", asked.seed)
    kept = listing.companion.write_record(game)
    variant = asked.variant and listing.variant(asked.variant)
    for flag, wanted, actual in (
        ("players", asked.players, game.players),
        (listing.variant_flag, variant, kept[listing.variant_flag]),
        ("seed", asked.seed, seed),
        ("deck", asked.deck and component_rows(listing, asked.deck), kept.get("deck")),
    ):
        if wanted is not None and wanted != actual:
            faults.add(f"--{flag} differs from the game in {path}; leave it out to go on")
    faults.raise_any()
    seated = _seats(listing, saved.get("seats") if seats is None else seats, game.players)
    return Sitting(game, seated, seed_or_fresh(seed), save or (path if saved else None))


def component_rows(listing: Listing, deck: Path | None) -> list[dict[str, object]]:
    """A list of components as a record or JSON holds it."""
    header, rows = listing.companion.components(deck)
    pairs = (zip(header, row, strict=True) for row in rows)
    return [{key: cell for key, cell in row if cell != ""} for row in pairs]
