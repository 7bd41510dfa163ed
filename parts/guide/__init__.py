"""The sections from which each game puts its print guide together."""

from pathlib import Path

TEXT_FOLDER = Path(__file__).parent / "text"
