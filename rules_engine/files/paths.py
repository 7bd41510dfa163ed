"""Path helpers that do not fail on an invalid or inaccessible path."""

import os
from collections.abc import Mapping
from pathlib import Path

from rules_engine.errors import InputError


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("PLOUF_CACHE_DIR") or platformdirs.user_cache_dir("plouf-party"))


def at_home(path: Path | str) -> Path:
    """Return the path with a leading `~` expanded. A name such as `~draft.csv` stays as it is."""
    expanded = Path(os.path.expanduser(Path(path)))  # noqa: PTH111
    # Windows takes any name after `~` for a user's.
    is_one_name = len(Path(path).parts) == 1
    return Path(path) if is_one_name and not os.path.isdir(expanded) else expanded  # noqa: PTH112


def is_file(path: Path) -> bool:
    """Like `Path.is_file`, but returns False for a name that is too long or inaccessible."""
    return os.path.isfile(path)  # noqa: PTH113


def same_file(one: Path, other: Path) -> bool:
    """Return whether both paths lead to one file, also through a link or another letter case."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def check_not_an_input(output: Path, inputs: Mapping[str, Path | str | None]) -> None:
    """Raise `InputError` if `output` is one of a command's `inputs`, which are keyed by role."""
    for what, path in inputs.items():
        if path and is_file(output) and same_file(output, Path(path)):
            raise InputError(
                f"writing {output} would replace the {what} file that was given; "
                "write to another name"
            )
