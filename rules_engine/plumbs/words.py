"""The columns of a deck's file, and the types, colours and shapes that its words stand for."""

from pathlib import Path

from rules_engine.plumbs import cards
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key

COLUMNS = ("name", "type", "color", "shape", "points", "count")
VOCABULARY = Vocabulary(Path(__file__).parent / "text")


def canonical_name(typed: str, known: tuple[str, ...]) -> str | None:
    """Return the known type, colour or shape that a word of any language names, or None."""
    if (key := lookup_key(typed)) in known:
        return key
    card = VOCABULARY.lookup(typed, "input.type", "plumbs.card")
    # The sheets name each sort of pipe, such as a grey one, and their type is `pipe`.
    card_type = cards.PIPE if card and card not in cards.TYPES else card
    shape = VOCABULARY.lookup(typed, "input.shape", "plumbs.shape")
    return next(
        (name for name in (card_type, VOCABULARY.color(typed), shape) if name in known), None
    )
