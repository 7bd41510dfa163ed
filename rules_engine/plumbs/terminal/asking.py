"""Leading a person from a card to one of its legal plays, a question at a time."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from rules_engine.errors import IllegalMoveError
from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import Card, points
from rules_engine.plumbs.deck import HAND
from rules_engine.plumbs.moves import Action, Discard, Play
from rules_engine.plumbs.table import Spot, Table
from rules_engine.plumbs.terminal import drawing
from rules_engine.plumbs.view import View
from rules_engine.terminal.console import side_by_side
from rules_engine.terminal.prompts import Prompts

T = TypeVar("T")


_NO_USE = {
    cards.WRENCH: "no pipe has another place to go",
    cards.PADLOCK: "everyone else is already padlocked",
    **dict.fromkeys((cards.SWAP, cards.STEAL), "nobody else has a card"),
}


class _Back(Exception):
    """The person wants to play another card after all."""


def ask_action(view: View, names: Sequence[str], prompts: Prompts) -> Action:
    playable = [card for card in view.kinds if view.can_play(card)]
    stuck = len(view.hand) > HAND and not playable
    while True:
        card = _pick_card(view, playable, names[(view.player or 0) - 1], prompts)
        if card is None:
            return None
        if stuck:
            return Discard(card.name)
        plays = list(view.plays(card))
        if not plays:
            raise IllegalMoveError(view.card_objection(card) or _NO_USE[card.type])
        try:
            return _narrow(view, card, plays, names, prompts)
        except _Back:
            prompts.show(drawing.hand(view, prompts.width))


def _pick_card(view: View, playable: list[Card], name: str, prompts: Prompts) -> Card | None:
    """None ends the turn."""
    too_many = len(view.hand) - HAND
    if prompts.interactive:
        if too_many <= 0 and not playable:
            prompts.say(f"{name} has nothing more to play, so the turn ends.")
            return None
        if too_many > 0 and len(choices := playable or view.kinds) == 1:
            prompts.say(f"{name} holds too many cards, and only {choices[0].name} can go.")
            return choices[0]
    held: dict[str, Card | None] = {str(n): card for n, card in enumerate(view.hand, 1)}
    held |= {"done": None, "d": None, "end": None, "pass": None}
    held |= {card.name: card for card in view.hand if card.name not in held}
    hint = f"1 to {len(view.hand)}" if len(view.hand) > 1 else "1"
    if too_many > 0 and playable:
        question = f"Play at least {too_many} more. Which card?"
    elif too_many > 0:
        question = "No card can be played. Discard which?"
    elif prompts.interactive:
        question, hint = "Play a card?", f"{hint}, or just Enter to end your turn"
        held[""] = None
    else:
        question, hint = "Play a card?", f"{hint}, or done" if view.hand else "done"
    return prompts.pick(f"{name}: {question} Type {hint}:", held, f"type {hint}")


def _narrow(
    view: View, card: Card, plays: list[Play], names: Sequence[str], prompts: Prompts
) -> Play:
    if plays[0].player:
        targets = {play.player or 0: play for play in plays}
        for player in targets:
            prompts.say(f"  {player}  {names[player - 1]}, {view.hand_sizes[player - 1]} in hand")
        return _choose("On which player?", targets, prompts)
    table, pipe = view.table, card
    if plays[0].source:
        sources = _numbered([play.source for play in plays if play.source])
        prompts.show(drawing.table(table, prompts.width, {s: n for n, s in sources.items()}))
        source = _choose("Which pipe?", sources, prompts)
        plays = [play for play in plays if play.source == source]
        table, pipe = table.without([source]), table[source].card
    if card.type not in (cards.PIPE, cards.WRENCH):
        return plays[0]
    if plays[0].at is None:
        prompts.say("It attaches nowhere, so it starts a new line.")
        return plays[0]
    return _lay(table, pipe, plays, prompts)


def _lay(table: Table, pipe: Card, plays: list[Play], prompts: Prompts) -> Play:
    places = _numbered([play.at for play in plays if play.at])
    prompts.show(drawing.table(table, prompts.width, {s: n for n, s in places.items()}))
    for number, spot in places.items():
        prizes = [_prize(table, pipe, play) for play in plays if play.at == spot]
        if won := [prize for prize in prizes if prize is not None]:
            prompts.say(f"  ★ Place {number} makes a set worth {max(won)}!", "bold")
    spot = _choose("Where?", places, prompts)
    plays = [play for play in plays if play.at == spot]
    ways = dict(enumerate(dict.fromkeys(play.joints or "" for play in plays), 1))
    if len(ways) > 1:
        faces = [drawing.face(pipe, joints, f"    {number}") for number, joints in ways.items()]
        prompts.show(side_by_side(faces, prompts.width))
        joints = _choose("Which way round?", ways, prompts)
        plays = [play for play in plays if play.joints == joints]
    if len(plays) == 1:
        return plays[0]
    for number, play in enumerate(plays, 1):
        prompts.say(f"  {number}  the {play.take} set, worth {_prize(table, pipe, play)}")
    return _choose("Which set?", dict(enumerate(plays, 1)), prompts)


def _prize(table: Table, pipe: Card, play: Play) -> int | None:
    taken = table.taken_by(pipe, play.at, play.joints or pipe.joints, play.take)
    return pipe.points + points(table[spot].card for spot in taken) if taken else None


def _numbered(spots: Sequence[Spot]) -> dict[int, Spot]:
    """In reading order."""
    return dict(enumerate(sorted(set(spots), key=lambda spot: (spot.line, spot.y, spot.x)), 1))


def _choose(question: str, options: Mapping[int, T], prompts: Prompts) -> T:
    if len(options) == 1 and prompts.interactive:
        return next(iter(options.values()))
    in_a_row = len(options) > 2 and list(options) == list(range(1, len(options) + 1))
    numbers = f"1 to {len(options)}" if in_a_row else " or ".join(map(str, options))
    answers: dict[str, int | None] = {"back": None, "b": None} | {str(n): n for n in options}
    chosen = prompts.pick(
        f"{question} Type {numbers}, or back:", answers, f"type {numbers}, or back"
    )
    if chosen is None:
        raise _Back
    return options[chosen]
