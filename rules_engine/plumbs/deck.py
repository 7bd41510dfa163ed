"""A deck: the one list that the referee, the printed cards and the box all read."""

import contextlib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from rules_engine.base import checks
from rules_engine.base.input_notes import note
from rules_engine.base.names import choose, normalise, quoted
from rules_engine.base.palette import COLORS
from rules_engine.core.components import Findings
from rules_engine.errors import InputError, Message
from rules_engine.plumbs import cards
from rules_engine.plumbs.cards import GREY, MULTI, PIPE, Card
from rules_engine.plumbs.words import COLUMNS, VOCABULARY, canonical_name
from rules_engine.tables import spreadsheets
from rules_engine.tables.cell_numbers import read_number

BUILT_IN = Path(__file__).with_name("deck.csv")
HAND = 3
SET = 3
MOST_CARDS = 1000
MOST_POINTS = 9999
LONGEST_NAME = 40

_LAYOUT = spreadsheets.Layout(
    COLUMNS,
    VOCABULARY,
    example="plumbs components --csv",
    is_row=lambda cells: bool(cells["count"] and canonical_name(cells["type"], cards.TYPES)),
    numbers=("points", "count"),
    thousands=("points",),
)


@dataclass(frozen=True)
class Deck:
    """Its length is its number of cards; `kinds` has each different card once."""

    kinds: tuple[Card, ...]

    def __len__(self) -> int:
        return len(self.cards)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return tuple(kind for kind in self.kinds for _ in range(kind.count))

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        return {kind.name: kind for kind in self.kinds}

    def card(self, name: object) -> Card:
        exact = self._by_name.get(checks.text("a card's name", name))
        return exact or self._by_name[checks.one_of("card", name, self._by_name)]

    @property
    def most_players(self) -> int:
        return min((len(self) - 1) // HAND, checks.PLAYER_COUNTS[-1])

    def rows(self) -> list[dict[str, str | int]]:
        """As in a CSV file or a record."""
        pipe_only = ("color", "shape", "points")
        return [
            {key: getattr(kind, key) for key in COLUMNS if kind.shape or key not in pipe_only}
            for kind in self.kinds
        ]


def load_deck(path: Path | str | None = None) -> Deck:
    """The deck in a spreadsheet, or the built-in one. An `InputError` lists every fault."""
    if path is None:
        return _built_in()
    deck, faults = _read_file(Path(path))
    faults.messages = [
        Message("{path}: {line}", form="{line}", path=path, line=it) for it in faults.messages
    ]
    faults.raise_any()
    return deck


@cache
def _built_in() -> Deck:
    deck, faults = _read_rows(spreadsheets.csv_rows(BUILT_IN, BUILT_IN.read_text("utf-8"), _LAYOUT))
    faults.raise_any()
    return deck


def deck_from_record(rows: object) -> Deck:
    faults = checks.Faults()
    read = []
    for number, row in faults.numbered(checks.listed("it", rows)):
        with faults.at(f"row {number}"):
            given = checks.fields(row, ("name", "type", "count"), ("color", "shape", "points"))
            read.append(spreadsheets.Row(number, {key: str(given.get(key, "")) for key in COLUMNS}))
    faults.raise_any()
    deck, faults = _read_rows(read)
    faults.raise_any()
    return deck


def check_deck(path: Path) -> Findings:
    deck, faults = _read_file(path)
    if faults.lines:
        return Findings(f"{path} is not a valid deck", faults.lines)
    sizes, notes = [], []
    for group, (types, published) in cards.GROUPS.items():
        size = sum(kind.count for kind in deck.kinds if kind.type in types)
        sizes.append(f"{size} {group}")
        if size != published:
            difference = f"{abs(size - published)} {'more' if size > published else 'fewer'}"
            notes.append(f"{group}: {size}, which is {difference} than the published {published}")
    if deck.most_players < checks.PLAYER_COUNTS[-1]:
        notes.append(f"{len(deck)} cards are enough for only {deck.most_players} players")
    return Findings(f"{path} is a valid deck of {len(deck)} cards: {', '.join(sizes)}", [], notes)


def _read_file(path: Path) -> tuple[Deck, checks.Faults]:
    rows = spreadsheets.read_table(path, _LAYOUT)
    deck, faults = _read_rows(rows)
    _note_surprises(path, rows, deck)
    return deck, faults


def _note_surprises(path: Path, rows: Sequence[spreadsheets.Row], deck: Deck) -> None:
    """Note the cards that look like comments, and the rows that give no card."""
    in_deck, left_out = {kind.name for kind in deck.kinds}, []
    for row in rows:
        name = row.cells["name"]
        if name in in_deck and name.startswith("#"):
            note(
                Message(
                    "{path}, row {row}: {value} counts as a card, not as a comment; to leave it "
                    "out, make its count 0 or delete the row",
                    path=path,
                    row=row.number,
                    value=quoted(name),
                )
            )
        with contextlib.suppress(InputError):
            if not read_number("count", row.cells["count"]):
                left_out.append(Message("{value} (row {row})", value=quoted(name), row=row.number))
    if left_out:
        note(
            Message(
                "{path}: a count of 0 leaves out {names}",
                path=path,
                names=Message.join(", ", left_out),
            )
        )


def _read_rows(rows: Iterable[spreadsheets.Row]) -> tuple[Deck, checks.Faults]:
    faults = checks.Faults()
    kinds: list[Card] = []
    first_row: dict[str, int] = {}
    total = 0
    for place, row in enumerate(rows, 1):
        with faults.at(Message("row {row}", row=row.number)):
            name = row.cells["name"]
            if name and (first := first_row.setdefault(normalise(name), row.number)) < row.number:
                faults.add(
                    Message(
                        "row {row}: row {first} has the name {value} too",
                        row=row.number,
                        first=first,
                        value=quoted(name),
                    )
                )
            row.check()
            kinds.append(_read_card(row.cells))
            total += kinds[-1].count
        if max(total, place) > MOST_CARDS:
            raise InputError(
                Message(
                    "a deck has at most {most:,} cards; row {row} is past that",
                    most=MOST_CARDS,
                    row=row.number,
                )
            )
    deck = Deck(tuple(kind for kind in kinds if kind.count))
    # What a deck lacks can only be judged once all its rows are understood.
    if not faults.messages:
        if deck.most_players < (fewest := checks.PLAYER_COUNTS[0]):
            faults.add(
                Message(
                    "{fewest} players need more than {cards} cards, not {count}",
                    fewest=fewest,
                    cards=fewest * HAND,
                    count=len(deck),
                )
            )
        if not any(_can_score(deck, color) for color in COLORS):
            faults.add(
                Message(
                    "no set can score: that takes {count} pipes of one colour, at least one with "
                    "points and one with two joints or more",
                    count=SET,
                )
            )
    return deck, faults


def _can_score(deck: Deck, color: str) -> bool:
    pipes = [card for card in deck.cards if card.color in (color, MULTI)]
    can_join_two = any(len(card.joints) > 1 for card in pipes)
    return len(pipes) >= SET and can_join_two and any(card.points for card in pipes)


def _read_card(cells: Mapping[str, str]) -> Card:
    faults = checks.Faults()
    kind, color, shape, points, count = "", None, None, 0, 0
    with faults.at():
        _check_name(cells["name"])
    with faults.at():
        kind = _named("type", cells["type"], cards.TYPES)
    with faults.at():
        if not VOCABULARY.is_blank(cells["points"]):
            points = read_number("points", cells["points"], MOST_POINTS)
    with faults.at():
        count = read_number("count", cells["count"])
    if kind == PIPE:
        with faults.at():
            color = _named("color", cells["color"], cards.PIPE_COLORS)
        with faults.at():
            shape = _read_shape(cells["shape"])
        if color == GREY and points:
            faults.add(
                Message("a grey pipe has no points, but this one has {points}", points=points)
            )
    elif kind:
        given = [key for key in ("color", "shape") if not VOCABULARY.is_blank(cells[key])]
        if points:
            given.append("points")
        for key in given:
            faults.add(
                Message(
                    "a {kind} card has no {key}; remove {value}",
                    kind=kind,
                    key=key,
                    value=quoted(cells[key]),
                )
            )
    faults.raise_any()
    return Card(cells["name"], kind, color, shape, points, count)


def _check_name(name: str) -> None:
    if not normalise(name):
        raise InputError(Message("the card has no name"))
    if len(name) > LONGEST_NAME:
        raise InputError(
            Message(
                "name {value} is longer than {most} characters",
                value=quoted(name),
                most=LONGEST_NAME,
            )
        )
    for character in name:
        reorders_text = unicodedata.bidirectional(character)[-1:] in ("E", "O", "I", "F")
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp") or reorders_text:
            raise InputError(
                Message(
                    "name {value} holds the unprintable character {character!r}",
                    value=quoted(name),
                    character=character,
                )
            )


def _named(what: str, typed: str, known: tuple[str, ...]) -> str:
    if typed in known:
        return typed
    if VOCABULARY.is_blank(typed):
        raise InputError(
            Message("{what} is empty; choose from {choices}", what=what, choices=", ".join(known))
        )
    return canonical_name(typed, known) or choose(what, typed, known)


def _read_shape(typed: str) -> str:
    joints = cards.read_joints(typed)
    return cards.SHAPE_OF[joints] if joints else _named("shape", typed, tuple(cards.SHAPES))
