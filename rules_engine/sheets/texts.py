"""One language's words, from its file in each `text/` folder."""

import copy
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from rules_engine.errors import InputError
from rules_engine.sheets.content import Rich, Span, plain
from rules_engine.sheets.language_files import entries

Value = str | float | Span

OURS = Span("*", "ours")
_TOKEN = re.compile(r"(\*|`|\{\w+\})")
# A line never starts with French punctuation or with a unit.
_UNBREAKABLE_SPACE = re.compile(r"(?<=«) | (?=[:;!?»%]|mm\b)")


def unbroken(text: str) -> str:
    """Return the text with no-break spaces where a line must not break."""
    return _UNBREAKABLE_SPACE.sub("\u00a0", text)


class Texts:
    """Entries use `*bold*`, `` `code` ``, `{ours}` and `{placeholders}`.

    An entry is parsed before its values go in, so a user's words are never read as markup.
    """

    def __init__(self, *paths: Path) -> None:
        self._files = {path: entries(path) for path in paths}
        self._entries = {key: text for file in self._files.values() for key, text in file.items()}

    def rich(self, key: str, **values: Value) -> Rich:
        spans: list[Span] = []
        bold = code = False
        for token in _TOKEN.split(unbroken(self._entry(key))):
            if token == "*":
                bold = not bold
            elif token == "`":
                code = not code
            elif token:
                value = self._value(key, token, values) if _TOKEN.fullmatch(token) else token
                if isinstance(value, str):
                    value = Span(value, "code" if code else "bold" if bold else "plain")
                if spans and spans[-1].style == value.style and not (spans[-1].icon or value.icon):
                    value = Span(spans.pop().text + value.text, value.style)
                spans.append(value)
        return tuple(spans)

    def plain(self, key: str, **values: Value) -> str:
        return plain(self.rich(key, **values))

    def each(self, section: str, *names: str, **values: Value) -> tuple[Rich, ...]:
        return tuple(self.rich(f"{section}.{name}", **values) for name in names)

    def table(self, name: str) -> dict[str, str]:
        """The entries of a table with their marks, by their keys within it."""
        keys = (key for key in self._entries if key.startswith(f"{name}."))
        return {key.removeprefix(f"{name}."): self._entry(key) for key in keys}

    def reworded(self, replacements: Mapping[str, str]) -> "Texts":
        """A copy in which these entries, by key, have other words."""
        texts = copy.copy(self)
        texts._entries = {**self._entries, **replacements}
        return texts

    def unfilled(self) -> dict[str, str]:
        """Every entry with its marks, for a page that fills them in itself."""
        return {key: unbroken(text) for key, text in self._entries.items()}

    def number(self, value: float) -> str:
        digits = f"{value:.3f}".rstrip("0").rstrip(".")
        return digits.replace(".", self._entry("language.decimal"))

    def _entry(self, key: str) -> str:
        if key not in self._entries:
            raise InputError(f"{self._home(key)} lacks the entry '{key}'; see en.toml beside it")
        return self._entries[key]

    def _home(self, key: str) -> Path:
        """The file that an entry belongs in, going by the English one beside it."""
        homes = (path for path in self._files if key in entries(path.with_name("en.toml")))
        return next(homes, next(iter(self._files)))

    def _value(self, key: str, token: str, values: Mapping[str, Value]) -> str | Span:
        value = {"ours": OURS, **values}.get(token[1:-1])
        if value is None:
            raise InputError(f"{self._home(key)}: the entry '{key}' cannot use {token}")
        if isinstance(value, str):
            return unicodedata.normalize("NFC", value)
        return value if isinstance(value, Span) else self.number(value)
