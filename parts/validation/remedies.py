"""The commands that repair a kit, with the shapes that it has wherever that is possible."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from parts.planning.part import Part
from parts.settings.command import repeated


@dataclass
class Repairs:
    #: Whole filaments with their plates, and single parts.
    filaments: set[str] = field(default_factory=set)
    parts: set[str] = field(default_factory=set)
    #: The parts of each plate that needs a run of its own.
    plates: list[tuple[str, ...]] = field(default_factory=list)
    #: Parts that no stored mesh can repair.
    from_models: set[str] = field(default_factory=set)
    fit_test: bool = False

    def runs(self, needed: Sequence[Part], filaments: Iterable[str]) -> list[list[str]]:
        """The flags of each run that it takes."""

        def singles(ids: set[str]) -> list[str]:
            chosen = (p.id for p in needed if p.id in ids and p.filament not in self.filaments)
            return repeated("--part", chosen)

        whole = repeated("--color", (name for name in filaments if name in self.filaments))
        modelled = singles(self.from_models)
        runs = [[*modelled, "--no-cache"] if modelled else []]
        runs += [whole + singles(self.parts - self.from_models) + ["--fit-test"] * self.fit_test]
        runs += [repeated("--part", ids) for ids in self.plates]
        return [flags for flags in runs if flags]
