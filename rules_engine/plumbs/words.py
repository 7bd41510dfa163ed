"""The other words that a deck's file may use, for its headings, types, colours and shapes."""

from pathlib import Path

from rules_engine.plumbs import cards
from rules_engine.sheets.vocabulary import as_word, color_meant, vocabulary
from rules_engine.tables.headings import HOW_MANY, NAME, PERHAPS_HOW_MANY, Headings

_TEXT = Path(__file__).parent / "text"

COLUMNS = {
    "name": Headings(
        ("card", "card-name"), (*NAME, "karte", "carte", "carta"), ("nombre", "title")
    ),
    "type": Headings(("kind", "card-type"), ("typ", "tipo", "kartentyp"), ("art", "category")),
    "color": Headings(("colour",), ("couleur", "farbe", "colore")),
    "shape": Headings(("joints",), ("forme", "form", "forma")),
    "points": Headings(
        ("score", "pts", "value"),
        ("punkte", "puntos", "punti"),
        ("valeur", "wert", "valor", "valore"),
    ),
    "count": Headings(("quantity", "qty", "copies"), HOW_MANY, PERHAPS_HOW_MANY),
}
_SYNONYMS = {
    cards.GREY: ("gray",),
    cards.MULTI: ("multicolor", "multicolour", "multi-color", "multi-colour"),
    cards.PIPE: ("tuyau", "rohr", "tubo", "tuberia"),
    cards.HACKSAW: ("saw", "saege", "sega"),
    cards.WRENCH: ("spanner", "schraubenschlussel", "cle-anglaise"),
    cards.PADLOCK: ("lock", "vorhangeschloss"),
    cards.KEY: ("clef", "schluessel"),
    cards.SWAP: ("tausch",),
    cards.STEAL: ("vol", "stehlen"),
    cards.DRAW: ("pioche", "ziehen", "pesca"),
    "cap": ("end",),
    "bend": ("corner", "elbow", "kurve", "curva"),
    "tee": ("t",),
}
_MEANINGS = {word: name for name, words in _SYNONYMS.items() for word in words}


def meant(typed: str, known: tuple[str, ...]) -> str | None:
    """Which of the known types, colours or shapes a word stands for, if any."""
    word = as_word(typed)
    for name in (word, _MEANINGS.get(word)):
        if name in known:
            return name
    card = vocabulary(_TEXT, "plumbs.card").get(word)
    # The sheets name each sort of pipe, and none plainly a pipe.
    card_type = cards.PIPE if card and card not in cards.TYPES else card
    meanings = (card_type, color_meant(typed), vocabulary(_TEXT, "plumbs.shape").get(word))
    return next((name for name in meanings if name in known), None)
