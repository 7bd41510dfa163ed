"""Playing any game in the browser."""

from pathlib import Path

STATIC_FOLDER = Path(__file__).parent / "static"
