"""Cards and lines of pipe, drawn with characters."""

import textwrap
from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.text import Text

from rules_engine.base.palette import PALETTE
from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import Card
from rules_engine.plumbs.table import Spot, Table
from rules_engine.plumbs.view import View
from rules_engine.terminal.console import Canvas, lines, paint, side_by_side

_WIDE, _TALL = 7, 3
_NAME_WIDTH = 13
_OTHER_LOOKS = {
    cards.MULTI: ("✱", "bold #ffffff on #c2379f"),
    cards.GREY: ("o", "#ffffff on #6c757d"),
}
_ARMS = {"N": (3, 0, "║"), "E": (4, 1, "═══"), "S": (3, 2, "║"), "W": (0, 1, "═══")}
_TOOL_STYLE = "#000000 on #e9e4d8"
_PICTURES = {
    cards.HACKSAW: ("┌────┐ ", "├vvvv┴█", "  SAW  "),
    cards.WRENCH: ("╔═     ", "╚╦════O", " MOVE  "),
    cards.PADLOCK: ("  ╭─╮  ", " ▐█•█▌ ", " LOCK  "),
    cards.KEY: ("       ", " O══╦╦ ", "  KEY  "),
    cards.SWAP: (" ▯▯ →  ", "  ← ▯▯ ", " SWAP  "),
    cards.STEAL: ("       ", " ← ▯ ▯ ", " TAKE  "),
    cards.DRAW: ("       ", " +2 ▯▯ ", " DRAW  "),
}


def _look(color: str) -> tuple[str, str]:
    return _OTHER_LOOKS.get(color) or (PALETTE[color].symbol, paint(color))


def label(card: Card) -> Text:
    if not card.color:
        return Text.assemble((card.name, "bold"))
    symbol, style = _look(card.color)
    return Text.assemble((f"{symbol} {card.name}", style))


def _put_card(canvas: Canvas, x: int, y: int, card: Card, joints: str) -> None:
    if not card.color:
        for row, text in enumerate(_PICTURES[card.type]):
            canvas.put(x, y + row, text, _TOOL_STYLE)
        return
    symbol, style = _look(card.color)
    for row in range(_TALL):
        canvas.put(x, y + row, " " * _WIDE, style)
    for side in joints:
        across, down, arm = _ARMS[side]
        canvas.put(x + across, y + down, arm, style)
    canvas.put(x + 3, y + 1, symbol, style)
    if card.points:
        # Three characters fit beside the southern joint.
        short = str(card.points) if card.points < 1000 else f"{card.points // 1000}k+"
        canvas.put(x + _WIDE - len(short), y + 2, short, style)


def face(card: Card, joints: str, caption: str) -> Text:
    """One card in a frame, with a caption below."""
    canvas = Canvas(_WIDE + 2, _TALL + 2)
    for row, text in enumerate(["╭───────╮", *["│       │"] * _TALL, "╰───────╯"]):
        canvas.put(0, row, text, "dim")
    _put_card(canvas, 1, 1, card, joints)
    words = textwrap.wrap(caption, _NAME_WIDTH, subsequent_indent="  ")
    return lines(canvas.text(), *(row.ljust(_NAME_WIDTH) for row in words))


def hand(view: View, width: int) -> Text:
    faces = []
    for number, card in enumerate(view.hand, 1):
        idle = view.player == view.to_move and not view.can_play(card)
        drawn = face(card, card.joints, f"{number} {card.name}")
        faces.append(lines(drawn, Text("(not now)", "dim")) if idle else drawn)
    return side_by_side(faces, width) if faces else Text("(no cards)")


def table(pipes: Table, width: int, marks: Mapping[Spot, int] | None = None) -> Text:
    """Every line, with a number on each marked square. One that is too wide is cut into strips."""
    marks = marks or {}
    blocks = []
    most = max(width // _WIDE, 1)
    for line, group in groupby(sorted({*pipes, *marks}), key=lambda spot: spot.line):
        spots = list(group)
        for left in range(spots[0].x, spots[-1].x + 1, most):
            if strip := [spot for spot in spots if left <= spot.x < left + most]:
                title = f"Line {line}" if left == spots[0].x else f"Line {line}, further east"
                blocks.append(lines(Text(title, "dim"), _strip(pipes, strip, marks)))
    return side_by_side(blocks, width, gap=3) if blocks else Text("The table is empty.", "dim")


def _strip(pipes: Table, spots: Sequence[Spot], marks: Mapping[Spot, int]) -> Text:
    left, top = spots[0].x, min(spot.y for spot in spots)
    across, down = spots[-1].x - left + 1, max(spot.y for spot in spots) - top + 1
    canvas = Canvas(across * _WIDE, down * _TALL)
    for spot in spots:
        x, y = (spot.x - left) * _WIDE, (spot.y - top) * _TALL
        if spot in pipes:
            _put_card(canvas, x, y, *pipes[spot])
            if spot in marks:
                canvas.put(x, y, f"{marks[spot]})", "bold reverse")
        else:
            for row, text in enumerate(("┌     ┐", "", "└     ┘")):
                canvas.put(x, y + row, text, "dim")
            canvas.put(x + 1, y + 1, f"{marks[spot]:^5}", "bold")
    return canvas.text()
