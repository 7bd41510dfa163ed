"""Settings as a TOML file."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from parts.settings.kinds import File
from parts.settings.registry import SETTINGS, as_formerly, overlay, read_values
from rules_engine.base.files import read_text
from rules_engine.errors import InputError

LARGEST_CONFIG = 100_000
_HEADING = "# Make this kit with: generate-parts --config FILE"


def read_config(path: Path | None) -> dict[str, Any]:
    """The checked settings that a file names. Files that it names are found beside it."""
    if path is None:
        return {}
    text = read_text(path, LARGEST_CONFIG)
    # Lines pasted from a web page bring no-break spaces, which TOML allows only in quotes.
    text = re.sub(r"(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), text)
    # TOML has no decimal comma, and a bare `0,3` can mean nothing else.
    text = re.sub(r"(?m)^(\s*[\w-]+\s*=\s*\d+),(\d+\s*(#.*)?)$", r"\1.\2", text)
    try:
        values = read_values(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Text needs straight quotes, as in "
            "lang = \"fr\", and a Windows path needs single ones, as in 'C:\\fonts\\my.ttf'"
        ) from error
    except InputError as error:
        raise InputError("\n".join(f"{path}: {line}" for line in str(error).split("\n"))) from error
    if text.startswith(_HEADING):
        # We saved it, so it stands for one kit, even if it is older than some of the settings.
        values = as_formerly(values)
    return {
        name: str(path.parent / value) if isinstance(SETTINGS[name].type, File) else value
        for name, value in values.items()
    }


def config_text(values: Mapping[str, Any]) -> str:
    """A file that `read_config` reads back as these values."""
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


def named_settings(config: Path | None, flags: Mapping[str, Any]) -> dict[str, Any]:
    """The checked settings that the user named, in a file or with flags, which win."""
    typed = {name: value for name, value in flags.items() if value not in (None, ())}
    return overlay(read_config(config), read_values(typed))


def input_files(config: Path | None, values: Mapping[str, Any]) -> dict[str, Path | str | None]:
    """The files that a command with these settings was given, and so may not write over."""
    files = (each for each in SETTINGS.values() if isinstance(each.type, File))
    return {"settings": config} | {each.key: values.get(each.name) for each in files}
