"""Notes on how a user's file was read, which reach the user whichever command read it.

A reader calls `note`. The front end that is listening shows each note once. With no listener, as
in a worker or under the Python API, a note is dropped.
"""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from rules_engine.errors import KitError, Message


class Note(str):
    """The terminal's text, with its message for a front end that translates it."""

    message: Message


_listener: ContextVar[Callable[[Note], None] | None] = ContextVar("listener", default=None)


def note(message: Message) -> None:
    if listener := _listener.get():
        text = Note(message)
        text.message = message
        listener(text)


@contextlib.contextmanager
def shown_by(show: Callable[[Note], None]) -> Iterator[None]:
    """Pass this thread's notes to `show`, each only once, however often its file is read."""
    seen: set[str] = set()

    def once(text: Note) -> None:
        if text not in seen:
            seen.add(text)
            show(text)

    token = _listener.set(once)
    try:
        yield
    finally:
        _listener.reset(token)


@contextlib.contextmanager
def collected() -> Iterator[list[Note]]:
    """Yield a list that gathers the notes. After an error, they go to the outer listener."""
    notes: list[Note] = []
    try:
        with shown_by(notes.append):
            yield notes
    except KitError:
        for text in notes:
            note(text.message)
        raise
