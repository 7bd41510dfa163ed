"""A good step and the reason for it, from one player's view."""

from rules_engine.browser.adapter import Hint
from rules_engine.core.chance import Chance
from rules_engine.plouf.bots import outlook
from rules_engine.plouf.bots.search import search
from rules_engine.plouf.bots.simple import greedy, is_stalled
from rules_engine.plouf.moves import STEP, Guess, Move, Pick, earns_guess, open_directions
from rules_engine.plouf.view import View


def hint(view: View, chance: Chance) -> Hint:
    """Moves are `greedy`'s, since a bluff has no reason that a child could see on the table."""
    action = (search if view.step == "guess" else greedy)(view, chance)
    if isinstance(action, Pick):
        return _for_pick(view, action)
    if isinstance(action, Move):
        return _for_move(view, action)
    if isinstance(action, Guess):
        why = "plouf.table.hint.stuck" if is_stalled(view) else "plouf.table.hint.suspect"
        return Hint(action, why, {"player": action.player, "color": action.color})
    return Hint(action, "plouf.table.hint.unsure")


def _for_pick(view: View, pick: Pick) -> Hint:
    if is_stalled(view):
        return Hint(pick, "plouf.table.hint.hurry")
    rim = outlook.rim_of(view)
    ways = open_directions(pick.space, view.barred)
    for number in rim.options[pick.space]:
        for way in ways:
            reached = view.colors[rim.landing(pick.space, number, way)]
            if reached and reached != view.color:
                is_known = len(rim.options[pick.space]) == 1
                why = "plouf.table.hint.sure" if is_known else "plouf.table.hint.chance"
                return Hint(pick, why, {"color": reached, "number": number})
    return Hint(pick, "plouf.table.hint.quiet")


def _for_move(view: View, move: Move) -> Hint:
    assert view.picked is not None
    rim = outlook.rim_of(view)
    [number] = rim.options[view.picked]
    pushed = view.colors[rim.landing(view.picked, number, move.direction)]
    if pushed == view.color:
        return Hint(move, "plouf.table.hint.least")
    if pushed:
        return Hint(move, "plouf.table.hint.push", {"color": pushed})
    if earns_guess(view.rules, view.picked, number * STEP[move.direction]):
        return Hint(move, "plouf.table.hint.bounce")
    return Hint(move, "plouf.table.hint.dry")
