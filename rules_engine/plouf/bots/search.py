"""The bot that works out the others' colours, hides its own, and looks a reply ahead."""

from math import fsum

from rules_engine.core.rng import Rng
from rules_engine.plouf.bots import beliefs, outlook
from rules_engine.plouf.bots.simple import hurry, is_stalled
from rules_engine.plouf.moves import STEP, Action, Guess, Move, Pick, earns_guess, open_directions
from rules_engine.plouf.view import View

#: How sure it wants to be, by the number of players in. With two, a right guess wins outright.
_SURE_ENOUGH = {2: 0.8, 3: 0.85, 4: 0.9, 5: 0.9, 6: 0.9}
#: What it would pay to keep its colour from being plain to everyone.
_SECRECY = 5.0
#: Replies are searched once this few swimmers are left; with more, it would be slow.
_ENDGAME = 8


def search(view: View, rng: Rng) -> Action:
    if view.step != "guess" and is_stalled(view):
        return hurry(view, rng)
    plan = _Plan(view)
    if view.step == "guess":
        return plan.guess
    rim = plan.rim
    if view.picked is not None:
        return Move(rng.best(plan.direction_values(view.picked, rim.options[view.picked][0])))
    tells = beliefs.pick_evidence(rim)
    values = {}
    for space in rim.taken:
        outcomes = [max(plan.direction_values(space, n).values()) for n in rim.options[space]]
        values[space] = outlook.mean(outcomes) - plan.cost_of_telling(tells[space])
    return Pick(rng.best(values))


class _Plan:
    def __init__(self, view: View) -> None:
        assert view.player and view.color
        self.me = view.color
        self.rim = outlook.rim_of(view)
        self.choosing_direction = view.picked is not None
        signs = beliefs.evidence(view)
        self.own_signs = signs.pop(view.player)
        suspects = beliefs.chances(signs, self.me)
        following = min(suspects, key=lambda player: (player - view.to_move) % len(view.coins))
        self.next_player = suspects[following]
        self.owned = {c: fsum(of[c] for of in suspects.values()) for c in self.next_player}
        guesses = {
            Guess(p, color): odds for p, of in suspects.items() for color, odds in of.items()
        }
        best = max(guesses, key=guesses.__getitem__)
        needed = 0 if is_stalled(view) else _SURE_ENOUGH[len(view.players_in)]
        self.guess = best if guesses[best] >= needed else None
        self.guess_worth = outlook.WIN * guesses[best] / len(signs) ** 2 if self.guess else 0.0

    def direction_values(self, space: int, number: int) -> dict[str, float]:
        values = {}
        for way in open_directions(space, self.rim.barred):
            value = outlook.worth(self.rim, space, number, way, self.me, self.owned)
            after = self.rim.after(space, number, way)
            if self.me in after.colors and after.colors_left > self.rim.last_colors:
                if len(after.taken) <= _ENDGAME:
                    value += self._reply(after)
                if earns_guess(self.rim.rules, space, number * STEP[way]):
                    value += self.guess_worth
            if self.choosing_direction:
                tell = beliefs.direction_evidence(self.rim, space, number, way)
                value -= self.cost_of_telling(tell)
            values[way] = value
        return values

    def cost_of_telling(self, tell: beliefs.Evidence) -> float:
        """This makes it bluff: it will take a worse move that points at another colour."""
        signs = {color: sign * tell[color] for color, sign in self.own_signs.items()}
        suspicion = beliefs.chances({0: signs}, None)[0][self.me]
        return _SECRECY * suspicion * suspicion

    def _reply(self, rim: outlook.Rim) -> float:
        """What the next player's best answer is likely to win or lose us."""
        gains = []
        for color, odds in self.next_player.items():
            if color in rim.colors:
                picks = outlook.pick_values(rim, color)
                best = max(picks.values())
                answers = [
                    self._gain(rim, space, number, color)
                    for space, value in picks.items()
                    if value == best
                    for number in rim.options[space]
                ]
                gains.append(odds * outlook.mean(answers))
        return fsum(gains)

    def _gain(self, rim: outlook.Rim, space: int, number: int, color: str) -> float:
        ways = outlook.direction_values(rim, space, number, color)
        way = max(ways, key=ways.__getitem__)
        if not rim.colors[rim.landing(space, number, way)]:
            return 0.0
        answered = outlook.worth(rim, space, number, way, self.me, self.owned)
        return answered - outlook.standing(rim, self.me)
