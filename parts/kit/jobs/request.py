"""What a run was asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parts.settings.command import repeated
from parts.slicing.own_profile import OwnProfile


@dataclass(frozen=True)
class Request:
    #: The settings that were given as flags, checked.
    named: Mapping[str, Any] = field(default_factory=dict)
    output: Path | None = None
    colors: Sequence[str] = ()
    parts: Sequence[str] = ()
    #: A settings file to start from, in place of the kit's settings.
    config: Path | None = None
    reset: bool = False
    rebuild: bool = False
    #: Whether parts for an empty folder match a kit that is found elsewhere.
    finds_kit: bool = False
    use_cache: bool = True
    #: Worker processes: None for one a core, and 0 to do the work in this process.
    jobs: int | None = 0
    estimate: bool = False
    #: To slice with, and whether its G-code is kept.
    profile: OwnProfile | None = None
    gcode: bool = False
    #: Where to write the kit as one file to give away.
    zip: Path | None = None

    @property
    def is_partial(self) -> bool:
        return bool(self.colors or self.parts)

    @property
    def selection_flags(self) -> list[str]:
        return [*repeated("--color", self.colors), *repeated("--part", self.parts)]

    @property
    def config_flags(self) -> list[str]:
        return ["--config", str(self.config)] if self.config else []

    @property
    def slicing_flags(self) -> list[str]:
        return (
            ["--profile", str(self.profile.path), "--gcode"] if self.profile and self.gcode else []
        )
