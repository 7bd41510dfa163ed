"""What a simulation counts about Plouf Party: guesses, and locks."""

from collections.abc import Sequence

from rules_engine.core.definition import Counts
from rules_engine.core.statistics import Section, Share
from rules_engine.plouf.bots import NEVER_GUESS
from rules_engine.plouf.game import Game

_CHOICES = ("guessed", "passed")
#: From these numbers up, situations are counted together.
_MANY_PLAYERS, _MANY_COLORS = 4, 5


def measure(game: Game, seats: Sequence[str], counts: Counts) -> None:
    locked = game.locked
    if not set(seats) <= set(NEVER_GUESS):
        locked |= _measure_guesses(game, seats, counts)
    counts["locked",] += locked


def _measure_guesses(game: Game, seats: Sequence[str], counts: Counts) -> bool:
    """Go through the game again, to see each chance to guess. Returns whether it ever locked."""
    again = Game(game.secrets, game.first_rim, game.rules.name)
    locked = False
    met = set()
    for space, direction, guess in game.history:
        player = again.to_move
        again.pick(space)
        again.move(direction)
        locked |= again.locked
        if again.step != "guess":
            continue
        bot = seats[player - 1]
        if bot not in NEVER_GUESS:
            colors = len(set(again.view().colors) - {None})
            players = min(len(again.players_in), _MANY_PLAYERS)
            situation = (players, min(colors, _MANY_COLORS))
            # Only the first of its kind in a game, or the intervals would be too narrow.
            if situation not in met:
                met.add(situation)
                choice = "guessed" if guess else "passed"
                counts["chances", *situation, choice] += 1
                counts["then won", *situation, choice] += player in game.winners
        if guess:
            counts["guesses", bot] += 1
            counts["right", bot] += again.guess(*guess)
        else:
            again.end_turn()
        locked |= again.locked
    return locked


def _or_more(number: int | str, many: int) -> str:
    return f"{number}+" if number == many else str(number)


def sections(counts: Counts, games: int) -> list[Section]:
    guessers = sorted(str(key[1]) for key in counts if key[0] == "guesses")
    right = {bot: Share(counts["right", bot], counts["guesses", bot]) for bot in guessers}
    situations = sorted({key[1:3] for key in counts if key[0] == "chances"})
    payoff = {}
    for players, colors in situations:
        label = f"{_or_more(players, _MANY_PLAYERS)} in, {_or_more(colors, _MANY_COLORS)} colours"
        for choice in _CHOICES if counts["chances", players, colors, "guessed"] else ():
            key = (players, colors, choice)
            payoff[f"{label}, {choice}"] = Share(counts["then won", *key], counts["chances", *key])
    return [
        Section("locks", "Locks", {"ever locked": Share(counts["locked",], games)}),
        Section("guesses", "Guesses that were right", right),
        Section("after_a_chance", "Wins after a chance to guess", payoff),
    ]
