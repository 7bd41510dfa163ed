"""Saving a game after each step, without losing anything that its file held."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rules_engine.base.names import normalise
from rules_engine.command_line.shell_quoting import shell_word
from rules_engine.core import records
from rules_engine.errors import InputError
from rules_engine.files.atomic import write_atomically
from rules_engine.files.backups import Suffix, backed_up, free_name
from rules_engine.files.paths import is_file, same_file
from rules_engine.files.reading import read_prefix, read_text
from rules_engine.games import GAMES


class SaveFile:
    """The file of one game, which may go on from the `original` record in the file `resumed`."""

    def __init__(
        self, path: Path, resumed: Path | None = None, original: Mapping[str, Any] | None = None
    ) -> None:
        self.path = path
        self._original = original or {}
        self._is_ours = resumed is not None and same_file(path, resumed)
        self._last_seen = _content(path) if self._is_ours else b""

    def changed_elsewhere(self) -> bool:
        """Return whether something else has written to the file since this game last did."""
        return self._is_ours and _content(self.path) not in (self._last_seen, b"")

    def write(self, record: Mapping[str, Any], say: Callable[[str], None]) -> None:
        """`say` is told of whatever had to be kept."""
        if self.changed_elsewhere():
            # Moving aside, rather than taking the file back, leaves two games with a file each.
            changed, self.path = self.path, free_name(self.path, Suffix.CONTINUED)
            say(f"Something else changed {changed}, so this game is now saved as {self.path}.")
        data = records.as_text(_with_own_fields(record, self._original)).encode()
        try:
            with self._keeping_earlier_game(say):
                write_atomically(self.path, data)
        finally:
            # Even Ctrl-C may not make our own write look like someone else's.
            if _content(self.path) == data:
                self._is_ours, self._last_seen = True, data

    def earlier_game(self) -> str | None:
        """Which game the file holds now, if any. An `InputError` if it holds something else."""
        if not _content(self.path):
            return None
        try:
            text = read_text(self.path, records.LARGEST_RECORD)
            return records.game_of(text) if text.strip() else None
        except InputError as error:
            raise InputError(
                f"--save would replace {self.path}, which is not a saved game; name another file"
            ) from error

    @contextlib.contextmanager
    def _keeping_earlier_game(self, say: Callable[[str], None]) -> Iterator[None]:
        if self._is_ours or not (game := self.earlier_game()):
            yield
            return
        with backed_up(self.path, Suffix.EARLIER) as kept:
            yield
        say(f"{self.path} held another game of {GAMES[game].title}, which is kept as {kept}.")
        say(f"To resume that game: {game} play --resume {shell_word(kept)}")


def _content(path: Path) -> bytes:
    """A device or a pipe holds nothing to lose."""
    return read_prefix(path, records.LARGEST_RECORD + 1) if is_file(path) else b""


def _with_own_fields(ours: Any, theirs: Any) -> Any:
    """Our record with all that the user added to theirs, at any depth and as they spelt it."""
    if isinstance(ours, Mapping) and isinstance(theirs, dict):
        merged = dict(ours)
        for key, value in theirs.items():
            name = "color" if normalise(key) == "colour" else normalise(key)
            if name in ours:
                merged[name] = _with_own_fields(ours[name], value)
            else:
                merged[key] = value
        return merged
    if isinstance(ours, list) and isinstance(theirs, list):
        if len(theirs) > len(ours):
            # It has entries that count for nothing, such as a card of which there are none.
            return theirs
        return [*map(_with_own_fields, ours, theirs), *ours[len(theirs) :]]
    return ours
