"""Every scale that can be asked for builds."""

import pytest

from parts.building import make
from rules_engine.errors import KitError
from tests.parts.plouf.animals.pools import planned
from tests.parts.plouf.animals.test_swimmers import recipe

SCALES = [hundredths / 100 for hundredths in range(75, 151)]


@pytest.mark.thorough
@pytest.mark.parametrize("scale", SCALES)
def test_every_part_builds(scale):
    """With one team in full colour, each in its turn."""
    plan = planned((), {"scale": scale, "details": "full"})
    colored = plan.colored_parts[3 * SCALES.index(scale) % len(plan.colored_parts)]
    for each in (*plan.parts, *colored.bodies):
        make.make(each.recipe, "mesh")


def test_a_mesh_that_is_too_coarse_is_refined_until_it_passes(monkeypatch):
    monkeypatch.setattr(make, "PIECE_TOLERANCE", 1.4 * make.PIECE_TOLERANCE)
    make.make(recipe(1.09, "green", 1), "mesh")
    monkeypatch.setattr(make, "_REFINEMENTS", (1,))
    with pytest.raises(KitError, match="deviates by"):
        make.make(recipe(1.09, "green", 1), "mesh")
