"""All that the page is told of a match. Until the game is over, it comes from views alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules_engine.browser.adapter import AnyAdapter
from rules_engine.core.match import Match, OutOfStepError
from rules_engine.core.rng import Rng
from rules_engine.core.tagged import tagged
from rules_engine.errors import IllegalMoveError, InputError


class Screen(NamedTuple):
    """The seats that play at one screen, and whether others may be looking at it."""

    seats: Sequence[int]
    is_shared: bool


def seating_plan(match: Match) -> dict[str, Any]:
    return {"seats": match.seats, "names": match.names, "variant": match.variant}


def _viewer(match: Match, adapter: AnyAdapter, screen: Screen, claimed: int) -> int | None:
    """Whose hand a screen shows.

    A lone person always sees theirs; on a shared screen, the mover does after lifting the cover.
    """
    if not adapter.private_turns:
        return None
    if screen.seats and not screen.is_shared:
        return screen.seats[0]
    is_mover = claimed in screen.seats and claimed == match.game.to_move and not match.is_over
    return claimed if is_mover else None


def _position(adapter: AnyAdapter, view: Any, seen: int | None) -> dict[str, Any]:
    """With the events that follow the first `seen`; a page that has just opened needs none."""
    return {
        "view": tagged(view._replace(events=())),
        "facts": adapter.facts(view),
        "events": [] if seen is None else tagged(view.events[seen:]),
        "seen": len(view.events),
    }


def frame(
    match: Match, adapter: AnyAdapter, screen: Screen, claimed: int, seen: int | None
) -> dict[str, Any]:
    game, viewer = match.game, _viewer(match, adapter, screen, claimed)
    view = game.view(viewer)
    is_persons_turn = game.to_move in screen.seats and not match.is_over
    covered = is_persons_turn and adapter.private_turns and viewer != game.to_move
    legal = match.legal_actions(game.to_move) if is_persons_turn and not covered else ()
    return {
        **seating_plan(match),
        **_position(adapter, view, seen),
        "state": match.state,
        "turns": game.turns,
        "mover": None if match.is_over else game.to_move,
        "viewer": viewer,
        "covered": covered,
        "legal": [{"action": tagged(it), **adapter.preview(view, it)} for it in legal],
        "may_skip": match.only_bots_left and not match.is_over,
        "end": _end(match, adapter) if match.is_over else None,
    }


def _end(match: Match, adapter: AnyAdapter) -> dict[str, Any]:
    match.close()
    return {
        "ending": match.game.ending,
        "winners": match.game.winners,
        **adapter.reveal(match.game),
    }


def secret(match: Match, adapter: AnyAdapter, screen: Screen, player: int) -> dict[str, Any]:
    """One person's own view, for as long as they hold it open."""
    if player not in screen.seats or (
        adapter.private_turns and _viewer(match, adapter, screen, player) != player
    ):
        raise IllegalMoveError(f"the secret of player {player} may not be seen now")
    return _position(adapter, match.game.view(player), None)


def hint(match: Match, adapter: AnyAdapter, seat: int, state: int) -> dict[str, Any]:
    match.check_turn(seat, state)
    # Not the match's seed, which decided the deal.
    action, why, values = adapter.hint(match.game.view(seat), Rng(0, "hint", match.game.turns))
    return {"action": tagged(action), "why": why, "values": dict(values)}


def finished_record(match: Match) -> dict[str, Any]:
    if not match.is_over:
        raise OutOfStepError("the record holds every secret, so it waits until the game is over")
    match.close()
    return match.record()


def review_frame(match: Match, adapter: AnyAdapter, turns: int) -> dict[str, Any]:
    """A finished game after so many turns, with the events of the last of them."""
    game, played = match.definition.read_record(finished_record(match))
    if not 0 <= turns <= len(played):
        raise InputError(f"there is no turn {turns}; the game has {len(played)}")
    seen = None
    for turn in played[:turns]:
        seen = len(game.events)
        game.play(turn)
    return {
        **seating_plan(match),
        **_position(adapter, game.view(), seen),
        "turns": turns,
        "mover": None if game.ending else game.to_move,
        "legal": [],
        "revealed": adapter.reveal(game),
    }
