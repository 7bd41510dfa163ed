"""Output in which no text is ever taken for markup, and which reads without colour."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.text import Text

from rules_engine.base.palette import PALETTE
from rules_engine.command_line.streams import AS_ASCII, can_encode_symbols

_LIGHT = 140


class _Console(Console):
    """Draws all in ASCII if any symbol is lacking, since the two kinds of line do not join."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        segments = super().render(renderable, options)
        if can_encode_symbols(self.encoding):
            return segments
        return (segment._replace(text=segment.text.translate(AS_ASCII)) for segment in segments)


def console(*, stderr: bool = False) -> Console:
    return _Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def paint(color: str) -> str:
    """A style with the colour behind the text, which reads on a light or a dark screen."""
    red, green, blue = PALETTE[color].rgb
    light = 0.3 * red + 0.59 * green + 0.11 * blue > _LIGHT
    return f"bold {'#000000' if light else '#ffffff'} on {PALETTE[color].shade}"


def badge(color: str) -> Text:
    return Text.assemble((f"{PALETTE[color].symbol} {color}", paint(color)))


def lines(*rows: Text | str) -> Text:
    return Text("\n").join(Text.assemble(row) for row in rows)


def side_by_side(blocks: Sequence[Text], width: int, gap: int = 2) -> Text:
    """Blocks of text in rows, as many to a row as fit."""
    shelves: list[list[tuple[int, list[Text]]]] = []
    used = width
    for block in blocks:
        rows = list(block.split("\n", allow_blank=True))
        size = max(row.cell_len for row in rows)
        if used + size > width:
            shelves.append([])
            used = 0
        shelves[-1].append((size + gap, rows))
        used += size + gap
    result = []
    for shelf in shelves:
        for level in range(max(len(rows) for _, rows in shelf)):
            line = Text()
            for size, rows in shelf:
                part = rows[level] if level < len(rows) else Text()
                line += part + " " * (size - part.cell_len)
            line.rstrip_end(width)
            result.append(line)
    return lines(*result)


class Canvas:
    """A grid to put narrow characters on."""

    def __init__(self, width: int, height: int) -> None:
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str = "") -> None:
        row = self._cells[y]
        for column, character in enumerate(text, x):
            if 0 <= column < len(row):
                row[column] = (character, style)

    def text(self) -> Text:
        rows = [Text() for _ in self._cells]
        for row, cells in zip(rows, self._cells, strict=True):
            for style, run in groupby(cells, key=lambda cell: cell[1]):
                row.append("".join(character for character, _ in run), style)
        return lines(*rows)
