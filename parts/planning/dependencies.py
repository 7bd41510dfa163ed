"""Which parts depend on which settings, found without reading the user's files."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from parts.planning.design import design_of
from parts.planning.part import ShapeId
from parts.planning.plan import catalogue, colored_parts_of, shapes_of
from parts.settings.input_keys import value_at, with_entries
from parts.settings.shared import Settings


def inputs_of(settings: Settings, made: Iterable[str]) -> set[str]:
    """The inputs of these parts or sheets, by key."""
    wanted = set(made)
    made_from = design_of(settings.game).made_from
    return {name for name, things in made_from.items() if wanted.intersection(things)}


def only_inputs(settings: Settings, needed: Collection[str] = ()) -> Settings:
    """The settings with every other input left out, so that planning does not read it.

    A part that is not built needs only its name and footprint, which no input changes. An entry
    of a table stays, with an empty name, since its part has other bodies than ours.
    """
    values, unneeded = settings.values, design_of(settings.game).made_from.keys() - needed
    stays = {key for key in unneeded if "." in key and value_at(values, key) is not None}
    empty = {key: "" if key in (*stays, "lid_text") else None for key in unneeded}
    return replace(settings, **with_entries(values, empty))


def _without_inputs(settings: Settings) -> Settings:
    blank, keys = only_inputs(settings), design_of(settings.game).made_from.keys() - {"lid_text"}
    return replace(blank, **with_entries(blank.values, dict.fromkeys(keys)))


def reshaped(before: Settings, after: Settings) -> set[ShapeId]:
    """The shapes whose recipes differ between the two settings, inputs apart, or that one lacks."""

    def keys(settings: Settings) -> dict[ShapeId, str]:
        known = catalogue(settings)
        return {
            id: it.key for id, it in shapes_of(known, colored_parts_of(settings, known)).items()
        }

    before, after = _without_inputs(before), _without_inputs(after)
    old, new = ({}, {}) if before == after else (keys(before), keys(after))
    return {shape for shape in old.keys() | new.keys() if old.get(shape) != new.get(shape)}
