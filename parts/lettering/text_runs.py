"""Splitting a line into runs of one script and one direction, which HarfBuzz then shapes."""

import unicodedata
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import uharfbuzz as hb

_CLOSING = {"(": ")", "[": "]", "{": "}"}
_DIRECTION = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


@dataclass(frozen=True)
class Run:
    start: int
    length: int
    right_to_left: bool
    script: str | None


def _pair_brackets(letters: list[dict[str, Any]], base: str) -> None:
    """Rule N0 of Unicode's algorithm, which python-bidi lacks: both brackets face the same way."""

    def directions(some: list[dict[str, Any]]) -> list[str]:
        return [_DIRECTION[each["type"]] for each in some if each["type"] in _DIRECTION]

    opened: list[int] = []
    for end, letter in enumerate(letters):
        if letter["ch"] in _CLOSING:
            opened.append(end)
        elif opened and letter["ch"] == _CLOSING[letters[opened[-1]]["ch"]]:
            start = opened.pop()
            if inside := directions(letters[start:end]):
                before = [base, *directions(letters[:start])][-1]
                letters[start]["type"] = letter["type"] = base if base in inside else before


def _visual_order(line: str) -> list[tuple[int, bool]]:
    """Return each character's index and whether it is right-to-left, in display order."""
    if not any(unicodedata.bidirectional(c) in ("R", "AL") for c in line):
        return [(index, False) for index in range(len(line))]
    # python-bidi's quicker interface gives only reordered text, which could not be joined up.
    from bidi import algorithm

    # It drops joiners and trips on unknown characters. As accents, both follow their neighbour.
    line = "".join("\u0300" if unicodedata.bidirectional(c) in ("BN", "") else c for c in line)
    storage = algorithm.get_empty_storage()
    storage["base_level"] = algorithm.get_base_level(line)
    storage["base_dir"] = "LR"[storage["base_level"]]
    algorithm.get_embedding_levels(line, storage)
    for index, letter in enumerate(storage["chars"]):
        letter["index"] = index
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    _pair_brackets(storage["chars"], storage["base_dir"])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    algorithm.reorder_resolved_levels(storage, False)
    return [(letter["index"], letter["level"] % 2 == 1) for letter in storage["chars"]]


def _script(character: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_str(character)
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


def _scripts(line: str) -> list[str | None]:
    """Return each character's script. Spaces, digits and accents take the one before them."""
    own = list(map(_script, line))
    current, scripts = next(filter(None, own), None), []
    for script in own:
        current = script or current
        scripts.append(current)
    return scripts


def runs(line: str) -> list[Run]:
    """Return the line's runs in display order, from left to right."""
    scripts, order = _scripts(line), _visual_order(line)

    def run_key(place: int) -> tuple[bool, str | None, int]:
        index, right_to_left = order[place]
        # The last stays the same for as long as the characters follow each other in the text.
        return right_to_left, scripts[index], index + place if right_to_left else index - place

    found = []
    for (right_to_left, script, _), places in groupby(range(len(order)), run_key):
        indices = [order[place][0] for place in places]
        found.append(Run(min(indices), len(indices), right_to_left, script))
    return found
