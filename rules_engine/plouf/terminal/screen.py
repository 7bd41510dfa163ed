"""Plouf Party in the terminal: what is shown, asked and told."""

import re
from collections.abc import Iterator, Sequence

from rich.text import Text

from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.errors import InputError
from rules_engine.plouf import moves
from rules_engine.plouf.game import DIRECTION_NAMES, Game
from rules_engine.plouf.moves import DIRECTION_WORDS, Action, Event, Guess, Guessed, Moved
from rules_engine.plouf.position import SWIMMER_NAMES
from rules_engine.plouf.terminal import drawing
from rules_engine.plouf.variants import TRAMPOLINE
from rules_engine.plouf.view import View
from rules_engine.terminal.console import badge, lines, side_by_side
from rules_engine.terminal.prompts import Prompts, name_from, number_from
from rules_engine.terminal.screen import Screen

_WHY = {
    "last-player": "nobody else is left",
    "distance": "their swimmer is nearest the trampoline",
    "number": "both are as near the trampoline, and their swimmer has the higher number",
}
_LOCKED = "Locked: no move can ever push anybody. A guess from the trampoline is the way out."
_SYMBOLS = {color: PALETTE[color].symbol for color in COLORS}


class PloufScreen(Screen[Game, View, Action]):
    secret_word = "coin"
    private_turns = False
    redraws = False
    how_to_play = (
        "Keep your secret colour out of the water! Pick any swimmer by its space, see its number, "
        "and hop it that far, either way round. Whoever it lands on goes into the pool."
    )

    def draw(self, view: View, names: Sequence[str], width: int) -> Text:
        players = []
        for player, (name, coin) in enumerate(zip(names, view.coins, strict=True), 1):
            marker = "▶ " if player == view.to_move else "  "
            if coin:
                players.append(Text.assemble((f"  {name} was ", "dim"), badge(coin)))
            elif player == view.player and view.color:
                players.append(Text.assemble(f"{marker}{name}: you are ", badge(view.color)))
            else:
                players.append(Text(marker + name))
        pool = drawing.pool(view.colors, view.numbers, width)
        notes = [_LOCKED] if view.visibly_locked else []
        return lines(pool, side_by_side(players, width), *notes)

    def reveal(self, game: Game, names: Sequence[str], width: int) -> Text:
        numbers = [SWIMMER_NAMES[name].number if name else None for name in game.rim]
        coins = [
            Text.assemble(f"  {name}: ", badge(coin))
            for name, coin in zip(names, game.secrets, strict=True)
        ]
        pool = drawing.pool(game.view().colors, numbers, width)
        cheers = [drawing.cheer(game.secrets[winner - 1]) for winner in game.winners]
        return lines(pool, side_by_side(coins, width), *cheers)

    def secret(self, view: View, width: int) -> Text:
        assert view.color
        return drawing.coin(view.color)

    def ask(self, view: View, names: Sequence[str], prompts: Prompts) -> Action:
        if view.picked is not None:
            return _ask_direction(view, view.picked, prompts)
        if view.step == "guess":
            return _ask_guess(view, prompts)
        hint = f"type the number beside a swimmer, such as {view.legal_turns()[0].space}"
        question = f"{names[view.to_move - 1]}, which swimmer? Type its space:"
        return moves.Pick(prompts.ask(question, lambda answer: number_from(answer, hint)))

    def tell(self, events: Sequence[Event], names: Sequence[str]) -> Iterator[Text]:
        for event in events:
            if isinstance(event, Moved):
                yield from _tell_move(event, names[event.player - 1])
            elif isinstance(event, Guessed):
                verdict = "Right!" if event.right else "Wrong!"
                asking = f"  {names[event.player - 1]} guesses that player {event.guess.player} is "
                yield Text.assemble(asking, badge(event.guess.color), ". ", (verdict, "bold"))
            else:
                fate = f"{names[event.owner - 1]} is out!" if event.owner else "It was nobody's."
                yield Text.assemble("  All of ", badge(event.color), f" is in the pool. {fate}")

    def result(self, game: Game, names: Sequence[str]) -> str:
        if game.ending == "tie":
            return "It is a tie: the same distance and the same number. Play again!"
        if game.ending:
            return f"★ {names[game.winners[0] - 1]} wins: {_WHY[game.ending]}! ★"
        still_in = ", ".join(map(str, game.players_in))
        state = f"Players {still_in} are in, and player {game.to_move} is to move."
        return f"{state} {_LOCKED}" if game.locked else state


def _where(space: int) -> str:
    return "the trampoline" if space == TRAMPOLINE else f"space {space}"


def _tell_move(move: Moved, name: str) -> Iterator[Text]:
    way = DIRECTION_WORDS[move.direction]
    hop = f" {move.number} {way}, from {move.space} to {move.landing or _where(move.landing)}."
    yield Text.assemble(f"{name} hops ", badge(move.color), hop)
    if move.pushed:
        splash = ("  ~~ PLOUF! ~~ ", "bold cyan")
        yield Text.assemble(splash, badge(move.pushed), " falls into the pool.")


def _ask_direction(view: View, space: int, prompts: Prompts) -> moves.Move:
    color, number = view.colors[space], view.numbers[space]
    assert color and number
    prompts.say(Text.assemble("You turn ", badge(color), " over. It is a ", (f"{number}!", "bold")))
    # Both ways are understood, so that the referee can say why one is barred.
    answers = {way: way for way in moves.DIRECTIONS} | DIRECTION_NAMES
    sides = drawing.sides(space, view.rules.spaces, prompts.width)
    for (way, word), side in zip(DIRECTION_WORDS.items(), sides, strict=True):
        steps = number * moves.STEP[way]
        landing = (space + steps) % view.rules.spaces
        place = _where(landing)
        names = [word[0], *side, side[0][0], str(landing), place, place.removeprefix("the ")]
        answers |= dict.fromkeys(names, way)
        line = Text.assemble((f"  {word[0]}", "bold"), f"  {word} ({', '.join(side)}) to {place}")
        if way not in view.legal_directions():
            line = Text(f"     not {word}: that would be straight back", "dim")
        elif pushed := view.colors[landing]:
            line += Text.assemble(", and push ", badge(pushed), " in")
        prompts.say(line)
    letters = " or ".join(DIRECTION_WORDS[way][0] for way in view.legal_directions())
    choices = f"{letters}, the side, or the space to land on"
    return moves.Move(prompts.pick(f"Which way? Type {choices}:", answers, f"type {choices}"))


def _ask_guess(view: View, prompts: Prompts) -> Guess | None:
    rivals = [player for player in view.players_in if player != view.player]
    # The example must not depend on the player's own colour, which the others could then infer.
    example = f"{rivals[0]} {next(color for color in COLORS if color in view.colors)}"

    def read(answer: str) -> Guess | None:
        if answer in ("", "n", "no", "pass"):
            return None
        words = [w for w in re.findall(r"\d+|[^\d\s,:]+", answer) if w not in ("player", "is")]
        numbers = [word for word in words if word.isdecimal()]
        colors = [word for word in words if not word.isdecimal()]
        if len(numbers) != 1 or len(colors) != 1:
            raise InputError(f"type a player and a colour, such as {example}, or no")
        return Guess(int(numbers[0]), name_from("color", colors[0], _SYMBOLS))

    prompts.say("Boing! You may guess a player's colour. Right: they are out. Wrong: you are!")
    return prompts.ask(f"Guess? Type a player and a colour ({example}), or no:", read)


SCREEN = PloufScreen()
