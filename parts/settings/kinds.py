"""The kinds of value that a setting can have, each read as people type it."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, time
from pathlib import Path
from typing import Any, Protocol

from parts.settings.mentions import Key
from rules_engine.base.names import choose, normalise, quoted
from rules_engine.base.palette import COLORS, PALETTE
from rules_engine.errors import InputError, Message, Term
from rules_engine.files.paths import is_file

#: Millimetres in each unit in which a length may be typed.
MM_PER_UNIT = {"mm": 1, "cm": 10} | dict.fromkeys(("in", "inch", "inches", '"', "″", "”"), 25.4)

#: What the size of a round bed starts with.
ROUND = "round"

#: What an error calls the value that is being read: a setting, or a part of one.
Subject = Key | Message


class SettingError(InputError):
    """A setting's value is invalid, or the other settings rule it out.

    `setting` is the one to change, and `value` what it was given. `fixes` are values by setting,
    any one of which may put it right; None stands for leaving that setting out.
    """

    def __init__(
        self,
        setting: str,
        message: str | Message,
        fixes: Mapping[str, object] | None = None,
        *,
        value: object = None,
    ) -> None:
        super().__init__(message)
        self.setting = setting
        self.value = value
        self.fixes = fixes or {}

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.setting, self.message), vars(self)


class NearMissError(InputError):
    """An invalid value, and the allowed one that is nearest to it."""

    def __init__(self, message: Message, nearest: object) -> None:
        super().__init__(message)
        self.nearest = nearest


class ValueType(Protocol):
    @property
    def metavar(self) -> str: ...

    @property
    def allowed(self) -> str | Message:
        """The range, in words."""

    def read(self, name: Subject, value: object) -> object:
        """The value in its one stored form, or an `InputError` that names the setting."""


def _about(name: Subject, value: object, template: str, **more: Any) -> Message:
    return Message(template, name=name, value=quoted(value), **more)


def _invalid(name: Subject, value: object, template: str, **more: Any) -> InputError:
    return InputError(_about(name, value, template, **more))


def _text(name: Subject, value: object) -> str:
    if isinstance(value, date | time):
        raise _invalid(name, str(value), "{name} {value} is a date or a time; put it in quotes")
    if isinstance(value, bool) or not isinstance(value, str | int | float | Path):
        raise _invalid(name, value, "{name} must be text, not {value}")
    return str(value)


def as_texts(name: Subject, value: object) -> list[str]:
    """The items of a list or a repeated flag, or the one value."""
    return [_text(name, item) for item in (value if isinstance(value, list | tuple) else [value])]


def _length_unit(text: str) -> str:
    return next((unit for unit in MM_PER_UNIT if text.endswith(unit)), "")


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]
    metavar: str = "NAME"
    #: What a form calls the choice of none, for a setting that may be left open.
    unset: str = ""
    #: What a form calls the choices.
    labels: Mapping[str, str] = field(default_factory=dict)

    @property
    def allowed(self) -> str:
        return ", ".join(self.choices)

    def read(self, name: Subject, value: object) -> object:
        return choose(name, _text(name, value), self.choices)

    def label(self, choice: str) -> str:
        return self.labels.get(choice, choice.capitalize())


class Choices(Choice):
    """One or more of the choices."""

    def read(self, name: Subject, value: object) -> object:
        typed = [word for item in as_texts(name, value) for word in item.split(",")]
        if not any(word.strip() for word in typed):
            template = "{name} is empty; choose one or more of {allowed}"
            form = "tick at least one of the {name}"
            raise _invalid(name, value, template, form=form, allowed=self.allowed)
        chosen = {choose(name, word.strip().lstrip("."), self.choices) for word in typed}
        return tuple(choice for choice in self.choices if choice in chosen)


@dataclass(frozen=True)
class Number:
    low: float
    high: float
    step: float
    unit: str = ""
    #: Words that stand for a number.
    named: Mapping[str, float] = field(default_factory=dict)

    @property
    def metavar(self) -> str:
        return self.unit.upper() or ("N" if self.step == 1 else "X")

    @property
    def allowed(self) -> Message:
        allowed = Message("{low:g} to {high}", low=self.low, high=self.with_unit(self.high))
        for word, number in self.named.items():
            # A form has a box to tick for each word.
            template = "{first}, or {word} ({number:g})"
            allowed = Message(template, form="{first}", first=allowed, word=word, number=number)
        return allowed

    def with_unit(self, number: float) -> Message:
        return Message("{number:g}{unit}", number=number, unit=f" {self.unit}".rstrip())

    def read(self, name: Subject, value: object) -> object:
        text = str(value).strip().casefold()
        unit = _length_unit(text) if self.unit == "mm" else self.unit
        text = text.removesuffix(unit).strip().replace(",", ".")
        if text in self.named:
            return self.named[text]
        if not re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?", text):
            template = "{name} {value} is not a number; use {allowed}"
            raise _invalid(name, value, template, allowed=self.allowed)
        number = float(text) * MM_PER_UNIT.get(unit, 1)
        if not self.low <= number <= self.high:
            template = "{name} {value} is out of range; use {allowed}"
            nearest = min(max(number, self.low), self.high)
            raise NearMissError(_about(name, value, template, allowed=self.allowed), nearest)
        if self.step == 1 and not self.unit:
            if not number.is_integer():
                raise _invalid(name, value, "{name} {value} is not a whole number")
            return int(number)
        return round(number, 4)


def _length(name: Subject, text: str, low: float, high: float) -> object:
    """One of several lengths in a value. The nearest length is no fix for the whole value."""
    try:
        return Number(low, high, 1, "mm").read(name, text)
    except NearMissError as error:
        raise InputError(error.message) from None


class Switch:
    metavar = ""
    allowed = "true, false"

    def read(self, name: Subject, value: object) -> object:
        word = normalise(str(value))
        if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            raise _invalid(name, value, "{name} must be true or false, not {value}")
        return word in ("true", "yes", "on", "1")


@dataclass(frozen=True)
class Text:
    longest: int
    lines: int = 1
    may_be_empty: bool = True
    metavar = "TEXT"

    @property
    def allowed(self) -> Message:
        if self.lines == 1:
            return Message("up to {most} characters", most=self.longest)
        template = "up to {most} characters on up to {lines} lines"
        return Message(template, most=self.longest, lines=self.lines)

    def read(self, name: Subject, value: object) -> object:
        # Shells make a real line break hard to type, so a typed \n is one too.
        typed = _text(name, value).replace("\\n", "\n")
        lines = [" ".join(line.split()) for line in typed.splitlines() if line.strip()]
        text = unicodedata.normalize("NFC", "\n".join(lines))
        if len(lines) > self.lines > 1:
            template = "{name} is too long: it has {lines} lines; use {allowed}"
            raise _invalid(name, text, template, lines=len(lines), allowed=self.allowed)
        if len(text) > self.longest or len(lines) > self.lines:
            template = "{name} {value} is too long; use {allowed}"
            raise _invalid(name, text, template, allowed=self.allowed)
        if not text and not self.may_be_empty:
            raise _invalid(name, text, "{name} is empty; use {allowed}", allowed=self.allowed)
        for character in "".join(lines):
            if unicodedata.category(character) in ("Cc", "Cs"):
                template = "{name} holds the unprintable character {character!r}"
                raise _invalid(name, text, template, character=character)
        return text


@dataclass(frozen=True)
class Shade:
    #: Whether an opacity of less than `ff` stays, as two more digits.
    keeps_alpha: bool = False
    metavar = "HEX"
    allowed = Message("a hex colour such as #d81b60")

    def read(self, name: Subject, value: object) -> object:
        digits = _text(name, value).strip().lower().removeprefix("#")
        if not re.fullmatch(r"[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8}", digits):
            raise _invalid(name, value, "{name} {value} is not {allowed}", allowed=self.allowed)
        digits = digits if len(digits) > 3 else "".join(digit * 2 for digit in digits)
        return f"#{digits if self.keeps_alpha and digits[6:] != 'ff' else digits[:6]}"


def of_filament(name: Subject, color: str) -> Message:
    word = Term(f"color.{color}", color) if color in PALETTE else color
    return Message("{name} of {color}", form="{name}, {color}:", name=name, color=word)


@dataclass(frozen=True)
class PerFilament:
    """A value for any of the filaments: a TOML table, or `red=VALUE` on the command line."""

    each: ValueType
    #: What the help calls a value, if not by its kind.
    value_name: str = ""

    @property
    def metavar(self) -> str:
        return f"COLOR={self.value_name or self.each.metavar}"

    @property
    def allowed(self) -> str:
        return f"for each colour, neutral or dark, {self.each.allowed}"

    def read(self, name: Subject, value: object) -> object:
        if isinstance(value, Mapping):
            pairs = [(str(key), item) for key, item in value.items()]
        else:
            pairs = []
            for item in as_texts(name, value):
                key, equals, rest = item.partition("=")
                if not equals:
                    template = "{name} {value} must have the form {pattern}"
                    raise _invalid(name, item, template, pattern=self.metavar)
                pairs.append((key, rest))
        given = {self._color(key): item for key, item in pairs}
        return {
            color: self._entry(of_filament(name, color), given[color])
            for color in PALETTE
            if color in given
        }

    def _color(self, key: str) -> str:
        return choose("color", key, PALETTE)

    def _entry(self, name: Subject, value: object) -> object:
        return self.each.read(name, value)


@dataclass(frozen=True, kw_only=True)
class PerTeam(PerFilament):
    """A value for any of the teams. An empty one clears that team's."""

    #: The team that a word means, if it is not the name of its colour.
    team_called: Callable[[str], str | None]
    #: The table whose entries these describe. Clearing one there clears this one too.
    describes: str | None = None

    @property
    def metavar(self) -> str:
        return f"TEAM={self.each.metavar}"

    @property
    def allowed(self) -> str:
        return f"for each team, {self.each.allowed}"

    def _color(self, key: str) -> str:
        return self.team_called(key) or choose("team", key, COLORS)

    def _entry(self, name: Subject, value: object) -> object:
        return "" if value == "" else self.each.read(name, value)


@dataclass(frozen=True)
class BedSize:
    low: int = 50
    high: int = 2000
    metavar = "WxD"
    example = "180x180"

    @property
    def allowed(self) -> str:
        sizes = f"width x depth or {ROUND} and a diameter"
        return f"{sizes}, and x height if you like, each {self.low} to {self.high} mm"

    def read(self, name: Subject, value: object) -> object:
        size, at, corner = "x".join(as_texts(name, value)).casefold().partition("@")
        size, is_round = re.subn(rf"\A\s*(?:{ROUND}|[ø⌀])[\s:=]*", "", size)
        sides, places = (re.split(r"[x×*]", text) for text in (size, corner))
        if not is_round and len(sides) == 1 and size.strip().isdecimal() and len(size) < 6:
            square = f"{size.strip()}x{size.strip()}"
            template = "{name} {value} is not a size such as {square}"
            raise NearMissError(_about(name, value, template, square=square), square)
        if len(sides) + is_round not in (2, 3) or (at and len(places) != 2):
            raise _invalid(
                name,
                value,
                "{name} {value} is not a size such as 220x220, 8.5x8.5in, round200 or, "
                "with its front left corner, 220x220@-110x-110",
                form="{name} {value} is not a size such as 220x220, 8.5x8.5in or round200",
            )
        stored = ROUND * is_round + self._lengths(
            Message("{name} side", form="{name}", name=name), sides, self.low
        )
        if at:
            stored += "@" + self._lengths(
                Message("{name} corner", form="{name}", name=name), places, -self.high
            )
        return stored

    def _lengths(self, name: Subject, typed: list[str], low: int) -> str:
        """A unit after the last one counts for all that have none."""
        texts = [text.strip() for text in typed]
        unit = _length_unit(texts[-1])
        texts = [text if _length_unit(text) else text + unit for text in texts]
        return "x".join(f"{_length(name, text, low, self.high):g}" for text in texts)


@dataclass(frozen=True)
class Offset:
    """Two lengths, stored as `1.5,-2`."""

    largest: float
    metavar = "X,Y"
    example = "1.5,-2"

    @property
    def allowed(self) -> Message:
        template = "two numbers such as {example}, each -{most:g} to {most:g} mm"
        return Message(template, example=self.example, most=self.largest)

    def read(self, name: Subject, value: object) -> object:
        text = ";".join(as_texts(name, value)).casefold().replace("mm", "").replace("−", "-")
        text = text.strip("()[] \u00a0")
        # Where something else parts the two, a comma is a decimal comma.
        splits = (
            re.split(between, text) for between in (";", r"\s*,\s+", r"(?<=\d)\s+(?!\s*,)", ",")
        )
        pair = next((parts for parts in splits if len(parts) == 2), None)
        if pair is None:
            raise _invalid(
                name,
                value,
                "{name} {value} is not {allowed}; in TOML, put them in quotes",
                form="{name} {value} is not {allowed}",
                allowed=self.allowed,
            )
        return ",".join(f"{_length(name, each, -self.largest, self.largest):zg}" for each in pair)


@dataclass(frozen=True)
class File:
    allowed: str
    metavar = "FILE"

    def read(self, name: Subject, value: object) -> object:
        text = _text(name, value)
        if not text.strip() or "\0" in text:
            raise _invalid(name, value, "{name} {value} is not a file name")
        return text

    def is_path(self, value: str, folder: Path = Path()) -> bool:
        """Whether the value names a file, which is looked for from this folder."""
        return True


class Picture(File):
    """A file of which only the traced outline may leave the user's computer."""


def is_family_name(font: str, folder: Path = Path()) -> bool:
    """Whether it can only mean an installed font: it is no file, and does not look like one."""
    like_a_path = re.search(r"[/\\]|\.[a-z]\w{1,4}$", font, re.IGNORECASE)
    return not like_a_path and not is_file(folder / font)


class Font(File):
    """A file, or the name of an installed family."""

    metavar = "FONT"

    def is_path(self, value: str, folder: Path = Path()) -> bool:
        return not is_family_name(value, folder)
