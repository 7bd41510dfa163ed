"""A finished picture, ready for a page."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Picture:
    data: bytes
    format: Literal["svg", "png"] = "svg"
    #: A character that stands for it in plain text.
    sign: str = ""
