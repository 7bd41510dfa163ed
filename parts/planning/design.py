"""What a game supplies so that its kit can be planned, made, explained and checked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from parts.guide.facts import GuideFacts, Swap
from parts.mesh.mesh import Mesh
from parts.planning.part import ColoredPart, Part, Prop, Scene, Step
from parts.planning.sizes import measured
from parts.settings.shared import Settings
from rules_engine.art.picture import Picture
from rules_engine.core.components import Findings
from rules_engine.games import GAMES
from rules_engine.sheets.content import Row
from rules_engine.sheets.locale import Locale

S = TypeVar("S", bound=Settings)


class Design(ABC, Generic[S]):
    """A game's `design.py` holds one of these as `DESIGN`."""

    #: The words of its pages of the print guide.
    text_folder: Path
    #: The setting that shrinks the kit for a small bed, if it has one.
    resized_by: str | None = None
    #: By the key of each input (the lid's text, and each file): the parts and sheets made from it.
    made_from: Mapping[str, tuple[str, ...]]
    #: For a setting whose value is found by printing a sheet, what makes that PDF.
    test_sheets: Mapping[str, Callable[[S], bytes]] = MappingProxyType({})
    #: For a setting that takes a file, the built-in one, which users copy and edit.
    examples: Mapping[str, Path] = MappingProxyType({})

    @abstractmethod
    def parts(self, settings: S) -> Sequence[Part]:
        """Every part that can be asked for: those of the game's components, and a fit test."""

    def with_mesh(self, part: Part, mesh: Mesh) -> Part:
        """The part as this mesh has it, which an earlier model may have made."""
        return measured(part, mesh)

    def team_called(self, word: str, settings: S) -> str | None:
        """The team that a family means by this word, if not the name of its colour."""
        return None

    def parts_called(self, typed: str, settings: S, known: Sequence[Part]) -> Sequence[Part]:
        """The parts that a family means by these words, if not by an id or a kind."""
        return ()

    def other_names(self, known: Sequence[Part]) -> Sequence[str]:
        """Some names that `parts_called` takes, to suggest for a misspelt one."""
        return ()

    def why_absent(self, name: str, settings: S) -> str | None:
        """The reason why a part that other kits have is not in this one, if that is so."""
        return None

    @abstractmethod
    def scenes(self, settings: S, known: Sequence[Part]) -> Mapping[str, Scene]:
        """`play`, `stowed`, and `showcase`, which is `play` as it looks best in a picture.

        A box of several parts also has `apart`, with each above the one that it goes on.
        """

    def contents(self, settings: S, known: Sequence[Part]) -> Sequence[Prop]:
        """What lies in the box besides the parts."""
        return ()

    def close_ups(self, parts: Sequence[Part]) -> Sequence[Part]:
        """Those of these that are worth a look of their own, from above and below."""
        return ()

    @abstractmethod
    def portrait(self, settings: S) -> Picture:
        """To choose the game and its style by, twice as wide as it is high."""

    def choice_picture(self, settings: S, name: str) -> Picture:
        """To choose this value of the setting `name` by, in the shape of the portrait."""
        return self.portrait(settings)

    def team_pictures(self, settings: S) -> Mapping[str, Picture]:
        """Each team's figure, if the game has any."""
        return {}

    def steps(self, settings: S) -> Mapping[str, Step]:
        """The pictures of putting it together, by the names under which the guide asks for them."""
        return {}

    @abstractmethod
    def colored_parts(self, settings: S, parts: Sequence[Part]) -> Sequence[ColoredPart]:
        """The multi-material forms of these parts."""

    def detailed(self, settings: S, parts: Sequence[Part]) -> Sequence[ColoredPart]:
        """The multi-material forms that the game's own settings ask for, without that switch."""
        return ()

    @abstractmethod
    def swaps(self, settings: S, cover: Mesh) -> Sequence[Swap]:
        """Filament changes, by material, that give the box's cover a second colour.

        Heights are measured on its mesh, since a stored part may differ from today's model.
        """

    @abstractmethod
    def sheets(self, settings: S) -> Mapping[str, bytes]:
        """The PDFs that go with the parts, by file name, apart from the print guide."""

    def measures(self, settings: S) -> Mapping[str, Mapping[str, Mapping[str, float]]]:
        """Other ways to give a number: by setting, measure and unit, what 1 of the setting is."""
        return {}

    def check_sheets(self, settings: S) -> None:
        """Raise the `SettingError` that would stop `sheets`, without typesetting them."""
        return

    @abstractmethod
    def guide(self, settings: S, facts: GuideFacts, locale: Locale) -> Sequence[Row]:
        """The print guide, below its masthead."""

    def badges(self, settings: S, locale: Locale) -> Sequence[str]:
        """What the guide's masthead says about the game's own settings."""
        return ()

    @abstractmethod
    def check_file(self, path: Path, filaments: Sequence[str]) -> Findings:
        """Check a file of the form that `components --csv` writes, for these filaments or all."""


def design_of(game: str) -> Design[Any]:
    design: Design[Any] = GAMES[game].module("design", "parts").DESIGN
    return design
