"""Reading a language's `text/*.toml` file. Light to import, since reading a deck needs it."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from rules_engine.errors import InputError
from rules_engine.files.reading import read_bytes

#: The table of words that users may type.
_INPUT = "input."
#: The table that translates English from the code. Its keys are that English.
_FROM_ENGLISH = "from_english."
_LARGEST_FILE = 1_000_000


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def _values(path: Path) -> Mapping[str, object]:
    try:
        text = read_bytes(path, _LARGEST_FILE).decode("utf-8-sig")
        return dict(_flattened(tomllib.loads(text)))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path} is not valid TOML in UTF-8: {error}") from error


@cache
def entries(path: Path) -> Mapping[str, str]:
    """Return the file's displayed text by dotted key. Raises `InputError` if it is not TOML."""
    others = _INPUT, _FROM_ENGLISH
    return {key: str(text) for key, text in _values(path).items() if not key.startswith(others)}


def translations(path: Path) -> dict[str, str]:
    """Return the file's `from_english` table. Raises `InputError` if the file is not TOML."""
    table = ((key, text) for key, text in _values(path).items() if key.startswith(_FROM_ENGLISH))
    return {key.removeprefix(_FROM_ENGLISH): str(text) for key, text in table}


def input_words(path: Path) -> dict[str, list[str]]:
    """Return the word lists of the file's `input` table, by dotted key within that table.

    Raises `InputError` if the file is not TOML, or an entry is not a list of words.
    """
    lists = {}
    for key, words in _values(path).items():
        if key.startswith(_INPUT):
            if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
                raise InputError(f'{path}: \'{key}\' must be a list of words, as in ["a", "b"]')
            lists[key.removeprefix(_INPUT)] = words
    return lists
