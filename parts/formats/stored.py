"""The bytes of a kit's file. Apart from `reading`, since trimesh takes a second to load."""

from pathlib import Path

#: Also for a 3MF once it is unpacked; our largest is under a fifth of this.
LARGEST_FILE = 100_000_000


class DamagedError(Exception):
    """Its text follows the file's name in a sentence."""


def read_bytes(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise DamagedError("is missing")
        if path.stat().st_size > LARGEST_FILE:
            raise DamagedError(f"is over the limit of {LARGEST_FILE:,} bytes")
        return path.read_bytes()
    except OSError as error:
        raise DamagedError(f"cannot be read: {error.strerror}") from error
