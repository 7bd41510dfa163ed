"""A good step and the reason for it, from one player's view.

A set that this turn can win comes first. Otherwise the `greedy` bot ranks the plays, but by rough
estimates. So a play is advised only with a reason that has been checked on the table as the play
would leave it.
"""

from collections.abc import Iterator

from rules_engine.browser.adapter import Hint
from rules_engine.core.rng import Rng
from rules_engine.plumbs import cards
from rules_engine.plumbs.bots import valued_plays
from rules_engine.plumbs.browser.plans import (
    Laying,
    Search,
    card_of,
    colors_of,
    laying_of,
    rest_of_hand,
)
from rules_engine.plumbs.cards import Card, points
from rules_engine.plumbs.deck import HAND, SET
from rules_engine.plumbs.moves import Discard, Play
from rules_engine.plumbs.table import Spot, Table
from rules_engine.plumbs.view import View


def hint(view: View, rng: Rng) -> Hint:
    # A larger hand must play on anyway, and is searched to the end once it may be kept.
    search = Search(view, len(view.hand) if len(view.hand) <= HAND else 2)
    if plan := search.best:
        why = "plumbs.table.hint.plan" if len(plan.plays) > 1 else "plumbs.table.hint.set"
        return Hint(plan.plays[0], why, {"count": len(plan.plays), "points": plan.points})
    ranked = sorted(rng.shuffled(valued_plays(view)), key=lambda entry: -entry[1])
    for play, value in ranked:
        if found := _shedding(view, play) or (value > 0 and _useful(view, play)):
            return found
    if len(view.hand) <= HAND:
        why = "plumbs.table.hint.stop" if search.is_complete else "plumbs.table.hint.unsure"
        return Hint(None, why)
    for play, _ in ranked:
        if found := _useful(view, play) or _harmless(view, play):
            return found
    cheapest = min(view.hand, key=lambda card: card.points)
    return Hint(Discard(cheapest.name), "plumbs.table.hint.discard")


def _plays_again(view: View, player: int) -> bool:
    """Whether a rival has another turn in this round."""
    assert view.player
    return not view.turns_left or (player - view.player) % len(view.hand_sizes) < view.turns_left


def _shedding(view: View, play: Play) -> Hint | None:
    """Return a hint if the play saves points on the last turn."""
    saved = card_of(view, play).points if view.turns_left else 0
    return Hint(play, "plumbs.table.hint.shed", {"points": saved}) if saved else None


def _useful(view: View, play: Play) -> Hint | None:
    """Return a hint if the play does what its kind of card is for."""
    card, rest = card_of(view, play), rest_of_hand(view, play)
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
    card, must_play = card_of(view, play), Hint(play, "plumbs.table.hint.too_many", {"hand": HAND})
    if card.type != cards.PIPE or view.turns_left == 1:
        return must_play

    def risk(other: Play) -> int:
        laying = Laying(view.table, card, other)
        return 0 if laying.wins else _at_stake(laying.table_after, laying.spot)

    if risk(play) > min(map(risk, view.plays(card))):
        return None
    return Hint(play, "plumbs.table.hint.spare")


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
            for color in colors_of(table[spot].card)
            for group in _groups_with(table, spot, color)
            if len(group) + 1 >= SET
        ),
        default=0,
    )


def _can_build_on(laying: Laying, hand: list[Card]) -> bool:
    """Whether a pipe in hand can join the laid one, and then makes a set or leaves room for one."""
    table = laying.table_after
    for card in dict.fromkeys(hand):
        for color in set(colors_of(card)) & set(colors_of(laying.pipe)):
            for spot, joints in table.places(card):
                if not spot or laying.spot not in (group := table.joined(spot, joints, color)):
                    continue
                if len(group) + 1 >= SET or table.could_grow(spot, joints, group):
                    return True
    return False
