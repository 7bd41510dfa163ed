"""Asking a person. A typo asks again, and a few words work at every prompt."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from rules_engine.base.names import choose, normalise, printable, quoted
from rules_engine.errors import InputError, KitError

T = TypeVar("T")

_LONGEST_ANSWER = 200
_SAME_AS = {"?": "help", "h": "help", "q": "quit", "exit": "quit"}
#: What arrows, Home, Delete and the like leave in a line.
_SPECIAL_KEY = re.compile(r"\x1b(\[[\d;]*[A-Z~]|O[A-Z])")
_TO_SPARE_SCREEN, _WIPE, _BACK = "\x1b[?1049h", "\x1b[H\x1b[2J", "\x1b[?1049l"
#: For a terminal that cannot be wiped.
_OUT_OF_SIGHT = "\n" * 100


class Quit(Exception):
    """The person typed `quit`, or the input was closed."""


class Prompts:
    def __init__(self, console: Console, words: Mapping[str, Callable[[str], None]]) -> None:
        """`words` work at every prompt. Each gets whatever was typed after it."""
        self.console = console
        self._words = words
        self.in_private = False
        #: Only a person at a terminal gets more questions or fewer: piped answers must line up.
        self.interactive = bool(sys.stdin and sys.stdin.isatty())

    @property
    def width(self) -> int:
        return self.console.width

    def say(self, text: Text | str = "", style: str = "") -> None:
        self.console.print(text, style=style)

    def show(self, drawing: Text) -> None:
        """A drawing is never re-wrapped."""
        self.console.print(drawing, soft_wrap=True)

    def ask(self, question: str, read: Callable[[str], T]) -> T:
        """`read` gets the answer in lower case, and raises a `KitError` to have it asked again."""
        while True:
            typed, stray_keys = _SPECIAL_KEY.subn("", self._line(question))
            answer = " ".join(typed[:_LONGEST_ANSWER].casefold().split())
            if stray_keys and not answer:
                continue  # It must not pass for a bare Enter, which may end a turn.
            word, _, rest = answer.partition(" ")
            word = _SAME_AS.get(word, word)
            if word == "quit":
                raise Quit
            try:
                if word not in self._words:
                    return read(answer)
                self._words[word](rest)
            except KitError as error:
                self.refuse(error)

    def refuse(self, error: KitError) -> None:
        reason = printable(str(error))
        self.say(f"Oops: {reason}{'' if reason.endswith(('?', ')')) else '.'}", "yellow")

    def pick(self, question: str, options: Mapping[str, T], hint: str) -> T:
        """One of the options, by what is typed for it."""
        by_key = {normalise(key): option for key, option in reversed(list(options.items()))}

        def read(answer: str) -> T:
            if normalise(answer) in by_key and not answer.startswith("-"):
                return by_key[normalise(answer)]
            raise InputError(f"{quoted(answer)} is not a choice; {hint}" if answer else hint)

        return self.ask(question, read)

    def confirm(self, question: str, *, default: bool) -> bool:
        answers = {"yes": True, "y": True, "no": False, "n": False, "": default}
        on_enter = "yes" if default else "no"
        return self.pick(
            f"{question} Type yes or no (Enter: {on_enter}):", answers, "type yes or no"
        )

    def wait(self, request: str) -> None:
        self.ask(request, lambda answer: None)

    @contextmanager
    def private(self, name: str) -> Iterator[None]:
        """Whatever is shown inside is wiped afterwards, however it ends."""
        if self.in_private:
            yield
            return
        self.wait(f"{name}, only you may look. Press Enter when the others look away.")
        capable = self.console.is_terminal and not self.console.is_dumb_terminal
        self.in_private = True
        try:
            # The terminal's spare screen keeps no history to scroll back through.
            self._write(_TO_SPARE_SCREEN + _WIPE if capable else "")
            yield
        finally:
            self.in_private = False
            if capable:
                self._write(_WIPE + _BACK)
            elif self.console.is_terminal:
                self._write(_OUT_OF_SIGHT)

    def _write(self, text: str) -> None:
        self.console.file.write(text)
        self.console.file.flush()

    def _line(self, question: str) -> str:
        self.console.print(Text(f"{question} ", "bold"), end="", soft_wrap=True)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except OSError:
            line = ""
        if not (line and self.interactive):
            self.say()
        if not line:
            raise Quit
        return line


def number_from(answer: str, hint: str) -> int:
    digits = answer.rstrip(".")
    if not digits.isdecimal():
        raise InputError(f"{quoted(answer)} is not a number; {hint}" if answer else hint)
    return int(digits)


def name_from(what: str, answer: str, known: Mapping[str, str]) -> str:
    """`known` maps each name to a symbol for it. The start of a name is enough."""
    meant = [name for name, symbol in known.items() if name.startswith(answer) or answer == symbol]
    return meant[0] if len(meant) == 1 else choose(what, answer, known)
