"""The words that a user's spreadsheet may use, gathered from every language's text files.

A file is read only when a word is looked up, so a spreadsheet that uses the program's own names,
as the built-in deck does, costs no time.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from rules_engine.base.names import normalise, unaccented
from rules_engine.sheets.language_files import entries, input_words
from rules_engine.sheets.options import TEXT_FOLDER
from rules_engine.tables.headings import Headings

_DASHES = ("-", "–", "—")


def lookup_key(typed: str) -> str:
    """Return the form in which words are compared: `Clé à molette` is `cle-a-molette`."""
    return unaccented(normalise(typed))


class Vocabulary:
    """The words of the shared text folder and of one game's, in all languages at once.

    A lookup raises `InputError` if one of the files is invalid.
    """

    def __init__(self, *game_folders: Path) -> None:
        self._folders = (TEXT_FOLDER, *game_folders)
        self._indexes: dict[str, dict[str, str]] = {}

    @cached_property
    def _words(self) -> Mapping[str, list[str]]:
        """By dotted key, the displayed text and the input words of every language."""
        words = defaultdict(list)
        for folder in self._folders:
            for path in sorted(folder.glob("*.toml")):
                for key, text in entries(path).items():
                    words[key].append(text)
                for key, listed in input_words(path).items():
                    words[f"input.{key}"] += listed
        return words

    def lookup(self, typed: str, *tables: str) -> str | None:
        """Return the key of the entry that has this word, in the first table that has one.

        For example, `lookup("Rouge", "color")` is `red`. Returns None for an unknown word.
        """
        found = (self._index(table).get(lookup_key(typed)) for table in tables)
        return next(filter(None, found), None)

    def _index(self, table: str) -> dict[str, str]:
        if table not in self._indexes:
            self._indexes[table] = {
                lookup_key(word): key.removeprefix(f"{table}.")
                for key, words in self._words.items()
                if key.startswith(f"{table}.")
                for word in words
            }
        return self._indexes[table]

    def words(self, key: str) -> list[str]:
        """Return every language's words for one entry."""
        return self._words[key]

    def color(self, typed: str) -> str | None:
        """Return the colour that a word names, or None."""
        return self.lookup(typed, "input.color", "color")

    def headings(self, column: str) -> Headings:
        """Return the headings that a column may have besides its own name."""
        return Headings(
            preferred=self._words[f"input.preferred_heading.{column}"],
            other=self._words[f"input.heading.{column}"],
            ambiguous=self._words[f"input.ambiguous_heading.{column}"],
        )

    def is_total(self, cell: str) -> bool:
        """Return whether a cell labels a row of sums."""
        return normalise(cell) in map(normalise, self._words["input.total"])

    def is_blank(self, cell: str) -> bool:
        """Return whether a cell is empty, a dash, or a word such as `none`."""
        if not cell or cell in _DASHES:
            return True
        blanks = () if cell.isdecimal() else self._words["input.blank"]
        return cell.casefold() in map(str.casefold, blanks)
