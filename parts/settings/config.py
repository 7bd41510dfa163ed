"""Settings as a TOML file."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parts.settings.input_keys import files_in, label_of, with_entries
from parts.settings.kinds import File, Text
from parts.settings.registry import OTHER_SPELLINGS, SETTINGS, read_values
from rules_engine.base.checks import MOST_FAULTS, Faults
from rules_engine.base.input_notes import note
from rules_engine.base.names import normalise, quoted
from rules_engine.errors import InputError, Message
from rules_engine.files.paths import at_home
from rules_engine.files.reading import in_file

LARGEST_CONFIG = 100_000
LONGEST_LINE = 2000
_HEADING = "# The settings of a kit. To make it, run: generate-parts --config FILE"


def _literal_path(line: re.Match[str]) -> str:
    """In `"C:\\fonts\\new.ttf"`, TOML would read a form feed and a line break."""
    start, key, path = line.groups()
    setting = SETTINGS.get(normalise(key).replace("-", "_"))
    has_lone_backslash = "\\" in re.sub(r"\\(\\|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})", "", path)
    # A key that is no setting is an entry of a table, none of which takes a line break.
    if has_lone_backslash and (not setting or isinstance(setting.type, File)):
        return start + json.dumps(path, ensure_ascii=False)
    return line[0]


def _as_toml(text: str) -> str:
    """What people type, in the form that TOML wants."""
    # Lines pasted from a web page bring no-break spaces, which TOML allows only in quotes.
    text = re.sub(r"(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), text)
    # TOML has no decimal comma, and a bare `0,3` can mean nothing else.
    text = re.sub(r"(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*\d+),(\d+[ \t]*(#.*)?)$", r"\1.\2", text)
    return re.sub(
        r'(?m)^([ \t]*([\w.-]+)[ \t]*=[ \t]*)"([^"\n]*)"(?=[ \t]*(?:#|$))', _literal_path, text
    )


def _check_lines(text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if line.lstrip().startswith("#"):
            continue
        # The time that a number or a dotted key takes grows with the square of its length.
        if len(line.strip()) > LONGEST_LINE:
            raise InputError(
                f"line {number}, {quoted(line.strip())}, is too long; "
                f"the limit is {LONGEST_LINE:,} characters"
            )


def _check_places(typed: Mapping[str, Any]) -> None:
    """All that follows `[shade]` belongs to it, which people do not expect."""
    if len(typed) > MOST_FAULTS:
        raise InputError(f"it has {len(typed):,} settings, and there are only {len(SETTINGS)}")
    faults = Faults()
    for table, entries in typed.items():
        for key in entries if isinstance(entries, dict) else ():
            if normalise(key).replace("-", "_") in (*SETTINGS, *OTHER_SPELLINGS):
                faults.add(
                    f"{quoted(key)} is a setting of its own, but stands below [{table}]; "
                    "move it up, above the first line in square brackets"
                )
    faults.raise_any()


def _note_numbers(path: Path, typed: Mapping[str, Any]) -> None:
    """TOML reads a bare `1.50` as a number, which is `1.5` when it becomes text again."""
    for key, value in typed.items():
        (name,) = read_values({key: value})
        if not isinstance(SETTINGS[name].entry_type, Text | File):
            continue
        is_table = isinstance(value, dict)
        entries = {f"{key}.{k}": item for k, item in value.items()} if is_table else {key: value}
        for place, item in entries.items():
            if isinstance(item, int | float):
                note(
                    Message(
                        "{path}: {place} is a number, so it was read as {value}. To keep it "
                        'exactly as you typed it, put it in quotes: {place} = "…"',
                        path=path,
                        place=place,
                        value=quoted(str(item)),
                    )
                )


def parse_config(path: Path, text: str) -> dict[str, Any]:
    """The checked settings in a file's text. Files that it names are found beside it."""
    try:
        _check_lines(text)
        typed = tomllib.loads(_as_toml(text))
        _check_places(typed)
        values = read_values(typed)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Text needs straight quotes, as in "
            "lang = \"fr\", and a Windows path needs single ones, as in 'C:\\fonts\\my.ttf'"
        ) from error
    except InputError as error:
        raise in_file(path, error) from error
    _note_numbers(path, typed)
    files = files_in(values, path.parent)
    return with_entries(values, {key: str(path.parent / at_home(it)) for key, it in files.items()})


def config_text(values: Mapping[str, Any]) -> str:
    """A file that `parse_config` reads back as these values."""
    lines = [_HEADING]
    for name, value in values.items():
        key = SETTINGS[name].key
        if isinstance(value, Mapping):
            entries = {f"{key}.{color}": item for color, item in value.items()}
        else:
            entries = {key: value}
        # JSON's strings, numbers and lists are TOML's too.
        lines += [f"{k} = {json.dumps(item, ensure_ascii=False)}" for k, item in entries.items()]
    return "\n".join(lines) + "\n"


def read_flags(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The checked settings among a command's flags. One that was not typed is None or ()."""
    return read_values({name: value for name, value in flags.items() if value not in (None, ())})


def input_files(config: Path | None, values: Mapping[str, Any]) -> dict[str, Path | str | None]:
    """The files that a command with these settings was given, and so may not write over."""
    return {"settings": config} | {label_of(key): it for key, it in files_in(values).items()}
