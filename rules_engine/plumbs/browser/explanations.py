"""What the page tells a player at the start of a step: why a card is grey, and what they missed."""

from itertools import dropwhile, takewhile

from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import Card
from rules_engine.plumbs.moves import (
    Discarded,
    Drew,
    Event,
    FinalRound,
    Played,
    RoundBegan,
    RoundEnded,
)
from rules_engine.plumbs.view import View


def unplayable_cards(view: View) -> list[tuple[str, str]]:
    """Return each of the mover's cards that has no legal play: its name, and the text's key."""
    if view.player is None or view.player != view.to_move:
        return []
    return [(card.name, _obstacle(view, card)) for card in view.kinds if not view.can_play(card)]


def _obstacle(view: View, card: Card) -> str:
    assert view.player
    if view.padlocks[view.player - 1] and card.type in cards.LOCKABLE:
        return "plumbs.table.unplayable.padlocked"
    if card.type in (cards.HACKSAW, cards.WRENCH) and not view.table:
        return "plumbs.table.unplayable.no_pipe"
    # Otherwise each type has only one way to be unplayable.
    return f"plumbs.table.unplayable.{cards.STEAL if card.type == cards.SWAP else card.type}"


def since_last_turn(view: View) -> list[Played | Discarded]:
    """Return the others' steps in this round since the mover's previous turn, oldest first."""
    if view.player is None or view.player != view.to_move:
        return []

    def is_own(event: Event) -> bool:
        return isinstance(event, Drew | Played | Discarded) and event.player == view.player

    def is_news(event: Event) -> bool:
        # In the final round a turn can pass without an event, so its start also marks a turn.
        if isinstance(event, FinalRound):
            return event.last != view.player
        return not (is_own(event) or isinstance(event, RoundBegan))

    missed = takewhile(is_news, dropwhile(is_own, reversed(view.events)))
    return [event for event in missed if isinstance(event, Played | Discarded)][::-1]


def round_just_ended(view: View) -> RoundEnded | None:
    """Return the last round's scores, until every player has played in the new one."""
    have_played = set()
    for event in reversed(view.events):
        if isinstance(event, RoundEnded):
            return event
        if isinstance(event, Played | Discarded):
            have_played.add(event.player)
            if len(have_played) == len(view.hand_sizes):
                break
    return None
