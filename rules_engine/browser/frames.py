"""All that the page is told of a match. Until the game is over, it comes from views alone."""

from typing import Any

from rules_engine.browser.face import AnyFace
from rules_engine.core.chance import Chance
from rules_engine.core.match import Match, OutOfStepError
from rules_engine.core.tagged import tagged
from rules_engine.errors import IllegalMoveError, InputError


def seating_plan(match: Match) -> dict[str, Any]:
    return {"seats": match.seats, "names": match.names, "variant": match.variant}


def _viewer(match: Match, face: AnyFace, claimed: int) -> int | None:
    """A lone person always sees their hand; of several, the mover does after lifting the cover."""
    if not face.private_turns:
        return None
    if len(match.people) == 1:
        return match.people[0]
    is_mover = claimed in match.people and claimed == match.game.to_move and not match.is_over
    return claimed if is_mover else None


def _position(face: AnyFace, view: Any, seen: int | None) -> dict[str, Any]:
    """With the events that follow the first `seen`; a page that has just opened needs none."""
    return {
        "view": tagged(view._replace(events=())),
        "facts": face.facts(view),
        "events": [] if seen is None else tagged(view.events[seen:]),
        "seen": len(view.events),
    }


def frame(match: Match, face: AnyFace, claimed: int, seen: int | None) -> dict[str, Any]:
    game, viewer = match.game, _viewer(match, face, claimed)
    view = game.view(viewer)
    is_persons_turn = game.to_move in match.people and not match.is_over
    covered = is_persons_turn and face.private_turns and viewer != game.to_move
    legal = match.legal_actions(game.to_move) if is_persons_turn and not covered else ()
    return {
        **seating_plan(match),
        **_position(face, view, seen),
        "state": match.state,
        "turns": game.turns,
        "mover": None if match.is_over else game.to_move,
        "viewer": viewer,
        "covered": covered,
        "legal": [{"action": tagged(it), **face.preview(view, it)} for it in legal],
        "may_skip": match.only_bots_left and not match.is_over,
        "end": _end(match, face) if match.is_over else None,
    }


def _end(match: Match, face: AnyFace) -> dict[str, Any]:
    return {"ending": match.game.ending, "winners": match.game.winners, **face.reveal(match.game)}


def secret(match: Match, face: AnyFace, player: int) -> dict[str, Any]:
    """One person's own view, for as long as they hold it open."""
    if player not in match.people or (
        face.private_turns and _viewer(match, face, player) != player
    ):
        raise IllegalMoveError(f"the secret of player {player} may not be seen now")
    return _position(face, match.game.view(player), None)


def hint(match: Match, face: AnyFace, seat: int, state: int) -> dict[str, Any]:
    match.check_turn(seat, state)
    # Not the match's seed, which decided the deal.
    action, why, values = face.hint(match.game.view(seat), Chance(0, "hint", match.game.turns))
    return {"action": tagged(action), "why": why, "values": dict(values)}


def finished_record(match: Match) -> dict[str, Any]:
    if not match.is_over:
        raise OutOfStepError("the record holds every secret, so it waits until the game is over")
    return match.record()


def looking_back(match: Match, face: AnyFace, turns: int) -> dict[str, Any]:
    """A finished game after so many turns, with the events of the last of them."""
    game, played = match.companion.read_record(finished_record(match))
    if not 0 <= turns <= len(played):
        raise InputError(f"there is no turn {turns}; the game has {len(played)}")
    seen = None
    for turn in played[:turns]:
        seen = len(game.events)
        game.play(turn)
    return {
        **seating_plan(match),
        **_position(face, game.view(), seen),
        "turns": turns,
        "mover": None if game.ending else game.to_move,
        "legal": [],
        "revealed": face.reveal(game),
    }
