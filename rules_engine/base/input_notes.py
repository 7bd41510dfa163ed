"""Notes on how a user's file was read, which reach the user whichever command read it.

A reader calls `note`. The front end that is listening shows each note once. With no listener, as
in a worker or under the Python API, a note is dropped.
"""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar

from rules_engine.errors import KitError, Message

_listener: ContextVar[Callable[[Message], None] | None] = ContextVar("listener", default=None)


def note(text: Message) -> None:
    if listener := _listener.get():
        listener(text)


@contextlib.contextmanager
def shown_by(show: Callable[[Message], None]) -> Iterator[None]:
    """Pass this thread's notes to `show`, each only once, however often its file is read."""
    seen: set[str] = set()

    def once(text: Message) -> None:
        if str(text) not in seen:
            seen.add(str(text))
            show(text)

    token = _listener.set(once)
    try:
        yield
    finally:
        _listener.reset(token)


@contextlib.contextmanager
def collected() -> Iterator[list[Message]]:
    """Yield a list that gathers the notes. After an error, they go to the outer listener."""
    notes: list[Message] = []
    try:
        with shown_by(notes.append):
            yield notes
    except KitError:
        for text in notes:
            note(text)
        raise
