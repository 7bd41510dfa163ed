"""A good step and the reason for it, from one player's view."""

from rules_engine.browser.adapter import Hint
from rules_engine.core.rng import Rng
from rules_engine.plouf.bots import beliefs, outlook
from rules_engine.plouf.bots.search import search
from rules_engine.plouf.bots.simple import greedy, is_stalled
from rules_engine.plouf.moves import STEP, Guess, Move, Pick, earns_guess, open_directions
from rules_engine.plouf.view import View


def hint(view: View, rng: Rng) -> Hint:
    """Moves are `greedy`'s, since a bluff has no reason that a child could see on the table."""
    action = (search if view.step == "guess" else greedy)(view, rng)
    if isinstance(action, Pick):
        return _for_pick(view, action)
    if isinstance(action, Move):
        return _for_move(view, action)
    if isinstance(action, Guess):
        values: dict[str, str | int] = {"player": action.player, "color": action.color}
        return Hint(action, _why_guess(view, action), values)
    return Hint(action, "plouf.table.hint.unsure")


def _why_guess(view: View, guess: Guess) -> str:
    if is_stalled(view):
        return "plouf.table.hint.stuck"
    signs = beliefs.evidence(view)[guess.player]
    likeliest = max(sign for color, sign in signs.items() if color != view.color)
    is_own_doing = signs[guess.color] == likeliest > 1
    return "plouf.table.hint.suspect" if is_own_doing else "plouf.table.hint.deduced"


def _may_reach_trampoline(rim: outlook.Rim, space: int) -> bool:
    """Whether hop after hop can earn this swimmer a guess, with some number that it may have."""
    spaces = rim.rules.spaces
    return any(
        earns_guess(rim.rules, (space + hops * number) % spaces, number)
        for number in rim.options[space]
        for hops in range(spaces)
    )


def _for_pick(view: View, pick: Pick) -> Hint:
    assert view.color
    rim = outlook.rim_of(view)
    if is_stalled(view):
        # In a long stalemate the bot also moves at random, perhaps where no trampoline lies ahead.
        values = outlook.pick_values(rim, view.color)
        ranked = sorted(values, key=lambda space: (space != pick.space, -values[space]))
        for space in ranked:
            if _may_reach_trampoline(rim, space):
                return Hint(Pick(space), "plouf.table.hint.hurry")
        pick = Pick(max(values, key=values.__getitem__))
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
    assert view.picked is not None and view.color
    rim = outlook.rim_of(view)
    [number] = rim.options[view.picked]
    pushes = {way: view.colors[rim.landing(view.picked, number, way)] for way in STEP}
    if pushes[move.direction] == view.color:
        # Hurrying to the trampoline is no reason to push one's own swimmer in.
        values = outlook.direction_values(rim, view.picked, number, view.color)
        move = Move(max(values, key=values.__getitem__))
    pushed = pushes[move.direction]
    if pushed == view.color:
        return Hint(move, "plouf.table.hint.least")
    if pushed:
        return Hint(move, "plouf.table.hint.push", {"color": pushed})
    if earns_guess(view.rules, view.picked, number * STEP[move.direction]):
        return Hint(move, "plouf.table.hint.bounce")
    return Hint(move, "plouf.table.hint.dry")
