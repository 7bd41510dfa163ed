"""The one JSON form of any game's views, actions and events."""

import dataclasses
from collections.abc import Iterable
from typing import Any


def tagged(value: Any) -> Any:
    """A named tuple or dataclass becomes an object with its class's name under `tag`.

    Whatever has `items()` becomes a list of [key, value], since its keys need not be text.
    """
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "_fields"):
        return _object(value, value._fields)
    if dataclasses.is_dataclass(value):
        return _object(value, (field.name for field in dataclasses.fields(value)))
    return [tagged(item) for item in (value.items() if hasattr(value, "items") else value)]


def _object(value: object, fields: Iterable[str]) -> dict[str, Any]:
    return {"tag": type(value).__name__, **{name: tagged(getattr(value, name)) for name in fields}}
