"""The pool, drawn with characters."""

from collections.abc import Sequence

from rich.text import Text

from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.plouf.components import NUMBERS
from rules_engine.plouf.variants import TRAMPOLINE
from rules_engine.terminal.console import Canvas, badge, lines, paint

WIDTH, _HEIGHT = 78, 13
_LEFT, _RIGHT, _TOP, _BOTTOM = 9, 68, 2, 10
_SEAT = 8
_SHORT_SIDE = (3, 6, 9)
_WATER = "#ffffff on #0b7fa8"
_RIPPLE = "#7fd6f2 on #0b7fa8"
_EDGE = "#0b9fd0"
_TRAMPOLINE = "bold #000000 on #ffffff"


def _seats(spaces: int) -> list[tuple[int, int]]:
    """The top left corner of each space, clockwise from the middle of the left side."""
    along = spaces - 2 * len(_SHORT_SIDE)

    def row(count: int, y: int) -> list[tuple[int, int]]:
        first, last = _LEFT - 1, _RIGHT - _SEAT + 2
        return [(first + (last - first) * index // (count - 1), y) for index in range(count)]

    upper, middle, lower = _SHORT_SIDE
    right = [(_RIGHT + 2, y) for y in _SHORT_SIDE]
    top, bottom = row(along - along // 2, 0), row(along // 2, _BOTTOM + 1)
    return [(0, middle), (0, upper), *top, *right, *reversed(bottom), (0, lower)]


def sides(space: int, spaces: int, width: int) -> tuple[list[str], list[str]]:
    """The words for clockwise from a space, and for anticlockwise, as `pool` draws it."""
    if width < WIDTH:
        return ["right", "down"], ["left", "up"]
    x, y = _seats(spaces)[space]
    forth, back = (["right"], ["left"]) if y < _SHORT_SIDE[1] else (["left"], ["right"])
    if y not in _SHORT_SIDE:
        return forth, back
    return ([*forth, "up"], [*back, "down"]) if x < _LEFT else ([*forth, "down"], [*back, "up"])


def pool(colors: Sequence[str | None], numbers: Sequence[int | None], width: int) -> Text:
    """A number is drawn where one is given. A narrow screen gets a list."""
    if width < WIDTH:
        return _as_list(colors, numbers)
    canvas = Canvas(WIDTH, _HEIGHT)
    _draw_water(canvas, colors)
    for space, (x, y) in enumerate(_seats(len(colors))):
        canvas.put(x, y, f"{space:>2}", "bold" if colors[space] else "dim")
        if color := colors[space]:
            canvas.put(x + 3, y, f"\\{PALETTE[color].symbol}/", paint(color))
            name = f"{color}-{numbers[space]}" if numbers[space] else color
            canvas.put(x + (_SEAT - len(name) + 1) // 2, y + 1, name)
        else:
            canvas.put(x + 3, y, "___", "dim")
    return canvas.text()


def _draw_water(canvas: Canvas, colors: Sequence[str | None]) -> None:
    inner = _RIGHT - _LEFT - 1
    canvas.put(_LEFT, _TOP, f"╭{' clockwise → ':─^{inner}}╮", _EDGE)
    canvas.put(_LEFT, _BOTTOM, f"╰{' ← clockwise ':─^{inner}}╯", _EDGE)
    for y in range(_TOP + 1, _BOTTOM):
        canvas.put(_LEFT, y, f"│{'':{inner}}│", _EDGE)
        ripples = ("~~" + " " * 11) * 6
        canvas.put(_LEFT + 1, y, ripples[y * 5 % 13 :][:inner], _RIPPLE)
    canvas.put(_LEFT, _SHORT_SIDE[1], "╞", _EDGE)
    canvas.put(_LEFT + 1, _SHORT_SIDE[1], "═TRAMPOLINE═", _TRAMPOLINE)
    for index, color in enumerate(COLORS):
        for sunk in range(len(NUMBERS) - colors.count(color)):
            # Each colour bobs about in a strip of its own.
            x, y = 24 + 7 * index + 2 * ((index + sunk) % 3), _TOP + 1 + (3 * index + 2 * sunk) % 7
            canvas.put(x, y, "( )", _WATER)
            canvas.put(x + 1, y, PALETTE[color].symbol, paint(color))


def _as_list(colors: Sequence[str | None], numbers: Sequence[int | None]) -> Text:
    rows = [Text("The rim, clockwise:")]
    for space, (color, number) in enumerate(zip(colors, numbers, strict=True)):
        row = Text.assemble(f"{space:>2} ", badge(color) if color else Text("___", "dim"))
        if color and number:
            row.append(f"-{number}")
        if space == TRAMPOLINE:
            row.append("  trampoline")
        rows.append(row)
    return lines(*rows)


def cheer(color: str) -> Text:
    arms = [
        (pose.format(PALETTE[color].symbol), paint(color)) for pose in ("\\{}/", "_{}/", "\\{}_")
    ]
    dancers = Text(" ").join(Text.assemble(pose) for pose in arms)
    return Text.assemble("\n  ", dancers, (f"   Hooray for {color}!   ", "bold"), dancers)


def coin(color: str) -> Text:
    symbol, style = PALETTE[color].symbol, paint(color)
    three = " ".join([symbol] * 3)
    return lines(
        "   ╭───────╮",
        Text.assemble("  ╭╯", (f"{symbol:^7}", style), "╰╮"),
        Text.assemble("  │", (f"{three:^9}", style), "│  Your coin is ", badge(color), "."),
        Text.assemble("  ╰╮", (f"{symbol:^7}", style), "╭╯  Keep it a secret!"),
        "   ╰───────╯",
    )
