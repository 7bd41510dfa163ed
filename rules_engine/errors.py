"""The errors that a user can cause. The commands print them and exit with their code."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass


class Message:
    """An error's text as a `str.format` template and its values, for each front end to render.

    `str` gives the terminal's text. `form` is the template for a form, where that differs. A value
    may be another message. Users' text belongs among the values, never in a template. A form
    translates the template, so all of the message's own words belong in it or in such values.
    """

    def __init__(self, template: str, /, *, form: str | None = None, **values: object) -> None:
        self.template = template
        self.form_template = template if form is None else form
        self.values = values

    def __str__(self) -> str:
        return self.template.format_map(self.values)

    @staticmethod
    def join(separator: str, items: Iterable[object]) -> "Message":
        """`separator` is not translated, so it must hold no word."""
        values = {f"item{index}": item for index, item in enumerate(items)}
        return Message(separator.join(f"{{{name}}}" for name in values), form=None, **values)

    @staticmethod
    def all_of(items: Iterable[object]) -> "Message":
        """Return `a, b and c`, for one item or more."""
        *first, last = items
        listed = Message("{first} and {last}", first=Message.join(", ", first), last=last)
        return listed if first else Message("{last}", last=last)

    @staticmethod
    def any_of(items: Iterable[object]) -> "Message":
        """Return `a or b or c`, for one item or more."""
        *first, last = items
        if not first:
            return Message("{last}", last=last)
        return Message("{first} or {last}", first=Message.any_of(first), last=last)


class Lines(Message):
    """Several messages, one a line. Any that has several lines itself is taken apart."""

    def __init__(self, messages: Iterable[str | Message]) -> None:
        self.items: list[str | Message] = []
        for message in messages:
            if isinstance(message, str):
                self.items += message.split("\n")
            else:
                self.items += message.items if isinstance(message, Lines) else [message]
        joined = Message.join("\n", self.items)
        super().__init__(joined.template, form=None, **joined.values)


@dataclass(frozen=True)
class Term:
    """A value of a `Message` for which the text files have a word, under `key`."""

    key: str
    in_terminal: str

    def __str__(self) -> str:
        return self.in_terminal


class KitError(Exception):
    """A check or a write failed. Every other error of this project derives from it."""

    exit_code = 1

    def __init__(self, message: str | Message = "") -> None:
        super().__init__(str(message))
        self.message = message


class InputError(KitError, ValueError):
    """The input is malformed or unreadable."""

    exit_code = 2


class MultipleInputError(InputError):
    """Several errors that are reported together, one a line."""

    def __init__(self, errors: Sequence[InputError]) -> None:
        super().__init__(Lines(error.message for error in errors))
        self.errors = errors

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.errors,)


def raise_all(errors: Sequence[InputError]) -> None:
    """Raise the one error, or all of them as a `MultipleInputError`. With none, do nothing."""
    if errors:
        raise MultipleInputError(errors) if errors[1:] else errors[0]


class IllegalMoveError(KitError):
    """The action is well formed, but the rules forbid it here."""
