"""What one player of Plumbs and Play may know, and so what they may do.

Whether a play is legal never depends on a hidden card, so the rules that say so live here. The
referee, the bots and the prompts all ask the view.
"""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from rules_engine.plumbs.cards import (
    DRAW,
    HACKSAW,
    KEY,
    LOCKABLE,
    MULTI,
    PADLOCK,
    PIPE,
    STEAL,
    SWAP,
    WRENCH,
    Card,
)
from rules_engine.plumbs.deck import HAND
from rules_engine.plumbs.moves import Action, Discard, Event, Play
from rules_engine.plumbs.table import Spot, Table

#: The fields of a `Play` that each type of card must have, and those that it may have.
FIELDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    PIPE: ((), ("at", "joints", "take")),
    WRENCH: (("source",), ("at", "joints", "take")),
    HACKSAW: (("source",), ()),
    **dict.fromkeys((SWAP, STEAL, PADLOCK), (("player",), ())),
    **dict.fromkeys((DRAW, KEY), ((), ())),
}


class View(NamedTuple):
    mode: str
    round: int
    #: Whose view it is, and their cards; None and no cards for an onlooker.
    player: int | None
    hand: tuple[Card, ...]
    #: None once the game is over.
    to_move: int | None
    table: Table
    #: For each player.
    hand_sizes: tuple[int, ...]
    kept: tuple[tuple[Card, ...], ...]
    padlocks: tuple[Card | None, ...]
    #: The scores of the rounds that are over.
    totals: tuple[int, ...]
    pile_size: int
    discards: tuple[Card, ...]
    #: In the final round, how many turns remain, this one included.
    turns_left: int | None
    events: Sequence[Event]

    def legal_actions(self) -> list[Action]:
        """Every step open to this player now; None among them ends the turn."""
        if self.player is None or self.player != self.to_move:
            return []
        plays: list[Action] = [play for card in self.kinds for play in self.plays(card)]
        if len(self.hand) <= HAND:
            return [*plays, None]
        return plays or [Discard(card.name) for card in self.kinds]

    @property
    def kinds(self) -> list[Card]:
        """The different cards in the hand."""
        return list({card.name: card for card in self.hand}.values())

    def can_play(self, card: Card) -> bool:
        return next(self.plays(card), None) is not None

    def plays(self, card: Card) -> Iterator[Play]:
        """Every legal way to play one card of the hand."""
        if self.card_objection(card):
            return
        if card.type == PIPE:
            yield from layings(self.table, card, card.name, None)
        elif card.type == WRENCH:
            for source in self.table:
                yield from self.wrenchings(card, source)
        elif card.type == HACKSAW:
            yield from (Play(card.name, source=source) for source in self.table)
        elif "player" in FIELDS[card.type][0]:
            for player in range(1, len(self.hand_sizes) + 1):
                if not self._target_objection(card, player):
                    yield Play(card.name, player=player)
        else:
            yield Play(card.name)

    def wrenchings(
        self, wrench: Card, source: Spot, squares: Container[Spot] | None = None
    ) -> Iterator[Play]:
        """The plays of a usable wrench that move one pipe, anywhere or to these `squares`."""
        rest = self.table.without([source])
        for play in layings(rest, self.table[source].card, wrench.name, source, squares):
            if not _stays_put(rest, source, play.at):
                yield play

    def count_wrenchings(self) -> dict[Spot, int]:
        """How many `wrenchings` each pipe has, without listing them."""
        table, counts = self.table, self.table.count_moves()
        for source, (pipe, _) in table.items():
            if pipe.color == MULTI and table.crossroads:
                rest = table.without([source])
                for spot, joints in rest.places(pipe, table.crossroads):
                    counts[source] += max(len(rest.sets(pipe, spot, joints)) - 1, 0)
        return counts

    def card_objection(self, card: Card) -> str | None:
        """Why a card cannot be played at all just now, whatever its target."""
        assert self.player
        padlocked = self.padlocks[self.player - 1]
        if padlocked and card.type in LOCKABLE:
            return f"player {self.player} is padlocked, and needs a key to use a {card.type}"
        if card.type == KEY and not padlocked:
            return f"player {self.player} has no padlock to open"
        if card.type == DRAW and not self.pile_size:
            return "the draw pile is empty"
        if card.type in (HACKSAW, WRENCH) and not self.table:
            return "there is no pipe on the table"
        return None

    def objection(self, card: Card, play: Play) -> str | None:
        """Why a well-formed play of a card in the hand is illegal, if it is."""
        if reason := self.card_objection(card):
            return reason
        if play.player is not None:
            return self._target_objection(card, play.player)
        table, pipe = self.table, card
        if play.source is not None:
            if play.source not in table:
                return f"there is no pipe on {play.source}"
            table, pipe = table.without([play.source]), table[play.source].card
            if card.type == WRENCH and _stays_put(table, play.source, play.at):
                return "a wrench must move the pipe to another place"
        if card.type not in (PIPE, WRENCH):
            return None
        joints = play.joints or pipe.joints
        if reason := table.objection(pipe, play.at, joints):
            return reason
        sets = table.sets(pipe, play.at, joints)
        if play.take is None and len(sets) > 1:
            return f"that completes several sets; take one of {', '.join(sets)}"
        if play.take is not None and play.take not in sets:
            return f"that completes no {play.take} set"
        return None

    def _target_objection(self, card: Card, player: int) -> str | None:
        if not 0 < player <= len(self.hand_sizes):
            return f"there is no player {player} in this game"
        if player == self.player:
            return f"a {card.type} card must be played on another player"
        if card.type == PADLOCK:
            return f"player {player} is already padlocked" if self.padlocks[player - 1] else None
        if self.hand_sizes[player - 1] or (card.type == SWAP and len(self.hand) > 1):
            return None
        return f"player {player} has no cards"


def layings(
    table: Table, pipe: Card, name: str, source: Spot | None, squares: Container[Spot] | None = None
) -> Iterator[Play]:
    """The plays of the card `name` that put a pipe down, anywhere or on these `squares`."""
    for spot, joints in table.places(pipe, squares):
        sets = table.sets(pipe, spot, joints) if pipe.color == MULTI else {}
        if len(sets) > 1:
            yield from (Play(name, spot, joints, source, take=color) for color in sets)
        else:
            yield Play(name, spot, joints, source)


def _stays_put(rest: Table, source: Spot, at: Spot | None) -> bool:
    """A pipe that is a line by itself goes nowhere by starting a new one."""
    return at == source or (at is None and all(spot.line != source.line for spot in rest))
