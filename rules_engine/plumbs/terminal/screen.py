"""Plumbs and Play in the terminal: what is shown and told."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from rules_engine.base.names import counted
from rules_engine.plumbs import cards, moves
from rules_engine.plumbs.cards import points
from rules_engine.plumbs.game import Game
from rules_engine.plumbs.moves import Action, Event
from rules_engine.plumbs.terminal import drawing
from rules_engine.plumbs.terminal.asking import ask_action
from rules_engine.plumbs.variants import MODES
from rules_engine.plumbs.view import View
from rules_engine.terminal.console import lines, side_by_side
from rules_engine.terminal.screen import Screen

_DEEDS = {
    cards.SWAP: "swaps hands with player {}.",
    cards.STEAL: "takes a card from player {}.",
    cards.PADLOCK: "padlocks player {}'s tools. Click!",
    cards.KEY: "opens the padlock.",
    cards.DRAW: "plays a card to draw more.",
}


class PlumbsScreen(Screen[Game, View, Action]):
    secret_word = "hand"
    private_turns = True
    redraws = True
    how_to_play = (
        "Join pipes, joint to joint. Join three or more of one colour and their points are yours! "
        "Play as many cards as you like, but end your turn with three or fewer. A hacksaw removes "
        "a pipe, a wrench moves one, a padlock stops a rival's tools, and a key opens it."
    )
    ask = staticmethod(ask_action)

    def draw(self, view: View, names: Sequence[str], width: int) -> Text:
        held = [drawing.hand(view, width)] if view.player else []
        return lines(drawing.table(view.table, width), _standings(view, names, width), *held)

    def reveal(self, game: Game, names: Sequence[str], width: int) -> Text:
        rows = [self.draw(game.view(), names, width)]
        for name, held in zip(names, game.hands, strict=True):
            labels = Text(", ").join(map(drawing.label, held))
            if held:
                rows.append(Text.assemble(f"{name} holds ", labels))
        return lines(*rows)

    def secret(self, view: View, width: int) -> Text:
        return drawing.hand(view, width)

    def tell(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[Text]:
        for event in events:
            match event:
                case moves.RoundBegan(number, first):
                    yield Text(f"\nRound {number}. {names[first - 1]} starts.", "bold")
                case moves.Drew(player, count):
                    yield Text(f"{names[player - 1]} draws {count}.", "dim")
                case moves.Played():
                    yield from _tell_play(event, names[event.player - 1])
                case moves.Discarded(player, card):
                    stuck = f"{names[player - 1]} cannot play, and discards "
                    yield Text.assemble(stuck, drawing.label(card), ".")
                case moves.FinalRound():
                    yield Text("The pile is empty. Everyone has one more turn!", "bold")
                case moves.RoundEnded(number, kept, penalties, totals):
                    yield Text(f"Round {number} is over.", "bold")
                    for name, won, lost, total in zip(names, kept, penalties, totals, strict=True):
                        yield Text(f"  {name}: {won} kept, less {lost} in hand. Total {total}.")

    def result(self, game: Game, names: Sequence[str]) -> str:
        if not game.ending:
            return f"It is round {game.round}, and player {game.to_move} is to move."
        winners = " and ".join(names[winner - 1] for winner in game.winners)
        verb = "wins" if len(game.winners) == 1 else "share the win"
        return f"★ {winners} {verb} with {max(game.totals)} points! ★"


def _standings(view: View, names: Sequence[str], width: int) -> Text:
    players = []
    for seat, name in enumerate(names):
        # Once the game is over, the totals include what is kept.
        score = view.totals[seat] + (points(view.kept[seat]) if view.to_move else 0)
        marker = "▶" if seat + 1 == view.to_move else " "
        line = Text(f"{marker} {name}: {score} pts, {counted(view.hand_sizes[seat], 'card')}")
        players.append(line + Text(" LOCKED", "bold red") if view.padlocks[seat] else line)
    goal = MODES[view.mode]
    state = f"Round {view.round}, playing to {goal}. " if goal else ""
    if view.turns_left:
        state += "Last turn: pipes left in your hand count against you!"
    else:
        state += f"{counted(view.pile_size, 'card')} to draw."
    size = max(player.cell_len for player in players)
    columns = [player + " " * (size - player.cell_len) for player in players]
    return lines(side_by_side(columns, width, gap=0), Text(f"  {state}", "dim"))


def _tell_play(event: moves.Played, name: str) -> Iterator[Text]:
    kind, play = event.card.type, event.play
    if event.pipe is None:
        yield Text(f"{name} {_DEEDS[kind].format(play.player)}")
    elif kind == cards.HACKSAW:
        yield Text.assemble(f"{name} saws off ", drawing.label(event.pipe), ". Rrrip!")
    else:
        verb = "lays" if kind == cards.PIPE else "wrenches"
        where = f"line {play.at.line}" if play.at else "a new line"
        onto = "on" if kind == cards.PIPE else "over to"
        yield Text.assemble(f"{name} {verb} ", drawing.label(event.pipe), f" {onto} {where}.")
    if event.taken:
        cheer = f"  ★ A set of {len(event.taken)}, worth {points(event.taken)} points!"
        yield Text(cheer, "bold cyan")


SCREEN = PlumbsScreen()
