"""The pieces that a family means by `frog 2`, `swimmer-frog-2`, `jeton rouge` or `coins`."""

import re
from collections.abc import Sequence
from pathlib import Path

from parts.planning.part import Part
from parts.plouf.settings import PloufSettings
from rules_engine.base.palette import COLORS
from rules_engine.plouf.teams import team_called
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key

_VOCABULARY = Vocabulary(Path(__file__).parent / "text")
_MOST_WORDS = 4


def _meaning(word: str) -> tuple[str, object] | None:
    """The field of a part that the word speaks of, and its value."""
    if word.isdecimal():
        return "number", int(word[:3])
    if (team := team_called(word) or _VOCABULARY.color(word)) in COLORS:
        return "color", team
    kind = _VOCABULARY.lookup(word, "guide.part", "input.part")
    return ("kind", kind) if kind else None


def pieces_called(typed: str, settings: PloufSettings, known: Sequence[Part]) -> list[Part]:
    """Any of a kind, a team and a number, in any order and language. A team means its swimmers."""
    text, own = lookup_key(typed), [*settings.figure_name.items(), *settings.color_name.items()]
    # The user's own names may have several words, and digits.
    for team, name in sorted(own, key=lambda it: -len(it[1])):
        pattern = rf"(?<![^\W\d_]){re.escape(lookup_key(name))}(?![^\W\d_])"
        if team in COLORS and lookup_key(name) and re.search(pattern, text):
            text = re.sub(pattern, f" {team} ", text, count=1)
            break
    words = re.findall(r"[^\W\d_]+|\d+", text)[: _MOST_WORDS + 1]
    meanings = [it for word in words if (it := _meaning(word))]
    wanted = dict(meanings)
    if len(wanted) != len(words) or wanted.keys() <= {"number"}:
        return []
    wanted.setdefault("kind", "swimmer")
    return [part for part in known if all(getattr(part, f) == it for f, it in wanted.items())]
