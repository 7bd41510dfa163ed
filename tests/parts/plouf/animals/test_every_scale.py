"""Every scale that can be asked for builds."""

import pytest

from parts.workshop import make
from rules_engine.errors import KitError
from tests.parts.plouf.animals.pools import planned
from tests.parts.plouf.animals.test_swimmers import recipe

SCALES = [hundredths / 100 for hundredths in range(75, 151)]


@pytest.mark.thorough
@pytest.mark.parametrize("step", range(len(SCALES)), ids=SCALES)
def test_a_scale_builds(step):
    """Each scale takes its turn of the parts, so that all are tried at a dozen scales."""
    parts = planned((), {"scale": SCALES[step]}).parts
    swimmers = [part for part in parts if part.kind == "swimmer"]
    others = [part for part in parts if part.kind != "swimmer"]
    for part in (swimmers[step * 7 % len(swimmers)], *others[step % 6 :: 6]):
        make.make(part.recipe, "mesh")


def test_a_mesh_that_is_too_coarse_is_refined_until_it_passes(monkeypatch):
    monkeypatch.setattr(make, "PIECE_TOLERANCE", 1.4 * make.PIECE_TOLERANCE)
    make.make(recipe(1.09, "green", 1), "mesh")
    monkeypatch.setattr(make, "_REFINEMENTS", (1,))
    with pytest.raises(KitError, match="deviates by"):
        make.make(recipe(1.09, "green", 1), "mesh")
