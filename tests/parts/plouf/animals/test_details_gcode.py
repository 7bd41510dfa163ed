"""`--details`, judged in PrusaSlicer's G-code."""

import copy
from dataclasses import replace

import numpy as np
import pytest

from rules_engine.base.palette import COLORS
from tests.parts import slicers
from tests.parts.gcode import Layer
from tests.parts.kits import build
from tests.parts.plouf.animals import color_paths as paths
from tests.parts.plouf.animals.color_paths import DARK, LIGHT, PIXEL, TEAM, Printed, Team
from tests.parts.plouf.animals.swimmer_paths import digit_survives
from tests.support import thorough

FRONT = 0


def sliced(folder, color, **settings):
    return Team(build(folder, colors=[color], **settings), color)


def prints_well(team):
    for check in paths.FOR_A_TEAM:
        check(team)
    paths.the_three_have_the_same_seams(Team(team.kit, team.color, walls="classic"))


@pytest.fixture(scope="module")
def frogs(tmp_path_factory):
    return sliced(tmp_path_factory.mktemp("frogs"), "green", details="eyes")


@pytest.mark.parametrize("color", ["green", *thorough(*(c for c in COLORS if c != "green"))])
def test_eyes_print_in_few_changes(request, color, tmp_path):
    is_shared = color == "green"
    team = (
        request.getfixturevalue("frogs") if is_shared else sliced(tmp_path, color, details="eyes")
    )
    prints_well(team)
    assert 10 < team.changes <= 35
    for name, animal in zip(team.names, team.animals, strict=True):
        digit_survives(animal.layers, team.kit.solids[name])


@pytest.mark.parametrize("color", thorough(*COLORS))
def test_in_full_color_an_animal_is_still_its_teams(color, tmp_path):
    team = sliced(tmp_path, color, details="full")
    prints_well(team)
    paths.the_emblems_seam_is_hidden(team)
    animal = team.animals[0]
    assert paths.share_shown(animal, TEAM) > 0.66 and paths.share_shown(animal, TEAM, FRONT) > 0.5
    front, middle = animal.views[FRONT], round(animal.reach / PIXEL)
    # Across the ring, the medal and its emblem.
    row = front[np.searchsorted(animal.heights, 4.4)]
    assert [int(it) for it in row[np.flatnonzero(np.diff(row)) + 1]].count(LIGHT) >= 3
    assert front[np.searchsorted(animal.heights, 6.8), middle - 15] == TEAM, "the emblem"
    below_the_eyes = front[
        (animal.heights > 10.5) & (animal.heights < 16), middle - 30 : middle + 30
    ]
    assert (below_the_eyes == DARK).any(axis=1).sum() >= 4, "the mouth"


@pytest.mark.parametrize(
    "case",
    thorough(("red", 0.75, 0.6, "full"), ("blue", 0.75, 0.4, "eyes"), ("yellow", 1.5, 0.6, "eyes")),
)
def test_at_the_ends_of_the_ranges(case, tmp_path):
    color, scale, nozzle, details = case
    settings = {"scale": scale, "nozzle": nozzle, "details": details, "printer": "prusa-xl"}
    prints_well(sliced(tmp_path, color, **settings))


def with_last_animal(team, change):
    """A copy in which `change` has been done to each path of the last animal, at its height."""
    *others, last = team.animals
    layers = [
        Layer(layer.z, [[change(path, layer.z) for path in run] for run in layer.runs])
        for layer in last.layers
    ]
    spoilt = copy.copy(team)
    spoilt.animals = [*others, Printed(layers, last.scale)]
    return spoilt


def _restarted(path, z):
    """An outer wall that starts halfway round."""
    if (
        path.kind != "External perimeter"
        or np.ptp(np.array(path.points)[[0, -1]], axis=0).max() > 0.5
    ):
        return path
    half = len(path.points) // 2
    return replace(path, points=path.points[half:] + path.points[: half + 1])


@pytest.mark.parametrize(
    ("check", "change", "words"),
    [
        (
            paths.eyes_are_dark_with_a_glint,
            lambda path, z: replace(path, tool=2) if path.tool == 1 else path,
            "glint",
        ),
        (
            paths.eyes_are_dark_with_a_glint,
            lambda path, z: (
                replace(path, tool=0) if path.tool == 2 and "External" not in path.kind else path
            ),
            "eye is",
        ),
        (
            paths.the_number_is_in_one_filament,
            lambda path, z: replace(path, tool=1) if z == 1.4 else path,
            "number",
        ),
        (
            paths.the_three_have_the_same_colors,
            lambda path, z: replace(path, tool=-path.tool % 3) if z == 20.4 else path,
            "differ at",
        ),
        (paths.the_three_have_the_same_seams, _restarted, "seams"),
    ],
    ids=["no glint", "one line deep", "number", "one layer", "seams"],
)
def test_a_spoilt_print_is_noticed(frogs, check, change, words):
    with pytest.raises(AssertionError, match=words):
        check(with_last_animal(frogs, change))


@pytest.mark.parametrize(("shift", "words"), [(-25, "on the animals"), (25, "off the bed")])
def test_a_misplaced_tower_is_noticed(frogs, shift, words):
    def moved(path):
        is_tower = path.kind == "Wipe tower"
        return replace(path, points=[(x, y + shift) for x, y in path.points]) if is_tower else path

    spoilt = copy.copy(frogs)
    spoilt.layers = [Layer(it.z, [list(map(moved, it.paths))]) for it in frogs.layers]
    with pytest.raises(AssertionError, match=words):
        paths.the_tower_is_on_the_bed_and_clear(spoilt)


@pytest.mark.thorough
def test_supports_are_noticed(frogs, monkeypatch):
    eager = (*slicers.AUTOMATIC_SUPPORT[:-1], "--support-material-threshold=70")
    monkeypatch.setattr(slicers, "AUTOMATIC_SUPPORT", eager)
    with pytest.raises(AssertionError, match="needs support"):
        paths.nothing_needs_support(Team(frogs.kit, frogs.color))
