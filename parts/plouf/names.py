"""The pieces that a family means by `frog 2`, `swimmer-frog-2`, `jeton rouge` or `coins`."""

import re
from collections.abc import Sequence
from pathlib import Path

from parts.planning.part import Part
from parts.settings.shared import Settings
from rules_engine.base.palette import COLORS
from rules_engine.plouf.teams import team_called
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key

_VOCABULARY = Vocabulary(Path(__file__).parent / "text")
_MOST_WORDS = 4


def _meaning(word: str, settings: Settings) -> tuple[str, object] | None:
    """The field of a part that the word speaks of, and its value."""
    if word.isdecimal():
        return "number", int(word[:3])
    own = (team for team, name in settings.color_name.items() if lookup_key(name) == word)
    if (team := next(own, None) or team_called(word) or _VOCABULARY.color(word)) in COLORS:
        return "color", team
    kind = _VOCABULARY.lookup(word, "guide.part", "input.part")
    return ("kind", kind) if kind else None


def pieces_called(typed: str, settings: Settings, known: Sequence[Part]) -> list[Part]:
    """Any of a kind, a team and a number, in any order and language. A team means its swimmers."""
    words = re.findall(r"[^\W\d_]+|\d+", lookup_key(typed))[: _MOST_WORDS + 1]
    meanings = [it for word in words if (it := _meaning(word, settings))]
    wanted = dict(meanings)
    if len(wanted) != len(words) or wanted.keys() <= {"number"}:
        return []
    wanted.setdefault("kind", "swimmer")
    return [part for part in known if all(getattr(part, f) == it for f, it in wanted.items())]
