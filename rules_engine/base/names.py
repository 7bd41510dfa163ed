"""Names as people type them: any letter case, stray spaces, and typos."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from rules_engine.errors import InputError, Message

_LONGEST_QUOTE = 60
_LONGEST_LIST = 16
_MOST_CHOICES = 60


def normalise(name: str) -> str:
    """The form in which names are compared: `" Open_Board "` is `open-board`."""
    name = unicodedata.normalize("NFKC", name)
    return "-".join(name.casefold().replace("_", " ").replace("-", " ").split())


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def quoted(value: object) -> str:
    """A user's value, short and free of control characters, for a message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def abridged(names: Sequence[object], most: int = 3) -> Message:
    """The first few names, and how many more there are."""
    shown, more = Message.join(", ", names[:most]), len(names) - most
    return Message("{names} and {more} more", names=shown, more=more) if more > 0 else shown


def printable(line: str) -> str:
    """Text that cannot steer a terminal: control characters are spelt out."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", lambda found: repr(found[0])[1:-1], line)


def choose(what: object, typed: str, known: Iterable[str]) -> str:
    """The known name that was meant, or an `InputError` with a suggestion and the choices."""
    by_key = {normalise(name): name for name in known}
    key = normalise(typed)
    if key in by_key:
        return by_key[key]
    close = difflib.get_close_matches(key[:_LONGEST_QUOTE], by_key, n=1, cutoff=0.6)
    choices = ", ".join([*by_key.values()][:_MOST_CHOICES])
    if len(by_key) > _MOST_CHOICES:
        choices += ", …"
    if not close:
        template = "unknown {what} {value}; choose from {choices}"
        form = "unknown value {value} for {what}; choose from {choices}"
    elif len(by_key) <= _LONGEST_LIST:
        template = "unknown {what} {value}; did you mean '{nearest}'? (known: {choices})"
        form = "unknown value {value} for {what}; did you mean '{nearest}'? (known: {choices})"
    else:
        template = "unknown {what} {value}; did you mean '{nearest}'?"
        form = "unknown value {value} for {what}; did you mean '{nearest}'?"
    value, nearest = quoted(typed.strip()), by_key[close[0]] if close else None
    raise InputError(
        Message(template, form=form, what=what, value=value, nearest=nearest, choices=choices)
    )
