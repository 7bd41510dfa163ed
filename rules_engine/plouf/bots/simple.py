"""The bots that take no notice of what the others have done."""

from rules_engine.base.palette import COLORS
from rules_engine.core.rng import Rng
from rules_engine.plouf.bots import outlook
from rules_engine.plouf.moves import STEP, Action, Guess, Move, Pick, earns_guess
from rules_engine.plouf.view import View

#: After this many moves without a splash, a bot takes any guess to get the game over with.
PATIENCE = 12


def random(view: View, rng: Rng) -> Action:
    """Every legal move is equally likely, and it never guesses."""
    if view.step == "pick":
        return Pick(rng.choice(view.legal_turns()).space)
    return Move(rng.choice(view.legal_directions())) if view.step == "move" else None


def greedy(view: View, rng: Rng) -> Action:
    """The move that looks best right now. It guesses only to end a stalemate."""
    assert view.color
    if is_stalled(view):
        return _blind_guess(view, rng) if view.step == "guess" else hurry(view, rng)
    if view.step == "guess":
        return None
    rim = outlook.rim_of(view)
    if view.picked is None:
        return Pick(rng.best(outlook.pick_values(rim, view.color)))
    number = rim.options[view.picked][0]
    return Move(rng.best(outlook.direction_values(rim, view.picked, number, view.color)))


def gambler(view: View, rng: Rng) -> Action:
    """Moves like `greedy`, and tosses a coin at each chance to guess: it shows when that pays."""
    if view.step == "guess":
        return _blind_guess(view, rng) if rng.below(2) else None
    return greedy(view, rng)


def is_stalled(view: View) -> bool:
    return view.visibly_locked or outlook.quiet_turns(view) >= PATIENCE


def hurry(view: View, rng: Rng) -> Action:
    """In a stalemate, the move that brings a guess soonest."""
    if outlook.quiet_turns(view) >= 3 * PATIENCE and rng.below(2):
        # Careful players can undo each other's moves for ever.
        return random(view, rng)
    rim = outlook.rim_of(view)

    def values(space: int, number: int) -> dict[str, float]:
        worths = outlook.direction_values(rim, space, number, view.color or "")
        return {way: worth + _pull(rim, space, number * STEP[way]) for way, worth in worths.items()}

    if view.picked is not None:
        return Move(rng.best(values(view.picked, rim.options[view.picked][0])))
    best = {s: [max(values(s, n).values()) for n in rim.options[s]] for s in rim.taken}
    return Pick(rng.best({space: outlook.mean(each) for space, each in best.items()}))


def _pull(rim: outlook.Rim, space: int, steps: int) -> float:
    for moves in range(rim.rules.spaces):
        if earns_guess(rim.rules, (space + moves * steps) % rim.rules.spaces, steps):
            return outlook.WIN / (moves + 1)
    return 0


def _blind_guess(view: View, rng: Rng) -> Guess:
    rivals = [player for player in view.players_in if player != view.player]
    colors = [color for color in COLORS if color in view.colors and color != view.color]
    return Guess(rng.choice(rivals), rng.choice(colors))
