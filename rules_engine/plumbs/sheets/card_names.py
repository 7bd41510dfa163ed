"""A user's name for a card, in the lines that it is printed in."""

import re
import textwrap
import unicodedata

from rules_engine.art.fonts import check_printable, visible
from rules_engine.errors import Message
from rules_engine.plumbs.cards import PIPE, Card

_SOFT_HYPHEN = "\u00ad"
#: For a pipe, and for any other card. Longer lines shrink.
_LETTERS_A_LINE = 14, 24
#: A word stays whole up to this many lines' length, though it then prints smaller.
_LONGEST_WORD = 1.3
#: The sheet's language would find no syllables in these alphabets.
_LANGUAGE_OF = {"CYRILLIC": "ru", "GREEK": "el"}


def _line_length(card: Card, scale: float = 1) -> int:
    letters = _LETTERS_A_LINE[0] if card.type == PIPE else _LETTERS_A_LINE[1]
    return round(letters * min(scale, 1))


def _syllables(word: str, lang: str) -> list[str]:
    """Soft hyphens in the word win over the dictionary."""
    if _SOFT_HYPHEN not in word:
        import pyphen

        alphabet = unicodedata.name(word[len(word) // 2], "").partition(" ")[0]
        if known := pyphen.language_fallback(_LANGUAGE_OF.get(alphabet, lang)):
            word = pyphen.Pyphen(lang=known, left=3, right=3).inserted(word, _SOFT_HYPHEN)
    return word.split(_SOFT_HYPHEN)


def _hyphenated(word: str, length: int, lang: str) -> str:
    """On as many lines as it needs."""
    whole = word.replace(_SOFT_HYPHEN, "")
    if len(whole) <= (_LONGEST_WORD * length if word == whole else length):
        return whole
    first, *others = _syllables(word, lang)
    parts = [first]
    for syllable in others:
        if len(parts[-1] + syllable) < length:
            parts[-1] += syllable
        else:
            parts.append(syllable)
    return "-\n".join(parts)


def printed_name(card: Card, lang: str, scale: float = 1) -> str:
    """Raises an `InputError` if no bundled face has all its characters."""
    check_printable(Message("the card name"), visible(card.name), display=True)
    name, length = " ".join(visible(card.name, _SOFT_HYPHEN).split()), _line_length(card, scale)
    name = re.sub(r"[^\s\-/]+", lambda word: _hyphenated(word[0], length, lang), name)
    parts = (textwrap.fill(part, length, break_long_words=False) for part in name.split("\n"))
    return "\n".join(parts)


def prints_tiny(card: Card, lang: str) -> bool:
    """Whether it has a long word in which no place for a hyphen was found."""
    longest = max(map(len, printed_name(card, lang).split()), default=0)
    return longest > _LONGEST_WORD * _line_length(card)
