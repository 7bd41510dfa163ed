"""A good step and the reason for it, from one player's view.

The `greedy` bot ranks the plays, but by rough estimates. So a play is advised only with a reason
that has been checked on the table as the play would leave it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rules_engine.base.palette import COLORS
from rules_engine.browser.adapter import Hint
from rules_engine.core.chance import Chance
from rules_engine.plumbs import cards
from rules_engine.plumbs.bots import valued_plays
from rules_engine.plumbs.cards import GREY, MULTI, Card, points
from rules_engine.plumbs.deck import HAND, SET
from rules_engine.plumbs.moves import Discard, Play
from rules_engine.plumbs.table import Pipe, Spot, Table
from rules_engine.plumbs.view import View


class Laying(NamedTuple):
    """A pipe that a play lays or moves, and the table without it."""

    table: Table
    pipe: Card
    play: Play

    @property
    def spot(self) -> Spot:
        return self.play.at or self.table.new_line

    @property
    def joints(self) -> str:
        return self.play.joints or self.pipe.joints

    @property
    def wins(self) -> list[Spot]:
        """The other pipes of the set that it completes, if any."""
        return self.table.taken_by(self.pipe, self.play.at, self.joints, self.play.take)

    @property
    def points_won(self) -> int:
        others = [self.table[spot].card for spot in self.wins]
        return points([self.pipe, *others]) if others else 0

    @property
    def table_after(self) -> Table:
        """For a pipe that completes no set."""
        return self.table.with_pipe(self.spot, Pipe(self.pipe, self.joints))


def laying_of(view: View, play: Play) -> Laying | None:
    """Return None for a play that puts no pipe on the table."""
    card = _card_of(view, play)
    if card.type == cards.WRENCH and play.source:
        return Laying(view.table.without([play.source]), view.table[play.source].card, play)
    return Laying(view.table, card, play) if card.type == cards.PIPE else None


def hint(view: View, chance: Chance) -> Hint:
    ranked = sorted(chance.shuffled(valued_plays(view)), key=lambda entry: -entry[1])
    for play, value in ranked:
        if found := _scoring(view, play) or (value > 0 and _useful(view, play)):
            return found
    if len(view.hand) <= HAND:
        return Hint(None, "plumbs.table.hint.stop")
    for play, _ in ranked:
        if found := _useful(view, play) or _harmless(view, play):
            return found
    cheapest = min(view.hand, key=lambda card: card.points)
    return Hint(Discard(cheapest.name), "plumbs.table.hint.discard")


def _card_of(view: View, play: Play) -> Card:
    return next(card for card in view.hand if card.name == play.card)


def _rest_of_hand(view: View, play: Play) -> list[Card]:
    rest = list(view.hand)
    rest.remove(_card_of(view, play))
    return rest


def _plays_again(view: View, player: int) -> bool:
    """Whether a rival has another turn in this round."""
    assert view.player
    return not view.turns_left or (player - view.player) % len(view.hand_sizes) < view.turns_left


def _scoring(view: View, play: Play) -> Hint | None:
    """Return a hint if the play wins points, or saves them on the last turn."""
    laying = laying_of(view, play)
    if laying and laying.points_won:
        return Hint(play, "plumbs.table.hint.set", {"points": laying.points_won})
    if laying and view.turns_left and laying.pipe.points and not play.source:
        return Hint(play, "plumbs.table.hint.shed", {"points": laying.pipe.points})
    return None


def _useful(view: View, play: Play) -> Hint | None:
    """Return a hint if the play does what its kind of card is for."""
    card, rest = _card_of(view, play), _rest_of_hand(view, play)
    if laying := laying_of(view, play):
        builds = not laying.wins and _can_build_on(laying, rest)
        return Hint(play, "plumbs.table.hint.build") if builds else None
    if card.type == cards.HACKSAW and play.source:
        is_useful = view.turns_left != 1 and _at_stake(view.table, play.source) > 0
    elif card.type == cards.PADLOCK and play.player:
        is_useful = _plays_again(view, play.player)
    elif card.type == cards.SWAP and play.player:
        is_useful = view.hand_sizes[play.player - 1] > len(rest)
    elif card.type == cards.KEY:
        is_useful = not view.turns_left or any(it.type in cards.LOCKABLE for it in rest)
    else:
        is_useful = True
    return Hint(play, f"plumbs.table.hint.{card.type}") if is_useful else None


def _harmless(view: View, play: Play) -> Hint | None:
    """For a hand over the limit. Return None for a pipe that has a safer place."""
    card, must_play = _card_of(view, play), Hint(play, "plumbs.table.hint.too_many", {"hand": HAND})
    if card.type != cards.PIPE or view.turns_left == 1:
        return must_play

    def risk(other: Play) -> int:
        laying = Laying(view.table, card, other)
        return 0 if laying.wins else _at_stake(laying.table_after, laying.spot)

    if risk(play) > min(map(risk, view.plays(card))):
        return None
    return Hint(play, "plumbs.table.hint.spare")


def _colors_of(pipe: Card) -> tuple[str, ...]:
    """The colours of the sets that a pipe can be part of."""
    if pipe.color == MULTI:
        return COLORS
    return (pipe.color,) if pipe.color and pipe.color != GREY else ()


def _groups_with(table: Table, spot: Spot, color: str) -> Iterator[list[Spot]]:
    """For each opening, the pipes that one of `color` would link there, if `spot` is among them."""
    for square, opening in table.openings.items():
        if spot in (group := table.joined(square, opening.joints, color)):
            yield group


def _at_stake(table: Table, spot: Spot) -> int:
    """The points on the table in the richest set with this pipe that one more pipe completes."""
    return max(
        (
            points(table[square].card for square in group)
            for color in _colors_of(table[spot].card)
            for group in _groups_with(table, spot, color)
            if len(group) + 1 >= SET
        ),
        default=0,
    )


def _can_build_on(laying: Laying, hand: list[Card]) -> bool:
    """Whether a pipe in hand can join the laid one, and then makes a set or leaves room for one."""
    table = laying.table_after
    for card in dict.fromkeys(hand):
        for color in set(_colors_of(card)) & set(_colors_of(laying.pipe)):
            for spot, joints in table.places(card):
                if not spot or laying.spot not in (group := table.joined(spot, joints, color)):
                    continue
                if len(group) + 1 >= SET or table.could_grow(spot, joints, group):
                    return True
    return False
