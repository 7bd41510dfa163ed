"""The referee of Plumbs and Play: the only code that changes a game."""

import copy
from collections.abc import Sequence
from typing import Self

from rules_engine.base import checks
from rules_engine.base.names import quoted
from rules_engine.core.rng import Rng, seed_or_fresh
from rules_engine.core.sequences import PersistentList
from rules_engine.errors import IllegalMoveError, InputError
from rules_engine.plumbs import cards, moves
from rules_engine.plumbs.cards import Card, points
from rules_engine.plumbs.deck import HAND, Deck, load_deck
from rules_engine.plumbs.moves import Action, Discard, Event, Play, Turn
from rules_engine.plumbs.reading import well_formed
from rules_engine.plumbs.table import Pipe, Table
from rules_engine.plumbs.variants import MODES
from rules_engine.plumbs.view import View

ENDINGS = ("win", "shared")
DRAWN = 2


class Game:
    """A game with all its secrets. Hand players a `view`, never this.

    `pile` names the cards on top of the first shuffle: player 1 is dealt the first three, player 2
    the next three, and so on. A turn's two cards are drawn as it begins.
    A refused action raises `IllegalMoveError`, or `InputError` if malformed, and changes nothing.
    """

    def __init__(
        self,
        players: int,
        mode: str = "single",
        seed: int | None = None,
        deck: Deck | None = None,
        pile: Sequence[str] = (),
    ) -> None:
        self.players = checks.player_count(players)
        self.mode = checks.one_of("mode", mode, MODES)
        self.seed = seed_or_fresh(seed)
        self.deck = load_deck() if deck is None else deck
        if not isinstance(self.deck, Deck):
            raise InputError(f"deck must come from load_deck, not be {quoted(deck)}")
        if self.players > self.deck.most_players:
            raise InputError(
                f"{self.players} players need more than {self.players * HAND} cards, "
                f"but the deck has {len(self.deck)}"
            )
        self.ending: str | None = None
        self.winners: tuple[int, ...] = ()
        self.round = 0
        self.totals = (0,) * self.players
        self._history: PersistentList[Turn] = PersistentList()
        self._events: PersistentList[Event] = PersistentList()
        self._this_turn: Turn = ()
        self.first_pile = self._shuffled(1, pile)
        self._begin_round(self.first_pile)

    @property
    def turns(self) -> int:
        """How many turns are finished."""
        return len(self._history)

    @property
    def history(self) -> tuple[Turn, ...]:
        return tuple(self._history)

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(self._events)

    def view(self, player: int | None = None) -> View:
        """What `player` knows; with None, what an onlooker knows."""
        return View(
            self.mode,
            self.round,
            checks.viewer(player, self.players),
            self.hands[player - 1] if player else (),
            None if self.ending else self.to_move,
            self.table,
            tuple(map(len, self.hands)),
            tuple(self.kept),
            tuple(self.padlocks),
            self.totals,
            len(self.pile),
            self.discards,
            self.turns_left,
            self._events,
        )

    def legal_actions(self) -> list[Action]:
        return self.view(self.to_move).legal_actions()

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.hands, twin.kept, twin.padlocks = self.hands[:], self.kept[:], self.padlocks[:]
        return twin

    def apply(self, action: Action) -> None:
        """One step of a turn: a `Play`, a `Discard`, or None to end the turn."""
        if action is not None:
            action = well_formed(action, self.deck)
        if self.ending:
            raise IllegalMoveError("the game is over")
        if action is None:
            self._end_turn()
            return
        card = self.deck.card(action.card)
        view = self.view(self.to_move)
        if card not in view.hand:
            raise IllegalMoveError(f"player {self.to_move} holds no {quoted(card.name)}")
        if isinstance(action, Discard):
            self._discard(view, card)
        elif reason := view.objection(card, action):
            raise IllegalMoveError(reason)
        else:
            self._play(card, action)
        self._this_turn += (action,)

    def play(self, turn: Sequence[Play | Discard]) -> None:
        """These steps and then the end of the turn, or nothing at all if any is refused."""
        trial = self.copy()
        for action in [well_formed(step, self.deck) for step in checks.listed("a turn", turn)]:
            trial.apply(action)
        trial.apply(None)
        vars(self).update(vars(trial))

    def _tell(self, event: Event) -> None:
        self._events = self._events.appended(event)

    def _shuffled(self, round_number: int, on_top: Sequence[str] = ()) -> tuple[Card, ...]:
        rest = Rng(self.seed, "deal", round_number).shuffled(self.deck.cards)
        top = []
        faults = checks.Faults()
        for _, name in faults.numbered(checks.listed("pile", on_top)):
            with faults.at("pile"):
                card = self.deck.card(name)
                if card not in rest:
                    raise InputError(f"the deck has only {card.count} of {quoted(card.name)}")
                rest.remove(card)
                top.append(card)
        faults.raise_any()
        return (*top, *rest)

    def _begin_round(self, pile: tuple[Card, ...]) -> None:
        self.round += 1
        self.to_move = (self.round - 1) % self.players + 1
        self.hands = [pile[seat * HAND : (seat + 1) * HAND] for seat in range(self.players)]
        #: Top card first.
        self.pile = pile[self.players * HAND :]
        self.table = Table()
        self.kept: list[tuple[Card, ...]] = [()] * self.players
        self.padlocks: list[Card | None] = [None] * self.players
        self.discards: tuple[Card, ...] = ()
        self.turns_left: int | None = None
        self._tell(moves.RoundBegan(self.round, self.to_move))
        self._draw()

    def _draw(self) -> None:
        drawn, self.pile = self.pile[:DRAWN], self.pile[DRAWN:]
        if drawn:
            self.hands[self.to_move - 1] += drawn
            self._tell(moves.Drew(self.to_move, len(drawn)))

    def _take_from_hand(self, seat: int, index: int) -> Card:
        hand = self.hands[seat]
        self.hands[seat] = hand[:index] + hand[index + 1 :]
        return hand[index]

    def _discard(self, view: View, card: Card) -> None:
        if len(view.hand) <= HAND:
            raise IllegalMoveError(f"only a player with more than {HAND} cards may discard")
        if playable := next(filter(view.can_play, view.hand), None):
            raise IllegalMoveError(f"no discarding while {quoted(playable.name)} can be played")
        self.discards += (self._take_from_hand(self.to_move - 1, view.hand.index(card)),)
        self._tell(moves.Discarded(self.to_move, card))

    def _play(self, card: Card, play: Play) -> None:
        me, other = self.to_move - 1, (play.player or 0) - 1
        self._take_from_hand(me, self.hands[me].index(card))
        if card.type not in (cards.PIPE, cards.PADLOCK):
            self.discards += (card,)
        pipe = card if card.type == cards.PIPE else None
        if play.source:
            pipe = self.table[play.source].card
            self.table = self.table.without([play.source])
        taken: tuple[Card, ...] = ()
        if pipe and card.type == cards.HACKSAW:
            self.discards += (pipe,)
        elif pipe:
            taken = self._lay(pipe, play)
        elif card.type == cards.PADLOCK:
            self.padlocks[other] = card
        elif card.type == cards.KEY and (padlock := self.padlocks[me]):
            self.discards += (padlock,)
            self.padlocks[me] = None
        elif card.type == cards.SWAP:
            self.hands[me], self.hands[other] = self.hands[other], self.hands[me]
        elif card.type == cards.STEAL:
            rng = Rng(self.seed, "steal", self.turns, len(self._this_turn))
            self.hands[me] += (self._take_from_hand(other, rng.below(len(self.hands[other]))),)
        self._tell(moves.Played(self.to_move, card, play, pipe, taken))
        if card.type == cards.DRAW:
            self._draw()

    def _lay(self, pipe: Card, play: Play) -> tuple[Card, ...]:
        """Put a pipe down, and return the set that it wins."""
        joints = play.joints or pipe.joints
        others = self.table.taken_by(pipe, play.at, joints, play.take)
        if not others:
            self.table = self.table.with_pipe(play.at or self.table.new_line, Pipe(pipe, joints))
            return ()
        taken = (pipe, *(self.table[spot].card for spot in others))
        self.table = self.table.without(others)
        self.kept[self.to_move - 1] += taken
        return taken

    def _end_turn(self) -> None:
        held = len(self.hands[self.to_move - 1])
        if held > HAND:
            raise IllegalMoveError(
                f"player {self.to_move} holds {held} cards, but a turn ends with {HAND} or fewer"
            )
        self._history = self._history.appended(self._this_turn)
        self._this_turn = ()
        if self.turns_left is not None:
            self.turns_left -= 1
        elif not self.pile:
            self.turns_left = self.players
            self._tell(moves.FinalRound(self.to_move))
        if self.turns_left == 0:
            self._end_round()
        else:
            self.to_move = self.to_move % self.players + 1
            self._draw()

    def _end_round(self) -> None:
        kept, penalties = tuple(map(points, self.kept)), tuple(map(points, self.hands))
        scores = zip(self.totals, kept, penalties, strict=True)
        self.totals = tuple(total + won - lost for total, won, lost in scores)
        self._tell(moves.RoundEnded(self.round, kept, penalties, self.totals))
        goal, best = MODES[self.mode], max(self.totals)
        if goal is None or best >= goal:
            self.winners = tuple(seat for seat, total in enumerate(self.totals, 1) if total == best)
            self.ending = "win" if len(self.winners) == 1 else "shared"
        else:
            self._begin_round(self._shuffled(self.round + 1))
