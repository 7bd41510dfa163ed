"""Game records as files. The fields that differ between games are each game's own affair."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from rules_engine.base import checks
from rules_engine.base.names import normalise, quoted
from rules_engine.core.definition import Referee, definition_of
from rules_engine.errors import IllegalMoveError, InputError
from rules_engine.files.reading import read_text
from rules_engine.games import GAMES, GameEntry

FORMAT = 1
LARGEST_RECORD = 4_000_000
MOST_TURNS = 20_000
#: The field of a record's `sitting` that holds the steps of a turn in progress.
UNFINISHED_TURN = "unfinished_turn"
#: The field of `sitting` that is true once a game with no ending has shown its secrets.
CLOSED = "closed"


class IllegalTurnError(IllegalMoveError):
    def __init__(self, turn: int, reason: str) -> None:
        super().__init__(f"turn {turn} is illegal: {reason}")
        self.turn, self.reason = turn, reason


def record_of(entry: GameEntry, game: Referee) -> dict[str, Any]:
    return {"format": FORMAT, "game": entry.name, **definition_of(entry).write_record(game)}


def as_text(record: Mapping[str, Any]) -> str:
    """JSON with a line for each field and for each turn, so that people can read and edit it."""

    def shown(value: object) -> str:
        if isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
            return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
        return json.dumps(value)

    fields = (f" {json.dumps(key)}: {shown(item)}" for key, item in record.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def replayed(entry: GameEntry, path: Path) -> tuple[Referee, dict[str, Any]]:
    """The game after all the turns of a file, and the file's fields as they are spelt there."""
    text = read_text(path, LARGEST_RECORD)
    faults = checks.Faults()
    with faults.at(str(path)):
        record = _parsed(text)
        _check_heading(entry, record)
        game, turns = definition_of(entry).read_record(record)
    faults.raise_any()
    for number, turn in enumerate(turns, 1):
        try:
            game.play(turn)
        except IllegalMoveError as error:
            raise IllegalTurnError(number, str(error)) from error
    return game, json.loads(text)


def game_of(text: str) -> str:
    """Which game this is a record of, sound or not. An `InputError` if it is no record at all."""
    heading = checks.fields(_parsed(text), ("format", "game"))
    return checks.one_of("game", heading["game"], GAMES)


def turns_of(value: object) -> Sequence[Any]:
    turns = checks.listed("turns", value)
    if len(turns) > MOST_TURNS:
        raise InputError(f"a record has at most {MOST_TURNS:,} turns, not {len(turns):,}")
    return turns


def _parsed(text: str) -> dict[str, Any]:
    if not text.strip():
        raise InputError("the file is empty")
    try:
        record = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"not valid JSON at {place}: {error.msg}") from error
    except InputError:
        raise
    except RecursionError as error:
        raise InputError("not a record: its brackets are nested too deeply") from error
    except ValueError as error:
        raise InputError("not a record: it holds a number that is far too long") from error
    if not isinstance(record, dict):
        raise InputError(f"a record is one JSON object, not {quoted(record)}")
    return record


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {normalise(key): value for key, value in pairs}
    if len(fields) < len(pairs):
        [(key, _)] = Counter(normalise(key) for key, _ in pairs).most_common(1)
        raise InputError(f"the field {quoted(key)} is given twice; keep one")
    return fields


def _check_heading(entry: GameEntry, record: Mapping[str, Any]) -> None:
    heading = checks.fields(record, ("format", "game"))
    if checks.whole_number("format", heading["format"]) != FORMAT:
        raise InputError(
            f"unknown format version {quoted(heading['format'])}; this release reads format "
            f"{FORMAT}, so a newer one may be needed"
        )
    game = checks.one_of("game", heading["game"], GAMES)
    if game != entry.name:
        raise InputError(f"this is a record of {GAMES[game].title}; use the command '{game}'")
