"""What a document says and shows, apart from its format. PDF, HTML and text all read this."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.art.picture import Picture


@dataclass(frozen=True)
class Span:
    """A run of text. `ours` is the mark on a rule that is this project's, not the designer's."""

    text: str
    style: Literal["plain", "bold", "code", "ours"] = "plain"
    icon: Picture | None = None


Rich = tuple[Span, ...]


def plain(text: Rich) -> str:
    return "".join(f"{it.icon.sign}\u00a0{it.text}" if it.icon else it.text for it in text)


def joined(parts: list[Rich], separator: str = " ") -> Rich:
    return tuple(span for part in parts for span in (Span(separator), *part))[1:]


@dataclass(frozen=True)
class SheetColors:
    """`accent` is dark enough to carry white text; `soft` is pale enough to carry black."""

    accent: str
    soft: str
    pop: str


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: Rich
    size: Literal["lead", "body", "fine"] = "body"


@dataclass(frozen=True)
class ItemList:
    items: tuple[Rich, ...]
    numbered: bool = False


@dataclass(frozen=True)
class Illustration:
    """A picture at least `height` mm tall, which grows into the room that its page has left."""

    picture: Picture
    caption: Rich
    height: float


@dataclass(frozen=True)
class Exhibit:
    picture: Picture
    title: str
    text: Rich = ()


@dataclass(frozen=True)
class Gallery:
    """Pictures `height` mm tall in columns of these widths, with their words beside or below.

    Pictures with their words below grow as a figure does.
    """

    exhibits: tuple[Exhibit, ...]
    columns: tuple[float, ...]
    height: float
    beside: bool = False


@dataclass(frozen=True)
class Caution:
    picture: Picture
    text: Rich


@dataclass(frozen=True)
class Command:
    """Set on one line however long it is, so that it can be copied whole."""

    text: str


@dataclass(frozen=True)
class TextTable:
    head: tuple[str, ...]
    rows: tuple[tuple[Rich, ...], ...]


@dataclass(frozen=True)
class ScorePad:
    """An empty grid to write in. Each group of lines has a title, and ends with its sum."""

    corner: str
    players: int
    groups: tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Reminder:
    """A card to cut out, `size` mm wide and tall."""

    title: str
    steps: tuple[Rich, ...]
    closing: Rich
    hint: str
    picture: Picture
    size: tuple[float, float]


@dataclass(frozen=True)
class ChecklistItem:
    """One thing to do, with a box to tick."""

    number: int
    tags: tuple[Span, ...]
    picture: Picture
    #: Beside the picture, and below it.
    lines: tuple[str, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Checklist:
    items: tuple[ChecklistItem, ...]


#: What a rule sheet may hold, in any format.
Block = Heading | Paragraph | ItemList | Illustration | Gallery | Caution | ScorePad | Reminder


@dataclass(frozen=True)
class Cell:
    blocks: tuple[Block | Command | TextTable | Checklist, ...]
    width: float = 1
    tinted: bool = False
    #: Whether its words sit halfway down, beside a taller picture.
    centred: bool = False


@dataclass(frozen=True)
class Row:
    """Cells side by side. Its pictures grow by up to `grow` mm if the page has room."""

    cells: tuple[Cell, ...]
    grow: float = 0


def row(*blocks: Block | Command | TextTable | Checklist) -> Row:
    """A row that is one cell."""
    return Row((Cell(blocks),))


@dataclass(frozen=True)
class Masthead:
    title: str
    subtitle: str
    banner: Picture
    badges: tuple[str, ...]


@dataclass(frozen=True)
class RuleSheet:
    masthead: Masthead
    pages: tuple[tuple[Row, ...], ...]
    footnote: Rich


@dataclass(frozen=True)
class Booklet:
    """Rows that flow over as many pages as they need."""

    masthead: Masthead
    rows: tuple[Row, ...]
    footnote: Rich
