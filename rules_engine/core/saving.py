"""Saving a game after each step, without losing anything that its file held."""

import contextlib
import json
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from rules_engine.base.names import normalise
from rules_engine.command_line.shell_quoting import shell_word
from rules_engine.core import records
from rules_engine.errors import InputError
from rules_engine.files.atomic import PRIVATE, write_atomically
from rules_engine.files.backups import Suffix, backed_up, free_name
from rules_engine.files.paths import is_file, same_file
from rules_engine.files.reading import read_prefix, read_text
from rules_engine.games import GAMES


class SaveFile:
    """The file of one game. It is `resumed` if the game was read from it.

    Two programs may play on from one file. The one that finds it changed moves to a new file,
    and the other learns of that by seeing the new file appear.
    """

    def __init__(self, path: Path, resumed: Path | None = None) -> None:
        self.path = path
        #: The record that the game goes on from, whose own fields are kept.
        self.original: Mapping[str, Any] = {}
        #: Once the game has split in two, the file of the other half.
        self.other: Path | None = None
        self._is_ours = resumed is not None and same_file(path, resumed)
        self._last_seen = _content(path) if self._is_ours else b""
        self._next_split = free_name(path, Suffix.CONTINUED) if path.name else path

    def changed_elsewhere(self) -> bool:
        """Return whether something else has written to the file since this game last did."""
        return self._is_ours and _content(self.path) not in (self._last_seen, b"")

    def notice_split(self, say: Callable[[str], None]) -> None:
        """Tell `say`, once, if another program has moved its half of the game to a new file."""
        if self._is_ours and is_file(self._next_split):
            self._split(self.path, self._next_split, say)

    def write(
        self, record: Mapping[str, Any], say: Callable[[str], None], *, is_repeatable: bool = False
    ) -> None:
        """`say` is told of whatever had to be kept.

        With `is_repeatable` no person has moved, so another program may have made the same turns.
        """
        self.notice_split(say)
        data = records.as_text(_with_own_fields(record, self.original)).encode()
        if self.changed_elsewhere():
            theirs = _content(self.path)
            lead = _lead(self._last_seen, data, theirs) if is_repeatable else None
            if lead is None:
                # Moving aside, rather than taking the file back, leaves two games with a file each.
                self._split(free_name(self.path, Suffix.CONTINUED), self.path, say)
            elif lead >= 0:
                # The file has all our turns, and is ours to write again once we have caught up.
                self._last_seen = self._last_seen if lead else theirs
                return
        try:
            with self._keeping_earlier_game(say):
                write_atomically(self.path, data, private=True)
        finally:
            # Even Ctrl-C may not make our own write look like someone else's.
            if _content(self.path) == data:
                self._is_ours, self._last_seen = True, data

    def _split(self, ours: Path, theirs: Path, say: Callable[[str], None]) -> None:
        self.path, self.other = ours, theirs
        self._next_split = free_name(ours, Suffix.CONTINUED)
        say(f"The game has split in two. This one is saved as {ours}, and the other as {theirs}.")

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
        # An earlier release may have left it readable to all. Some file systems have no modes.
        with contextlib.suppress(OSError):
            kept.chmod(PRIVATE)
        say(f"{self.path} held another game of {GAMES[game].title}, which is kept as {kept}.")
        say(f"To resume that game: {game} play --resume {shell_word(kept)}")


def _content(path: Path) -> bytes:
    """A device or a pipe holds nothing to lose."""
    return read_prefix(path, records.LARGEST_RECORD + 1) if is_file(path) else b""


def _lead(*texts: bytes) -> int | None:
    """Of the records as last saved, as ours and as theirs: how many turns theirs is ahead of ours.

    None unless they only added turns, and the same ones as we did.
    """
    try:
        before, _, theirs = fields = [json.loads(text) for text in texts]
        for record in fields:
            record["sitting"].pop(records.UNFINISHED_TURN, None)
        begun, own, other = (record.pop("turns") for record in fields)
        agree = all(one == another for one, another in zip(own, other, strict=False))
        is_same_game = before == theirs and agree and len(other) >= len(begun)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return len(other) - len(own) if is_same_game else None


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
